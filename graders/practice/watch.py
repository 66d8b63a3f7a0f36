"""Detects saved files by polling a folder, which works on any file system and with any editor."""

import os
import stat
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

MAX_READ_BYTES = 64 * 1024
"""The most bytes that are read from the start of a file to detect a change in its content."""
MTIME_RESOLUTION_SECONDS = 2.5
"""An upper bound on the resolution of file times, in seconds. Some file systems round to two."""
Snapshot = dict[str, tuple[int, int, int, bytes]]
"""For each file name: the file's modification time in nanoseconds, size, inode and first bytes."""


def _snapshot(folder: Path, suffixes: tuple[str, ...], before: Snapshot) -> Snapshot:
    """Return the current state of each file in `folder` that has one of the `suffixes`.

    A file that cannot have changed since the snapshot `before` is not read again.
    """
    files: Snapshot = {}
    with suppress(OSError):
        for path in (path for path in folder.glob("[!.]*") if path.suffix in suffixes):
            with suppress(OSError):  # A file vanishes briefly if an editor saves by renaming.
                status, old = path.stat(), before.get(path.name)
                signature = (status.st_mtime_ns, status.st_size, status.st_ino)
                if old and old[:3] == signature and not _may_hide_a_save(status):
                    files[path.name] = old
                elif stat.S_ISREG(status.st_mode):
                    files[path.name] = (*signature, _first_bytes(path, status))
    return files


def _needs_reading(status: os.stat_result) -> bool:
    """Return whether to compare a file's content as well as its `status` to detect a save.

    Windows cannot replace an open file, so reading could make an editor's save fail. On Windows a
    file is therefore read only if its file system keeps coarse times.
    """
    return sys.platform != "win32" or status.st_mtime_ns % 10**7 == 0


def _may_hide_a_save(status: os.stat_result) -> bool:
    """Return whether a file changed so recently that a second save could get the same timestamp."""
    return _needs_reading(status) and abs(time.time() - status.st_mtime) < MTIME_RESOLUTION_SECONDS


def _first_bytes(path: Path, status: os.stat_result) -> bytes:
    """Return the first bytes of the file at `path`, or b"" if its content need not be compared."""
    if not _needs_reading(status):
        return b""
    with path.open("rb") as file:
        return file.read(MAX_READ_BYTES)


class Watcher:
    """A detector of saves to the files in `folder` that have one of the `suffixes`."""

    def __init__(self, folder: Path, suffixes: tuple[str, ...]) -> None:
        self._scan = partial(_snapshot, folder, suffixes)
        self._reported = self._latest = self._scan({})

    def saved(self) -> set[str]:
        """Return the names of the files changed, created or deleted since the last report.

        A change is reported only when two calls in a row see the same state, which shows that the
        editor has finished writing.
        """
        before, self._latest = self._latest, self._scan(self._latest)
        if self._latest != before:
            return set()
        old, self._reported = self._reported, self._latest
        return {name for name in old | before if old.get(name) != before.get(name)}
