"""Asks a worker for a submission's step counts, profiles, traces and candidate edits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from problems.part import Case

from ..report import Frame, TraceStep
from ..sandbox.context import RunContext
from .language import Program
from .profiles import Profile, read_profile
from .protocol import Outcome, own_frames, read_outcome
from .runner import Runner

MAX_ROWS = 40
# Steps are the real limit. These CPU limits only stop a call that never leaves a built-in.
MIN_TIME = 40
"""The least CPU time allowed for a counted call, in calibration workloads."""
STEPS_PER_WORKLOAD = 1500
"""How many allowed steps earn a counted call one more calibration workload of CPU time."""
LISTING_TIME = 1200
"""The CPU time allowed for listing a submission's candidate edits, in calibration workloads."""


@dataclass(frozen=True)
class Edit:
    """A candidate fix to one file of a submission."""

    file: str
    line: int
    """The number of the line to point the author to."""
    mistake: str
    """The id of the mistake that the edit fixes, or "" if the edit shows no one mistake."""
    hunks: Sequence[list[Any]]
    """The changes, each as [index of its first line, number of lines removed, new lines]."""

    def applied_to(self, files: Mapping[str, str]) -> dict[str, str]:
        """Return a copy of the files (texts by name) with this edit applied."""
        lines = files[self.file].split("\n")
        for first, count, new in sorted(self.hunks, key=lambda hunk: hunk[:2], reverse=True):
            lines[first : first + count] = new
        return {**files, self.file: "\n".join(lines)}


NO_EDIT = Edit("", 0, "", ())


@dataclass(frozen=True)
class Clues:
    """The facts about a failure that help the worker to rank its candidate edits."""

    slow: bool
    mistake: str | None
    crash: tuple[str, int] | None
    """The file and the line number at which the code raised an exception, if it did."""


@dataclass(frozen=True)
class Counted:
    """A call's outcome and its steps. A call stopped at its step limit fails with the kind TIME."""

    outcome: Outcome
    steps: int
    hottest: Frame | None = None
    """The line that took the most steps. It is reported only for unedited code."""
    hottest_steps: int = 0


class Inspector:
    """Starts a separate worker for a program, and sends the worker inspection requests."""

    def __init__(self, program: Program, context: RunContext) -> None:
        self._runner = Runner(replace(program, inspected=True), context)
        self._files = program.files
        self.restarts = 0
        """How many requests have killed the worker, so that a new worker had to be started."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._runner.close()

    def _ask(self, name: str, limit: float, **details: object) -> Any:
        request = {"request": name, "entry": self._runner.program.entry, **details}
        reply = self._runner.ask(request, limit)
        self.restarts += not self._runner.alive
        return reply

    def run(self, case: Case, max_steps: int, edit: Edit | None = NO_EDIT) -> Counted:
        """Load the code with the edit applied, and call it on the case for up to `max_steps` steps.

        If `edit` is None, the code that is already loaded is called again, with no reset.
        """
        reply = self._ask(
            "try",
            MIN_TIME + max_steps / STEPS_PER_WORKLOAD,
            arguments=_arguments(case),
            edit=edit and {"file": edit.file, "hunks": edit.hunks},
            any_sequence=case.part.signature.any_sequence,
            steps=max_steps,
        )
        outcome = read_outcome(reply, self._files)
        match reply:
            case {"steps": int(steps), "hottest": [[*place, int(there)]]}:
                hottest = next(iter(own_frames([place], self._files)), None)
                return Counted(outcome, steps, hottest, there)
            case {"steps": int(steps)}:
                return Counted(outcome, steps)
        return Counted(outcome, max_steps)

    def profile(self, case: Case, watched: Sequence[str] | None, limit: float) -> Profile | None:
        """Return a call's steps by line and the words its variables take, or None if it fails.

        `watched` lists the variables to follow, each as `file:line:name`, and None follows all.
        `limit` is the CPU time allowed, in calibration workloads.
        """
        reply = self._ask("profile", limit, arguments=_arguments(case), watched=watched)
        return read_profile(reply, self._files)

    def edits(
        self, calls: Sequence[Case], examples: Sequence[Case], clues: Clues
    ) -> tuple[list[Edit], int, int]:
        """Return the candidate edits, simplest first, and the steps of `calls` and of `examples`.

        The last of the `calls` is the failing call. The `examples` show the variables' types.
        """
        listed = [list(map(_arguments, cases)) for cases in (calls, examples)]
        match self._ask("edits", LISTING_TIME, calls=listed[0], examples=listed[1], **vars(clues)):
            case {"reply": "edits", "edits": list(edits), "steps": [int(steps), int(more)]}:
                return list(filter(None, map(self._read_edit, edits))), steps, more
        return [], 0, 0

    def _read_edit(self, item: object) -> Edit | None:
        match item:
            case [str(file), int(line), str(mistake), list(hunks)] if file in self._files:
                return Edit(file, line, mistake, hunks) if all(map(_is_hunk, hunks)) else None
        return None

    def trace(self, calls: Sequence[Case]) -> tuple[tuple[TraceStep, ...], tuple[Frame, ...]]:
        """Make the calls in order, and return the last call's trace and the lines it never ran.

        Both are empty if the worker dies.
        """
        match self._ask("trace", LISTING_TIME / 2, calls=list(map(_arguments, calls))):
            case {"reply": "trace", "steps": list(steps), "unrun": list(unrun)}:
                places = ([*place, ""] for place in unrun[:MAX_ROWS] if isinstance(place, list))
                never = (frame for place in places for frame in own_frames([place], self._files))
                return tuple(filter(None, map(self._read_step, steps[:MAX_ROWS]))), tuple(never)
        return (), ()

    def _read_step(self, item: object) -> TraceStep | None:
        match item:
            case [file, line, dict(values), int(repeats), event]:
                texts = {str(name)[:60]: str(text)[:130] for name, text in list(values.items())[:8]}
                for at in own_frames([[file, line, ""]], self._files):
                    return TraceStep(at.file, at.line, at.code, texts, repeats, str(event)[:100])
        return None


def _arguments(case: Case) -> tuple[object, ...]:
    return case.part.problem.arguments(case.input)


def _is_hunk(hunk: object) -> bool:
    match hunk:
        case [int(), int(), list(lines)]:
            return all(isinstance(line, str) for line in lines)
    return False
