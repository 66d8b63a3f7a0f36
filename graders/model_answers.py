"""The files that answer a part."""

from pathlib import Path

import solutions
from problems.part import Part

from .intake.text import decoded


def model_answers(part: Part) -> list[Path]:
    """The whiteboard's answer and then the other styles, or a private part's reference."""
    if part.reference:
        return [part.reference]
    home, name = Path(solutions.__file__).parent, part.folder.name
    return [*home.glob(f"whiteboard/{name}.py"), *sorted(home.glob(f"styles/{name}_*.py"))]


def source_of(path: Path) -> str:
    return decoded(path.name, path.read_bytes()).replace("\r\n", "\n")
