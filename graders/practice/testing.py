"""Provides `practice_test`, which the pytest file in every practice folder imports.

The kit never rewrites those files, so the function's name and signature must not change.
"""

from collections.abc import Callable
from pathlib import Path

from problems.catalog import all_parts


def practice_test(test_file: str) -> Callable[..., None]:
    """Return a pytest test function that grades the answers in the same folder as `test_file`."""
    # These imports are late because pytest takes longer to import than the whole kit.
    from ..testing.items import grading_test
    from .folder import Folder

    folder = Folder.at(Path(test_file).parent)
    return grading_test(folder.answer, [p for p in all_parts() if folder.answer(p).exists()])
