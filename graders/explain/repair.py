"""Searches for one or two edits that fix a submission, and proves the fix by grading it."""

import difflib
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from problems.catalog import find_mistake
from problems.part import Group, Part

from ..intake.submission import Submission
from ..judge.groups import run_group_fairly
from ..judge.result import CaseResult
from ..languages.catalog import inspector_for, language_of
from ..languages.inspector import Edit, Inspector
from ..languages.language import Found, Program
from ..languages.runner import Runner
from ..report import Frame, Repair
from ..sandbox.context import RunContext
from .edit_search import MAX_TEST_SIZE, EditSearch, StepBudget
from .explanation import Explanation
from .failure import shrunk

FIRST_BUDGET, SECOND_BUDGET = 11_000_000, 3_500_000
"""The counted steps for trying single edits, and for trying second edits after one first edit."""
MAX_FIRST_EDITS, MAX_SECOND_EDITS = 1500, 450
MAX_STARTS = 3
"""How many promising edits are each followed by a search for a second edit."""
MAX_PROOFS = 8
"""The most edits of one search that are graded on the small groups."""
MAX_TOKEN_EDITS = 60
"""The most edits that are tried on a file that does not load."""
MAX_PARTIAL_COST = 3.5
"""The highest cost of an edit that is offered though the code still fails after it."""
EXCERPT_CONTEXT = 2
"""The number of lines that are shown on each side of the line to fix."""
OPEN_QUESTION = "What should this line do, and what does it do on the input above?"


@dataclass(frozen=True)
class Mend:
    """A program after one or two edits. Each edit's lines are those of the code before it."""

    program: Program
    edits: tuple[Edit, ...] = ()

    def then(self, edit: Edit) -> "Mend":
        """Return the program with a further `edit`."""
        same_statements = all(count == len(new) for _, count, new in edit.hunks)
        stopped = dict(self.program.stopped) if same_statements else {}
        return Mend(replace(edit.of(self.program), stopped=stopped), (*self.edits, edit))


class Repairer:
    """Finds and proves repairs for one part, on the test cases of one seed."""

    def __init__(self, part: Part, seed: str, context: RunContext) -> None:
        self._part, self._seed, self._context = part, seed, context
        self._small = [group for group in part.groups if not group.large]

    def first_search(self, explanation: Explanation, inspector: Inspector) -> EditSearch:
        """Return the search for single edits. A proof's cases are made while it lists its edits."""

        def prepare_cases() -> None:
            for group in self._small:
                _ = [case.solution for case in self._part.cases(group, self._seed)]

        # The search stays in this thread, because a worker ends with the thread that started it.
        with ThreadPoolExecutor(1) as pool:
            with suppress(RuntimeError):  # No thread is to be had.
                pool.submit(prepare_cases)
            return EditSearch(explanation, inspector, StepBudget(FIRST_BUDGET))

    def _runner(self, mend: Mend) -> Runner:
        return Runner(mend.program.language.rebuilt(mend.program, self._context), self._context)

    def _small_failure(self, mend: Mend) -> CaseResult | None:
        """Return the first small case that the mended code fails. Two workers share the groups."""
        halves = filter(None, (self._small[:-1], self._small[-1:]))
        jobs = [partial(self.first_failure, mend, groups) for groups in halves]
        return next(filter(None, self._context.side_by_side(jobs)), None)

    def first_failure(self, mend: Mend, groups: Iterable[Group]) -> CaseResult | None:
        """Grade the mended code on the `groups`, and return the first case that it fails."""
        with self._runner(mend) as worker:
            for group in groups:
                likely = group is not self._part.groups[0]
                if failure := run_group_fairly(self._part, group, worker, self._seed, likely)[1]:
                    return failure
        return None

    def single_edits(
        self, base: Mend, search: EditSearch, most: int = MAX_FIRST_EDITS
    ) -> Iterator[Mend]:
        """Yield `base` with each edit of the `search` after which it passes every small group."""
        for edit in islice(search.plausible_edits(most), MAX_PROOFS):
            if failure := self._small_failure(mend := base.then(edit)):
                search.add_test(failure.case, edit)
            else:
                yield mend

    def second_edit(self, first: Mend, failure: CaseResult | None = None) -> Mend | None:
        """Return `first` with a further edit that mends its `failure`, or its first failure."""
        failure = failure or self.first_failure(first, self._small)
        if failure is None or failure.failed_at_load or len(first.edits) > 1:
            return None if failure else first
        with self._runner(first) as runner:
            explanation = shrunk(failure, runner)
        if explanation.result.case.size > MAX_TEST_SIZE and not explanation.slowness:
            return None
        with inspector_for(first.program, self._context) as inspector:
            search = EditSearch(explanation, inspector, StepBudget(SECOND_BUDGET))
            found = self.single_edits(first, search, MAX_SECOND_EDITS)
            return next((mend for mend in found if _are_independent(*mend.edits)), None)

    def two_edits(self, base: Mend, starts: Sequence[Edit]) -> Mend | None:
        """Return `base` with one of the first few `starts`, and a second edit that completes it."""
        distinct: dict[int, Edit] = {}
        for edit in starts:
            distinct.setdefault(edit.line, edit)
        found = (
            self.second_edit(base.then(edit)) for edit in islice(distinct.values(), MAX_STARTS)
        )
        return next(filter(None, found), None)

    def loading(self, base: Mend, place: Frame) -> list[Mend]:
        """Return `base` with each edit near `place` that lets it load, those that pass first."""
        text = base.program.files[place.file]
        edits = language_of(place.file, text).token_edits(place.file, text, place.line)
        loading, later = list[Mend](), None
        for edit in islice(edits, MAX_TOKEN_EDITS):
            mend, error = self._loaded(base.then(edit))
            if error is None and not (failure := self.first_failure(mend, self._small)):
                return [mend]
            if error is None and not (failure and failure.failed_at_load):
                loading.append(mend)
            elif error and error.line > place.line + 1 and not base.edits:
                later = later or (mend, error)
        return loading or (self.loading(*later) if later else [])

    def _loaded(self, mend: Mend) -> tuple[Mend, Frame | None]:
        """Return `mend` with the function that it offers, and the place of any error in loading."""
        program = mend.program
        files, data = tuple(program.files.items()), tuple(program.data.items())
        submission = Submission(program.main, files, program.main, program.root, data=data)
        found = language_of(program.main).finder(submission, self._context).find(self._part)
        nowhere = Frame(program.main, 0, "", "")
        if not isinstance(found, Found):
            return mend, nowhere
        found.runner.close()
        loaded = replace(mend, program=replace(found.runner.program, crlf=program.crlf))
        return loaded, (found.failure.frames or (nowhere,))[-1] if found.failure else None


