"""Defines `Report`, the result of grading, from which every output format is made."""

import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields, replace
from enum import StrEnum
from typing import Any, Self, TypeVar

from problems.catalog import cases_version
from problems.part import Case

from ..version import __version__

FORMAT = 1
"""The version of the JSON report format that this release writes."""
MIN_QUADRATIC_EXPONENT = 1.5
"""The smallest k for which running time that grows as n^k is reported as quadratic."""
MAX_TRACED_SIZE = 30
"""The most words in an input that is traced."""
T = TypeVar("T")


class Verdict(StrEnum):
    """The outcome of grading one part, or one group of test cases."""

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
    """One line of a submission's source code, with its file, line number and function."""

    file: str
    line: int
    function: str
    code: str


@dataclass(frozen=True)
class Counterexample:
    """An input on which a submission fails, with the expected answer and the actual result.

    `start`, `target`, `words` and `ladder` are None for a part that is not about words.
    """

    start: str | None
    target: str | None
    words: tuple[str, ...] | None
    expected: object
    got: str
    """A shortened repr of the returned value, or what happened if the call did not return."""
    ladder: tuple[str, ...] | None
    """A correct ladder for this input. Empty if no ladder exists."""
    reproduce: tuple[str, ...]
    """Lines of code that reproduce the failure when pasted below the submission.

    The last line makes the failing call. Any earlier lines set up state that the call needs.
    """
    arguments: dict[str, object] = field(default_factory=dict, hash=False)
    """The arguments of the failing call, by parameter name."""

    @classmethod
    def of(cls, case: Case, got: str, reproduce: Sequence[str] = ()) -> Self:
        """Return the counterexample for the failed `case`, where the submission gave `got`.

        `reproduce` holds the lines of code that repeat the failing call.
        """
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
    """The result of one group of test cases, which are scored together."""

    name: str
    verdict: Verdict
    seconds: float
    """The CPU seconds that the whole group used, or its slowest case if each has a limit."""
    limit: float
    """The time limit that applies to `seconds`, in CPU seconds."""
    passed: int | None = None
    """How many test cases passed before the first failure. None in a report from 0.1.0."""

    @property
    def is_near_limit(self) -> bool:
        """Return whether the group ran out of time or used over half of its time limit."""
        return self.verdict is Verdict.TIME_LIMIT or self.seconds > self.limit / 2

    @property
    def progress(self) -> str:
        """Return how many test cases passed, as text such as "12 cases" or "after 3 passed"."""
        if self.passed is None:
            return ""
        if self.verdict is Verdict.ACCEPTED:
            return f"{self.passed:,} {'case' if self.passed == 1 else 'cases'}"
        return f"after {self.passed:,} passed" if self.passed else "on its first case"


@dataclass(frozen=True)
class Repair:
    """One or two edits to a submission, after which the code passed all the small test cases."""

    file: str
    line: int
    """The number of the line in `file` that the author should look at."""
    diff: str
    """The edit, as a unified diff."""
    score: float
    """The part's score after the edit, from 0 to 1."""
    question: str = ""
    """A question that leads the author towards the edit without giving the edit away."""
    excerpt: tuple[Frame, ...] = ()
    """The source lines around the line to look at, including that line."""
    lines: tuple[int, ...] = ()
    """The line to look at for each edit. The first is `line`, and explains the input shown."""


class UntimedRepair(Repair):
    """A repair that the small groups have proved, and whose score is not yet known."""


@dataclass(frozen=True)
class WrongStep:
    """The first place where a failing run departs from a right search, as it was seen."""

    kind: str
    file: str
    line: int
    message: str
    excerpt: tuple[Frame, ...] = ()
    """The source lines around `line`, including that line."""


@dataclass(frozen=True)
class TraceStep:
    """One row of a trace: a source line that ran, and what the line changed."""

    file: str
    line: int
    code: str
    values: dict[str, str] = field(default_factory=dict, hash=False)
    """The variables that the line changed, each with a shortened repr of its new value."""
    repeats: int = 1
    """How many loop iterations this row stands for. Those that change no container share a row."""
    event: str = ""
    """What else happened on the line, such as "returns 0". Empty if nothing did."""
    marks: tuple[str, ...] = ()
    """Holds "repair" if a repair first matters at this step, and "wrong-step" if it is that."""
    folded: tuple["TraceStep", ...] = ()
    """The first steps after this one that were left out to make the trace fit a screen."""


