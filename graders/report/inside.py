"""Formats a part's repair and trace as lines for a terminal."""

from collections.abc import Sequence
from itertools import groupby
from textwrap import dedent

from .console import Paint, width, wrap
from .model import (
    MAX_TRACED_SIZE,
    Frame,
    PartReport,
    Repair,
    TraceStep,
    UntimedRepair,
    Verdict,
    WrongStep,
)
from .plain import one_line, plain

CODE_SHARE = 0.44
"""The share of the terminal's width that the source code gets in a trace."""
TOO_LARGE_TO_TRACE = f"An input of more than {MAX_TRACED_SIZE} words is not traced."
MARK_LABELS = {"repair": "the line to change", "wrong-step": "the wrong step"}


def repair_effect(repair: Repair) -> str:
    """Return what `repair` would achieve, as words like "one change would pass every test"."""
    changes = "two changes" if len(repair.lines) > 1 else "one change"
    if isinstance(repair, UntimedRepair):
        return f"{changes} would pass every small test"
    effect = "pass every test" if repair.score >= 1 else f"score {repair.score:.2f} on this part"
    return f"{changes} would {effect}"


def repair_heading(part: PartReport, whose: str = "your") -> str:
    """Return the sentences that say what the part's repair would do, and where to look first."""
    if not (repair := part.repair or part.partial_repair):
        return ""
    where = f"line {repair.line} of {repair.file}"
    if not part.repair:
        mends = "let it load" if part.verdict is Verdict.LOAD_ERROR else "mend this failure"
        effect = f"One change to {whose} code would {mends}, but another failure remains"
        return f"{effect}. Look at {where}"
    effect = repair_effect(repair).capitalize().replace(" would", f" to {whose} code would", 1)
    return f"{effect}. Look {'first ' if len(repair.lines) > 1 else ''}at {where}"


def where_lines(part: PartReport, paint: Paint, asked: str | None = None) -> list[str]:
    """Return terminal lines that point to the first line that a repair changes, without the fix.

    The lines end with the repair's guiding question, unless that equals `asked`, the question that
    the reader has already seen. The result is empty if the part has no repair.
    """
    if not (repair := part.repair or part.partial_repair):
        return []
    lines = wrap(f"{repair_heading(part)}:", "  ") + _excerpt_lines(repair, paint)
    lines += wrap(repair.question, "  ") if repair.question != asked else []
    later = "The kit will show the second line once you have changed this one."
    return lines + (wrap(later, "  ") if len(repair.lines) > 1 else [])


def wrong_step_lines(part: PartReport, paint: Paint) -> list[str]:
    """Return terminal lines on the part's wrong step, with its code if no repair shows any."""
    if not (step := part.wrong_step):
        return []
    elsewhere = f" That line is in {step.file}." if step.file != part.file else ""
    said = wrap(part.spelled(step.message) + elsewhere, "  Wrong step: ")
    return said if part.repair else said + _excerpt_lines(step, paint)


def _excerpt_lines(finding: Repair | WrongStep, paint: Paint) -> list[str]:
    """Return the source lines around the line of `finding`, with that line marked."""
    code = dedent("\n".join(frame.code.expandtabs(4) for frame in finding.excerpt)).split("\n")
    lines = []
    for frame, text in zip(finding.excerpt, code, strict=False):
        marked = frame.line == finding.line
        margin, text = f"  {'>' if marked else ' '} {frame.line:3} | ", one_line(text).rstrip()
        room = max(10, width() - len(margin))
        # The marked line goes on in a second row, because its end may hold the fault.
        rows = [text[:room], text[room:]] if marked and text[room:] else [text]
        rows[-1] = rows[-1][: room - 3] + "..." if rows[-1][room:] else rows[-1]
        for start, row in zip((margin, "| ".rjust(len(margin))), rows, strict=False):
            line = (start + row).rstrip()
            lines.append(paint(line, "yellow", bold=True) if marked else line)
    return lines


def fix_lines(part: PartReport, paint: Paint) -> list[str]:
    """Return the part's repair as the coloured lines of a diff, or no lines if there is no repair.

    The lines are neither indented nor wrapped, so that `patch` can read them.
    """
    colours = {"+": "green", "-": "red"}
    repair = part.repair or part.partial_repair
    diff = repair.diff.replace("\r\n", "\n").rstrip("\n").split("\n") if repair else []
    return [paint(plain(line), colours.get(line[:1])) for line in diff]


def _describe_step(step: TraceStep) -> str:
    """Return the variables that a trace `step` changed, its loop count and its event, as text."""
    # Short values go first, so that shortening the row cuts a container, not the current word.
    changes = sorted((f"{name} = {value}" for name, value in step.values.items()), key=len)
    repeats = f"({step.repeats:,} rounds)" if step.repeats > 1 else ""
    return "  ".join(filter(None, [", ".join(changes), repeats, step.event])).strip()


def _shorten(text: str, room: int) -> str:
    """Return `text` cut to `room` characters by leaving out its middle, at spaces if possible."""
    text = one_line(text)
    if len(text) <= room:
        return text
    tail = text[-11:].partition(" ")[2] or text[-9:]
    head = text[: room - len(tail) - 4]
    return f"{head.rpartition(' ')[0] or head[:-1]} ... {tail}"


def _step_lines(step: TraceStep, paint: Paint) -> list[str]:
    """Return the row of a trace `step`. A marked step gets all its values, and its label."""
    room = int(CODE_SHARE * width())
    code = _shorten(step.code.split("  #")[0], room)
    row = f"{'>' if step.marks else ' '} {step.line:3} {code:{room}}  "
    if step.marks:
        label = " and ".join(MARK_LABELS[mark] for mark in step.marks)
        return [
            paint(line, "yellow", bold=True)
            for line in wrap(f"{_describe_step(step)} <- {label}".strip(), row)
        ]
    whole, left = one_line(_describe_step(step)), width() - len(row)
    happened = _shorten(whole, left)
    is_cut_off = any(f"{name} = " not in happened for name in step.values)
    if is_cut_off and not (step.event or step.repeats > 1):
        # A cut in the middle would join the start of one value to the end of another.
        happened = f"{whole[: left - 3].rpartition(' ')[0]} ..."
    return [(row + paint(happened, "cyan" if step.event else None)).rstrip()]


def trace_lines(part: PartReport, paint: Paint) -> list[str]:
    """Return the part's trace for a terminal: a row per step, then the lines that never ran."""
    if not part.trace:
        return []
    which = "your" if part.tried else "the reported"
    rows = [paint(f"  The run on {which} input, step by step:", bold=True)]
    for file, steps in groupby(part.trace, key=lambda step: step.file):
        rows += wrap(file, "  in ") if any(step.file != part.file for step in part.trace) else []
        for step in steps:
            rows += _step_lines(step, paint)
    return rows + (wrap(line_numbers(part.unrun, part.file), "  Never ran: ") if part.unrun else [])


def line_numbers(frames: Sequence[Frame], main: str | None) -> str:
    """Return the line numbers of `frames` as text, such as "line 4, 9".

    Each line's file is named, unless all the lines are in `main`, the file that was graded.
    """
    is_plain = all(frame.file == main for frame in frames)
    places = (str(f.line) if is_plain else f"{f.line} of {f.file}" for f in frames)
    return f"line {', '.join(places)}"
