"""Builds an answer. As in Python, code that fails is left out if the answer does not need it."""

import re
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace

from ...errors import JudgeError
from ...sandbox.context import RunContext
from ...sandbox.failure import Failure, FailureKind
from ...sandbox.machine import limits_address_space
from ...sandbox.programs import ToolRun, run_tool
from .job import BuiltProgram, CompilerError, Job, Recipe, Runs
from .leaving_out import LeftOut, leave_out
from .toolchain import Toolchain

MAX_ATTEMPTS = 12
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
    left_out: tuple[LeftOut, ...] = ()
    missing: tuple[str, ...] = ()
    """The imports that neither the standard library nor the submission has."""
    sanitized: Mapping[str, bytes] = field(default_factory=dict)
    """The files that were built with a sanitizer, if any."""
    errors: Sequence[CompilerError] = ()
    """All the compiler's errors in the author's code, if `error` is among them."""

    @property
    def flaws(self) -> tuple[bool, int]:
        """A sort key that is lowest for the build which is nearest to the code as it was sent."""
        return bool(self.error), 0 if self.error else len(self.left_out)


class Builder:
    """Builds the jobs of one submission. It runs each recipe once, however many parts need it."""

    def __init__(self, toolchain: Toolchain, context: RunContext, runs: Runs) -> None:
        self._toolchain, self._context, self._runs = toolchain, context, runs

    def build(self, job: Job, left_out: tuple[LeftOut, ...] = ()) -> Build:
        """Build `job`, and retry while a workaround or leaving out unneeded code may help.

        `left_out` describes the code that is already left out of `job`. Raises JudgeError if the
        toolchain is missing, or fails through no fault of the submission.
        """
        toolchain, missing = self._toolchain, dict[str, None]()
        for _ in range(MAX_ATTEMPTS):
            ran, sanitized = self._run(toolchain.recipe(job, toolchain.installed()))
            if not ran.status:
                return Build(job, ran.made, None, left_out, tuple(missing), sanitized)
            errors = self._errors(ran)[:MAX_ERRORS]
            absent = (re.search(toolchain.missing_pattern, _with_its_line(e, job)) for e in errors)
            missing |= dict.fromkeys(found[1] for found in absent if found)
            if (adjusted := self._adjusted(job, errors)) != job:
                job = adjusted
                continue
            reduced, cuts = leave_out(job, errors, toolchain)
            if reduced == job:
                break
            job, left_out = reduced, (*left_out, *cuts)
        error = _authors_error(job, errors, left_out)
        later = [e for e in errors if e.file in job.sources and error in errors and e.line]
        return Build(job, {}, error, left_out, tuple(missing), errors=later)

    def exactly(
        self, program: BuiltProgram, sanitized: bool
    ) -> tuple[BuiltProgram, Sequence[CompilerError]]:
        """Build the job of `program` once more, leaving nothing out, and return it with any errors.

        The build has a sanitizer if that is wanted and the toolchain has one. Raises JudgeError.
        """
        job, toolchain = program.job, self._toolchain
        for _ in range(MAX_ATTEMPTS):
            recipe = toolchain.recipe(job, toolchain.installed())
            checks = sanitized and _can_sanitize(recipe)
            commands = recipe.sanitizing if checks else recipe.commands
            ran, _ = self._run(replace(recipe, commands=commands, sanitizing=()))
            errors = self._errors(ran) if ran.status else []
            if (adjusted := toolchain.adjusted(job, errors)) == job:
                break
            job = adjusted
        failure = Failure(FailureKind.SYNTAX, errors[0].text, at_load=True) if errors else None
        products = {**job.project.data_files, **ran.made}
        built = replace(program, job=job, products=products, failure=failure, is_stale=False)
        return replace(built, sanitized_products={}, is_sanitized=checks), errors

    def _adjusted(self, job: Job, errors: Sequence[CompilerError]) -> Job:
        """Return `job` with a workaround for any `errors` that the kit's own code has caused."""
        files = {error.file for error in errors}
        if files.isdisjoint(job.sources):
            calls = enumerate(self._toolchain.calls(job))
            if rejected := {callee for number, (_, callee) in calls if f"call{number}" in files}:
                return replace(job, rejected=job.rejected | rejected)
        return self._toolchain.adjusted(job, errors)

    def _run(self, recipe: Recipe) -> tuple[ToolRun, Mapping[str, bytes]]:
        """Return the run of the recipe's commands, and the products of its sanitizing commands."""
        files = {name: text.encode(errors="replace") for name, text in recipe.files.items()}
        if not recipe.commands:
            return ToolRun(0, "", files), {}

        def run(lines: Sequence[Sequence[str]]) -> ToolRun:
            commands = [self._toolchain.command(line, self._context, True) for line in lines]
            return run_tool(commands, files, recipe.products, self._context)

        with self._runs.lock, ThreadPoolExecutor(1) as pool:
            if (key := repr(recipe)) not in self._runs.results:
                sanitizes = _can_sanitize(recipe)
                try:
                    second = pool.submit(run, recipe.sanitizing) if sanitizes else None
                except RuntimeError as error:
                    raise JudgeError("the machine allows too few processes and threads") from error
                first = run(recipe.commands)
                self._runs.results[key] = first, second.result().made if second else {}
            return self._runs.results[key]

    def _errors(self, ran: ToolRun) -> list[CompilerError]:
        """Return the errors of the failed compiler run `ran`. Raises JudgeError if it has none."""
        output = "\n".join(line[:MAX_LINE_LENGTH] for line in ran.output.split("\n"))
        if errors := self._toolchain.compiler_errors(output):
            return errors
        if ran.broke_a_limit or _EXHAUSTED.search(ran.output):
            return [CompilerError("", 0, OVER_A_LIMIT)]
        said = " ".join(ran.output.split())[:200] or f"it ended with status {ran.status}"
        raise JudgeError(f"the compiler failed: {said}")


def _can_sanitize(recipe: Recipe) -> bool:
    """Return whether `recipe` has a sanitized build that this machine's limits let run."""
    return bool(recipe.sanitizing) and not limits_address_space()


def _with_its_line(error: CompilerError, job: Job) -> str:
    """Return the text of `error`, and on a second line the source code that it is about."""
    lines = job.sources.get(error.file, "").split("\n")
    return "\n".join([error.text, *lines[error.line - 1 : error.line]])[: 2 * MAX_LINE_LENGTH]


def _authors_error(
    job: Job, errors: Sequence[CompilerError], left_out: Sequence[LeftOut]
) -> CompilerError:
    """Return the error to report for a failed build, which must be one that the author would get.

    Raises JudgeError if all the `errors` are in code that the kit added.
    """
    own = (error for error in errors if error.file in job.sources or error.text == OVER_A_LIMIT)
    if (error := next(own, None)) is None:
        raise JudgeError(f"the kit's own code did not compile with it: {errors[0].text[:200]}")
    # An error about code that the kit blanked only follows from the error that was in that code.
    for cut in reversed(left_out):
        error = error if cut.names.isdisjoint(re.findall(r"\w+", error.text)) else cut.error
    return error
