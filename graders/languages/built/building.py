"""Builds an answer. As in Python, what fails is left out if the answer does not need it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from threading import Lock

from ...errors import JudgeError
from ...sandbox.context import RunContext
from ...sandbox.programs import ToolRun, run_tool
from .leaving_out import leave_out
from .toolchain import Complaint, Job, Recipe, Toolchain

MAX_ATTEMPTS = 8
MAX_COMPLAINTS, LONGEST_LINE = 50, 1000
OVER_A_LIMIT = "the compiler ran out of time, memory or room on it"
_EXHAUSTED = re.compile(
    r"out ?of ?memory|memory exhausted|cannot allocate|limit exceeded|stack ?overflow"
    r"|killed signal|bad_alloc|file too large",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Build:
    job: Job
    """As it was at the last attempt."""
    products: Mapping[str, bytes] = field(default_factory=dict)
    error: Complaint | None = None
    left_out: tuple[Complaint, ...] = ()


class Builder:
    """For one submission. No recipe is run twice, whichever parts ask for it."""

    def __init__(self, toolchain: Toolchain, context: RunContext) -> None:
        self._toolchain, self._context = toolchain, context
        self._runs: dict[str, ToolRun] = {}
        self._lock = Lock()

    def build(self, job: Job, left_out: tuple[Complaint, ...] = ()) -> Build:
        """Raises JudgeError if the toolchain is missing, or fails through no fault of the code."""
        toolchain = self._toolchain
        for _ in range(MAX_ATTEMPTS):
            ran = self._run(toolchain.recipe(job, toolchain.installed()))
            if not ran.status:
                return Build(job, ran.made, left_out=left_out)
            complaints = self._complaints(ran)
            if (adjusted := toolchain.adjusted(job, complaints)) != job:
                job = adjusted
                continue
            sources, passed_over = leave_out(job, complaints, toolchain)
            if sources == job.sources:
                break
            job, left_out = replace(job, sources=sources), (*left_out, *passed_over)
        return Build(job, error=_first_in_the_code(complaints, job), left_out=left_out)

    def _run(self, recipe: Recipe) -> ToolRun:
        files = {name: text.encode(errors="replace") for name, text in recipe.files.items()}
        if not recipe.commands:
            return ToolRun(0, "", files)
        commands = [self._toolchain.command(c, self._context, True) for c in recipe.commands]
        with self._lock:
            if (key := repr(recipe)) not in self._runs:
                self._runs[key] = run_tool(commands, files, recipe.products, self._context)
            return self._runs[key]

    def _complaints(self, ran: ToolRun) -> list[Complaint]:
        output = "\n".join(line[:LONGEST_LINE] for line in ran.output.split("\n"))
        if complaints := self._toolchain.complaints(output):
            return complaints[:MAX_COMPLAINTS]
        if ran.broke_a_limit or _EXHAUSTED.search(ran.output):
            return [Complaint("", 0, OVER_A_LIMIT)]
        said = " ".join(ran.output.split())[:200] or f"it ended with status {ran.status}"
        raise JudgeError(f"the compiler failed: {said}")


def _first_in_the_code(complaints: Sequence[Complaint], job: Job) -> Complaint:
    return next((each for each in complaints if each.file in job.sources), complaints[0])
