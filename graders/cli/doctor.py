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
    paint, findings = Paint.for_stdout(), checkup()
    lines = [f"wordladder {__version__}", ""]
    for finding in findings:
        label = f"{'lacks' if finding.remedy else 'ok':7}{finding.topic:13}"
        text = [*wrap(finding.state, label), *wrap(finding.remedy, " " * len(label))]
        lines += [paint(line, "yellow" if finding.remedy else None) for line in text]
    show(lines)
