"""The result of grading. Every front end and output format is a view of a `Report`."""

import sys
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from enum import StrEnum
from typing import Any, Self, TypeVar

from problems.catalog import cases_version
from problems.part import Case

from ..version import __version__

FORMAT = 1
QUADRATIC = 1.5
"""The least growth that is called so."""
T = TypeVar("T")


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
    """`start`, `target`, `words` and `ladder` are None for a part that is not about words."""

    start: str | None
    target: str | None
    words: tuple[str, ...] | None
    expected: object
    got: str
    """A shortened repr, or what happened instead of a return."""
    ladder: tuple[str, ...] | None
    """A right ladder. Empty if there is none."""
    reproduce: tuple[str, ...]
    """Lines to paste below the submission. Any before the last set up the state that it needs."""
    arguments: dict[str, object] = field(default_factory=dict, hash=False)
    """Each parameter's name and value."""

    @classmethod
    def of(cls, case: Case, got: str, reproduce: Sequence[str] = ()) -> Self:
        """The case, with what a submission made of it."""
        diagram = case.part.problem.diagram(case.input, case.solution)
        return cls(
            start=diagram.start if diagram else None,
            target=diagram.target if diagram else None,
            words=diagram.words if diagram else None,
            expected=case.expected,
            got=got,
            ladder=diagram.ladder if diagram else None,
            reproduce=tuple(reproduce),
            arguments=case.arguments,
        )


@dataclass(frozen=True)
class GroupReport:
    name: str
    verdict: Verdict
    seconds: float
    """CPU time: of the whole group, or of its slowest case where each case has the limit."""
    limit: float
    passed: int | None = None
    """How many cases, up to the first that failed. A report of 0.1.0 does not say."""

    @property
    def is_near_limit(self) -> bool:
        return self.verdict is Verdict.TIME_LIMIT or self.seconds > self.limit / 2

    @property
    def progress(self) -> str:
        """How far it got, in words."""
        if self.passed is None:
            return ""
        if self.verdict is Verdict.ACCEPTED:
            return f"{self.passed:,} case{'s' * (self.passed != 1)}"
        return f"after {self.passed:,} passed" if self.passed else "on its first case"


@dataclass(frozen=True)
class Repair:
    """One edit after which the code has passed every small group."""

    file: str
    line: int
    """Where to look."""
    diff: str
    score: float
    """Of the mended code."""
    question: str = ""
    excerpt: tuple[Frame, ...] = ()
    """The lines around that one."""


@dataclass(frozen=True)
class TraceStep:
    file: str
    line: int
    code: str
    values: dict[str, str] = field(default_factory=dict, hash=False)
    """The names that the line changed, with shortened reprs."""
    repeats: int = 1
    """For a loop, how many rounds that changed no container this row stands for."""
    event: str = ""
    """Such as what the line returned."""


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
    language: str | None = None
    repair: Repair | None = None
    trace: tuple[TraceStep, ...] | None = None
    """Of the counterexample, where one was asked for and the input is small."""
    unrun: tuple[Frame, ...] = ()
    """With a trace, the lines that the call never ran."""
    weight: float = 1.0
    """How much it counts in the report's score, against the other parts."""
    toolchain: str | None = None
    """The language and the version that ran it, in words."""
    growth: float | None = None
    """The k of n^k that its time grew by, where no limit tells a scan from a good answer."""

    @property
    def is_quadratic(self) -> bool:
        return self.growth is not None and self.growth >= QUADRATIC


@dataclass(frozen=True)
class Person:
    """Who sent a submission, as far as a site's export or an email tells."""

    name: str
    id: str | None = None
    late: bool | None = None


@dataclass(frozen=True)
class Similar:
    """Other code that is much like a submission's. It is evidence, and changes no score."""

    submission: str
    """Its name in the round, or "reference" for one of the kit's own answers."""
    similarity: float
    part: str = ""
    """The part in which the two are most alike."""


@dataclass(frozen=True)
class SentFile:
    """A file as a page shows it."""

    path: str
    text: str | None
    instead: str = ""
    """What it is, or why it is not shown, if there is no text."""


