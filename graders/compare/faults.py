"""Finds the input on which a user's entrant is wrong, as `grade` would."""

from collections.abc import Sequence

from ..explain.explanation import explained_report
from ..explain.failure import explain
from ..judge.groups import run_group_fairly
from ..languages.runner import Runner
from ..report import PartReport
from ..sandbox.context import RunContext
from .entrants import Entrant
from .race import Result

SEED = "compare"


def fault_of(entrant: Entrant, results: Sequence[Result], context: RunContext) -> PartReport | None:
    """Return a report on how a user's entrant is wrong, or None if it is right.

    The courses have no edge cases, so the part's small groups of cases are run too.
    """
    if entrant.reference:
        return None
    with Runner(entrant.program, context) as runner:
        for group in (group for group in entrant.part.groups if not group.large):
            report, failure, _ = run_group_fairly(entrant.part, group, runner, SEED, likely=True)
            if failure:
                return explained_report(explain(failure, runner), entrant.program, [report])
        for result in results:
            failure = result.failure
            if result.entrant is entrant and failure and not failure.broke_a_limit:
                return explained_report(explain(failure, runner), entrant.program, [])
    return None