@dataclass(frozen=True)
class PartReport:
    """The result of grading one part of a submission, with the explanation of any failure."""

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
    """The results of the groups of test cases that ran. Skipped groups are left out."""
    stretch: GroupReport | None = None
    """The result of the optional, unscored group of large inputs, if that group ran."""
    file: str | None = None
    prints: str = ""
    traceback: tuple[Frame, ...] = ()
    language: str | None = None
    repair: Repair | None = None
    trace: tuple[TraceStep, ...] | None = None
    """The steps of the run on the counterexample. None unless asked for, or for a large input."""
    unrun: tuple[Frame, ...] = ()
    """The source lines that the traced call never ran. Empty if there is no trace."""
    weight: float = 1.0
    """How much this part counts in the report's score, relative to the other parts."""
    toolchain: str | None = None
    """The name and version of the language that ran the code, such as "Python 3.11.7"."""
    growth: float | None = None
    """The exponent k for which the measured running time grew as n^k with the input size n.

    It is counted in steps, for an answer that passes the small groups.
    """
    wrong_step: WrongStep | None = None
    partial_repair: Repair | None = None
    """An edit after which the code passes the counterexample, but still fails another input."""
    tried: Counterexample | None = None
    """The one input that was run in place of the test cases, if any, whether or not it failed."""
    credit: float | None = None
    """The partial credit, from 0 to 1. None in a report from before 0.3.0."""
    credit_reason: str = ""
    """Sentences that say which rule gives the `credit`, with its arithmetic."""
    method: str | None = None
    """The search that an answer with right results was seen to make, such as "BFS"."""

    @property
    def example(self) -> Counterexample | None:
        """Return the input to show and to trace: the counterexample, or the one input tried."""
        return self.counterexample or self.tried

    @property
    def has_a_line(self) -> bool:
        """Return whether a repair or a wrong step points to a line of the code."""
        return bool(self.repair or self.partial_repair or self.wrong_step)

    @property
    def crash(self) -> Frame | None:
        """Return the line at which the code stopped with an error, if it did."""
        return self.traceback[-1] if self.traceback else None

    @property
    def place(self) -> Repair | WrongStep | Frame | None:
        """Return the finding whose `file` and `line` the author should look at first, if any."""
        return self.repair or self.partial_repair or self.wrong_step or self.crash

    def spelled(self, text: str) -> str:
        """Return the kit's `text` with its values spelt as the answer's language spells them.

        The report itself keeps Python's spelling, so that a program can read every language alike.
        """
        # A compiler or a runtime quotes the author's own text, in which `True` may be the fault.
        is_quoted = self.verdict in (Verdict.LOAD_ERROR, Verdict.RUNTIME_ERROR)
        if is_quoted or self.language in (None, "python"):
            return text
        words = {
            "True": "true",
            "False": "false",
            "None": "nil" if self.language == "go" else "null",
        }
        text = re.sub(r"\b(True|False|None)\b", lambda found: words[found[0]], text)
        return re.sub(r"(?<!\w)'(\w*)'(?=[,\]]|$)", r'"\1"', text)

    @property
    def is_quadratic(self) -> bool:
        """Return whether the measured running time grew about as fast as n^2, or faster."""
        return self.growth is not None and self.growth >= MIN_QUADRATIC_EXPONENT


@dataclass(frozen=True)
class Person:
    """The person who sent a submission, as named by a course site's export or by an email."""

    name: str
    id: str | None = None
    late: bool | None = None
    """Whether the course site marked the submission as late. None if the site does not say."""


@dataclass(frozen=True)
class Similar:
    """A flag that says a submission closely resembles other code. The flag changes no score."""

    submission: str
    """The other submission's name in the round, or "reference" for one of the kit's answers."""
    similarity: float
    """How alike the two answers are, from 0 to 1."""
    part: str = ""
    """The id of the part in which the two submissions are most alike."""


@dataclass(frozen=True)
class SentFile:
    """One file that a candidate sent, prepared for display on an HTML page."""

    path: str
    text: str | None
    instead: str = ""
    """Why the file is not shown, or what kind of file it is, when `text` is None."""


