"""Functions as tokens, without what a copier changes first."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from ..language import Function, Token
from .lexer import Word
from .outline import Outline

_KEYWORDS = """break case catch char continue default do else false for foreach func function if in
    len make nil null of range return string switch throw true try undefined while append delete
    map vector pair byte rune bool boolean"""
_DECLARING = "auto const final let var int long size_t new this std"
"""Who writes which of these is a matter of habit."""
_PRINTS = "console cout cerr printf System Console fmt println assert"
_FIXED, _DROPPED = set(_KEYWORDS.split()), {*_DECLARING.split(), ",", "::", "&"}
_SAME = {">": "<", ">=": "<=", "===": "==", "!==": "!=", ":=": "=", "->": "."}
_GENERIC = {"vector", "pair", "set", "map", "unordered_set", "unordered_map", "queue", "deque"}
_BLOCKS = {"if", "else", "for", "foreach", "while", "do", "switch", "try", "catch"}


def functions(outline: Outline) -> list[Function]:
    own = _own_names(outline)
    return [
        Function(each.name, "".join(each.owners[-1:]), each.lines, tuple(_flat(each.body, own)))
        for each in outline.functions
    ]


def _own_names(outline: Outline) -> set[str]:
    """A library's names are its types, and those that stand only after a dot."""
    bare = {
        word.text
        for before, word in pairwise(outline.words)
        if word.kind == "name" and before.text not in (".", "->") and not word.text[0].isupper()
    }
    return (bare | {each.name for each in outline.declarations}) - _FIXED


def _statements(body: Sequence[Word]) -> Iterator[list[Word]]:
    """Braces only part them: a copier adds and drops those freely."""
    statement: list[Word] = []
    depth = 0
    for word in body:
        is_heading = bool(statement) and statement[0].text in _BLOCKS
        parts = word.text in ("{", "}") or (word.text == ";" and not (depth or is_heading))
        if statement and (parts or (not depth and _begins_anew(statement, word))):
            yield statement
            statement = []
        depth = 0 if parts else max(0, depth + (word.text in "([") - (word.text in ")]"))
        statement += [] if parts else [word]
    yield from filter(None, [statement])


def _begins_anew(statement: Sequence[Word], word: Word) -> bool:
    """After a heading that has no brace, or a line that has no semicolon."""
    before = statement[-1]
    if before.text == "else" or (statement[0].text in _BLOCKS and before.text == ")"):
        return bool(word.kind)
    may_end = before.kind or before.text in (")", "]", "++", "--")
    return bool(word.line > before.line and word.kind and may_end)


def _flat(body: Sequence[Word], own: set[str]) -> Iterator[Token]:
    """Plain statements that follow one another are sorted, so that their order does not count."""
    cleaned = (list(_cleaned(statement, own)) for statement in _statements(body))
    kept = [tokens for tokens in cleaned if tokens and tokens[0].text not in _PRINTS.split()]
    for is_block, run in groupby(kept, key=lambda tokens: tokens[0].text in _BLOCKS):
        order = list(run)
        if not is_block:
            order.sort(key=lambda tokens: ["" if token.is_name else token.text for token in tokens])
        yield from (token for tokens in order for token in tokens)


def _cleaned(statement: Sequence[Word], own: set[str]) -> Iterator[Token]:
    """Without type arguments, which one author spells out and another leaves to the compiler."""
    depth = 0
    for before, word in pairwise([statement[0], *statement]):
        if word.text == "<" and (depth or _is_generic(before.text)):
            depth += 1
        elif depth:
            depth -= word.text == ">"
        elif word.text not in _DROPPED and (before.text, word.text) != ("this", "."):
            text = "'" if word.kind == "string" else _SAME.get(word.text, word.text)
            yield Token(text, word.line, word.kind == "string" or word.text in own)


def _is_generic(name: str) -> bool:
    return name in _GENERIC or (name[0].isupper() and name not in ("Length", "Count"))
