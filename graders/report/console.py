"""Colours and wraps text for a terminal. The kit's own terminal output is all ASCII."""

import os
import sys
import textwrap
from dataclasses import dataclass

import click

from .model import Verdict
from .plain import one_line

WIDTH = 79
"""The longest line that the kit prints to a pipe or in a narrow terminal, in characters."""
MAX_WIDTH = 119
_COLOURS = {Verdict.ACCEPTED: "green", Verdict.NOT_ATTEMPTED: None, Verdict.JUDGE_ERROR: "magenta"}


def width() -> int:
    """Return how long a line of a report may be: WIDTH, or more in a wide terminal."""
    try:
        return max(WIDTH, min(os.get_terminal_size(sys.stdout.fileno()).columns - 1, MAX_WIDTH))
    except (OSError, ValueError):
        return WIDTH


@dataclass(frozen=True)
class Paint:
    """Adds terminal colour codes to text, or leaves the text unchanged if `colour` is False."""

    colour: bool

    @classmethod
    def for_stdout(cls) -> "Paint":
        """Return a `Paint` that uses colour only if stdout is a terminal that wants colour."""
        wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        return cls(wanted and sys.stdout.isatty())

    def __call__(self, text: str, colour: str | None = None, *, bold: bool = False) -> str:
        """Return `text` in the named `colour`, and in bold if `bold` is set."""
        return click.style(text, fg=colour, bold=bold or None) if self.colour else text

    def faint(self, text: str) -> str:
        """Return `text` dimmed."""
        return click.style(text, dim=True) if self.colour else text

    def verdict(self, verdict: Verdict, width: int = 0) -> str:
        """Return the verdict's name in its colour, padded to `width` characters."""
        return self(verdict.ljust(width), _COLOURS.get(verdict, "red"))

    def ladder(self, words: list[str] | tuple[str, ...], indent: str = "") -> list[str]:
        """Return the ladder `words` as wrapped lines, such as "hit -> hOt -> Dot".

        Each changed letter is coloured, and also capitalised so that it shows without colour.
        `indent` starts the first line.
        """
        lines, room = [indent], WIDTH - len(indent)
        # In words that already have capitals, a capitalised letter would read as another letter.
        capitals = all(word == word.lower() for word in words)
        for before, word in zip([*words[:1], *words], words, strict=False):
            if room < len(word) + 4:
                lines.append(" " * len(indent))
                room = WIDTH - len(indent)
            letters = (
                letter if kept else self(letter.upper() if capitals else letter, "cyan", bold=True)
                for letter, kept in zip(word, _unchanged_letters(before, word), strict=True)
            )
            lines[-1] += ("" if before == word else "-> ") + "".join(letters) + " "
            room -= len(word) + 4
        return [line.rstrip() for line in lines]


def _unchanged_letters(before: str, word: str) -> list[bool]:
    """Return, for each letter of `word`, whether the previous word `before` had that letter too.

    After a deletion, every remaining letter counts as unchanged.
    """
    if len(before) == len(word):
        return list(map(str.__eq__, before, word))
    new = next((i for i, letter in enumerate(before) if word[i : i + 1] != letter), len(before))
    return [len(word) < len(before) or at != new for at in range(len(word))]


def wrap(text: str, indent: str = "", break_words: bool = True) -> list[str]:
    """Return `text` wrapped to the terminal's width, with control characters escaped.

    `indent`, which may be a label, starts the first line. Later lines get as many spaces.
    """
    return textwrap.wrap(
        one_line(text),
        width(),
        initial_indent=indent,
        subsequent_indent=" " * len(indent),
        break_on_hyphens=False,
        break_long_words=break_words,
    )


def joined(blocks: list[list[str]]) -> list[str]:
    """Return the lines of all non-empty `blocks`, with an empty line between each two blocks."""
    return [line for block in blocks if block for line in ("", *block)][1:]


def show(lines: list[str]) -> None:
    """Print `lines` to stdout."""
    click.echo("\n".join(lines))


def warn(text: str) -> None:
    """Print `text` to stderr, wrapped to the terminal's width."""
    click.echo("\n".join(wrap(text)), err=True)
