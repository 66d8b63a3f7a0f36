"""The options that several commands share, and the output files that they name."""

import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click

from ..errors import InputError
from ..intake.submission import format_of
from ..languages.catalog import all_languages
from ..report.saving import check_writable, save

STDOUT = "-"

parts = click.option(
    "--part",
    "parts",
    metavar="PART",
    multiple=True,
    help="A number, an id or a private part's folder. May be repeated. Default: 1-4.",
)
seed = click.option("--seed", metavar="S", help="Any text. The same seed gives the same cases.")
stretch = click.option(
    "--stretch", is_flag=True, help="Also run large dictionaries for parts 1-3. Not scored."
)
json_file = click.option("--json", "json_file", metavar="F", help="Write JSON; - for stdout.")
html_file = click.option("--html", "html_file", metavar="F", help="Write a page; - for stdout.")
dictionary = click.option(
    "-d", "--dictionary", metavar="WORDS", help="A word file. Default: the built-in English list."
)


def language(default: str, multiple: bool = False) -> Callable[[Any], Any]:
    ids = ", ".join(each.id for each in all_languages())
    return click.option("--language", metavar="L", multiple=multiple, help=f"{ids}. {default}")


def check_outputs(outputs: Iterable[str | None], inputs: Iterable[str | None] = ()) -> bool:
    """Refuse before the work is done, not after. Returns whether stdout is taken."""
    named = [output for output in outputs if output is not None]
    if len({os.path.realpath(output) for output in named}) < len(named):
        raise InputError("Two outputs go to the same place. Give each a file of its own.")
    read = {os.path.realpath(path) for path in inputs if path}
    for output in set(named) - {STDOUT}:
        if os.path.realpath(output) in read:
            raise InputError(f"{output} is also an input. Choose another name for the output.")
        if format_of(output, all_languages()) and os.path.exists(output):
            raise InputError(f"{output} holds code. Choose another name for the output.")
        check_writable(Path(output))
    return STDOUT in named


def write_output(output: str, text: str) -> None:
    """Write the text to the file that an option names, where `-` is stdout."""
    if output == STDOUT:
        sys.stdout.buffer.write(text.encode())
        sys.stdout.buffer.flush()
    else:
        save(Path(output), [text])
