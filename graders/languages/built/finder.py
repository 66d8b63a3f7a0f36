"""Finds the function that answers a part among a submission's declarations, and has it built."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import groupby, islice, pairwise
from pathlib import PurePosixPath

from problems.catalog import follow_up_functions, main_parts
from problems.part import Part
from problems.signature import ListOf, Scalar

from ...errors import JudgeError
from ...intake.submission import Submission
from ...sandbox.context import RunContext
from ...sandbox.failure import Failure, FailureKind
from ...syntax.outline import Declaration, Outline
from ..language import Found, Language, Missing, OtherFunctions, Program, Unnamed, likeliest
from ..ranking import count_side_words, is_named_for, plain_name
from ..runner import Runner
from .job import Entry
from .leaving_out import reachable
from .loading import Loader, cannot_be_called
from .toolchain import Toolchain

MAX_UNNAMED = 12
"""The most files, and the most functions, that are tried when no function has the part's name."""
MAX_NAMED = 8
"""The most functions with the part's name that are tried."""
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
            found = self._unparsed(name) or self._undeclared(part, name)
            return found or Missing(f"No function is named {name}.")
        loaded: dict[_Choice, dict[str, Found]] = {}
        together = [] if entry else self._entries()
        for _, group in groupby(written[:MAX_NAMED], key=lambda choice: choice.rank):
            loaded |= {choice: self._load(choice, part, together) for choice in group}
            if usable := {c: w for c, w in loaded.items() if not cannot_be_called(_first(w))}:
                return _with_rivals(usable, [each for each in written if each not in loaded], part)
        return _with_rivals({written[0]: loaded[written[0]]}, written[1:], part)

    def _load(
        self, choice: _Choice, part: Part, together: Sequence[tuple[str, Entry]]
    ) -> dict[str, Found]:
        """Return the function `choice` once for each way to call it. `together` share a build."""
        entries = [entry for file, entry in together if file == choice.file]
        path, signature = choice.function.path, part.signature
        same = (e for e in entries if (e.function.path, e.signature) == (path, signature))
        return self._loader.load(
            choice.file, next(same, Entry(choice.function, signature)), entries
        )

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

    def _inherited(self, base: Declaration) -> Iterator[tuple[str, Declaration]]:
        """Yield the method `base` as a member of each class that inherits it, with that file."""
        classes = list(base.owners[-1:]) if base.in_class else []
        for name in islice(classes, MAX_NAMED):
            for file, outline in self._outlines(name).items():
                defined = {each.path for each in outline.functions}
                for each in (each for each in outline.declarations if each.bases):
                    method = replace(base, owners=(*each.owners, each.name))
                    is_heir = any(token.text == name for token in each.bases)
                    if is_heir and each.name not in classes and method.path not in defined:
                        classes.append(each.name)
                        yield file, method

    def _choices(self, part: Part, entry: str | None) -> list[_Choice]:
        """Return the functions called `entry`, or else by a name of `part`, likeliest first."""
        arity, choices = len(part.signature.parameters), []
        for order, name in enumerate([entry] if entry else part.signature.names):
            named = list(self._named(name))
            heirs = [] if entry else [h for _, f in named[:MAX_NAMED] for h in self._inherited(f)]
            for file, function in (*named, *heirs):
                count = len(function.parameters or ())
                rank = (
                    (count < arity, count > arity),
                    count_side_words(file),
                    not self._toolchain.is_built(file, self._searched[file]),
                    not is_named_for(part, file),
                    order,
                    function.owners[-1:] != ("Solution",),
                    not _delegates(function),
                )
                choices.append(_Choice(file, function, rank))
        choices.sort(key=lambda c: (c.rank, c.file.count("/"), c.file.lower()))
        # Overloads have one path, and the compiler or the harness chooses among them.
        distinct: dict[object, _Choice] = {}
        for each in choices:
            distinct.setdefault((each.file, each.function.path, each.function.is_stub), each)
        return list(distinct.values())

    def _entries(self) -> list[tuple[str, Entry]]:
        """Return each part's likeliest answers with their files, so that one build serves all."""
        entries = []
        for part in self._parts:
            written = [c for c in self._choices(part, None) if not c.function.is_stub]
            tied = [c for c in written[:MAX_NAMED] if c.rank == written[0].rank]
            entries += [(c.file, Entry(c.function, part.signature)) for c in tied]
        return entries

    def _undeclared(self, part: Part, name: str) -> Found | Missing | None:
        """Load a function called `name` that the outlines lack, or return None if none is named.

        The function may be local, a variable's value or a macro's work, or a syntax error may hide
        its declaration. The compiler and the harness say whether it is there.
        """
        missing, least_aside = None, min(map(count_side_words, self._searched))
        for file, outline in list(self._outlines(name).items())[:MAX_NAMED]:
            if count_side_words(file) > least_aside or not (function := _presumed(name, outline)):
                continue
            choice = _Choice(file, function, ())
            found = _with_rivals({choice: self._load(choice, part, ())}, (), part)
            could_hide = self._toolchain.runs_statements or outline.has_errors
            if not found.failure or (could_hide and not cannot_be_called(found)):
                return found
            doubt = f"{file} mentions {function.name}, but the kit found no way to call it."
            missing = missing or Missing(f"No function is named {name}.", doubt=doubt)
        return missing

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
        found = _first(self._loader.load(file, entries[0], entries))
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


