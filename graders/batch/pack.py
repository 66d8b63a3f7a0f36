"""Builds the pack: the take-home zip of statements, stubs and sample tests for candidates."""

import io
import os
import re
import zipfile
from collections.abc import Sequence
from pathlib import Path

from problems.part import Part

from ..errors import InputError
from ..intake.tree import read_file
from ..languages.language import Language
from ..model_answers import stub_beside
from ..report.saving import check_writable, save_bytes
from ..report.templating import render_text

FOLDER = "word-ladder"
"""The name of the folder inside the zip that holds all of the pack's files."""
_ABOUT_THE_KIT = re.compile(
    r" The optional stretch cases have [\d,]+\.| The report(?=\n  shows)|shows the limit\. "
    r"|(?<=too slow) in Python\.\s+In faster languages,[^.]+"
)
"""Matches the sentences of a statement that make sense only to someone who has the kit."""


def write_pack(out: Path, parts: Sequence[Part], languages: Sequence[Language]) -> list[str]:
    """Write the take-home zip for `parts` in `languages` to `out`, and return its files' names.

    Raises InputError if `out` does not end in .zip, cannot be written, or is an existing file with
    different content.
    """
    if out.suffix.lower() != ".zip":
        raise InputError(f"A pack's name must end in .zip, as in {out.stem or 'take-home'}.zip.")
    check_writable(out)
    files = _files(parts, languages)
    data = _zipped(files)
    if os.path.exists(out) and read_file(out, len(data) + 1) != data:
        raise InputError(f"{out} exists with other content. Remove the file, or use another name.")
    save_bytes(out, [data])
    return list(files)


def _files(parts: Sequence[Part], languages: Sequence[Language]) -> dict[str, str]:
    """Return the text of each file in the pack for `parts` and `languages`, by file name."""
    stems = {part: part.stem for part in parts}
    readme = Path(__file__).with_name("templates") / "README.md.j2"
    files = {"README.md": render_text(readme, stems=stems, languages=languages)}
    files |= {f"{stems[part]}.md": _ABOUT_THE_KIT.sub("", part.statement()) for part in parts}
    for language in languages:
        stubs = {part: stems[part] + language.suffixes[0] for part in parts}
        folder, up = (f"{language.id}/", "../") if languages[1:] else ("", "")
        for part, name in stubs.items():
            files[folder + name] = stub_beside(part, language, f"{up}{stems[part]}.md")
        files |= {folder + name: text for name, text in language.sample_tests(stubs).items()}
    return files


def _zipped(files: dict[str, str]) -> bytes:
    """Return the bytes of a zip that holds `files`, a dict from file name to text.

    The files all get the same fixed date, so that the same options always give the same bytes.
    """
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, text in files.items():
            member = zipfile.ZipInfo(f"{FOLDER}/{name}")
            member.external_attr = 0o100644 << 16
            archive.writestr(member, text, zipfile.ZIP_DEFLATED)
    return data.getvalue()
