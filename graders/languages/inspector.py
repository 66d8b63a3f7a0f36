"""Asks a worker for a submission's step counts, profiles, traces and candidate edits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from problems.part import Case

from ..report import Frame
from ..sandbox.context import RunContext
from .profiles import Profile, Visit, read_profile, read_visits
from .program import Program
from .protocol import Outcome, own_frames, read_outcome
from .record import Record, read_record
from .runner import Runner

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
    cost: float = 0.0
    """How unlikely a slip the edit undoes, from about 1 for a common slip to 6 for a far guess."""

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
    rules: Mapping[str, str]
    """The words that the part's rules supply: see `Problem.vocabulary`."""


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
            case [str(file), int(line), str(mistake), list(hunks), int() | float() as cost]:
                edit = Edit(file, line, mistake, hunks, cost)
                return edit if file in self._files and all(map(_is_hunk, hunks)) else None
        return None

    def watch(self, case: Case, word: str, max_steps: int) -> tuple[Outcome, list[Visit]]:
        """Return a call's outcome, and what it did with strings that match the regex `word`."""
        details = {
            "word": word,
            "steps": max_steps,
            "any_sequence": case.part.signature.any_sequence,
        }
        reply = self._ask("watch", LISTING_TIME / 2, arguments=_arguments(case), **details)
        events = reply.get("events") if isinstance(reply, dict) else None
        return read_outcome(reply, self._files), read_visits(events, self._files)

    def record(self, calls: Sequence[Case], edit: Edit | None = None) -> Record:
        """Make the calls in order, on the code with any `edit`, and return the last call's record.

        The record is empty if the worker dies.
        """
        details = {"calls": list(map(_arguments, calls)), "edit": edit and vars(edit)}
        return read_record(self._ask("trace", LISTING_TIME, **details), self._files)


def _arguments(case: Case) -> tuple[object, ...]:
    return case.part.problem.arguments(case.input)


def _is_hunk(hunk: object) -> bool:
    match hunk:
        case [int(), int(), list(lines)]:
            return all(isinstance(line, str) for line in lines)
    return False
