"""The files that answer a part."""

from pathlib import Path

import solutions
from problems.part import Part

from .intake.text import decoded
from .languages.catalog import default_language
from .languages.language import Language


def model_answers(part: Part, language: Language | None = None) -> list[Path]:
    """The whiteboard's answer and then the other styles, or a private part's reference."""
    suffix = (language or default_language()).suffixes[0]
    if part.reference:
        return [part.reference] * (part.reference.suffix == suffix)
    home, name = Path(solutions.__file__).parent, part.folder.name
    styles = sorted(home.glob(f"styles/{name}_*{suffix}"))
    return [*home.glob(f"whiteboard/{name}{suffix}"), *styles]


def source_of(path: Path) -> str:
    return decoded(path.name, path.read_bytes()).replace("\r\n", "\n")
