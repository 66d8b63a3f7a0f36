"""Finds the source files of the model answers to a part, and its stub for a candidate."""

import re
from pathlib import Path

import solutions
from problems.part import Part

from .intake.text import decoded
from .languages.catalog import default_language
from .languages.language import Language


def model_answers(part: Part, language: Language | None = None) -> list[Path]:
    """Return the paths of the model answers to `part` in `language`, which defaults to Python.

    The answer in solutions/whiteboard comes first, then those in solutions/styles. A private part
    has only its own reference solution, and only in the language of that file.
    """
    suffix = (language or default_language()).suffixes[0]
    if part.reference:
        return [part.reference] if part.reference.suffix == suffix else []
    home, name = Path(solutions.__file__).parent, part.folder.name
    styles = sorted(home.glob(f"styles/{name}_*{suffix}"))
    return [*home.glob(f"whiteboard/{name}{suffix}"), *styles]


def source_of(path: Path) -> str:
    """Return the text of the source file at `path`, with CR LF line endings changed to LF."""
    return decoded(path.name, path.read_bytes()).replace("\r\n", "\n")


def stub_beside(part: Part, language: Language, statement: str) -> str:
    """Return the stub for a candidate, who is sent to the file `statement` and not to the kit."""
    pointer = rf'wordladder show [^"\n]+|{re.escape(part.stem)}\.md'
    return re.sub(pointer, statement, language.stub(part))
