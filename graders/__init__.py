"""Grades Word Ladder submissions. The names in `__all__` are the public ones."""

from .errors import InputError
from .judge.grading import grade
from .judge.many import grade_many
from .practice.testing import practice_test
from .report import Counterexample, Frame, GroupReport, PartReport, Report, Verdict
from .version import __version__

__all__ = [
    "Counterexample",
    "Frame",
    "GroupReport",
    "InputError",
    "PartReport",
    "Report",
    "Verdict",
    "__version__",
    "grade",
    "grade_many",
    "practice_test",
]
