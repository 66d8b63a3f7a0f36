"""The result of grading, the formats that it is written in, and what all output shares."""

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
]
