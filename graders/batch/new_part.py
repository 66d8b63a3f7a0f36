"""Writes a new private part, as a working copy of one of the kit's own parts."""

import os
import re
from pathlib import Path

from problems.part import Part
from problems.private import reference, settings
from problems.private.part import STATEMENT, id_of
from problems.private.settings import Settings

from ..errors import InputError
from ..intake.tree import is_litter
from ..model_answers import model_answers, source_of
from ..report.saving import save
from ..report.templating import render_text

_FIXED_ALPHABET = re.compile(r'ascii_lowercase|"abc|"ACGT')
_ON_LEETCODE = re.compile(r"\s+This\s+is\s+LeetCode.*?works\s+too\.", re.DOTALL)


def write_part(folder: Path, like: Part) -> list[str]:
    """Write a copy of the part `like` into `folder`, and return its files. Raises InputError."""
    if os.path.lexists(folder) and not (
        folder.is_dir() and all(map(is_litter, os.listdir(folder)))
    ):
        raise InputError(f"{folder} already exists. Give a new or empty folder.")
    template = Path(__file__).with_name("templates") / "part.toml.j2"
    files = {
        STATEMENT: _statement(like, id_of(Path(os.path.abspath(folder)))),
        settings.FILE: render_text(template, settings=Settings.of(like), version=settings.FORMAT),
        reference.FILE: _reference(like),
    }
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{folder} cannot be made: {error.strerror}.") from None
    for name, text in files.items():
        save(folder / name, [text])
    return list(files)


def _statement(like: Part, title: str) -> str:
    """Return the question and the rules of the part `like`, under the heading `title`.

    The kit adds the examples and the sizes later, so that they always follow the settings.
    """
    _, question, _, *rules = like.statement().partition("\n## Examples")[0].split("\n\n")
    return "\n\n".join([f"# {title}", _ON_LEETCODE.sub("", question), *rules])


def _reference(like: Part) -> str:
    """Return a model answer to the part `like`, if possible one that works for any alphabet."""
    sources = sorted(
        map(source_of, model_answers(like)), key=lambda s: bool(_FIXED_ALPHABET.search(s))
    )
    code = re.sub(r'\A""".*?"""\n+', "", sources[0], flags=re.DOTALL)
    return f'"""Gives the expected answers. Candidates never see it."""\n\n{code}'
