"""Reads and writes a round's results folder, whose files docs/formats.md describes."""

import hashlib
import json
import os
import re
import shutil
import unicodedata
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from itertools import count
from pathlib import Path
from typing import Any

from problems.catalog import cases_digest, cases_version

from ..errors import InputError
from ..grading.parts import choose_options
from ..intake.tree import is_litter
from ..judge.groups import GradeOptions
from ..report import Person, Report
from ..report.saving import save
from .settings import Settings

FORMAT = 1
KIND = "wordladder-round"
MARKER = "round.json"
PAGE_FOLDERS = ("candidates", "feedback")
RANKING_FILES = ("index.html", "results.csv", "results.json")
DIGEST = 10
_OWN_PAGE = re.compile(rf"(.+-)?[0-9a-f]{{{DIGEST}}}|candidate-[0-9a-f]+")


def file_stem(name: str, label: str | None = None) -> str:
    """Return a file name, without a suffix, for the results of the candidate called `name`.

    The stem is safe in a path and a link, and differs even for names that differ only in case or
    accents. It begins with the `label`, which is the name itself by default.
    """
    letters = unicodedata.normalize("NFKD", name if label is None else label)
    readable = re.sub(r"[^A-Za-z0-9]+", "-", letters.encode("ascii", "ignore").decode())
    digest = hashlib.sha256(ascii(name).encode()).hexdigest()[:DIGEST]
    return f"{readable[:40].strip('-')}-{digest}".lstrip("-")


@dataclass(frozen=True)
class Store:
    """The folder in which a round keeps its settings and each candidate's stored report."""

    folder: Path
    anonymous: bool = False
    """Whether the names of the stored files must not reveal which candidate they belong to."""

    def settings(self) -> Settings:
        """Return the settings that the round had when it was last run. Raises InputError."""
        marker = self.folder / MARKER
        try:
            return Settings.from_dict(_read_json(marker) or {})
        except (ValueError, TypeError, AttributeError):
            raise InputError(
                f"The weights or the pass mark in {marker} are damaged. Remove them from the file."
            ) from None

    def record(self, options: GradeOptions, settings: Settings) -> None:
        """Write the `options` and `settings` to round.json, which marks a results folder."""
        marker = {"format": FORMAT, "kind": KIND, "seed": options.seed}
        marker |= {
            "parts": options.parts,
            "stretch": options.stretch,
            "folders": options.folders,
            "private_cases": _private_cases(options),
            **asdict(settings),
        }
        save(self._make_folder(self.folder) / MARKER, [json.dumps(marker, indent=2), "\n"])
        for name in ("graded", *PAGE_FOLDERS):
            self._make_folder(self.folder / name)

    def options(
        self, seed: str | None, parts: tuple[str, ...], stretch: bool, sandbox: bool
    ) -> GradeOptions:
        """Return the options of the round in this folder, or new options from the arguments.

        Raises InputError if the arguments contradict a round that has already begun.
        """
        asked = choose_options(parts, seed, stretch=stretch, sandbox=sandbox)
        options = self._earlier_round(sandbox) or asked
        # A private part may have moved, and what is given now says where to.
        options = replace(options, folders=asked.folders) if parts else options
        differences = {
            "--seed": seed not in (None, options.seed),
            "--part": bool(parts) and asked.parts != options.parts,
            "--stretch": stretch and not options.stretch,
        }
        if option := next((name for name, differs in differences.items() if differs), None):
            raise InputError(
                f"{self.folder} holds a round that was begun with another {option}. "
                f"Leave {option} out to continue that round, or give a new --out."
            )
        return options

    def _make_folder(self, path: Path) -> Path:
        try:
            path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"{path} cannot be made: {error.strerror}.") from None
        return path

    def _earlier_round(self, sandbox: bool) -> GradeOptions | None:
        if not os.path.exists(self.folder):
            return None
        marker = self.folder / MARKER
        match data := _read_json(marker):
            case {"kind": str(kind)} if kind == KIND:
                _refuse_if_newer(data, self.folder)
        match data:
            case {"seed": str(seed), "parts": [_, *_] as parts, "stretch": bool(stretch)}:
                folders = data.get("folders", [])
                texts = isinstance(folders, list) and all(
                    isinstance(x, str) for x in parts + folders
                )
                if data.get("kind") == KIND and texts:
                    return GradeOptions(
                        seed, tuple(parts), stretch, sandbox, folders=tuple(folders)
                    )
        if marker.exists() and (self.folder / "graded").is_dir():
            seeds = (report.seed for report in map(_stored_report, self._results()) if report)
            same_cases = "".join(f" with --seed {seed}" for seed in [next(seeds, "")] if seed)
            raise InputError(
                f"{marker} is damaged, and nothing was changed. Restore the file from a copy, or "
                f"grade again into a new --out{same_cases}."
            )
        if not self.folder.is_dir() or not all(map(is_litter, os.listdir(self.folder))):
            raise InputError(
                f"{self.folder} is not empty, and is not a results folder. Give an empty --out."
            )
        return None

    def _results(self) -> list[Path]:
        return sorted(self.folder.glob("graded/*.json"))

    def check_same_round(self, names: Iterable[str], people: Collection[Person]) -> None:
        """Raise InputError if the folder holds results, but none of these `names` or `people`."""
        results = self._results()
        digests = {file_stem(name, "") for name in names}
        if len(results) < 2 or any(path.stem[-DIGEST:] in digests for path in results):
            return
        known = {(person.name, person.id) for person in people}
        stored = (report.person for report in map(_stored_report, results) if report)
        if not any(person and (person.name, person.id) in known for person in stored):
            raise InputError(f"{self.folder} holds the results of other people. Give a new --out.")

    def set_aside_unusable(self, options: GradeOptions) -> list[str]:
        """Move results that are damaged, or were graded on other terms, to `earlier/`.

        Returns a notice for the user about each move. Raises InputError if a result was written by
        a newer kit.
        """
        now = Report("", options.seed, options.sandbox, (), cases=cases_version(options.parts))
        recorded = (_read_json(self.folder / MARKER) or {}).get("private_cases")
        answers_changed = recorded not in (None, _private_cases(options))
        changes: dict[str, None] = {}
        damaged, notices, names = [], [], {}
        for path in self._results():
            report = _stored_report(path)
            if report and (report.seed, *(p.part for p in report.parts)) == (
                now.seed,
                *options.parts,
            ):
                changes |= _changes(report, now, answers_changed)
                names[path] = report.submission
            else:
                damaged.append(path)
        if changes:
            kept = self._keep(self.folder / n for n in (*PAGE_FOLDERS, *RANKING_FILES, "graded"))
            notices.append(
                f"Everyone is graded again, because {' and '.join(changes)} changed since this "
                f"round was graded. The earlier results are kept in {kept}."
            )
        elif damaged:
            kept = self._keep(damaged)
            notices += [
                f"{p} is damaged. The file is kept in {kept}, and its submission is graded again."
                for p in damaged
            ]
        for path, name in () if changes else names.items():
            path.replace(self._path(name))  # It differs if --anonymous has changed.
        return notices

    def _keep(self, paths: Iterable[Path]) -> Path:
        folders = (self.folder / "earlier" / str(number) for number in count(1))
        kept = self._make_folder(next(folder for folder in folders if not folder.exists()))
        shutil.copy(self.folder / MARKER, kept)
        for path in filter(Path.exists, paths):
            path.rename(kept / path.name)
        return kept

    def withdraw_pages(self, stems: Collection[str]) -> None:
        """Delete the candidates' pages whose stem is not in `stems`, so none is sent by mistake."""
        for kind in PAGE_FOLDERS:
            for page in (self.folder / kind).glob("*.html"):
                if page.stem not in stems and _OWN_PAGE.fullmatch(page.stem):
                    page.unlink(missing_ok=True)

    def _path(self, name: str) -> Path:
        return self.folder / "graded" / f"{file_stem(name, '' if self.anonymous else name)}.json"

    def add(self, fingerprint: str, report: Report) -> None:
        """Store `report` and the `fingerprint` of its code, replacing any earlier report."""
        record = {"format": FORMAT, "fingerprint": fingerprint, "report": report.to_dict()}
        save(self._path(report.submission), [json.dumps(record)])

    def has(self, name: str, fingerprint: str) -> bool:
        """Return whether candidate `name` has a verdict for the code with this `fingerprint`.

        A judge-error does not count as a verdict, and nor does a report with no credit.
        """
        match _read_json(self._path(name)):
            case {"fingerprint": stored, "report": report} if stored == fingerprint:
                return (own := Report.from_dict(report)).is_judged and own.credit is not None
        return False

    def report(self, name: str) -> Report:
        """Return the stored report of the candidate `name`. Raises InputError if it is damaged."""
        path = self._path(name)
        if (report := _stored_report(path)) is None:
            raise InputError(f"{path} was damaged during this run. Run the same command again.")
        return report


