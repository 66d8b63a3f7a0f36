import click

from ..grading.checkup import checkup
from ..report.console import Paint, show, wrap
from ..version import __version__


@click.command("doctor", epilog="Example: wordladder doctor")
def command() -> None:
    """Say what this machine offers, and what to do about each lack."""
    paint, findings = Paint.for_stdout(), checkup()
    lines = [f"wordladder {__version__}", ""]
    for finding in findings:
        label = f"{'lacks' if finding.remedy else 'ok':7}{finding.topic:13}"
        text = [*wrap(finding.state, label), *wrap(finding.remedy, " " * len(label))]
        lines += [paint(line, "yellow" if finding.remedy else None) for line in text]
    show(lines)
