"""Notices saves by reading the files, which works on any drive and with any editor."""

import os
from contextlib import suppress
from pathlib import Path

LARGEST_READ = 64 * 1024
Snapshot = dict[str, object]


def _snapshot(folder: Path) -> Snapshot:
    """Contents too, because some drives keep times only to the second, or to two."""
    files: Snapshot = {}
    with suppress(OSError):
        for entry in os.scandir(folder):
            with suppress(OSError):  # Gone for a moment, while an editor saves by renaming.
                if entry.name.endswith(".py") and entry.name[0] != "." and entry.is_file():
                    with open(entry.path, "rb") as file:
                        status = os.fstat(file.fileno())
                        files[entry.name] = (
                            status.st_mtime_ns,
                            status.st_size,
                            file.read(LARGEST_READ),
                        )
    return files


class Watcher:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._reported = self._latest = _snapshot(self._folder)

    def saved(self) -> set[str]:
        """The files that have changed, once two looks in a row agree that the writing is over."""
        before, self._latest = self._latest, _snapshot(self._folder)
        if self._latest != before:
            return set()
        old, self._reported = self._reported, self._latest
        return {name for name in old | before if old.get(name) != before.get(name)}
