"""Builds the function that the finder has chosen, and loads it in a worker."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from ...errors import JudgeError
from ...intake.submission import Submission
from ...sandbox.context import RunContext
from ...sandbox.failure import Failure, FailureKind
from ...syntax.outline import Declaration, Outline
from ..language import Found, Language
from ..protocol import MAX_NOTES, own_frames
from ..runner import Runner
from .building import MAX_ATTEMPTS, Build, Builder
from .helpers import file_sets
from .job import BuiltProgram, CompilerError, Entry, Job, Project, Runs
from .leaving_out import leave_out
from .toolchain import Toolchain

_PASTED = re.compile(r"^[ \t]*```[\w+#]*[ \t]*$|[\u00a0\u200b]", re.MULTILINE)
_STATELESS = re.compile(r"import|using|package|typedef|type|;")
"""The first token of a top-level statement that declares no variable."""
_LASTING = re.compile(r"\b(static|thread_local|mutable|enum)\b")
"""A word that may give a variable a life beyond one call."""
MAX_SHOWN_ERRORS = 4
"""The most lines with a compiler error that a report shows."""
MAX_CALLEES = 6
"""The most ways to call one function that are tried."""


class Loader:
    """Builds and loads the functions of one submission."""

    def __init__(
        self, language: Language, toolchain: Toolchain, submission: Submission, context: RunContext
    ) -> None:
        self._files, self._crlf = dict(submission.files), frozenset(submission.crlf)
        self.texts = {path: _unpasted(text) for path, text in submission.files}
        """The text of each file as it is built, by its path in the submission."""
        self._project = Project(self.texts, dict(submission.build_files), dict(submission.data))
        self._language, self._toolchain, self._context = language, toolchain, context
        self._runs = Runs()
        self._builder = Builder(toolchain, context, self._runs)

    def load(self, main: str, own: Entry, together: Sequence[Entry]) -> dict[str, Found]:
        """Build the file `main`, and return its function `own` once for each way to call it.

        The keys are the ways, as code. Only the first way has a running worker. `together` are the
        functions that should share one build. Raises JudgeError.
        """
        builds = self._builds(main, own, together)
        found = self._loaded(main, own, next(builds))
        if cannot_be_called(found):  # Another file may hold a factory for the function's class.
            others = (self._loaded(main, own, build) for build in builds if not build.error)
            found = next((other for other in others if not other.failure), found)
        return {"": found} if found.failure else dict(self._each_way(found))

    def _each_way(self, found: Found) -> Iterator[tuple[str, Found]]:
        """Yield each way to call the function `found` that its harness lists, with the function."""
        loaded, program = found.runner, found.runner.program
        assert isinstance(program, BuiltProgram)
        callees = [" ".join(code.split()) for code in loaded.callees[:MAX_CALLEES]] or [""]
        for number, callee in enumerate(callees):
            called = replace(program, entry=f"{program.entry}#{callee}")
            runner = Runner(called, self._context, start=False) if number else loaded
            runner.program, excuse = called, found.excuse or self._toolchain.excuse(called)
            yield callee, replace(found, runner=runner, excuse=excuse)

    def _loaded(self, main: str, own: Entry, build: Build) -> Found:
        """Load `build` in a worker, leaving out the unneeded top-level statements that fail."""
        for attempts_left in reversed(range(MAX_ATTEMPTS)):
            runner = Runner(self._program(main, own, build), self._context)
            with runner.closed_on_error():
                failure = runner.load()
                fixed = failure and attempts_left and self._without(failure, build)
            if not fixed:
                break
            runner.close()
            build = fixed
        notes = tuple(_notes(build))[:MAX_NOTES]
        excuse = "The code may fail because the kit could not use all of it."
        shown = (*_further_errors(build), *notes)
        return Found(runner, failure, shown, excuse=f"{excuse} {notes[0]}" if notes else None)

    def _builds(self, main: str, own: Entry, together: Sequence[Entry]) -> Iterator[Build]:
        """Yield builds of `own` from different sets of files, the most faithful build first.

        A file that is included by mistake, or missed, must not fail `own`.
        """
        flawed = []
        for files in file_sets(main, own.function.name, self._project, self._toolchain):
            build = self._build(files, together if own in together else [own])
            if build.error and len(build.job.entries) > 1:  # The error may be another part's.
                build = self._build(files, [own])
            if any(build.flaws):
                flawed.append(build)
            else:
                yield build
        yield from sorted(flawed, key=lambda build: build.flaws)

    def _build(self, files: Sequence[str], entries: Sequence[Entry]) -> Build:
        names = {f"f{n}{self._language.suffixes[0]}": path for n, path in enumerate(files)}
        sources = {alias: self.texts[path] for alias, path in names.items()}
        return self._builder.build(Job(sources, names, entries, self._project))

    def _without(self, failure: Failure, build: Build) -> Build | None:
        """Rebuild `build` without the top-level statement that caused `failure` while loading.

        Returns None if the answer needs that statement, or if the statement cannot be identified.
        """
        if build.error or not self._toolchain.runs_statements:
            return None
        aliases = build.job.aliases
        suspects = [[CompilerError(aliases[f.file], f.line, failure.text)] for f in failure.frames]
        if failure.kind not in (FailureKind.SYNTAX, FailureKind.CANNOT_CALL):
            suspects.append(list(self._top_level_calls(build, failure.text)))
        for errors in suspects:
            job, left_out = leave_out(build.job, errors, self._toolchain)
            if left_out:
                return self._builder.build(job, (*build.left_out, *left_out))
        return None

    def _top_level_calls(self, build: Build, text: str) -> Iterator[CompilerError]:
        """Yield the error `text` for each top-level statement that calls a function of its file.

        After deep recursion, the stack trace no longer shows which statement made the call.
        """
        alias, source = next(iter(build.job.sources.items()))
        outline = self._toolchain.outline(source)
        calls = {(function.name, "(") for function in outline.functions}
        for each in outline.declarations:
            is_statement = each.parameters is None and not (each.scope or each.owners)
            if is_statement and not calls.isdisjoint(pairwise(each.texts)):
                yield CompilerError(alias, each.lines.start, text)

    def _program(self, main: str, own: Entry, build: Build) -> BuiltProgram:
        outlines = map(self._toolchain.outline, build.job.sources.values())
        is_script = self._toolchain.runs_statements
        return BuiltProgram(
            self._language,
            self._files,
            main,
            own.function.path,
            failure=self._failure(build.error, build) if build.error else None,
            products={**self._project.data_files, **build.products},
            sanitized_products=build.sanitized,
            crlf=self._crlf,
            job=build.job,
            runs=self._runs,
            keeps_state=is_script or not own.function.body or any(map(_keeps_state, outlines)),
        )

    def _failure(self, error: CompilerError, build: Build) -> Failure:
        job, missing = build.job, " and ".join(build.missing[:3])[:300]
        if lacking := next(filter(self._toolchain.lacks, build.missing), None):
            raise JudgeError(f"the kit does not supply the standard package {lacking}")
        places = [[job.names.get(error.file), error.line, ""]] if error.line else []
        remark = f"The code imports {missing}, which is not in the standard library or the files."
        frames, text = own_frames(places, self._files), _message(error, job)
        return Failure(
            FailureKind.SYNTAX, text, frames, at_load=True, remark=remark if missing else ""
        )


def cannot_be_called(found: Found) -> bool:
    """Return whether the harness has no way to call the function with the part's arguments."""
    return bool(found.failure and found.failure.kind is FailureKind.CANNOT_CALL)


