"""Colour and width for terminals. All that the kit itself writes there is ASCII."""

import os
import sys
import textwrap
from dataclasses import dataclass

import click

from .model import Verdict
from .plain import one_line

WIDTH = 79
_COLOURS = {Verdict.ACCEPTED: "green", Verdict.NOT_ATTEMPTED: None, Verdict.JUDGE_ERROR: "magenta"}


@dataclass(frozen=True)
class Paint:
    colour: bool

    @classmethod
    def for_stdout(cls) -> "Paint":
        wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        return cls(wanted and sys.stdout.isatty())

    def __call__(self, text: str, colour: str | None = None, *, bold: bool = False) -> str:
        return click.style(text, fg=colour, bold=bold or None) if self.colour else text

    def faint(self, text: str) -> str:
        return click.style(text, dim=True) if self.colour else text

    def verdict(self, verdict: Verdict, width: int = 0) -> str:
        return self(verdict.ljust(width), _COLOURS.get(verdict, "red"))

    def ladder(self, words: list[str] | tuple[str, ...], indent: str = "") -> list[str]:
        """Changed letters are capitals, so they show without colour too."""
        lines, room = [indent], WIDTH - len(indent)
        capitals = all(word == word.lower() for word in words)  # Else they would be other letters.
        for before, word in zip([*words[:1], *words], words, strict=False):
            if room < len(word) + 4:
                lines.append(" " * len(indent))
                room = WIDTH - len(indent)
            letters = (
                letter if kept else self(letter.upper() if capitals else letter, "cyan", bold=True)
                for letter, kept in zip(word, _kept(before, word), strict=True)
            )
            lines[-1] += ("" if before == word else "-> ") + "".join(letters) + " "
            room -= len(word) + 4
        return [line.rstrip() for line in lines]


def _kept(before: str, word: str) -> list[bool]:
    """For each letter, whether it stood in the word before. A deletion leaves only such letters."""
    if len(before) == len(word):
        return list(map(str.__eq__, before, word))
    new = next((i for i, letter in enumerate(before) if word[i : i + 1] != letter), len(before))
    return [len(word) < len(before) or at != new for at in range(len(word))]


def wrap(text: str, indent: str = "", break_words: bool = True) -> list[str]:
    """Safe for any text. An indent such as a label goes on the first line only."""
    return textwrap.wrap(
        one_line(text),
        WIDTH,
        initial_indent=indent,
        subsequent_indent=" " * len(indent),
        break_on_hyphens=False,
        break_long_words=break_words,
    )


def joined(blocks: list[list[str]]) -> list[str]:
    """With an empty line between any two that have something to say."""
    return [line for block in blocks if block for line in ("", *block)][1:]


def show(lines: list[str]) -> None:
    click.echo("\n".join(lines))
