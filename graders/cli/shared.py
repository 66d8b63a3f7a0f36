"""Options that several commands share, and the checking and writing of their output files."""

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
"""The file name that stands for stdout in an output option."""

parts = click.option(
    "--part",
    "parts",
    metavar="PART",
    multiple=True,
    help="A part's number or id, or a private part's folder. May be repeated. Default: parts 1-4.",
)
seed = click.option("--seed", metavar="S", help="Any text. Equal seeds give equal test cases.")
stretch = click.option(
    "--stretch", is_flag=True, help="Also run parts 1-3 on large word lists, for no score."
)
json_file = click.option("--json", "json_file", metavar="F", help="Write JSON to F (- is stdout).")
html_file = click.option("--html", "html_file", metavar="F", help="Write HTML to F (- is stdout).")
dictionary = click.option(
    "-d", "--dictionary", metavar="WORDS", help="A file of words. Default: a built-in English list."
)


def language(purpose: str, multiple: bool = False) -> Callable[[Any], Any]:
    """Return a --language option whose help is `purpose`, followed by the languages' ids."""
    text = f"{purpose} The languages are {', '.join(each.id for each in all_languages())}."
    return click.option("--language", metavar="L", multiple=multiple, help=text)


def check_outputs(outputs: Iterable[str | None], inputs: Iterable[str | None] = ()) -> bool:
    """Check that each path in `outputs` can be written, and return whether one of them is stdout.

    Raises InputError if an output is unwritable, is named twice, or would overwrite one of `inputs`
    or a source file. Commands call this first, so that they fail before doing any work.
    """
    named = [output for output in outputs if output is not None]
    if len({os.path.realpath(output) for output in named}) < len(named):
        raise InputError("Two outputs go to the same place. Give each output its own file.")
    read = {os.path.realpath(path) for path in inputs if path}
    for output in set(named) - {STDOUT}:
        if os.path.realpath(output) in read:
            raise InputError(f"{output} is also an input. Choose another name for the output.")
        if format_of(output, all_languages()) and os.path.exists(output):
            raise InputError(f"{output} already holds code. Choose another name for the output.")
        check_writable(Path(output))
    return STDOUT in named


def write_output(output: str, text: str) -> None:
    """Write `text` to the file named `output`, or to stdout if `output` is `-`."""
    if output == STDOUT:
        sys.stdout.buffer.write(text.encode())
        sys.stdout.buffer.flush()
    else:
        save(Path(output), [text])
