"""The result of grading. Every front end and output format is a view of a `Report`."""

import sys
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from .version import __version__

FORMAT = 1


class Verdict(StrEnum):
    ACCEPTED = "accepted"
    WRONG_ANSWER = "wrong-answer"
    TIME_LIMIT = "time-limit"
    MEMORY_LIMIT = "memory-limit"
    RUNTIME_ERROR = "runtime-error"
    LOAD_ERROR = "load-error"
    JUDGE_ERROR = "judge-error"
    NOT_ATTEMPTED = "not-attempted"


@dataclass(frozen=True)
class Frame:
    """A line of the submission."""

    file: str
    line: int
    function: str
    code: str


@dataclass(frozen=True)
class Counterexample:
    start: str
    target: str
    words: tuple[str, ...]
    expected: object
    got: str
    """A shortened repr, or what happened instead of a return."""
    ladder: tuple[str, ...]
    """A right ladder. Empty if there is none."""
    reproduce: tuple[str, ...]
    """Lines to paste below the submission. Any before the last set up the state that it needs."""


@dataclass(frozen=True)
class GroupReport:
    name: str
    verdict: Verdict
    seconds: float
    """CPU time: of the whole group, or of its slowest case where each case has the limit."""
    limit: float


@dataclass(frozen=True)
class PartReport:
    part: str
    verdict: Verdict
    score: float = 0.0
    message: str = ""
    mistake: str | None = None
    diagnosis: str | None = None
    advice: str | None = None
    notes: tuple[str, ...] = ()
    counterexample: Counterexample | None = None
    groups: tuple[GroupReport, ...] = ()
    """Only those that were run."""
    stretch: GroupReport | None = None
    file: str | None = None
    prints: str = ""
    traceback: tuple[Frame, ...] = ()


@dataclass(frozen=True)
class Report:
    submission: str
    seed: str
    sandboxed: bool
    parts: tuple[PartReport, ...]
    review: str | None = None
    """Why a person should look at this submission before trusting its score."""
    sources: tuple[tuple[str, str], ...] = ()
    """The name and text of each file that was run. Pages show them; JSON leaves them out."""
    kit: str = __version__
    python: str = sys.version.split()[0]

    @property
    def score(self) -> float:
        return round(sum(part.score for part in self.parts) / len(self.parts), 4)

    def to_dict(self) -> dict[str, Any]:
        """The JSON report, as docs/formats.md describes it."""
        data = asdict(self, dict_factory=lambda pairs: {k: _listed(v) for k, v in pairs})
        del data["sources"]
        return {"format": FORMAT, "score": self.score, **data}


def _listed(value: object) -> object:
    return list(value) if isinstance(value, tuple) else value