def _first(ways: Mapping[str, Found]) -> Found:
    return next(iter(ways.values()))


def _presumed(name: str, outline: Outline) -> Declaration | None:
    """Return a stand-in for a function `name` that `outline` may have missed, or else None."""
    # Only the first letter's case may differ, as a class or a package often has a similar name.
    tokens = [t for t in outline.tokens if t.text in (name, name[:1].swapcase() + name[1:])]
    # The compiler may accept a heading that the grammar rejects, such as one with a macro in it.
    in_bodies = {token for function in outline.functions for token in function.body}
    for token, after in pairwise(outline.tokens if outline.has_errors else ()):
        if (token.text, after.text) == (name, "(") and token not in in_bodies:
            around = [each for each in outline.declarations if each.scope and token in each.tokens]
            owners = tuple(each.name for each in around)
            in_class = any(each.scope != "namespace" for each in around)
            return Declaration([token], name, owners, in_class=in_class)
    tokens.sort(key=lambda token: token.text != name)
    return Declaration(tokens[:1], tokens[0].text) if tokens else None


def _delegates(function: Declaration) -> bool:
    """Return whether `function` calls its namesake in another class or package, like a facade."""
    texts = [token.text for token in function.body]
    return any(
        sign in (".", "::", "->") and owner not in ("this", *function.owners)
        for owner, sign, name in zip(texts, texts[1:], texts[2:], strict=False)
        if name.lower() == function.name.lower()
    )


def _with_rivals(
    tied: Mapping[_Choice, Mapping[str, Found]], others: Sequence[_Choice], part: Part
) -> Found:
    """Return the likeliest way to call one of the `tied` functions, with the rest as its rivals.

    `tied` holds each function's ways by their code, and `others` are less likely functions.
    """
    others = [choice for choice in others if choice.rank[0] == next(iter(tied)).rank[0]]
    files = [choice.file for choice in (*tied, *others)]

    def label(choice: _Choice) -> str:
        if len(set(files)) == 1:
            return choice.function.path
        is_alone = files.count(choice.file) == 1
        return choice.file if is_alone else f"{choice.function.path} in {choice.file}"

    labelled = {
        code if len(ways) > 1 else label(choice): _with_arity_excuse(found, choice, part)
        for choice, ways in tied.items()
        for code, found in ways.items()
    }
    return likeliest(labelled, list(map(label, others)))


def _with_arity_excuse(found: Found, choice: _Choice, part: Part) -> Found:
    """Return `found` with an excuse if its function declares fewer parameters than `part` has."""
    declared, wanted = choice.function.parameters, part.signature.parameters
    if declared is None or len(declared) >= len(wanted):
        return found
    where = f"{choice.function.path} in {PurePosixPath(choice.file).name}"
    return replace(found, excuse=f"{where} does not take ({', '.join(wanted)}).")
