"""The results folder. docs/formats.md describes it."""

import hashlib
import json
import os
import re
import shutil
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..intake.tree import is_litter
from ..judge.grading import choose_options
from ..judge.groups import GradeOptions
from ..report import Report
from ..report.saving import save

FORMAT = 1
KIND = "wordladder-round"
MARKER = "round.json"
PAGE_FOLDERS = ("candidates", "feedback")
RANKING_FILES = ("index.html", "results.csv", "results.json")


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
        """Start a round, or carry on with the one that is here. Raises InputError."""
        asked = choose_options(parts, seed, stretch=stretch, sandbox=sandbox)
        earlier = self._earlier_round(sandbox)
        options = earlier or asked
        differences = {
            "--seed": seed not in (None, options.seed),
            "--part": bool(parts) and asked.parts != options.parts,
            "--stretch": stretch and not options.stretch,
        }
        if option := next((name for name, differs in differences.items() if differs), None):
            raise InputError(
                f"{self.folder} holds a round that was begun with another {option}. "
                f"Leave {option} out to carry on with it, or give a new --out."
            )
        if not earlier:
            self._make_folder(self.folder)
            marker = {"format": FORMAT, "kind": KIND, "seed": options.seed}
            marker |= {"parts": options.parts, "stretch": options.stretch}
            save(self.folder / MARKER, [json.dumps(marker, indent=2), "\n"])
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
                with suppress(InputError):
                    if data.get("kind") == KIND:
                        return choose_options(parts, seed, stretch=stretch, sandbox=sandbox)
        if marker.exists() and (self.folder / "graded").is_dir():
            seeds = (report.seed for report in map(_stored_report, self._results()) if report)
            same_cases = "".join(f" with --seed {seed}" for seed in [next(seeds, "")] if seed)
            raise InputError(
                f"{marker} is damaged, and nothing was changed. Restore it from a copy, or grade "
                f"again into a new --out{same_cases}."
            )
        if not self.folder.is_dir() or not all(map(is_litter, os.listdir(self.folder))):
            raise InputError(
                f"{self.folder} is not empty, and is not a results folder. Give a new or empty one."
            )
        return None

    def _results(self) -> list[Path]:
        return sorted(self.folder.glob("graded/*.json"))

    def check_same_round(self, names: Iterable[str]) -> None:
        """Raises InputError if the results here are all of people who have none of these names."""
        stored = {path.stem for path in self._results()}
        if len(stored) > 1 and stored.isdisjoint(map(file_stem, names)):
            raise InputError(f"{self.folder} holds the results of other people. Give a new --out.")

    def set_aside_unusable(self, options: GradeOptions) -> list[str]:
        """Move results that are damaged, or were graded on other terms, to `earlier/`.

        Returns a sentence on each thing done. Raises InputError if a result is from a newer kit.
        """
        now = Report("", options.seed, options.sandbox, ())
        changes: dict[str, None] = {}
        damaged, notices = [], []
        for path in self._results():
            report = _stored_report(path)
            if report and (report.seed, *(p.part for p in report.parts)) == (
                now.seed,
                *options.parts,
            ):
                changes |= _changes(report, now)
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
            notices += [f"{p} is damaged. It is kept in {kept}, and graded again." for p in damaged]
        for name in ("graded", *PAGE_FOLDERS):
            self._make_folder(self.folder / name)
        return notices

    def _keep(self, paths: Iterable[Path]) -> Path:
        folders = (self.folder / "earlier" / str(number) for number in count(1))
        kept = self._make_folder(next(folder for folder in folders if not folder.exists()))
        shutil.copy(self.folder / MARKER, kept)
        for path in filter(Path.exists, paths):
            path.rename(kept / path.name)
        return kept

    def withdraw_pages(self, present: Iterable[str]) -> None:
        """Remove those of anyone who has left or been renamed, so none is sent by mistake."""
        stems = set(map(file_stem, present))
        for result in self._results():
            for kind in PAGE_FOLDERS if result.stem not in stems else ():
                (self.folder / kind / f"{result.stem}.html").unlink(missing_ok=True)

    def _paths(self, name: str) -> tuple[Path, Path, Path]:
        stem = file_stem(name)
        page, feedback = (self.folder / kind / f"{stem}.html" for kind in PAGE_FOLDERS)
        return page, feedback, self.folder / "graded" / f"{stem}.json"

    def add(self, graded: Graded) -> None:
        """Store a result and its pages, in place of any earlier one of that name."""
        report = graded.report
        record = {"format": FORMAT, "fingerprint": graded.fingerprint, "report": report.to_dict()}
        page, feedback, result = self._paths(report.submission)
        # The result goes between its pages. Without both, `has` does not count it.
        feedback.unlink(missing_ok=True)
        save(page, [graded.page])
        save(result, [json.dumps(record)])
        save(feedback, [graded.feedback])

    def has(self, name: str, fingerprint: str) -> bool:
        """Whether this very submission has a verdict. A judge's error is none."""
        paths = self._paths(name)
        match _read_json(paths[-1]):
            case {"fingerprint": stored, "report": report} if stored == fingerprint:
                return Report.from_dict(report).is_judged and all(map(Path.exists, paths))
        return False

    def report(self, name: str) -> Report:
        """The stored report of someone who has one."""
        path = self._paths(name)[-1]
        if (report := _stored_report(path)) is None:
            raise InputError(f"{path} was damaged during this run. Run the same command again.")
        return report

    def write_results(self, names: Iterable[str]) -> None:
        """Write results.json one report at a time, so that memory does not grow with the round."""

        def pieces() -> Iterator[str]:
            for index, name in enumerate(names):
                yield ",\n" if index else "[\n"
                yield json.dumps(self.report(name).to_dict())
            yield "\n]\n"

        save(self.folder / "results.json", pieces())


def _changes(old: Report, new: Report) -> dict[str, None]:
    differ = {
        "the cases or their weights": old.cases != new.cases,
        f"the kit (from {old.kit} to {new.kit})": old.kit != new.kit,
        f"Python (from {old.python} to {new.python})": old.python != new.python,
    }
    return dict.fromkeys(what for what, differs in differ.items() if differs)


def _refuse_if_newer(data: object, path: Path) -> None:
    match data:
        case {"format": int(version)} if version > FORMAT:
            raise InputError(f"{path} was written by a newer kit. Upgrade this one.")


def _stored_report(path: Path) -> Report | None:
    """None if the file is damaged."""
    _refuse_if_newer(record := _read_json(path), path)
    match record:
        case {"fingerprint": str(), "report": {"submission": str(name)} as data}:
            _refuse_if_newer(data, path)
            with suppress(ValueError):
                return Report.from_dict(data) if file_stem(name) == path.stem else None
    return None


def _read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError):
        return None