def _unpasted(text: str) -> str:
    """Return `text` with spaces in place of Markdown's code fences and a web page's odd spaces."""
    return _PASTED.sub(lambda found: " " * len(found[0]), text)


def _notes(build: Build) -> Iterator[str]:
    """Yield a sentence for the report on each piece of code that was left out of `build`."""
    for error in dict.fromkeys(cut.error for cut in build.left_out):
        where = f"line {error.line} of {build.job.names[error.file]}"
        yield f"The code at {where} was left out: {_message(error, build.job)}."


def _further_errors(build: Build) -> Iterator[str]:
    """Yield a sentence on each of the next few lines that the compiler has rejected."""
    by_line = {(each.file, each.line): each for each in reversed(build.errors)}
    by_line.pop((build.error.file, build.error.line) if build.error else ("", 0), None)
    for (alias, line), error in sorted(by_line.items())[: MAX_SHOWN_ERRORS - 1]:
        code = "".join(build.job.sources[alias].split("\n")[line - 1 : line]).strip()[:200]
        where = f"line {line} of {build.job.names[alias]}"
        yield f"The compiler also rejects {where}, `{code}`: {_message(error, build.job)}."


def _message(error: CompilerError, job: Job) -> str:
    """Return the text of `error` on one line, with the submission's paths in place of aliases."""
    text = re.sub(r"(\./)?\b(f\d+\.\w+)", lambda m: job.names.get(m[2], m[0]), error.text)
    return " ".join(text.split())[:400].rstrip(".")


def _keeps_state(outline: Outline) -> bool:
    """Return whether the file of `outline` may have a variable that outlives a call.

    A needless reset only costs time, so any file that is not plainly free of such variables counts.
    """
    unclear = outline.failure or outline.has_errors
    return bool(unclear) or any(map(_may_hold_state, outline.declarations))


def _may_hold_state(each: Declaration) -> bool:
    if each.scope:
        # An interface's fields are static, and `struct A {} a;` declares a variable.
        heading = set(takewhile(lambda text: text != "{", each.texts))
        return bool({"enum", "interface"} & heading) or "}" not in each.texts[-2:]
    if each.parameters is not None:
        texts = [*(token.text for token in each.body), *{*each.heading} - {"static"}]
    elif each.in_class or each.texts[0].startswith("#"):
        texts = each.texts
    else:
        return not _STATELESS.fullmatch(each.texts[0])
    return bool(_LASTING.search(" ".join(texts)))
