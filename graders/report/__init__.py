"""The `Report` that grading produces, its output formats, and helpers for all other output."""

from .model import (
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
    "PartReport",
    "Person",
    "Repair",
    "Report",
    "Similar",
    "TraceStep",
    "Verdict",
    "WrongStep",
]
