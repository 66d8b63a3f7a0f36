"""Grades Word Ladder submissions. Only the names in `__all__` are public."""

from importlib import import_module

from .errors import InputError
from .version import __version__

TYPE_CHECKING = False  # Importing `typing` for this constant would slow down start-up.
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
        WrongStep,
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
    "WrongStep",
    "__version__",
    "grade",
    "grade_many",
    "practice_test",
]
_DEFINING_MODULES = {
    "grade": "grading.submission",
    "grade_many": "grading.many",
    "practice_test": "practice.testing",
}
"""The module that defines each public function. The report's classes come from `report`."""


def __getattr__(name: str) -> object:
    """Import and return the public function or class called `name`.

    Importing each name on first use lets the `wordladder` command start quickly.
    """
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_DEFINING_MODULES.get(name, 'report')}", __name__), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
