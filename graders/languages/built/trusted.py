"""Runs a toolchain's own programs unconfined, to identify and prepare the toolchain."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from ...errors import JudgeError

_VERSION_MANAGERS = re.compile(r"shim|mise|rtx|volta|proto|snap|cache")
"""The names of the programs to which a version manager, or a compiler cache, links every tool."""


def run_trusted(*command: str | Path, cwd: Path | None = None, env: Mapping[str, str] = {}) -> str:
    """Run `command` unconfined and return its output. Never pass it anything from a submission.

    `env` is added to the user's environment, and an empty value in `env` unsets that variable.
    Raises JudgeError if the command fails.
    """
    environment = {**os.environ, "LC_ALL": "C.UTF-8", **env}
    try:
        ran = subprocess.run(
            command,
            cwd=cwd or (_pinning_folder() if is_shim(str(command[0])) else tempfile.gettempdir()),
            env={name: text for name, text in environment.items() if text},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="surrogateescape",
            check=False,
        )
    except OSError as error:
        raise JudgeError(f"{command[0]} cannot be run: {error.strerror}") from error
    if ran.returncode:
        said = " ".join(ran.stdout.split())[:300]
        raise JudgeError(f"{command[0]} does not work, or is too old for the kit: {said}")
    return ran.stdout.strip()


def is_shim(program: str) -> bool:
    """Return whether `program` only chooses and starts the real tool, as version managers do."""
    real = Path(os.path.realpath(program))
    with suppress(OSError), real.open("rb") as file:
        return file.read(2) == b"#!" or bool(_VERSION_MANAGERS.search(real.name))
    return False


def _pinning_folder() -> str | Path:
    """Return the folder in which to run a shim: the user's own, which may pin a version.

    The user may be inside a stranger's project, and a pin can name a program by its path. Where a
    pin does that, the shim runs in the temporary folder instead.
    """
    with suppress(OSError):
        here = Path.cwd()
        pins = (pin for folder in (here, *here.parents) for pin in folder.glob(".*-version*"))
        if not any(re.search(rb"path:|ref:|\.\.", _pin_text(pin)) for pin in pins):
            return here
    return tempfile.gettempdir()


def _pin_text(path: Path) -> bytes:
    """Return the text of a pin file, or a path if the file is too odd or too large to check."""
    return path.read_bytes() if path.is_file() and path.stat().st_size < 2**16 else b"path:"


def libraries_of(program: str) -> list[str]:
    """Return the real paths of the shared libraries that `program` loads."""
    if sys.platform == "linux" and not shutil.which("ldd"):
        raise JudgeError("ldd is not on the PATH. Install your C library's tools, such as libc-bin")
    with suppress(JudgeError):  # ldd fails on a static program, and macOS has no ldd.
        found = re.findall(r"(?m)(?:^\s+|=> )(/.*) \(0x", run_trusted("ldd", program))
        return list(map(os.path.realpath, found))
    return []
