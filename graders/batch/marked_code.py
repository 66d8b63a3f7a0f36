"""Remembers which code each candidate's marks were made for, to notice marks that are outdated."""

import hashlib
import json
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from ..errors import InputError
from ..intake.submission import Submission
from ..report.saving import save
from .entries import Candidate
from .marks import Marks

FILE, FORMAT = "marked.json", 1


def outdated_marks(
    folder: Path,
    candidates: Mapping[str, Candidate],
    keys: Mapping[str, str],
    marks: Mapping[str, Marks],
) -> set[str]:
    """Update the record in `folder`, and return those whose code is newer than their marks.

    New marks are taken to be for the code that the pages showed after the run before this one.
    """
    record, outdated = _read(folder / FILE), set()
    for name, candidate in candidates.items():
        submission, old = candidate.read(), record.get(keys[name], {})
        code = _digest(sorted(submission.files) if isinstance(submission, Submission) else None)
        entry = record[keys[name]] = {"shown": code}
        if (own := marks.get(name, Marks())) != Marks():
            entry["marks"] = _digest((own.adjustment, own.note, sorted(own.rubric.items())))
            is_new = old.get("marks") != entry["marks"]
            entry["marked"] = old.get("shown" if is_new else "marked", code)
            outdated |= {name} if entry["marked"] != code else set()
    save(folder / FILE, [json.dumps({"format": FORMAT, "candidates": record}), "\n"])
    return outdated


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]


def _read(path: Path) -> dict[str, dict[str, str]]:
    """Return the digests at `path` by candidate key, or none if the file is missing or damaged."""
    with suppress(OSError, ValueError):
        match json.loads(path.read_bytes()):
            case {"format": int(version)} if version > FORMAT:
                raise InputError(f"{path} was written by a newer kit. Upgrade this kit to read it.")
            case {"candidates": dict(record)}:
                return {key: entry for key, entry in record.items() if isinstance(entry, dict)}
    return {}