def _private_cases(options: GradeOptions) -> str:
    """Return a digest of the private parts' cases and answers on the round's own seed.

    A report's `cases` key is taken on a fixed seed. That would miss a fix to a reference which
    changes only one rare answer, and such an answer may be among this round's cases.
    """
    return cases_digest((part for part in options.load() if not part.number), options.seed)


def _changes(old: Report, new: Report, answers_changed: bool) -> dict[str, None]:
    """Return, as the keys of a dict, the terms of grading that differ between the two reports."""
    differ = {
        "the cases or their weights": old.cases != new.cases or answers_changed,
        f"the kit (from {old.kit} to {new.kit})": old.kit != new.kit,
        f"Python (from {old.python} to {new.python})": old.python != new.python,
    }
    return dict.fromkeys(what for what, differs in differ.items() if differs)


def _refuse_if_newer(data: object, path: Path) -> None:
    match data:
        case {"format": int(version)} if version > FORMAT:
            raise InputError(f"{path} was written by a newer kit. Upgrade this kit to read it.")


def _stored_report(path: Path) -> Report | None:
    """Return the report that is stored at `path`, or None if the file is damaged."""
    _refuse_if_newer(record := _read_json(path), path)
    match record:
        case {"fingerprint": str(), "report": {"submission": str(name)} as data}:
            _refuse_if_newer(data, path)
            with suppress(ValueError):
                return Report.from_dict(data) if path.stem.endswith(file_stem(name, "")) else None
    return None


def _read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError):
        return None