def _are_independent(first: Edit, second: Edit) -> bool:
    """Return whether two edits mend two faults, rather than the second reworking the first."""
    at, _, new = first.hunks[0]
    is_same_place = first.file == second.file and at < second.line <= at + len(new)
    return not is_same_place or len({first.mistake, second.mistake} - {""}) == 2


def as_repair(
    mend: Mend, original: Program, score: float, advice: str | None, kind: type[Repair] = Repair
) -> Repair:
    """Return the report's description of `mend`. `advice` is the question to fall back on."""
    first, *later = mend.edits
    mistake = find_mistake(first.mistake)
    return kind(
        file=first.file,
        line=first.line,
        diff="".join(
            _diff(file, original, mend.program)
            for file in dict.fromkeys(e.file for e in mend.edits)
        ),
        score=score,
        question=mistake.advice if mistake else advice or OPEN_QUESTION,
        excerpt=excerpt(original, first.file, first.line),
        lines=(first.line, *(_line_before(first, edit) for edit in later)),
    )


def _line_before(first: Edit, second: Edit) -> int:
    """Return the number that the line of the `second` edit had before the `first` edit."""
    line = second.line
    for at, count, new in sorted(first.hunks) if first.file == second.file else ():
        if line > at:
            line = line + count - len(new) if line > at + len(new) else at + 1
    return line


def _diff(file: str, original: Program, mended: Program) -> str:
    """Return the change to `file` as a unified diff that keeps the file's line endings."""
    ending = "\r\n" if file in original.crlf else "\n"

    def lines(text: str) -> Sequence[str]:
        *whole, last = text.split("\n")
        return [line + ending for line in whole] + ([last] if last else [])

    # A tab tells `patch` where a file name with a space in it ends.
    name = f"{file}\t" if " " in file else file
    diff = difflib.unified_diff(
        lines(original.files[file]), lines(mended.files[file]), name, name, n=2
    )
    return "".join(x if x.endswith("\n") else f"{x}\n\\ No newline at end of file\n" for x in diff)


def excerpt(program: Program, file: str, line: int) -> tuple[Frame, ...]:
    """Return the submitted source lines around one line."""
    lines = enumerate(program.files[file].rstrip("\n").split("\n"), 1)
    near = ((number, text) for number, text in lines if abs(number - line) <= EXCERPT_CONTEXT)
    return tuple(Frame(file, number, "", text.rstrip()[:200]) for number, text in near)
