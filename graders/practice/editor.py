"""Opens a file at a line in the learner's own editor."""

import os
import shlex
import subprocess
import sys
from pathlib import Path

from ..errors import InputError

_ARGUMENTS = {
    "code code-insiders codium cursor": ("--goto", "{file}:{line}"),
    "subl zed hx": ("{file}:{line}",),
    "idea pycharm clion goland webstorm rider kate mate": ("--line", "{line}", "{file}"),
    "notepad++": ("-n{line}", "{file}"),
    "notepad open xdg-open": ("{file}",),
}
"""How editors take a line, by their commands. Any other takes `+LINE`, like vi, nano and Emacs."""


def open_editor(file: Path, line: int) -> None:
    """Run $VISUAL or $EDITOR on `file` at `line`, and wait for it. Raises InputError."""
    if not (
        setting := os.environ.get("VISUAL", "").strip() or os.environ.get("EDITOR", "").strip()
    ):
        raise InputError(
            f"Open {file} at line {line}. For this key to do that, set EDITOR to your editor's "
            "command before you start, as in: export EDITOR=nano"
        )
    try:
        command = shlex.split(setting, posix=sys.platform != "win32")
        name = Path(command[0]).stem.lower()
        known = (own for names, own in _ARGUMENTS.items() if name in names.split())
        arguments = next(known, ("+{line}", "{file}"))
        subprocess.run([*command, *(a.format(file=file.absolute(), line=line) for a in arguments)])
    except (OSError, ValueError) as error:
        raise InputError(f"Your editor, {setting}, did not start: {error}. Check EDITOR.") from None
