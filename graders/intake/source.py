"""One file of a submission, parsed."""

import ast
import re
import textwrap
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from threading import Lock

_PARSING = Lock()  # Neither the warning filters nor, in Python 3.11, the parser is thread-safe.


@dataclass(frozen=True)
class Source:
    name: str
    text: str
    tree: ast.Module | None
    error: SyntaxError | None = None
    note: str | None = None


def _parse(name: str, text: str) -> ast.Module | SyntaxError:
    try:
        with _PARSING, warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(text, f"<{name}>")
    except SyntaxError as error:
        return error
    except (ValueError, RecursionError, MemoryError) as error:
        return SyntaxError(f"Python cannot parse this file ({type(error).__name__})")


def _repairs(text: str) -> Iterator[tuple[str, str]]:
    """What copying from a web page does to code. None of these can change its meaning."""
    cleaned = re.sub("[\u200b\u2060\ufeff]", "", re.sub("[\u00a0\u2007\u202f\u3000]", " ", text))
    yield cleaned, "has no-break or invisible spaces, which were read as plain ones"
    unfenced = re.sub(r"(?m)^```\w*[ \t]*$", "", cleaned)
    yield unfenced, "has Markdown fences, which were passed over"
    yield textwrap.dedent(unfenced), "is indented as a whole, which was undone"


def _one_way_to_read_tabs(name: str, text: str) -> Source | None:
    """Mixed tabs and spaces are read only if every usual tab width that parses agrees."""
    readings = {}
    for width in (2, 4, 8):
        lines = (re.split(r"(?=[^ \t])", line, maxsplit=1) for line in text.split("\n"))
        expanded = "\n".join(indent.expandtabs(width) + "".join(rest) for indent, *rest in lines)
        if isinstance(tree := _parse(name, expanded), ast.Module):
            note = f"{name} mixes tabs and spaces. A tab was read as {width} spaces."
            readings[ast.dump(tree)] = Source(name, expanded, tree, note=note)
    return readings.popitem()[1] if len(readings) == 1 else None


def parse_source(name: str, text: str) -> Source:
    parsed = _parse(name, text)
    if isinstance(parsed, ast.Module):
        return Source(name, text, parsed)
    for repaired, what in _repairs(text):
        if repaired != text and isinstance(tree := _parse(name, repaired), ast.Module):
            return Source(name, repaired, tree, note=f"{name} {what}.")
    mixed = isinstance(parsed, IndentationError) and "\t" in text
    return (mixed and _one_way_to_read_tabs(name, text)) or Source(name, text, None, parsed)
