"""Builds an answer. As in Python, code that fails is left out if the answer does not need it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from threading import Lock

from ...errors import JudgeError
from ...sandbox.context import RunContext
from ...sandbox.programs import ToolRun, run_tool
from .job import CompilerError, Job, Recipe
from .leaving_out import leave_out
from .toolchain import Toolchain

MAX_ATTEMPTS = 8
MAX_ERRORS, MAX_LINE_LENGTH = 50, 1000
OVER_A_LIMIT = "the compiler ran out of time, memory or disk space on this code"
_EXHAUSTED = re.compile(
    r"out ?of ?memory|memory exhausted|cannot allocate|limit exceeded|stack ?overflow"
    r"|killed signal|bad_alloc|file too large",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Build:
    """The result of building a job: either the built files or a compiler error."""

    job: Job
    """The job as it was at the last attempt, after any code was left out."""
    products: Mapping[str, bytes] = field(default_factory=dict)
    error: CompilerError | None = None
    left_out: tuple[CompilerError, ...] = ()
    """For each piece of code that was left out, the error that was the reason."""


class Builder:
    """Builds the jobs of one submission. It runs each recipe once, however many parts need it."""

    def __init__(self, toolchain: Toolchain, context: RunContext) -> None:
        self._toolchain, self._context = toolchain, context
        self._runs: dict[str, ToolRun] = {}
        self._lock = Lock()

    def build(self, job: Job, left_out: tuple[CompilerError, ...] = ()) -> Build:
        """Build `job`, and retry while a workaround or leaving out unneeded code may help.

        `left_out` holds the errors of code that is already left out of `job`. Raises JudgeError if
        the toolchain is missing, or fails through no fault of the submission.
        """
        toolchain = self._toolchain
        for _ in range(MAX_ATTEMPTS):
            ran = self._run(toolchain.recipe(job, toolchain.installed()))
            if not ran.status:
                return Build(job, ran.made, left_out=left_out)
            errors = self._errors(ran)
            if (adjusted := toolchain.adjusted(job, errors)) != job:
                job = adjusted
                continue
            reduced, reasons = leave_out(job, errors, toolchain)
            if reduced == job:
                break
            job, left_out = reduced, (*left_out, *reasons)
        first = next((error for error in errors if error.file in job.sources), errors[0])
        return Build(job, error=first, left_out=left_out)

    def _run(self, recipe: Recipe) -> ToolRun:
        files = {name: text.encode(errors="replace") for name, text in recipe.files.items()}
        if not recipe.commands:
            return ToolRun(0, "", files)
        commands = [self._toolchain.command(c, self._context, True) for c in recipe.commands]
        with self._lock:
            if (key := repr(recipe)) not in self._runs:
                self._runs[key] = run_tool(commands, files, recipe.products, self._context)
            return self._runs[key]

    def _errors(self, ran: ToolRun) -> list[CompilerError]:
        """Return the errors of the failed compiler run `ran`. Raises JudgeError if it has none."""
        output = "\n".join(line[:MAX_LINE_LENGTH] for line in ran.output.split("\n"))
        if errors := self._toolchain.compiler_errors(output):
            return errors[:MAX_ERRORS]
        if ran.broke_a_limit or _EXHAUSTED.search(ran.output):
            return [CompilerError("", 0, OVER_A_LIMIT)]
        said = " ".join(ran.output.split())[:200] or f"it ended with status {ran.status}"
        raise JudgeError(f"the compiler failed: {said}")
