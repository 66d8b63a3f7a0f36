"""The `wordladder` command. It imports little here, so that Ctrl-C is caught from the start."""

import gc
import io
import sys

INTERRUPTED = 130


def main() -> None:
    """Run the command that the process was given, and exit with its status."""
    # Indexes make many small lists and no cycles. Looking for cycles took a third of the time.
    gc.set_threshold(200_000)
    try:
        _prepare_console()
        from .commands import run

        status = run(_arguments())
    except KeyboardInterrupt:
        status = INTERRUPTED
    gc.freeze()  # Likewise on the way out.
    sys.exit(status)


def _prepare_console() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # For consoles that are not UTF-8.
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()  # The classic console would show colours as raw codes.


def _arguments() -> list[str]:
    """Windows' shells leave `*.py` to the program."""
    if sys.platform != "win32":
        return sys.argv[1:]
    from glob import glob

    matches = (sorted(glob(a)) if "*" in a or "?" in a else [] for a in sys.argv[1:])
    return [x for a, found in zip(sys.argv[1:], matches, strict=True) for x in found or [a]]
