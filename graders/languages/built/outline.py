"""What a file declares outside its functions, read by its brackets and not by any grammar.

A compiler has the last word on the code. This only has to find the functions, in files that do not
compile too.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice, takewhile

from .lexer import Syntax, Word, brackets_in, words_in

DEEPEST, MAX_DECLARATIONS, LONGEST_HEADING = 8, 5000, 200
"""So that no text takes long to read."""
_TYPES = {"class", "struct", "interface", "enum", "record", "union"}
_CONTROL = {"if", "for", "foreach", "while", "do", "switch", "try", "else", "using", "import"}
_GOES_ON = {"else", "catch", "finally", "from", "in", "as", "instanceof", "extends", "implements"}
_NEEDS_MORE = {"const", "let", "var", "export", "default", "new", "async", "function", "class"}
_NEEDS_MORE |= {"static", "private", "public", "readonly", "import", "do", *_GOES_ON}
_AFTER_PARAMETERS = {"throws", "const", "noexcept", "override", "final", "where", "->", ":", "try"}
_VARIABLE = ("const", "let", "var", "type")


@dataclass(frozen=True, eq=False)
class Declaration:
    """A class, a function, or any other statement that stands outside all functions."""

    words: Sequence[Word]
    name: str = ""
    owners: tuple[str, ...] = ()
    """The classes and namespaces around it, outermost first."""
    parameters: tuple[tuple[str, ...], ...] | None = None
    """The words of each. None unless it is a function with a body."""
    heading: tuple[str, ...] = ()
    """What a function has before its body, but for the parameters."""
    body: Sequence[Word] = ()
    scope: str = ""
    """For what holds other declarations, its keyword, such as `class` or `namespace`."""
    in_class: bool = False

    @property
    def path(self) -> str:
        return ".".join(filter(None, (*self.owners, self.name)))

    @property
    def lines(self) -> range:
        return range(self.words[0].line, self.words[-1].line + 1)

    @cached_property
    def names(self) -> frozenset[str]:
        """All that stand in it."""
        return frozenset(word.text for word in self.words if word.kind == "name")

    @property
    def is_stub(self) -> bool:
        """Whether its body is empty, or only throws."""
        texts = [word.text for word in self.body]
        return not texts or (texts[0] in ("throw", "panic") and ";" not in texts[:-1])


@dataclass(frozen=True)
class Outline:
    words: Sequence[Word]
    declarations: Sequence[Declaration]
    balanced: bool
    """Whether its brackets match. If not, its declarations may be cut in the wrong places."""

    @property
    def functions(self) -> list[Declaration]:
        return [each for each in self.declarations if each.parameters is not None]


@lru_cache(maxsize=64)
def outline_of(text: str, syntax: Syntax) -> Outline:
    words = list(words_in(text, syntax))
    closes, balanced = brackets_in(words)
    reader = _Reader(words, closes, syntax)
    return Outline(
        words, list(islice(reader.declarations(0, len(words)), MAX_DECLARATIONS)), balanced
    )


class _Reader:
    """Works on the indexes of words. A bracket stands for all that it holds."""

    def __init__(self, words: list[Word], closes: dict[int, int], syntax: Syntax) -> None:
        self._words, self._closes, self._syntax = words, closes, syntax

    def declarations(
        self, start: int, end: int, owners: tuple[str, ...] = (), scope: str = "namespace"
    ) -> Iterator[Declaration]:
        for items in self._statements(start, end, by_commas=scope == "object"):
            words = self._words[items[0] : self._last(items[-1]) + 1]
            plain = Declaration(words, owners=owners, in_class=scope != "namespace")
            found, body = self._classified(items[:LONGEST_HEADING], plain)
            if scope != "object" or found.scope or found.parameters is not None:  # Not mere data.
                yield found
            if found.scope and len(owners) < DEEPEST:
                inner = (*owners, found.name)
                yield from self.declarations(body + 1, self._closes[body], inner, found.scope)

    def _last(self, at: int) -> int:
        return self._closes.get(at, at)

    def _items(self, start: int, end: int) -> Iterator[int]:
        while start < end:
            yield start
            start = self._last(start) + 1

    def _texts(self, items: Sequence[int]) -> list[str]:
        return [self._words[at].text for at in items]

    def _statements(self, start: int, end: int, by_commas: bool) -> Iterator[list[int]]:
        items: list[int] = []
        for at in self._items(start, end):
            items.append(at)
            after = self._last(at) + 1
            listed = by_commas and self._words[at].text == ","
            if listed or after >= end or self._ends(items, self._words[after]):
                yield items
                items = []

    def _ends(self, items: list[int], following: Word) -> bool:
        word, last = self._words[items[-1]], self._words[self._last(items[-1])]
        before = self._words[items[-2]].text if len(items) > 1 else ""
        if "directive" in (word.kind, following.kind):
            return True
        if following.text in _GOES_ON or following.text == ";":
            return False
        if word.text == ";" or (word.text == ":" and before in ("public", "private", "protected")):
            return True
        new_line = following.line > last.line
        if word.text == "{":
            is_type = before in (":", "<", "|", "struct", "interface") and not new_line
            is_start = following.kind or following.text in ("@", "~", "[", "*")
            return not is_type and bool(is_start) and (before, following.text) != ("do", "while")
        if not (self._syntax.lines_end_statements and new_line and following.kind == "name"):
            return False
        if word.text == "(":
            return before not in ("if", "for", "while")
        return word.text in ("[", "++", "--") or bool(word.kind and word.text not in _NEEDS_MORE)

    def _classified(self, items: list[int], plain: Declaration) -> tuple[Declaration, int]:
        """Also the index at which its body opens."""
        texts = self._texts(items)
        if texts[0] in _CONTROL:
            return plain, 0
        cut = _body_among(texts)
        plain = replace(plain, name=_assigned(texts) or _last_name(texts[:cut]))
        if cut is None:
            return plain, 0
        heading, body = texts[:cut], items[cut]
        if texts[cut] == "{" and (scope := _scope(heading)):
            return replace(plain, scope=scope[0], name=scope[1]), body
        if (group := _parameters_among(heading)) is None:
            return plain, 0
        *owners, name = self._function_path(items, heading, group)
        block = items[cut + 1] if texts[cut : cut + 2] == ["=>", "{"] else body
        end = self._closes[block] if self._words[block].text == "{" else items[0] + len(plain.words)
        function = replace(
            plain,
            name=name,
            owners=(*plain.owners, *owners),
            in_class=plain.in_class or bool(owners),
            parameters=self._parameters(items[group]),
            heading=(*heading[:group], *heading[group + 1 :]),
            body=self._words[block + 1 : end],
        )
        return function, body

    def _function_path(self, items: list[int], heading: list[str], group: int) -> list[str]:
        """Its name, after any owners that the heading itself gives."""
        before = heading[:group]
        if before[:2] == ["func", "("]:  # A method in Go.
            receiver = self._texts(list(self._items(items[1] + 1, self._closes[items[1]])))
            return [_last_name(receiver), _last_name(before)]
        if target := _assigned_path(before):
            is_export = target[-1] == "exports"
            own = _last_name(before[before.index("=") :]) if is_export else ""
            if own not in ("", "function", "async"):
                return [own]
            return [name for name in target[:-1] if name not in ("prototype", "module")] + [
                target[-1]
            ]
        if "<" in before and before[-1] == ">":
            before = before[: len(before) - before[::-1].index("<") - 1]
        if before[:2] == ["export", "default"] and before[-1] in ("default", "function"):
            return ["default"]
        return _dotted(before) or [""]

    def _parameters(self, opening: int) -> tuple[tuple[str, ...], ...]:
        found: list[list[str]] = [[]]
        depth = 0
        for word in self._words[opening + 1 : self._closes[opening]]:
            depth += (word.text in "<([{") - (word.text in ">)]}")
            if word.text == "," and depth <= 0:
                found.append([])
            else:
                found[-1].append(word.text)
        return tuple(map(tuple, filter(None, found)))


def _is_name(text: str) -> bool:
    return text.replace("$", "_").isidentifier()


def _last_name(texts: Sequence[str]) -> str:
    return next(filter(_is_name, reversed(texts)), "")


def _dotted(texts: list[str]) -> list[str]:
    """The `a.b.c` or `a::b` at the end, which type parameters in brackets may follow."""
    texts = texts[:-1] if texts[-1:] == ["["] else texts
    start = len(texts) - 1
    while start >= 2 and texts[start - 1] in (".", "::"):
        start -= 2
    return list(filter(_is_name, texts[start:]))


def _assigned_path(texts: list[str]) -> list[str]:
    """What stands to the left of `=`, or of the colon in an object's `name: value`."""
    if texts[1:2] == [":"]:
        return texts[:1]
    if "=" not in texts or texts[0] == "template":
        return []
    left = texts[: texts.index("=")]
    keyword = next((at for at, text in enumerate(left[:-1]) if text in _VARIABLE), None)
    typed = keyword is not None and left[keyword + 2 : keyword + 3] == [":"]
    return _dotted(left[: keyword + 2] if keyword is not None and typed else left)


