"""The files that a command was asked to write, where `-` is stdout."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from ..errors import InputError
from ..intake.submission import CODE_SUFFIXES
from ..saving import check_writable, save

STDOUT = "-"


def check_outputs(outputs: Iterable[str | None], inputs: Iterable[str | None] = ()) -> bool:
    """Refuse before the work is done, not after. Returns whether stdout is taken."""
    named = [output for output in outputs if output is not None]
    if len({os.path.realpath(output) for output in named}) < len(named):
        raise InputError("Two outputs go to the same place. Give each a file of its own.")
    read = {os.path.realpath(path) for path in inputs if path}
    for output in set(named) - {STDOUT}:
        if os.path.realpath(output) in read:
            raise InputError(f"{output} is also an input. Choose another name for the output.")
        if output.lower().endswith(CODE_SUFFIXES) and os.path.exists(output):
            raise InputError(f"{output} holds code. Choose another name for the output.")
        check_writable(Path(output))
    return STDOUT in named


def write_output(output: str, text: str) -> None:
    if output == STDOUT:
        sys.stdout.buffer.write(text.encode())
        sys.stdout.buffer.flush()
    else:
        save(Path(output), [text])
