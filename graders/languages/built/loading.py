"""Takes a function that has been chosen to a worker that has loaded it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from ...intake.submission import Submission
from ...sandbox.context import RunContext
from ...sandbox.failure import Failure, FailureKind
from ..language import Found
from ..protocol import MAX_NOTES, own_frames
from ..runner import Runner
from .building import MAX_ATTEMPTS, Build, Builder
from .helpers import with_all_but_rivals, with_helpers
from .leaving_out import leave_out
from .outline import Outline
from .program import BuiltProgram
from .toolchain import Complaint, Entry, Job

if TYPE_CHECKING:
    from .base import BuiltLanguage

_PASTED = re.compile(r"^[ \t]*```[\w+#]*[ \t]*$|[\u00a0\u200b]", re.MULTILINE)
"""Markdown's fences, and the spaces that web pages use."""
_HOLDS_NOTHING = ("import", "using", "package", "typedef", "type", ";")


class Loader:
    def __init__(
        self, language: BuiltLanguage, submission: Submission, context: RunContext
    ) -> None:
        self.texts = {path: _unpasted(text) for path, text in submission.files}
        self._language, self._submission, self._context = language, submission, context
        self._toolchain = language.toolchain
        self._builder = Builder(self._toolchain, context)

    def load(self, main: str, own: Entry, together: Sequence[Entry]) -> Found:
        """`together` are all that should share one build. Raises JudgeError."""
        build = self._build(main, own, together)
        for attempts_left in reversed(range(MAX_ATTEMPTS)):
            runner = Runner(self._program(main, own, build), self._context)
            try:
                failure = runner.load()
                mended = failure and attempts_left and self._without(failure, build)
            except BaseException:
                runner.close()
                raise
            if not mended:
                break
            runner.close()
            build = mended
        return Found(runner, failure, tuple(self._notes(build))[:MAX_NOTES])

    def _build(self, main: str, own: Entry, together: Sequence[Entry]) -> Build:
        """An error in another part's code, or in a file that was wrongly taken in, is not its."""
        files = with_helpers(main, self.texts, self._toolchain)
        shared = own.function in (entry.function for entry in together)
        build = self._builder.build(self._job(files, together if shared else [own]))
        if build.error and len(build.job.entries) > 1:
            build = self._builder.build(self._job(files, [own]))
        if not build.error:
            return build
        if len(files) > 1:
            alone = self._builder.build(self._job([main], [own]))
            if not (alone.error or alone.left_out):
                return alone
        more = with_all_but_rivals(files, own.function.name, self.texts, self._toolchain)
        wider = self._builder.build(self._job(more, [own])) if more != files else build
        return build if wider.error else wider

    def _job(self, files: Sequence[str], entries: Sequence[Entry]) -> Job:
        suffix = self._language.suffixes[0]
        names = {f"f{number}{suffix}": path for number, path in enumerate(files)}
        return Job({alias: self.texts[path] for alias, path in names.items()}, names, entries)

    def _without(self, failure: Failure, build: Build) -> Build | None:
        """The build without the statement that has failed, if the answer does not need it."""
        if build.error or not self._toolchain.runs_statements:
            return None
        aliases = {path: alias for alias, path in build.job.names.items()}
        places = [(aliases[frame.file], frame.line) for frame in failure.frames]
        suspects = [[Complaint(*place, failure.text)] for place in places]
        if failure.kind is not FailureKind.SYNTAX:
            suspects.append(list(self._calls(build, failure.text)))
        for complaints in suspects:
            sources, left_out = leave_out(build.job, complaints, self._toolchain)
            if left_out:
                job = replace(build.job, sources=sources)
                return self._builder.build(job, (*build.left_out, *left_out))
        return None

    def _calls(self, build: Build, text: str) -> Iterator[Complaint]:
        """The statements that call a function of the file. A deep stack does not show which did."""
        alias, source = next(iter(build.job.sources.items()))
        outline = self._toolchain.outline(source)
        calls = {(function.name, "(") for function in outline.functions}
        for each in outline.declarations:
            texts = [word.text for word in each.words]
            is_statement = each.parameters is None and not (each.scope or each.owners)
            if is_statement and not calls.isdisjoint(pairwise(texts)):
                yield Complaint(alias, each.lines.start, text)

    def _program(self, main: str, own: Entry, build: Build) -> BuiltProgram:
        files = dict(self._submission.files)
        data = {PurePosixPath(path).name: text.encode() for path, text in self._submission.data}
        outlines = map(self._toolchain.outline, build.job.sources.values())
        return BuiltProgram(
            self._language,
            files,
            main,
            own.function.path,
            failure=self._failure(build.error, build.job) if build.error else None,
            products={**data, **build.products},
            names=build.job.names,
            entries=build.job.entries,
            keeps_state=self._toolchain.runs_statements or any(map(_keeps_state, outlines)),
        )

    def _failure(self, error: Complaint, job: Job) -> Failure:
        place = [job.names.get(error.file), error.line, ""]
        frames = own_frames([place], dict(self._submission.files))
        return Failure(FailureKind.SYNTAX, _in_their_words(error, job), frames, at_load=True)

    def _notes(self, build: Build) -> Iterator[str]:
        for each in dict.fromkeys(build.left_out):
            where = f"line {each.line} of {build.job.names[each.file]}"
            yield f"The code at {where} was left out: {_in_their_words(each, build.job)}."


def _in_their_words(complaint: Complaint, job: Job) -> str:
    text = re.sub(r"(\./)?\b(f\d+\.\w+)", lambda m: job.names.get(m[2], m[0]), complaint.text)
    return " ".join(text.split())[:400].rstrip(".")


def _unpasted(text: str) -> str:
    return _PASTED.sub(lambda found: " " * len(found[0]), text)


def _keeps_state(outline: Outline) -> bool:
    """Whether it may have a global or static variable."""
    for each in outline.declarations:
        first = each.words[0]
        is_data = each.parameters is None and not each.scope and first.kind != "directive"
        outlives = is_data and ("static" in each.names or not each.in_class)
        if (outlives and first.text not in _HOLDS_NOTHING) or each.scope == "enum":
            return True
        if any(word.text == "static" for word in each.body):
            return True
    return False