def _assigned(texts: list[str]) -> str:
    declared = texts[1:2] if texts[0] in ("type", "var") else []
    return "".join((declared or _assigned_path(texts))[-1:])


def _body_among(texts: list[str]) -> int | None:
    """The first brace or arrow that is no part of a type."""
    typed = "const" in texts[:2] and texts[2:4].count(":") and "=" in texts
    for at in range(texts.index("=") if typed else 1, len(texts)):
        in_a_type = texts[at - 1] in (":", "<", "|") or (
            texts[0] in ("func", "type", "var") and texts[at - 1] in ("struct", "interface")
        )
        if texts[at] == "=>" or (texts[at] == "{" and not in_a_type):
            return at
    return None


def _scope(heading: list[str]) -> tuple[str, str] | None:
    """Its keyword and its name."""
    if heading[0] == "func":
        return None
    if heading[-1] in ("=", "default"):
        return "object", _last_name(heading)
    for at, text in enumerate(heading):
        before, after = heading[at - 1] if at else "", heading[at + 1 :]
        if text == "namespace":
            return text, ".".join(filter(_is_name, after))
        if text in _TYPES and before not in ("<", ",", ".", ":") and after[:1] != ["("]:
            named = list(takewhile(lambda text: text not in ("extends", ":", "<"), after))
            if "(" in named[2:]:  # A C++ function that returns a `struct`.
                return None
            own = next((name for name in named if name not in _TYPES), "default")
            return text, _last_name(heading[:at]) if before == "=" else own
    return None


def _parameters_among(heading: list[str]) -> int | None:
    """The first parenthesis that could be followed by a body."""
    for at, text in enumerate(heading):
        if text != "(" or not at:
            continue
        if heading[0] == "func" or heading[at - 1] == "func":
            is_receiver = at == 1 and "(" in heading[3:4]
            if not is_receiver:
                return at
        elif at + 1 == len(heading) or heading[at + 1] in _AFTER_PARAMETERS:
            return at
    return None
