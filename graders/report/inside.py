"""Formats a part's repair and trace as lines for a terminal."""

from collections.abc import Sequence
from itertools import groupby
from textwrap import dedent

from .console import WIDTH, Paint, wrap
from .model import Frame, PartReport, Repair, TraceStep
from .plain import one_line, plain

CODE_WIDTH = 34
"""The width of the source code column in a trace, in characters."""


def repair_effect(repair: Repair) -> str:
    """Return what `repair` would achieve, as the words that follow "One change would"."""
    return "pass every test" if repair.score >= 1 else f"score {repair.score:.2f} on this part"


def where_lines(part: PartReport, paint: Paint, asked: str | None = None) -> list[str]:
    """Return terminal lines that point to the line that the part's repair changes, without the fix.

    The lines end with the repair's guiding question, unless that equals `asked`, the question that
    the reader has already seen. The result is empty if the part has no repair.
    """
    if not (repair := part.repair):
        return []
    effect = f"One change to your code would {repair_effect(repair)}."
    lines = wrap(f"{effect} Look at line {repair.line} of {repair.file}:", "  ")
    code = dedent("\n".join(frame.code.expandtabs(4) for frame in repair.excerpt)).split("\n")
    for frame, text in zip(repair.excerpt, code, strict=False):
        marked = frame.line == repair.line
        row = f"  {'>' if marked else ' '} {frame.line:3} | {one_line(text)}".rstrip()[:WIDTH]
        lines.append(paint(row, "yellow", bold=True) if marked else row)
    return lines + (wrap(repair.question, "  ") if repair.question != asked else [])


def fix_lines(part: PartReport, paint: Paint) -> list[str]:
    """Return the part's repair as the coloured lines of a diff, or no lines if there is no repair.

    The lines are neither indented nor wrapped, so that `patch` can read them.
    """
    colours = {"+": "green", "-": "red"}
    diff = part.repair.diff.replace("\r\n", "\n").rstrip("\n").split("\n") if part.repair else []
    return [paint(plain(line), colours.get(line[:1])) for line in diff]


def _describe_step(step: TraceStep) -> str:
    """Return the variables that a trace `step` changed, its loop count and its event, as text."""
    # Short values go first, so that shortening the row cuts a container, not the current word.
    changes = sorted((f"{name} = {value}" for name, value in step.values.items()), key=len)
    repeats = f"({step.repeats:,} rounds)" if step.repeats > 1 else ""
    return "  ".join(filter(None, [", ".join(changes), repeats, step.event])).strip()


def _shorten(text: str, width: int) -> str:
    """Return `text` cut to `width` characters by leaving out its middle, at spaces if possible."""
    text = one_line(text)
    if len(text) <= width:
        return text
    tail = text[-11:].partition(" ")[2] or text[-9:]
    head = text[: width - len(tail) - 4]
    return f"{head.rpartition(' ')[0] or head[:-1]} ... {tail}"


def trace_lines(part: PartReport, paint: Paint) -> list[str]:
    """Return the part's trace for a terminal: a row per step, then the lines that never ran."""
    if not part.trace:
        return []
    rows = [paint("  The run on the reported input, step by step:", bold=True)]
    for file, steps in groupby(part.trace, key=lambda step: step.file):
        rows += wrap(file, "  in ") if any(step.file != part.file for step in part.trace) else []
        for step in steps:
            code = _shorten(step.code.split("  #")[0], CODE_WIDTH)
            row = f"  {step.line:3} {code:{CODE_WIDTH}}  "
            happened = _shorten(_describe_step(step), WIDTH - len(row))
            rows.append((row + paint(happened, "cyan" if step.event else None)).rstrip())
    return rows + (wrap(line_numbers(part.unrun, part.file), "  Never ran: ") if part.unrun else [])


def line_numbers(frames: Sequence[Frame], main: str | None) -> str:
    """Return the line numbers of `frames` as text, such as "line 4, 9, 12 of helper.py".

    A line's file is named unless it is `main`, the file that was graded.
    """
    places = (str(f.line) if f.file == main else f"{f.line} of {f.file}" for f in frames)
    return f"line {', '.join(places)}"
