"""Builds the function that the finder has chosen, and loads it in a worker."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import PurePosixPath

from ...intake.submission import Submission
from ...sandbox.context import RunContext
from ...sandbox.failure import Failure, FailureKind
from ...syntax.outline import Outline
from ..language import Found, Language
from ..protocol import MAX_NOTES, own_frames
from ..runner import Runner
from .building import MAX_ATTEMPTS, Build, Builder
from .helpers import with_all_but_rivals, with_helpers
from .job import BuiltProgram, CompilerError, Entry, Job
from .leaving_out import leave_out
from .toolchain import Toolchain

_PASTED = re.compile(r"^[ \t]*```[\w+#]*[ \t]*$|[\u00a0\u200b]", re.MULTILINE)
_STATELESS = re.compile(r"import|using|package|typedef|type|interface|;|#.*")
"""The first token of a top-level statement that declares no variable."""


class Loader:
    """Builds and loads the functions of one submission."""

    def __init__(
        self, language: Language, toolchain: Toolchain, submission: Submission, context: RunContext
    ) -> None:
        self._files = dict(submission.files)
        self.texts = {path: _unpasted(text) for path, text in submission.files}
        """The text of each file as it is built, by its path in the submission."""
        self._data = {PurePosixPath(path).name: text.encode() for path, text in submission.data}
        self._language, self._toolchain, self._context = language, toolchain, context
        self._builder = Builder(toolchain, context)

    def load(self, main: str, own: Entry, together: Sequence[Entry]) -> Found:
        """Build the file `main`, and return its function `own` loaded in a worker.

        `together` are the functions that should share one build. Raises JudgeError.
        """
        build = self._build(main, own, together)
        for attempts_left in reversed(range(MAX_ATTEMPTS)):
            runner = Runner(self._program(main, own, build), self._context)
            with runner.closed_on_error():
                failure = runner.load()
                fixed = failure and attempts_left and self._without(failure, build)
            if not fixed:
                break
            runner.close()
            build = fixed
        return Found(runner, failure, tuple(_notes(build))[:MAX_NOTES])

    def _build(self, main: str, own: Entry, together: Sequence[Entry]) -> Build:
        """Return a build of `own`, trying other sets of functions and files after an error.

        An error in another part's function, or in a file included by mistake, must not fail `own`.
        """
        files = with_helpers(main, self.texts, self._toolchain)
        shared = own.function in (entry.function for entry in together)
        build = self._build_files(files, together if shared else [own])
        if build.error and len(build.job.entries) > 1:
            build = self._build_files(files, [own])
        if not build.error:
            return build
        if len(files) > 1:
            alone = self._build_files([main], [own])
            if not (alone.error or alone.left_out):
                return alone
        more = with_all_but_rivals(files, own.function.name, self.texts, self._toolchain)
        wider = self._build_files(more, [own]) if more != files else build
        return build if wider.error else wider

    def _build_files(self, files: Sequence[str], entries: Sequence[Entry]) -> Build:
        names = {f"f{n}{self._language.suffixes[0]}": path for n, path in enumerate(files)}
        sources = {alias: self.texts[path] for alias, path in names.items()}
        return self._builder.build(Job(sources, names, entries))

    def _without(self, failure: Failure, build: Build) -> Build | None:
        """Rebuild `build` without the top-level statement that caused `failure` while loading.

        Returns None if the answer needs that statement, or if the statement cannot be identified.
        """
        if build.error or not self._toolchain.runs_statements:
            return None
        aliases = {path: alias for alias, path in build.job.names.items()}
        suspects = [[CompilerError(aliases[f.file], f.line, failure.text)] for f in failure.frames]
        if failure.kind is not FailureKind.SYNTAX:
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
        return BuiltProgram(
            self._language,
            self._files,
            main,
            own.function.path,
            failure=self._failure(build.error, build.job) if build.error else None,
            products={**self._data, **build.products},
            job=build.job,
            keeps_state=self._toolchain.runs_statements or any(map(_keeps_state, outlines)),
        )

    def _failure(self, error: CompilerError, job: Job) -> Failure:
        frames = own_frames([[job.names.get(error.file), error.line, ""]], self._files)
        return Failure(FailureKind.SYNTAX, _message(error, job), frames, at_load=True)


def _unpasted(text: str) -> str:
    """Return `text` with spaces in place of Markdown's code fences and a web page's odd spaces."""
    return _PASTED.sub(lambda found: " " * len(found[0]), text)


def _notes(build: Build) -> Iterator[str]:
    """Yield a sentence for the report on each piece of code that was left out of `build`."""
    for error in dict.fromkeys(build.left_out):
        where = f"line {error.line} of {build.job.names[error.file]}"
        yield f"The code at {where} was left out: {_message(error, build.job)}."


def _message(error: CompilerError, job: Job) -> str:
    """Return the text of `error` on one line, with the submission's paths in place of aliases."""
    text = re.sub(r"(\./)?\b(f\d+\.\w+)", lambda m: job.names.get(m[2], m[0]), error.text)
    return " ".join(text.split())[:400].rstrip(".")


def _keeps_state(outline: Outline) -> bool:
    """Return whether the file of `outline` may have a global or static variable."""
    for each in outline.declarations:
        is_only_scope = each.scope and "}" in each.texts[-2:]  # Unlike `struct A {} a;` in C++.
        is_data = each.parameters is None and not is_only_scope
        outlives_call = is_data and ("static" in each.texts or not each.in_class)
        if (outlives_call and not _STATELESS.fullmatch(each.texts[0])) or each.scope == "enum":
            return True
        if any(token.text == "static" for token in each.body):
            return True
    return bool(outline.failure)
