"""Keeps what the kit prepares for each toolchain, and replaces any of it that is damaged."""

import errno
import json
import os
import re
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from threading import Event, Thread

from ...errors import JudgeError

RECORD = "installed.json"
MAX_UNUSED_SECONDS = 7 * 24 * 3600
"""How long a folder may go unused before it is deleted, when another folder is prepared."""
_FOLDER_NAME = re.compile(r"\w+-[0-9a-f]{12}")
_DISK_FULL = re.compile("no space left|not enough space|quota exceeded", re.IGNORECASE)


@dataclass(frozen=True)
class Installed:
    """The version and the location of a toolchain on this machine."""

    version: str
    paths: dict[str, str]
    """The paths of the toolchain's programs and folders, by names that the language chooses."""
    readable: list[str] = field(default_factory=list)
    """The paths that both the compiler and a worker may read."""
    executable: list[str] = field(default_factory=list)
    """The paths of the programs that both the compiler and a worker may run."""
    compiler_reads: list[str] = field(default_factory=list)
    """The paths that the compiler may read and run, but a worker may not."""
    options: dict[str, list[str]] = field(default_factory=dict)
    """Whatever else is known about the toolchain, such as the flags that it takes."""
    cache: str = ""
    """The folder that holds the files which `Toolchain.prepare` made."""


def cached(name: str, title: str, prepare: Callable[[Path], Installed]) -> Installed:
    """Return the toolchain in the cache folder `name`, calling `prepare` unless that is intact.

    `title` names the toolchain in the progress line. Raises JudgeError if no cache can be written.
    """
    for home in _homes(create=False):
        if installed := _intact(home / name):
            return installed
    causes = []
    for home in _homes(create=True):
        try:
            with _locked(home / name):
                return _intact(home / name) or _prepared(home / name, title, prepare)
        except OSError as error:
            causes.append(f"{home} ({error.strerror})")
    raise JudgeError(
        f"the kit's cache cannot be written to {' or '.join(causes)}. Set XDG_CACHE_HOME to a "
        "folder that you can write, with 500 MB free"
    )


def _homes(create: bool) -> Iterator[Path]:
    """Yield the folders that may hold the cache: the usual one, and then a temporary one.

    With `create`, the temporary folder is made when its turn comes.
    """
    usual = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    if not usual.startswith("~"):
        yield Path(os.path.abspath(usual), "wordladder")
    with suppress(OSError):
        spare = Path(tempfile.gettempdir(), f"wordladder_cache_{os.getuid()}")
        if create:
            spare.mkdir(mode=0o700, exist_ok=True)
        # Another user could have made the folder first, and put programs in it.
        if spare.lstat().st_uid == os.getuid() and not spare.lstat().st_mode & 0o077:
            yield spare


def _intact(folder: Path) -> Installed | None:
    """Return the toolchain recorded in `folder`, or None if any of its files has changed since."""
    with suppress(OSError, ValueError, TypeError, KeyError):
        record = json.loads((folder / RECORD).read_bytes())
        installed = Installed(**record["installed"])
        if installed.cache == str(folder) and _stamps(record["stamps"]) == record["stamps"]:
            with suppress(OSError):
                os.utime(folder)  # Shows `_prune` that the folder is in use.
            return installed
    return None


def _stamps(paths: Iterable[str]) -> dict[str, list[int]]:
    """Return the size and the time of last change of each file in `paths`. Raises OSError."""
    return {path: [(status := os.stat(path)).st_size, status.st_mtime_ns] for path in paths}


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Hold the lock of the cache `folder`, which several gradings may want to prepare at once."""
    import fcntl

    folder.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    if os.statvfs(folder.parent).f_flag & getattr(os, "ST_NOEXEC", 0):
        raise OSError(errno.EACCES, "programs may not run there")
    with folder.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _prepared(folder: Path, title: str, prepare: Callable[[Path], Installed]) -> Installed:
    """Empty `folder`, fill it by calling `prepare`, and record the result there."""
    _prune(folder.parent)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    try:
        with _showing_progress(title):
            installed = replace(prepare(folder), cache=str(folder))
        files = filter(os.path.isfile, [*map(str, folder.rglob("*")), *installed.paths.values()])
        record = {"installed": asdict(installed), "stamps": _stamps(files)}
        (folder / RECORD).write_text(json.dumps(record), encoding="utf-8")
    except (OSError, JudgeError) as error:
        shutil.rmtree(folder, ignore_errors=True)
        if _DISK_FULL.search(str(error)):
            raise OSError(errno.ENOSPC, "the disk is full") from error
        raise
    return installed


def _prune(home: Path) -> None:
    """Delete the cache folders in `home` that have not been used lately."""
    for folder in (path for path in home.iterdir() if _FOLDER_NAME.fullmatch(path.name)):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > MAX_UNUSED_SECONDS:
                shutil.rmtree(folder)
                folder.with_suffix(".lock").unlink()


@contextmanager
def _showing_progress(title: str) -> Iterator[None]:
    """Count the seconds on one line of the terminal, if there is one, while the block runs."""
    done, begun = Event(), time.monotonic()

    def count() -> None:
        while not done.wait(0.25):
            line = f"Preparing {title}, once for this machine: {time.monotonic() - begun:.0f} s"
            print(line, end="\r", file=sys.stderr, flush=True)
        print("\x1b[K", end="", file=sys.stderr, flush=True)

    counter = Thread(target=count, daemon=True)
    with suppress(RuntimeError):  # The machine may allow no more threads.
        if sys.stderr and sys.stderr.isatty():
            counter.start()
    try:
        yield
    finally:
        done.set()
        if counter.is_alive():
            counter.join()