@dataclass(frozen=True)
class Report:
    """The result of grading one submission on one or more parts."""

    submission: str
    seed: str
    sandboxed: bool
    parts: tuple[PartReport, ...]
    review: str | None = None
    """Why a person should check this submission before trusting its score, or None."""
    sources: tuple[tuple[str, str], ...] = ()
    """The name and text of each submitted file, graded files first. JSON leaves these out."""
    kit: str = __version__
    python: str = sys.version.split()[0]
    cases: str | None = field(default_factory=cases_version)
    """A digest of the test cases and the groups' weights. None in a report from 0.1.0."""
    person: Person | None = None
    similar: tuple[Similar, ...] = ()

    @property
    def name(self) -> str:
        """Return the name to display: the sender's if it is known, or else the submission's."""
        return self.person.name if self.person else self.submission

    @property
    def languages(self) -> list[str]:
        """Return the ids of the languages in which the submission's parts were graded."""
        return list(dict.fromkeys(part.language for part in self.parts if part.language))

    @property
    def toolchains(self) -> list[str]:
        """Return the name and version of each language that ran the submission.

        A stored report that names no toolchain is from a release that ran only Python.
        """
        named = (p.toolchain or f"Python {self.python}" for p in self.parts if p.language)
        return list(dict.fromkeys(named))

    @property
    def is_judged(self) -> bool:
        """Return whether every part has a real verdict, with no failure of the kit or machine."""
        return all(part.verdict is not Verdict.JUDGE_ERROR for part in self.parts)

    @property
    def score(self) -> float:
        """Return the weighted mean of the parts' scores, from 0 to 1."""
        earned = sum(part.weight * part.score for part in self.parts)
        return round(earned / sum(part.weight for part in self.parts), 4)

    @property
    def credit(self) -> float | None:
        """Return the weighted mean of the parts' credits, or None if a part has none."""
        if any(part.credit is None for part in self.parts):
            return None
        earned = sum(part.weight * (part.credit or 0) for part in self.parts)
        return round(earned / sum(part.weight for part in self.parts), 4)

    @property
    def has_credit(self) -> bool:
        """Return whether the credit should be shown: as for the score, or else if it is above 0."""
        return self.credit is not None and (self.has_score or (self.is_judged and self.credit > 0))

    @property
    def has_score(self) -> bool:
        """Return whether the score reflects the candidate's work, and so should be shown.

        The result is False after a judge error, and for a submission that is marked for review and
        earned nothing, which may only have been handed in wrongly. A run on one input has no score.
        """
        is_in_doubt = self.review and not any(part.score for part in self.parts)
        return self.is_judged and not (is_in_doubt or any(part.tried for part in self.parts))

    def without_traces(self) -> Self:
        """Return a copy of the report with every part's trace removed.

        An HTML page always shows traces, but JSON holds them only if they were asked for.
        """
        return replace(self, parts=tuple(replace(p, trace=None, unrun=()) for p in self.parts))

    def to_dict(self) -> dict[str, Any]:
        """Return the report as data for JSON, in the format that docs/formats.md describes."""
        data = asdict(self, dict_factory=_dict_with_lists)
        del data["sources"]
        return {"format": FORMAT, "score": self.score, "credit": self.credit, **data}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Self:
        """Return the report in `data`, which `to_dict` wrote in this or an earlier release.

        The result has no `sources`. Raises ValueError if `data` is not a report, or is in a newer
        format.
        """
        try:
            if data["format"] > FORMAT:
                raise ValueError(f"the report is in format {data['format']}, from a newer kit")
            parts = tuple(map(_part_from, data["parts"]))
            person = data.get("person") and _build(Person, data["person"])
            similar = tuple(_build(Similar, each) for each in data.get("similar", ()))
            converted = {"cases": data.get("cases"), "person": person, "similar": similar}
            report = _build(cls, data, parts=parts, **converted)
            _ = report.score, report.credit  # Raises unless the parts have numbers for these.
        except (KeyError, TypeError, AttributeError, ZeroDivisionError) as error:
            raise ValueError(f"the data is not a report ({error!r})") from None
        return report


def _build(kind: type[T], data: Mapping[str, Any], **converted: object) -> T:
    """Return an instance of the dataclass `kind`, filled from `data` and then from `converted`.

    Keys of `data` that are not fields of `kind` are ignored, and lists become tuples.
    """
    known = {f.name: data[f.name] for f in fields(kind) if f.name in data}  # type: ignore[arg-type]
    values = {name: tuple(v) if isinstance(v, list) else v for name, v in known.items()}
    return kind(**{**values, **converted})


def _group_from(data: Mapping[str, Any]) -> GroupReport:
    """Return the `GroupReport` that `data`, a group in a JSON report, describes."""
    numbers = {name: float(data[name]) for name in ("seconds", "limit")}
    return _build(GroupReport, data, verdict=Verdict(data["verdict"]), **numbers)


def _part_from(data: Mapping[str, Any]) -> PartReport:
    """Return the `PartReport` that `data`, a part in a JSON report, describes."""
    step, trace = data.get("wrong_step"), data.get("trace")
    return _build(
        PartReport,
        data,
        verdict=Verdict(data["verdict"]),
        counterexample=_example_from(data["counterexample"]),
        tried=_example_from(data.get("tried")),
        groups=tuple(map(_group_from, data["groups"])),
        stretch=data["stretch"] and _group_from(data["stretch"]),
        traceback=_frames_from(data["traceback"]),
        repair=_repair_from(data.get("repair")),
        partial_repair=_repair_from(data.get("partial_repair")),
        wrong_step=step and _build(WrongStep, step, excerpt=_frames_from(step["excerpt"])),
        trace=trace and tuple(map(_step_from, trace)),
        unrun=_frames_from(data.get("unrun", ())),
    )


def _example_from(data: Mapping[str, Any] | None) -> Counterexample | None:
    return _build(Counterexample, data, expected=data["expected"]) if data else None


def _repair_from(data: Mapping[str, Any] | None) -> Repair | None:
    if not data:
        return None
    lines = tuple(data.get("lines") or [data["line"]])
    return _build(Repair, data, excerpt=_frames_from(data["excerpt"]), lines=lines)


def _step_from(data: Mapping[str, Any]) -> TraceStep:
    return _build(TraceStep, data, folded=tuple(map(_step_from, data.get("folded", ()))))


def _frames_from(frames: Sequence[Mapping[str, Any]]) -> tuple[Frame, ...]:
    return tuple(_build(Frame, frame) for frame in frames)


def _dict_with_lists(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Return the (key, value) `pairs` as a dict, with each tuple value turned into a list."""
    return {key: list(value) if isinstance(value, tuple) else value for key, value in pairs}
