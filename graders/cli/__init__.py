"""The entry point of the `wordladder` command.

This module imports little, so that Ctrl-C is handled from the first moment.
"""

import gc
import io
import sys

INTERRUPTED = 130
"""The exit status after Ctrl-C."""


def main() -> None:
    """Run the command that `sys.argv` names, and exit the process with that command's status."""
    # Word indexes make many small lists and no reference cycles. At the default threshold, the
    # garbage collector's search for cycles takes a third of the running time.
    gc.set_threshold(200_000)
    try:
        _prepare_console()
        from .commands import run

        status = run(_arguments())
    except KeyboardInterrupt:
        status = INTERRUPTED
    gc.freeze()  # Skips the garbage collector's search for cycles at exit.
    sys.exit(status)


def _prepare_console() -> None:
    """Make stdout and stderr accept any character, and enable colour codes on Windows."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # For consoles that are not UTF-8.
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()  # The classic Windows console would print colour codes as text.


def _arguments() -> list[str]:
    """Return the command-line arguments, with patterns such as `*.py` expanded on Windows.

    Windows shells pass wildcards to the program unexpanded.
    """
    if sys.platform != "win32":
        return sys.argv[1:]
    from glob import glob

    matches = (sorted(glob(a)) if "*" in a or "?" in a else [] for a in sys.argv[1:])
    return [x for a, found in zip(sys.argv[1:], matches, strict=True) for x in found or [a]]
