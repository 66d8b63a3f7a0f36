"""Finds the function that answers a part among a submission's declarations, and has it built."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import PurePosixPath

from problems.catalog import follow_up_functions, main_parts
from problems.part import Part
from problems.signature import ListOf, Scalar

from ...errors import JudgeError
from ...intake.submission import Submission
from ...sandbox.context import RunContext
from ...sandbox.failure import Failure, FailureKind
from ...syntax.outline import Declaration, Outline
from ..language import Found, Language, Missing, OtherFunctions, Program, Unnamed
from ..ranking import count_side_words, is_named_for, plain_name, rivals_doubt, rivals_note
from ..runner import Runner
from .job import Entry
from .leaving_out import reachable
from .loading import Loader
from .toolchain import Toolchain

MAX_UNNAMED = 12
"""The most files, and the most functions, that are tried when no function has the part's name."""
_TYPE_PATTERNS = {
    Scalar.BOOL: r"\bbool(ean)?\b",
    Scalar.INT: r"\b(u?int\w*|long|short|size_t|unsigned|number)\b",
    Scalar.WORD: r"\bstring\b",
}


@dataclass(frozen=True)
class _Choice:
    """A function that has a part's name."""

    file: str
    function: Declaration
    rank: tuple[object, ...]
    """A sort key, lowest for the likeliest answer. Choosing between equal ranks is a guess."""


class BuiltFinder:
    """The `Finder` for every language but Python."""

    def __init__(
        self,
        language: Language,
        toolchain: Toolchain,
        submission: Submission,
        context: RunContext,
        parts: Sequence[Part],
    ) -> None:
        self._language, self._toolchain = language, toolchain
        self._context, self._parts = context, parts
        self._loader = Loader(language, toolchain, submission, context)
        main, texts = submission.main, self._loader.texts
        self._searched = {main: texts[main]} if main else texts

    def may_hold(self, part: Part, entry: str | None = None) -> bool:
        with suppress(JudgeError):  # The parser cannot be run, which `find` will report.
            return bool(self._choices(part, entry))
        return True

    def defines(self, name: str) -> bool:
        with suppress(JudgeError):
            return any(not function.is_stub for _, function in self._named(name))
        return False

    def find(self, part: Part, entry: str | None = None) -> Found | Missing:
        name = entry or self._toolchain.function_name(part)
        choices = self._choices(part, entry)
        written = [each for each in choices if not each.function.is_stub]
        if choices and not written:
            return Missing(f"Write {name} in {choices[0].file}.", choices[0].file)
        if not written:
            found = self._undeclared(part, name) or self._unparsed(name)
            return found or Missing(f"No function is named {name}.")
        best, *others = written
        own = Entry(best.function, part.signature)
        together = [own] if entry else self._entries_in(best.file) or [own]
        return _with_rivals(self._loader.load(best.file, own, together), part, best, others)

    def _outlines(self, name: str) -> dict[str, Outline]:
        """Return the outline of each file that mentions `name`. No other file is parsed."""
        wanted = plain_name(name).rpartition(".")[2]
        files = [file for file, text in self._searched.items() if wanted in plain_name(text)]
        files.sort(key=count_side_words)
        return {file: self._toolchain.outline(self._searched[file]) for file in files}

    def _named(self, name: str) -> Iterator[tuple[str, Declaration]]:
        """Yield each function called `name`, with its file. `name` may be like `Solution.solve`."""
        wanted = plain_name(name.replace("()", "").replace("::", "."))
        for file, outline in self._outlines(wanted).items():
            for function in outline.functions:
                fits = f".{plain_name(function.path)}".endswith(f".{wanted}")
                if fits and function.name not in function.owners[-1:]:
                    yield file, function

    def _choices(self, part: Part, entry: str | None) -> list[_Choice]:
        """Return the functions called `entry`, or else by a name of `part`, likeliest first."""
        arity, choices = len(part.signature.parameters), []
        for order, name in enumerate([entry] if entry else part.signature.names):
            for file, function in self._named(name):
                count = len(function.parameters or ())
                rank = (
                    (count < arity, count > arity),
                    count_side_words(file),
                    not is_named_for(part, file),
                    order,
                    function.owners[-1:] != ("Solution",),
                )
                choices.append(_Choice(file, function, rank))
        return sorted(choices, key=lambda c: (c.rank, c.file.count("/"), c.file.lower()))

    def _entries_in(self, file: str) -> list[Entry]:
        """Return the answer to each part that `file` answers, so that one build serves them all."""
        entries = []
        for part in self._parts:
            written = [c for c in self._choices(part, None) if not c.function.is_stub]
            entries += [Entry(c.function, part.signature) for c in written[:1] if c.file == file]
        return entries

    def _undeclared(self, part: Part, name: str) -> Found | None:
        """Load a function called `name` that the outlines lack, or return None if there is none.

        A script may create the function as it runs, and a syntax error may hide its declaration.
        """
        for file, outline in self._outlines(name).items():
            if function := _presumed(name, outline, self._toolchain.runs_statements):
                own = Entry(function, part.signature)
                found = self._loader.load(file, own, [own])
                if not (found.failure and found.failure.error_type == "NoSuchFunction"):
                    return found
                found.runner.close()
        return None

    def _unparsed(self, name: str) -> Found | None:
        """Return a load error if the parser failed on a file that mentions `name`, or else None."""
        for file, outline in self._outlines(name).items():
            if outline.failure:
                text = f"{file} was not graded, because {outline.failure}"
                failure = Failure(FailureKind.SYNTAX, text, at_load=True)
                program = Program(self._language, self._loader.texts, file, failure=failure)
                return Found(Runner(program, self._context), failure)
        return None

    def other_functions(self, part: Part) -> OtherFunctions:
        taken = [name for each in (*main_parts(), part) for name in each.signature.names]
        plain = set(map(plain_name, (*taken, *follow_up_functions())))
        names, candidates = [], list[Unnamed]()
        for file in sorted(self._searched, key=count_side_words)[:MAX_UNNAMED]:
            outline = self._toolchain.outline(self._searched[file])
            answers = [f.path for f in outline.functions if plain_name(f.name) in plain]
            helpers = reachable(answers, {file: outline})
            others = [f for f in outline.functions if f not in helpers and not f.is_stub]
            names += [function.name for function in others]
            fitting = [Entry(f, part.signature) for f in others if self._may_answer(f, part)]
            try:
                candidates += self._unnamed(file, outline, fitting[:MAX_UNNAMED]) if fitting else ()
            except JudgeError:
                if not answers:  # Beside a named answer, other functions are rarely attempts.
                    raise
        return OtherFunctions(list(dict.fromkeys(names)), candidates[:MAX_UNNAMED])

    def _unnamed(self, file: str, outline: Outline, entries: Sequence[Entry]) -> Iterator[Unnamed]:
        """Build `file` once, and yield each of its functions `entries` as a possible answer."""
        found = self._loader.load(file, entries[0], entries)
        found.runner.close()
        for function in (entry.function for entry in entries):
            calls = frozenset(each.name for each in reachable([function.path], {file: outline}))
            yield Unnamed(replace(found.runner.program, entry=function.path), function.name, calls)

    def _may_answer(self, function: Declaration, part: Part) -> bool:
        """Return whether the parameter count and the return type of `function` could fit `part`."""
        if len(function.parameters or ()) != len(part.signature.parameters):
            return False
        returns = part.signature.returns
        pattern = r"[<\[]" if isinstance(returns, ListOf) else _TYPE_PATTERNS[returns]
        heading = " ".join(text for text in function.heading if text != function.name)
        return self._toolchain.runs_statements or bool(re.search(pattern, heading, re.IGNORECASE))


