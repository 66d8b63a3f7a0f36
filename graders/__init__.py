"""Grades Word Ladder submissions. The names in `__all__` are the public ones."""

from importlib import import_module

from .errors import InputError
from .version import __version__

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .grading.many import grade_many
    from .grading.submission import grade
    from .practice.testing import practice_test
    from .report import (
        Counterexample,
        Frame,
        GroupReport,
        PartReport,
        Person,
        Repair,
        Report,
        Similar,
        TraceStep,
        Verdict,
    )

__all__ = [
    "Counterexample",
    "Frame",
    "GroupReport",
    "InputError",
    "PartReport",
    "Person",
    "Repair",
    "Report",
    "Similar",
    "TraceStep",
    "Verdict",
    "__version__",
    "grade",
    "grade_many",
    "practice_test",
]
_HOMES = {
    "grade": "grading.submission",
    "grade_many": "grading.many",
    "practice_test": "practice.testing",
}


def __getattr__(name: str) -> object:
    """Each name is imported when it is first used, so that the command starts quickly."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES.get(name, 'report')}", __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
