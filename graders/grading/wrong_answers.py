"""Finds an input on which each of a private part's wrong answers fails, and keeps the inputs."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from problems.answers import CaseError
from problems.part import Case, Group, Part
from problems.private.cases import KEPT_FILE, KEPT_FORMAT
from problems.private.part import PrivatePart

from ..errors import InputError
from ..explain.failure import STAGE_BUDGET
from ..explain.rerun import Rerunner
from ..explain.shrink import smallest_failure
from ..intake.submission import Submission, format_of, read_submission
from ..intake.tree import contents, is_litter
from ..judge.groups import run_group
from ..judge.result import CaseResult
from ..languages.catalog import all_languages, finder_for
from ..languages.language import Missing
from ..languages.runner import Runner
from ..report.console import warn
from ..report.saving import save
from ..sandbox.context import RunContext

MAX_SEEDS = 25
"""The number of seeds whose test cases are searched for an input that fails a wrong answer."""


def wrong_answers(part: Part) -> list[Path]:
    """Return the source files in the folder `wrong` of the private `part`."""
    folder = (part.folder / KEPT_FILE).parent
    files = (path for path in contents(folder) if path.is_file()) if folder.is_dir() else ()
    return [p for p in files if format_of(p.name, all_languages()) and not is_litter(p.name)]


def keep_failing_inputs(part: Part) -> bool:
    """Update the part's kept inputs, and return whether they changed. Raises InputError."""
    assert isinstance(part, PrivatePart)
    try:
        kept = {path.name: _entry(part, path) for path in wrong_answers(part)}
    except CaseError as error:
        raise InputError(f"{error}.") from None
    if kept != part.own_cases.kept:
        save(part.folder / KEPT_FILE, [json.dumps({"format": KEPT_FORMAT, "answers": kept}), "\n"])
    return kept != part.own_cases.kept


def _entry(part: PrivatePart, path: Path) -> dict[str, Any]:
    """Return what to keep about the wrong answer at `path`, searching only after a change."""
    submission = read_submission(path, all_languages())
    texts = (part.rules_text, dict(submission.files)[submission.main or path.name].splitlines())
    digest = hashlib.sha256(ascii(texts).encode()).hexdigest()[:16]
    old = part.own_cases.kept.get(path.name, {})
    if old.get("digest") == digest:
        return old
    with runner_for(submission, part, RunContext()) as runner:
        # An input that still fails is kept, so that a new comment changes no test case.
        if (earlier := part.kept_case(path.name)) and not run_alone(earlier, runner).passed:
            return {**old, "digest": digest}
        failure = failing_input(part, runner, MAX_SEEDS, timed=True)
    if not failure:
        warn(f"No input was found on which {path} fails, so the question accepts it.")
    return {"digest": digest, "arguments": failure and list(failure.case.arguments.values())}


def runner_for(submission: Submission, part: Part, context: RunContext) -> Runner:
    """Return a runner for the author's own answer to `part`. Raises InputError if it has none."""
    found = finder_for(submission, context, [part]).find(part)
    if isinstance(found, Missing):
        raise InputError(f"{submission.name} must answer {part.id}. {found.message}")
    if found.failure:
        found.runner.close()
        raise InputError(f"{submission.name} does not load: {found.failure.text}. Fix the file.")
    return found.runner


def run_alone(case: Case, runner: Runner) -> CaseResult:
    """Run `case` on freshly loaded code, under the limit of a case of its size."""
    timed, problem = case.part.groups[-1], case.part.problem
    limit = problem.case_limit(case.input)
    budget = runner.context.budget(min(limit, timed.limit) if timed.large else limit)
    return CaseResult(case, runner.call(case, budget, fresh=True))


def failing_input(part: Part, runner: Runner, seeds: int, timed: bool) -> CaseResult | None:
    """Return the code's result on a small input that it fails, or on a `timed` one, or None."""
    for group, seed in _groups_to_search(part, seeds, timed):
        if failure := run_group(part, group, runner, seed)[1]:
            if failure.broke_a_limit:
                return failure
            (rerunner := Rerunner(part, runner)).allow(STAGE_BUDGET)
            alone = run_alone(failure.case, runner)
            return failure if alone.passed else smallest_failure(alone, rerunner)
    return None


def _groups_to_search(part: Part, seeds: int, timed: bool) -> Iterator[tuple[Group, str]]:
    """Yield the groups on one seed, and then the edges and the random group on further seeds."""
    yield from ((group, "wrong") for group in part.groups if timed or not group.large)
    for number in range(1, seeds):
        yield from ((group, f"wrong {number}") for group in part.groups[2 if number > 3 else 1 : 3])
