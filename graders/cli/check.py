"""The `wordladder check` command, which says whether a private part is sound."""

from pathlib import Path

import click

from problems.catalog import is_private
from problems.private.mutants import mutants
from problems.private.part import PrivatePart

from ..batch.soundness import Finding, check_reference, check_wrong_answer, surviving
from ..errors import InputError
from ..grading.parts import choose_parts
from ..grading.wrong_answers import wrong_answers
from ..model_answers import source_of
from ..report.console import Paint, show, wrap
from ..report.plain import plain
from ..report.progress import progress

SURVIVORS = (
    "A mutant is the reference with one small change. Many that survive are still right. If one is "
    "wrong, make that change in a copy of the reference, and save the copy in wrong/."
)


@click.command("check", epilog="Example: wordladder check my-question")
@click.argument("directory", metavar="DIR", type=Path)
def command(directory: Path) -> int:
    """Check that a question of your own is sound.

    The command times the reference in DIR, runs each answer in DIR/wrong, and lists the mutants of
    the reference that the test cases do not catch. The exit status is 0 if the reference is in
    time and every wrong answer fails.
    """
    if not is_private(str(directory)):
        raise InputError(
            f"{directory} is not a private part's folder. `wordladder new DIR` writes one."
        )
    [part], paint = choose_parts(directory), Paint.for_stdout()
    assert isinstance(part, PrivatePart)
    findings = [_shown(check_reference(part), paint)]
    findings += [_shown(check_wrong_answer(part, path), paint) for path in wrong_answers(part)]
    if not findings[1:]:
        show(wrap("wrong/ holds no answer. Add the mistake that your question is about.", "note  "))
    if findings[0].is_sound:
        _show_survivors(part)
    is_sound = all(finding.is_sound for finding in findings)
    show(["", paint(f"{part.id} is {'sound' if is_sound else 'not sound yet'}.", bold=True)])
    return 0 if is_sound else 1


def _shown(finding: Finding, paint: Paint) -> Finding:
    label, colour = ("ok    ", "green") if finding.is_sound else ("FAIL  ", "red")
    show([paint(line, colour) for line in _lines(finding.text, label)])
    return finding


def _show_survivors(part: PrivatePart) -> None:
    every = list(mutants(source_of(part.reference)))
    with progress("Grading mutants", len(every)) as step:
        survivors = surviving(part, every, step)
    count = f"{len(survivors)} of {len(every)} mutants of the reference survive."
    listed = (line for each in survivors for line in _lines(each, "  - "))
    show(["", count, *listed, *(wrap(SURVIVORS) if survivors else ())])


def _lines(text: str, label: str) -> list[str]:
    """Wrap the first line of `text`. A further line is an input, which stays whole for pasting."""
    sentences, *inputs = text.split("\n")
    return [*wrap(sentences, label), *(" " * (len(label) + 2) + plain(each) for each in inputs)]
