"""The `wordladder doctor` command, which checks what this machine can run."""

import click

from ..grading.checkup import checkup
from ..report.console import Paint, show, wrap
from ..version import __version__


@click.command("doctor", epilog="Example: wordladder doctor")
def command() -> None:
    """Check this machine's languages, sandbox and limits.

    Each problem that the check finds is printed with its fix.
    """
    paint = Paint.for_stdout()
    show([f"wordladder {__version__}", ""])
    for finding in checkup():  # Each is shown as it comes, as preparing a toolchain takes a while.
        label = f"{'lacks' if finding.remedy else 'ok':7}{finding.topic:13}"
        text = [*wrap(finding.state, label), *wrap(finding.remedy, " " * len(label))]
        show([paint(line, "yellow" if finding.remedy else None) for line in text])
