from dataclasses import dataclass

from problems.mistakes import Mistake

from ..trial import Trial


@dataclass(frozen=True)
class Finding:
    """The failure to show, and what is known about its cause."""

    trial: Trial
    mistake: Mistake | None = None
    evidence: str = ""
