"""What a practice folder's test file imports. Those files are the learner's, so this stays."""

from collections.abc import Callable
from pathlib import Path


def practice_test(test_file: str) -> Callable[..., None]:
    """A pytest function that grades the answers in the folder of `test_file`."""
    from ..testing.items import grading_test  # pytest takes longer to import than all of the kit.
    from .folder import Folder

    return grading_test(Folder(Path(test_file).parent).answer)
