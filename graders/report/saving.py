"""Writes files atomically, so that an error or a killed process leaves the old file intact."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..errors import InputError


def _cannot_write(path: Path, reason: str | None) -> InputError:
    return InputError(f"{path} cannot be written: {reason}. Choose another output path.")


def check_writable(path: Path) -> None:
    """Raise InputError if it is already clear that no file can be written at `path`."""
    if os.path.isdir(path):
        raise _cannot_write(path, "it is a folder")
    if not os.path.isdir(path.parent):
        raise _cannot_write(path, "its folder does not exist")
    if not os.access(path if os.path.exists(path) else path.parent, os.W_OK):
        raise _cannot_write(path, "permission denied")


def save(path: Path, pieces: Iterable[str]) -> None:
    """Write the text `pieces` to `path` atomically, as UTF-8. Raise InputError on failure."""
    save_bytes(path, map(str.encode, pieces))


def save_bytes(path: Path, pieces: Iterable[bytes]) -> None:
    """Write the byte `pieces` to `path` atomically. Raise InputError on failure."""
    # A special file, such as /dev/null, is written in place and must never be replaced.
    special = os.path.exists(path) and not os.path.isfile(path)
    real = path if special else Path(os.path.realpath(path))
    draft = real if special else real.with_name(f".wordladder-{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            file.writelines(pieces)
        if not special:
            with suppress(FileNotFoundError):
                draft.chmod(real.stat().st_mode)
            draft.replace(real)
    except OSError as error:
        if isinstance(error, PermissionError) and sys.platform == "win32" and real.exists():
            raise InputError(
                f"{path} cannot be replaced. If the file is open, as in Excel, close it and retry."
            ) from None
        raise _cannot_write(path, error.strerror) from None
    finally:
        if not special:
            with suppress(OSError):
                draft.unlink()
