"""The `Inspector` for Python, whose worker does the counting, watching and editing itself."""

from collections.abc import Sequence, Set
from dataclasses import replace
from typing import Any

from problems.part import Case

from ...sandbox.context import RunContext
from ..inspector import LISTING_TIME, NO_EDIT, NO_WORDS, Clues, Counted, Edit, Inspector
from ..profiles import Profile, Visit, read_profile, read_visits
from ..program import Program
from ..protocol import Outcome, own_frames, read_outcome
from ..record import Record, read_record
from ..runner import Runner

# Steps are the real limit. These CPU limits only stop a call that never leaves a built-in.
MIN_TIME = 40
"""The least CPU time allowed for a counted call, in calibration workloads."""
STEPS_PER_WORKLOAD = 1500
"""How many allowed steps earn a counted call one more calibration workload of CPU time."""


class PythonInspector(Inspector):
    """Starts a separate worker for a program, and sends the worker inspection requests."""

    steps_per_edit = 6000

    def __init__(self, program: Program, context: RunContext) -> None:
        self._runner = Runner(replace(program, inspected=True), context)
        self._files = program.files

    def close(self) -> None:
        self._runner.close()

    def _ask(self, name: str, limit: float, **details: object) -> Any:
        request = {"request": name, "entry": self._runner.program.entry, **details}
        reply = self._runner.ask(request, limit)
        self.restarts += not self._runner.alive
        return reply

    def run(self, case: Case, max_steps: int, edit: Edit | None = NO_EDIT) -> Counted:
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

    def profile(
        self,
        case: Case,
        limit: float,
        watched: Sequence[str] | None = (),
        words: Set[str] = NO_WORDS,
    ) -> Profile | None:
        details = {"arguments": _arguments(case), "watched": watched, "words": list(words)}
        reply = self._ask("profile", limit, **details)
        return read_profile(reply, self._files)

    def edits(
        self, calls: Sequence[Case], examples: Sequence[Case], clues: Clues
    ) -> tuple[list[Edit], int, int]:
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
        details = {
            "word": word,
            "steps": max_steps,
            "any_sequence": case.part.signature.any_sequence,
        }
        reply = self._ask("watch", LISTING_TIME / 2, arguments=_arguments(case), **details)
        events = reply.get("events") if isinstance(reply, dict) else None
        return read_outcome(reply, self._files), read_visits(events, self._files)

    def record(self, calls: Sequence[Case], edit: Edit | None = None) -> Record:
        details = {"calls": list(map(_arguments, calls)), "edit": edit and vars(edit)}
        return read_record(self._ask("trace", LISTING_TIME, **details), self._files)


def _arguments(case: Case) -> tuple[object, ...]:
    return case.part.problem.arguments(case.input)


def _is_hunk(hunk: object) -> bool:
    match hunk:
        case [int(), int(), list(lines)]:
            return all(isinstance(line, str) for line in lines)
    return False
