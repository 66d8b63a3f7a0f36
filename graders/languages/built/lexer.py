"""Cuts code into words and signs, in time that is linear in its length, whatever it holds."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

_USUAL = r"""
    |(?P<string>{strings}"(?:\\.|[^\\"\n])*"?|'(?:\\.|[^\\'\n])*'?)
    |(?P<number>\d(?:[\w.]|'(?=\d))*)|(?P<name>(?:[\w$])+)
    |===?|!==?|[<>+*/%&|^:-]=|=>|->|::|&&|\|\||\+\+|--|."""
_SKIPPED = r"(?P<skipped>\s+|//[^\n]*|/\*.*?(?:\*/|\Z)|\A\#![^\n]*{more})"
_DIRECTIVE = r"|(?P<directive>\#(?:\\\n|[^\n])*)"
_SWITCHED_OFF = r"|\#[ \t]*if[ \t]+(?:0|false)\b.*?(?:\#[ \t]*(?:else|endif)|\Z)"
_PATTERN = re.compile(r"/(?:\\.|\[(?:\\.|[^\]\\\n]){0,80}\]|[^/\\\n\[]){1,200}/")
_BEFORE_A_PATTERN = {*"(,=:[!?{;", "&&", "||", "=>", "return"}
CLOSING = {"(": ")", "[": "]", "{": "}"}


class Syntax(NamedTuple):
    """How a language differs from the others, as far as reading its outline goes."""

    strings: str
    """A pattern for its strings other than "..." and '...'."""
    directives: bool = False
    """Whether `#` begins a line for the preprocessor."""
    patterns: bool = False
    """Whether a regular expression can stand between slashes."""
    lines_end_statements: bool = False


class Word(NamedTuple):
    """A name, a literal or a sign."""

    text: str
    kind: str | None
    """None for a sign."""
    line: int
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@cache
def _pattern(syntax: Syntax) -> re.Pattern[str]:
    skipped = _SKIPPED.format(more=_SWITCHED_OFF * syntax.directives)
    usual = _USUAL.format(strings=f"{syntax.strings}|")
    return re.compile(skipped + _DIRECTIVE * syntax.directives + usual, re.VERBOSE | re.DOTALL)


def words_in(text: str, syntax: Syntax) -> Iterator[Word]:
    """Without comments."""
    next_match, at, line, before = _pattern(syntax).match, 0, 1, ";"
    while match := next_match(text, at):
        word, kind = match[0], match.lastgroup
        may_be_pattern = word == "/" and syntax.patterns and before in _BEFORE_A_PATTERN
        if may_be_pattern and (pattern := _PATTERN.match(text, at)):
            word, kind = pattern[0], "string"
        if kind != "skipped":
            yield Word(before := word, kind, line, at)
        at += len(word)
        line += word.count("\n")


def brackets_in(words: Sequence[Word]) -> tuple[dict[int, int], bool]:
    """Where each opening bracket closes, and whether all of them do so as they should."""
    closes: dict[int, int] = {}
    waiting: list[int] = []
    balanced = True
    for at, word in enumerate(words):
        if word.text in CLOSING:
            waiting.append(at)
        elif word.text in (")", "]", "}"):
            while word.text == "}" and waiting and words[waiting[-1]].text != "{":
                closes[waiting.pop()], balanced = at - 1, False
            if waiting and CLOSING[words[waiting[-1]].text] == word.text:
                closes[waiting.pop()] = at
            else:
                balanced = False
    return closes | dict.fromkeys(waiting, len(words) - 1), balanced and not waiting
