"""Notices saves by looking at the files, which works on any drive and with any editor."""

import os
import stat
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

LARGEST_READ = 64 * 1024
COARSEST_CLOCK = 2.5
"""Some drives keep times only to the second, or to two."""
Snapshot = dict[str, tuple[int, int, int, bytes]]


def _snapshot(folder: Path, suffixes: tuple[str, ...], before: Snapshot) -> Snapshot:
    files: Snapshot = {}
    with suppress(OSError):
        for path in (path for path in folder.glob("[!.]*") if path.suffix in suffixes):
            with suppress(OSError):  # Gone for a moment, while an editor saves by renaming.
                status, old = path.stat(), before.get(path.name)
                marks = (status.st_mtime_ns, status.st_size, status.st_ino)
                if old and old[:3] == marks and not _may_hide_a_save(status):
                    files[path.name] = old
                elif stat.S_ISREG(status.st_mode):
                    files[path.name] = (*marks, _start_of(path, status))
    return files


def _needs_reading(status: os.stat_result) -> bool:
    """Windows cannot replace a file that is open, so there it is read only on a coarse drive."""
    return sys.platform != "win32" or status.st_mtime_ns % 10**7 == 0


def _may_hide_a_save(status: os.stat_result) -> bool:
    """Whether a second save could have got the same time as the first."""
    return _needs_reading(status) and abs(time.time() - status.st_mtime) < COARSEST_CLOCK


def _start_of(path: Path, status: os.stat_result) -> bytes:
    if not _needs_reading(status):
        return b""
    with path.open("rb") as file:
        return file.read(LARGEST_READ)


class Watcher:
    def __init__(self, folder: Path, suffixes: tuple[str, ...]) -> None:
        self._look = partial(_snapshot, folder, suffixes)
        self._reported = self._latest = self._look({})

    def saved(self) -> set[str]:
        """The files that have changed, once two looks in a row agree that the writing is over."""
        before, self._latest = self._latest, self._look(self._latest)
        if self._latest != before:
            return set()
        old, self._reported = self._reported, self._latest
        return {name for name in old | before if old.get(name) != before.get(name)}
