"""Writes a file whole or not at all, so that a failure or a kill leaves the old one as it was."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ..errors import InputError


def _cannot_write(path: Path, reason: str | None) -> InputError:
    return InputError(f"{path} cannot be written: {reason}. Choose another place.")


def check_writable(path: Path) -> None:
    """Raises InputError if `save` would fail for a reason that can be seen now."""
    if os.path.isdir(path):
        raise _cannot_write(path, "it is a folder")
    if not os.path.isdir(path.parent):
        raise _cannot_write(path, "its folder does not exist")
    if not os.access(path if os.path.exists(path) else path.parent, os.W_OK):
        raise _cannot_write(path, "permission denied")


def save(path: Path, pieces: Iterable[str]) -> None:
    """Write the pieces as UTF-8. Raises InputError."""
    save_bytes(path, map(str.encode, pieces))


def save_bytes(path: Path, pieces: Iterable[bytes]) -> None:
    """Raises InputError."""
    special = os.path.exists(path) and not os.path.isfile(path)  # Such as /dev/null: never replace.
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
                f"{path} cannot be replaced. If it is open, as in Excel, close it and try again."
            ) from None
        raise _cannot_write(path, error.strerror) from None
    finally:
        if not special:
            with suppress(OSError):
                draft.unlink()
