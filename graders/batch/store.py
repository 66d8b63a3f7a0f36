"""The results folder. docs/formats.md describes it."""

import hashlib
import json
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..judge.grading import choose_parts, choose_seed
from ..judge.groups import GradeOptions
from ..report import Report
from ..report.saving import save

FORMAT = 1
KIND = "wordladder-round"
MARKER = "round.json"
PAGE_FOLDERS = ("candidates", "feedback")


def file_stem(name: str) -> str:
    """Safe in a path and a link, and different for names that differ only in case or accents."""
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    digest = hashlib.sha256(ascii(name).encode()).hexdigest()[:10]
    return f"{re.sub(r'[^A-Za-z0-9]+', '-', letters)[:40].strip('-')}-{digest}".lstrip("-")


@dataclass(frozen=True)
class Graded:
    fingerprint: str
    report: Report
    page: str
    feedback: str


@dataclass(frozen=True)
class Store:
    folder: Path

    def begin(
        self, seed: str | None, parts: tuple[str, ...], stretch: bool, sandbox: bool
    ) -> GradeOptions:
        """Start a round, or carry on with the one that is here on its own options."""
        ids = tuple(part.id for part in choose_parts(parts))
        earlier = self._earlier_round(sandbox)
        options = earlier or GradeOptions(choose_seed(seed), ids, stretch, sandbox)
        differences = {
            "--seed": seed not in (None, options.seed),
            "--part": bool(parts) and ids != options.parts,
            "--stretch": stretch and not options.stretch,
        }
        if option := next((name for name, differs in differences.items() if differs), None):
            raise InputError(
                f"{self.folder} holds a round that was begun with another {option}. "
                f"Leave {option} out to carry on with it, or give a new --out."
            )
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            if not earlier:
                marker = {"format": FORMAT, "kind": KIND, "seed": options.seed}
                marker |= {"parts": options.parts, "stretch": options.stretch}
                save(self.folder / MARKER, [json.dumps(marker, indent=2), "\n"])
            for name in ("graded", *PAGE_FOLDERS):
                (self.folder / name).mkdir(exist_ok=True)
        except OSError as error:
            raise InputError(f"{self.folder} cannot be made: {error.strerror}.") from None
        return options

    def _earlier_round(self, sandbox: bool) -> GradeOptions | None:
        if not os.path.exists(self.folder):
            return None
        match _read_json(self.folder / MARKER):
            case {"kind": str(kind), "format": int(version)} if kind == KIND and version > FORMAT:
                raise InputError(f"{self.folder} was written by a newer kit. Upgrade this one.")
            case {
                "kind": str(kind),
                "seed": str(seed),
                "parts": list(parts),
                "stretch": bool(more),
            }:
                if kind == KIND:
                    return GradeOptions(seed, tuple(parts), more, sandbox)
        if not self.folder.is_dir() or not all(map(_is_litter, os.listdir(self.folder))):
            raise InputError(
                f"{self.folder} is not empty, and is not a results folder. Give a new or empty one."
            )
        return None

    def check_same_round(self, names: Iterable[str]) -> None:
        stored = {path.stem for path in self.folder.glob("graded/*.json")}
        if len(stored) > 1 and stored.isdisjoint(map(file_stem, names)):
            raise InputError(f"{self.folder} holds the results of other people. Give a new --out.")

    def withdraw_pages(self, present: Iterable[str]) -> None:
        """Those of anyone who has left or been renamed, so none is sent by mistake."""
        stems = set(map(file_stem, present))
        for result in self.folder.glob("graded/*.json"):
            for kind in PAGE_FOLDERS if result.stem not in stems else ():
                (self.folder / kind / f"{result.stem}.html").unlink(missing_ok=True)

    def _paths(self, name: str) -> tuple[Path, Path, Path]:
        stem = file_stem(name)
        page, feedback = (self.folder / kind / f"{stem}.html" for kind in PAGE_FOLDERS)
        return page, feedback, self.folder / "graded" / f"{stem}.json"

    def add(self, graded: Graded) -> None:
        record = {
            "format": FORMAT,
            "fingerprint": graded.fingerprint,
            "report": graded.report.to_dict(),
        }
        page, feedback, result = self._paths(graded.report.submission)
        result.unlink(missing_ok=True)  # It goes last, so where it stands its pages are its own.
        save(page, [graded.page])
        save(feedback, [graded.feedback])
        save(result, [json.dumps(record)])

    def has(self, name: str, fingerprint: str) -> bool:
        """Whether this very submission has a verdict. A judge's error is none."""
        paths = self._paths(name)
        match _read_json(paths[-1]):
            case {"fingerprint": stored} if stored == fingerprint:
                return self.report(name).is_judged and all(path.exists() for path in paths)
        return False

    def report(self, name: str) -> Report:
        return Report.from_dict(_read_json(self._paths(name)[-1])["report"])

    def write_results(self, names: Iterable[str]) -> None:
        """One report at a time, so that memory does not grow with the round."""

        def pieces() -> Iterator[str]:
            for index, name in enumerate(names):
                yield ",\n" if index else "[\n"
                yield json.dumps(_read_json(self._paths(name)[-1])["report"])
            yield "\n]\n"

        save(self.folder / "results.json", pieces())


def _is_litter(name: str) -> bool:
    return name.lower() in (".ds_store", "thumbs.db", "desktop.ini") or name.startswith(
        ".wordladder-"
    )


def _read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError):
        return None
