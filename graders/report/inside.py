"""A repair and a trace as lines for a terminal."""

from collections.abc import Sequence
from itertools import groupby
from textwrap import dedent

from .console import WIDTH, Paint, wrap
from .model import Frame, PartReport, Repair, TraceStep
from .plain import one_line, plain

CODE_WIDTH = 34


def distance(repair: Repair) -> str:
    """How near to right the repair shows the code to be."""
    return f"one edit from {repair.score:.2f}"


def where_lines(part: PartReport, paint: Paint, asked: str | None = None) -> list[str]:
    """The line to look at, in the author's own code, and a question that was not `asked` yet."""
    if not (repair := part.repair):
        return []
    lines = wrap(f"It is {distance(repair)}. Look at line {repair.line} of {repair.file}:", "  ")
    code = dedent("\n".join(frame.code.expandtabs(4) for frame in repair.excerpt)).split("\n")
    for frame, text in zip(repair.excerpt, code, strict=False):
        marked = frame.line == repair.line
        row = f"  {'>' if marked else ' '} {frame.line:3} | {one_line(text)}".rstrip()[:WIDTH]
        lines.append(paint(row, "yellow", bold=True) if marked else row)
    return lines + (wrap(repair.question, "  ") if repair.question != asked else [])


def fix_lines(part: PartReport, paint: Paint) -> list[str]:
    """The change itself. Not indented and not wrapped, so that `patch` can read it."""
    colours = {"+": "green", "-": "red"}
    diff = part.repair.diff.replace("\r\n", "\n").rstrip("\n").split("\n") if part.repair else []
    return [paint(plain(line), colours.get(line[:1])) for line in diff]


def _what_happened(step: TraceStep) -> str:
    # Short values go first, so that a cut falls in a container and spares the current word.
    changes = sorted((f"{name} = {value}" for name, value in step.values.items()), key=len)
    repeats = [f"({step.repeats:,} rounds)"] * (step.repeats > 1)
    return "  ".join([*filter(None, [", ".join(changes)]), *repeats, step.event]).strip()


def _cut(text: str, width: int) -> str:
    """Leaves out the middle, by whole words where there are any."""
    text = one_line(text)
    if len(text) <= width:
        return text
    tail = text[-11:].partition(" ")[2] or text[-9:]
    head = text[: width - len(tail) - 4]
    return f"{head.rpartition(' ')[0] or head[:-1]} ... {tail}"


def trace_lines(part: PartReport, paint: Paint) -> list[str]:
    """One row a step, and the lines that never ran."""
    if not part.trace:
        return []
    rows = [paint("  The run on that input:", bold=True)]
    for file, steps in groupby(part.trace, key=lambda step: step.file):
        rows += wrap(file, "  in ") if any(step.file != part.file for step in part.trace) else []
        for step in steps:
            row = f"  {step.line:3} {_cut(step.code.split('  #')[0], CODE_WIDTH):{CODE_WIDTH}}  "
            happened = _cut(_what_happened(step), WIDTH - len(row))
            rows.append((row + paint(happened, "cyan" if step.event else None)).rstrip())
    return rows + (wrap(line_numbers(part.unrun, part.file), "  Never ran: ") if part.unrun else [])


def line_numbers(frames: Sequence[Frame], main: str | None) -> str:
    """Such as "line 4, 9, 12 of helper.py"."""
    return "line " + ", ".join(f"{f.line}" + f" of {f.file}" * (f.file != main) for f in frames)
