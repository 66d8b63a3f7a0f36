"""What a practice folder's test file imports. Those files are the learner's, so this stays."""

from collections.abc import Callable
from pathlib import Path

from problems.catalog import all_parts, main_parts


def practice_test(test_file: str) -> Callable[..., None]:
    """A pytest function that grades the answers in the folder of `test_file`."""
    from ..testing.items import grading_test  # pytest takes longer to import than all of the kit.
    from .folder import Folder

    folder = Folder.at(Path(test_file).parent)
    return grading_test(
        folder.answer, [p for p in all_parts() if p in main_parts() or folder.answer(p).exists()]
    )