@dataclass(frozen=True)
class Report:
    submission: str
    seed: str
    sandboxed: bool
    parts: tuple[PartReport, ...]
    review: str | None = None
    """Why a person should look at this submission before trusting its score."""
    sources: tuple[tuple[str, str], ...] = ()
    """The name and text of each file, graded ones first. Pages show them; JSON does not."""
    kit: str = __version__
    python: str = sys.version.split()[0]
    cases: str | None = field(default_factory=cases_version)
    """The version of the cases and of the groups' weights. Release 0.1.0 recorded none."""
    person: Person | None = None
    similar: tuple[Similar, ...] = ()

    @property
    def name(self) -> str:
        """What pages call it."""
        return self.person.name if self.person else self.submission

    @property
    def languages(self) -> list[str]:
        """The ids of those in which its parts were graded."""
        return list(dict.fromkeys(part.language for part in self.parts if part.language))

    @property
    def toolchains(self) -> list[str]:
        """What ran it, in words. Earlier releases ran only Python, and did not say so."""
        named = (p.toolchain or f"Python {self.python}" for p in self.parts if p.language)
        return list(dict.fromkeys(named))

    @property
    def is_judged(self) -> bool:
        """False if the kit or the machine failed on any part."""
        return all(part.verdict is not Verdict.JUDGE_ERROR for part in self.parts)

    @property
    def score(self) -> float:
        """The weighted mean of the parts' scores."""
        earned = sum(part.weight * part.score for part in self.parts)
        return round(earned / sum(part.weight for part in self.parts), 4)

    @property
    def has_score(self) -> bool:
        """False where a score would say more about the handing in or the kit than the work."""
        return self.is_judged and not (self.review and not any(part.score for part in self.parts))

    def without_traces(self) -> Self:
        """A page always shows the traces, and JSON only if they were asked for."""
        return replace(self, parts=tuple(replace(p, trace=None, unrun=()) for p in self.parts))

    def to_dict(self) -> dict[str, Any]:
        """The JSON report, as docs/formats.md describes it."""
        data = asdict(self, dict_factory=lambda pairs: {k: _listed(v) for k, v in pairs})
        del data["sources"]
        return {"format": FORMAT, "score": self.score, **data}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """The report that `to_dict` gave, in this or an earlier release. It has no sources.

        Raises ValueError if the data is not a report, or is in a newer format.
        """
        try:
            if data["format"] > FORMAT:
                raise ValueError(f"it is in format {data['format']}, from a newer kit")
            parts = tuple(map(_part_from, data["parts"]))
            person = data.get("person") and _build(Person, data["person"])
            similar = tuple(_build(Similar, each) for each in data.get("similar", ()))
            converted = {"cases": data.get("cases"), "person": person, "similar": similar}
            report = _build(cls, data, parts=parts, **converted)
            _ = report.score  # Fails unless there are parts, and their scores are numbers.
        except (KeyError, TypeError, AttributeError, ZeroDivisionError) as error:
            raise ValueError(f"it is not a report ({error!r})") from None
        return report


def _build(kind: type[T], data: Mapping[str, Any], **converted: object) -> T:
    """Keys that this release does not know are passed over, and lists become tuples."""
    known = {f.name: data[f.name] for f in fields(kind) if f.name in data}  # type: ignore[arg-type]
    values = {name: tuple(v) if isinstance(v, list) else v for name, v in known.items()}
    return kind(**{**values, **converted})


def _group_from(data: Mapping[str, Any]) -> GroupReport:
    numbers = {name: float(data[name]) for name in ("seconds", "limit")}
    return _build(GroupReport, data, verdict=Verdict(data["verdict"]), **numbers)


def _part_from(data: Mapping[str, Any]) -> PartReport:
    example, repair, trace = data["counterexample"], data.get("repair"), data.get("trace")
    return _build(
        PartReport,
        data,
        verdict=Verdict(data["verdict"]),
        counterexample=example and _build(Counterexample, example, expected=example["expected"]),
        groups=tuple(map(_group_from, data["groups"])),
        stretch=data["stretch"] and _group_from(data["stretch"]),
        traceback=_frames_from(data["traceback"]),
        repair=repair and _build(Repair, repair, excerpt=_frames_from(repair["excerpt"])),
        trace=trace and tuple(_build(TraceStep, step) for step in trace),
        unrun=_frames_from(data.get("unrun", ())),
    )


def _frames_from(frames: Sequence[Mapping[str, Any]]) -> tuple[Frame, ...]:
    return tuple(_build(Frame, frame) for frame in frames)


def _listed(value: object) -> object:
    return list(value) if isinstance(value, tuple) else value
