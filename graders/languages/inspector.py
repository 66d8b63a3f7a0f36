"""Looks inside a submission, where its language can: steps, profiles, traces and edits."""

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
# In calibration workloads. Steps are the real limit: these only stop what never leaves C code.
MIN_TIME = 40
STEPS_A_WORKLOAD = 1500
LISTING_TIME = 1200


@dataclass(frozen=True)
class Edit:
    file: str
    line: int
    """Where to look."""
    mistake: str
    """An id, or empty."""
    hunks: Sequence[list[Any]]
    """Each has the index of its first line, how many lines go, and the lines that come."""

    def applied_to(self, files: Mapping[str, str]) -> dict[str, str]:
        """The files, with this edit made."""
        lines = files[self.file].split("\n")
        for first, count, new in sorted(self.hunks, key=lambda hunk: hunk[:2], reverse=True):
            lines[first : first + count] = new
        return {**files, self.file: "\n".join(lines)}


NO_EDIT = Edit("", 0, "", ())


@dataclass(frozen=True)
class Clues:
    """What is known of a failure before the search for a repair."""

    slow: bool
    mistake: str | None
    crash: tuple[str, int] | None
    """The file and the line."""


@dataclass(frozen=True)
class Counted:
    """A call that was stopped for its steps has a failure of the kind TIME."""

    outcome: Outcome
    steps: int
    hottest: Frame | None = None
    hottest_steps: int = 0


class Inspector:
    """Has a worker of its own."""

    def __init__(self, program: Program, context: RunContext) -> None:
        self._runner = Runner(replace(program, inspected=True), context)
        self._files = program.files
        self.restarts = 0
        """How many calls have cost the worker its life."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._runner.close()

    def _ask(self, name: str, limit: float, **details: object) -> Any:
        reply = self._runner.ask(
            {"request": name, "entry": self._runner.program.entry, **details}, limit
        )
        self.restarts += not self._runner.alive
        return reply

    def run(
        self, case: Case, most_steps: int, edit: Edit | None = NO_EDIT, *, weigh: bool = False
    ) -> Counted:
        """Load the code with the edit made, and call it. With None, call what is loaded again.

        `weigh` also counts work that is done inside one line, and finds the hottest line.
        """
        reply = self._ask(
            "try",
            MIN_TIME + most_steps / STEPS_A_WORKLOAD,
            arguments=_arguments(case),
            edit=edit and {"file": edit.file, "hunks": edit.hunks},
            any_sequence=case.part.signature.any_sequence,
            steps=most_steps,
            weigh=weigh,
        )
        outcome = read_outcome(reply, self._files)
        match reply:
            case {"steps": int(steps), "hottest": [[*place, int(there)]]}:
                return Counted(
                    outcome, steps, next(iter(own_frames([place], self._files)), None), there
                )
            case {"steps": int(steps)}:
                return Counted(outcome, steps)
        return Counted(outcome, most_steps)

    def profile(self, case: Case, watched: Sequence[str] | None, limit: float) -> Profile | None:
        """Where the steps go, and the visits at the watched sites or at all. None if it fails."""
        reply = self._ask("profile", limit, arguments=_arguments(case), watched=watched)
        return read_profile(reply, self._files)

    def edits(
        self, calls: Sequence[Case], examples: Sequence[Case], clues: Clues
    ) -> tuple[list[Edit], int, int]:
        """The edits worth trying, plainest first, and the steps of the calls and of the examples.

        The last of the calls is the one at fault. The examples show the variables' types.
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
        """The steps of the last call, and the lines that it never ran. Empty if the worker died."""
        match self._ask("trace", LISTING_TIME / 2, calls=list(map(_arguments, calls))):
            case {"reply": "trace", "steps": list(steps), "unrun": list(unrun)}:
                places = ([*place, ""] for place in unrun[:MAX_ROWS] if isinstance(place, list))
                never = (frame for place in places for frame in own_frames([place], self._files))
                return tuple(filter(None, map(self._read_step, steps[:MAX_ROWS]))), tuple(never)
        return (), ()

    def _read_step(self, item: object) -> TraceStep | None:
        match item:
            case {
                "file": file,
                "line": line,
                "values": dict(values),
                "repeats": int(n),
                "event": event,
            }:
                texts = {str(name)[:60]: str(text)[:130] for name, text in list(values.items())[:8]}
                for at in own_frames([[file, line, ""]], self._files):
                    return TraceStep(at.file, at.line, at.code, texts, n, str(event)[:100])
        return None


def _arguments(case: Case) -> tuple[object, ...]:
    return case.part.problem.arguments(case.input)


def _is_hunk(hunk: object) -> bool:
    match hunk:
        case [int(), int(), list(lines)]:
            return all(isinstance(line, str) for line in lines)
    return False
