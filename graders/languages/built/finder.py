"""Finds the function that answers a part by reading, and builds it."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from problems.catalog import follow_up_functions, main_parts
from problems.part import Part
from problems.signature import ListOf, Scalar

from ...errors import JudgeError
from ...intake.submission import Submission
from ...sandbox.context import RunContext
from ..language import Found, Missing, OtherFunctions, Unnamed
from ..ranking import is_named_for, plain_name, rivals_doubt, rivals_note, side_words
from .leaving_out import reached
from .loading import Loader
from .outline import Declaration
from .toolchain import Entry

if TYPE_CHECKING:
    from .base import BuiltLanguage

MAX_UNNAMED = 12
_SUITS = {
    Scalar.BOOL: r"\bbool(ean)?\b",
    Scalar.INT: r"\b(u?int\w*|long|short|size_t|unsigned|number)\b",
    Scalar.WORD: r"\bstring\b",
}
_LIST = r"[<\[]"


@dataclass(frozen=True)
class _Choice:
    file: str
    function: Declaration
    rank: tuple[object, ...]
    """Lowest is best. Between choices of equal rank, taking the first is only a guess."""


class BuiltFinder:
    def __init__(
        self,
        language: BuiltLanguage,
        submission: Submission,
        context: RunContext,
        parts: Sequence[Part],
    ) -> None:
        self._language, self._submission, self._parts = language, submission, parts
        self._loader = Loader(language, submission, context)

    @cached_property
    def _searched(self) -> Mapping[str, str]:
        main, texts = self._submission.main, self._loader.texts
        return {main: texts[main]} if main else texts

    def may_hold(self, part: Part, entry: str | None = None) -> bool:
        return bool(self._choices(part, entry))

    def defines(self, name: str) -> bool:
        return any(not function.is_stub for _, function in self._named(name))

    def find(self, part: Part, entry: str | None = None) -> Found | Missing:
        name = entry or self._language.function_name(part)
        choices = self._choices(part, entry)
        written = [each for each in choices if not each.function.is_stub]
        if choices and not written:
            return Missing(f"Write {name} in {choices[0].file}.", choices[0].file)
        if not written:
            return self._undeclared(part, name) or Missing(f"No function is named {name}.")
        best, *others = written
        own = Entry(best.function, part.signature)
        together = [own] if entry else self._entries_in(best.file) or [own]
        return _with_rivals(self._loader.load(best.file, own, together), part, best, others)

    def _named(self, name: str) -> Iterator[tuple[str, Declaration]]:
        """`name` may say whose the function is, as in `Solution.solve`."""
        wanted = plain_name(re.sub(r"\(\)", "", name).replace("::", "."))
        for file, text in self._searched.items():
            if wanted.rpartition(".")[2] in plain_name(text):
                for function in self._language.outline(text).functions:
                    fits = f".{plain_name(function.path)}".endswith(f".{wanted}")
                    if fits and function.name not in function.owners[-1:]:
                        yield file, function

    def _choices(self, part: Part, entry: str | None) -> list[_Choice]:
        arity, choices = len(part.signature.parameters), []
        for order, name in enumerate([entry] if entry else part.signature.names):
            for file, function in self._named(name):
                count = len(function.parameters or ())
                rank = (
                    (count < arity, count > arity),
                    side_words(file),
                    not is_named_for(part, file),
                    order,
                    function.owners[-1:] != ("Solution",),
                )
                choices.append(_Choice(file, function, rank))
        return sorted(choices, key=lambda c: (c.rank, c.file.count("/"), c.file.lower()))

    def _entries_in(self, file: str) -> list[Entry]:
        """The answer to each part that this file holds, so that it is built once for all."""
        entries = []
        for part in self._parts:
            written = [c for c in self._choices(part, None) if not c.function.is_stub]
            entries += [Entry(c.function, part.signature) for c in written[:1] if c.file == file]
        return entries

    def _undeclared(self, part: Part, name: str) -> Found | None:
        """Where the name stands in the code, but not in a form that reading can make out."""
        for file in sorted(self._searched, key=side_words):
            text = self._searched[file]
            outline = self._language.outline(text) if name in text else None
            words = [word for word in outline.words if word.text == name] if outline else []
            if (
                words
                and outline
                and (self._language.toolchain.runs_statements or not outline.balanced)
            ):
                own = Entry(Declaration(words[:1], name, parameters=()), part.signature)
                found = self._loader.load(file, own, [own])
                if not (found.failure and found.failure.error_type == "NoSuchFunction"):
                    return found
                found.runner.close()
        return None

    def other_functions(self, part: Part) -> OtherFunctions:
        taken = [name for each in (*main_parts(), part) for name in each.signature.names]
        plain = set(map(plain_name, (*taken, *follow_up_functions())))
        names, candidates = [], list[Unnamed]()
        for file in sorted(self._searched, key=side_words)[:MAX_UNNAMED]:
            outline = self._language.outline(self._searched[file])
            answers = [f.path for f in outline.functions if plain_name(f.name) in plain]
            helpers = reached(answers, {file: outline})
            others = [f for f in outline.functions if f not in helpers and not f.is_stub]
            names += [function.name for function in others]
            fitting = [Entry(f, part.signature) for f in others if self._may_answer(f, part)]
            if fitting:
                try:
                    candidates += self._unnamed(file, fitting[:MAX_UNNAMED])
                except JudgeError:
                    if not answers:  # Beside an answer, they are most likely no attempt.
                        raise
        return OtherFunctions(list(dict.fromkeys(names)), candidates[:MAX_UNNAMED])

    def _unnamed(self, file: str, entries: Sequence[Entry]) -> Iterator[Unnamed]:
        outline = self._language.outline(self._searched[file])
        found = self._loader.load(file, entries[0], entries)
        found.runner.close()
        for function in (entry.function for entry in entries):
            calls = frozenset(each.name for each in reached([function.path], {file: outline}))
            program = replace(found.runner.program, entry=function.path)
            yield Unnamed(program, function.name, calls)

    def _may_answer(self, function: Declaration, part: Part) -> bool:
        """Building takes time, so what the types rule out is not tried."""
        if len(function.parameters or ()) != len(part.signature.parameters):
            return False
        if self._language.toolchain.runs_statements:
            return True
        returns = part.signature.returns
        suits = _LIST if isinstance(returns, ListOf) else _SUITS[returns]
        heading = " ".join(text for text in function.heading if text != function.name)
        return bool(re.search(suits, heading, re.IGNORECASE))


def _with_rivals(found: Found, part: Part, best: _Choice, others: Sequence[_Choice]) -> Found:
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