def _presumed(name: str, outline: Outline, is_script: bool) -> Declaration | None:
    """Return a stand-in for a function `name` that `outline` may have missed, or else None."""
    tokens = [token for token in outline.tokens if token.text == name]
    if tokens and (is_script or not outline.is_balanced):
        return Declaration(tokens[:1], name, parameters=())
    # The compiler may accept a heading that the grammar rejects, such as one with a macro in it.
    in_bodies = {token for function in outline.functions for token in function.body}
    for token, after in pairwise(outline.tokens if outline.has_errors else ()):
        if (token.text, after.text) == (name, "(") and token not in in_bodies:
            around = [each for each in outline.declarations if each.scope and token in each.tokens]
            owners = tuple(each.name for each in around)
            in_class = any(each.scope != "namespace" for each in around)
            return Declaration([token], name, owners, parameters=(), in_class=in_class)
    return None


def _with_rivals(found: Found, part: Part, best: _Choice, others: Sequence[_Choice]) -> Found:
    """Return `found` with a note on the `others`, and a doubt if `best` may not be the answer."""

    def label(choice: _Choice) -> str:
        return choice.file if any(c.file != best.file for c in others) else choice.function.path

    rivals = [c for c in others if c.rank[0] == best.rank[0] and label(c) != label(best)]
    labels = list(dict.fromkeys(map(label, rivals)))
    tied = list(dict.fromkeys(label(choice) for choice in rivals if choice.rank == best.rank))
    doubt = rivals_doubt(label(best), tied)
    if len(best.function.parameters or ()) < len(part.signature.parameters):
        wanted = ", ".join(part.signature.parameters)
        doubt = f"{best.function.path} in {PurePosixPath(best.file).name} does not take ({wanted})."
    return replace(found, notes=(*rivals_note(label(best), labels), *found.notes), doubt=doubt)
