"""Writes a comparison as lines for the terminal, and gives the page its table cells."""

from collections.abc import Sequence

from ..report import PartReport, Verdict
from ..report.console import WIDTH, Paint, joined, wrap
from ..report.plain import one_line
from ..report.terminal import failure_blocks
from .comparison import Comparison
from .courses import Course
from .entrants import Entrant
from .findings import duels, summary
from .race import Result
from .reasons import percent

COLUMNS = {"CPU ms": 11, "MB": 5, "growth": 8, "steps": 7, "set-up": 7, "expanded": 9, "ladder": 7}
"""The heading of each column of a course's table, with the column's width in the terminal."""
NAME_WIDTH = 23


def headings(comparison: Comparison, course: Course) -> list[str]:
    """Return the headings of the `COLUMNS` in which some entrant has a value on `course`."""
    rows = [cells(comparison, result) for result in comparison.on(course)]
    return [h for h in COLUMNS if any(row[h] for row in rows if not isinstance(row, str))]


def cells(comparison: Comparison, result: Result) -> dict[str, str] | str:
    """Return the result's table cells by heading, or one text if the entrant was stopped."""
    found = comparison.growth(result)
    growth = f"n^{found.exponent:z.1f}{'' if found.of == 'steps' else '?'}" if found else ""
    if result.verdict is not Verdict.ACCEPTED:
        what = "out of time" if result.verdict is Verdict.TIME_LIMIT else result.verdict
        return f"{what} at {result.stopped_at:,} words" + (f", growth {growth}" if growth else "")
    last = result.points[-1]
    digits = 2 if last.seconds_high < 0.001 else 1 if last.seconds_high < 0.1 else 0
    times = (f"{seconds * 1000:.{digits}f}" for seconds in (last.seconds, last.seconds_high))
    values = [
        "-".join(dict.fromkeys(times)),
        f"{last.megabytes:.{last.megabytes < 99:d}f}",
        growth,
        _short(last.steps) if last.steps else "",
        percent(last.set_up / last.steps) if last.steps and last.set_up is not None else "",
        "" if last.expanded is None else f"{last.expanded:,.0f}",
        "" if last.ladder is None else f"{last.ladder:,.0f}" if last.ladder else "none",
    ]
    return dict(zip(COLUMNS, values, strict=True))


def _short(number: float) -> str:
    for unit, size in (("M", 1e6), ("k", 1e3)):
        if (scaled := number / size) >= 0.9995:
            return f"{scaled:.{scaled < 9.95:d}f}{unit}"
    return f"{number:.0f}"


def shares_in_words(shares: dict[str, float]) -> str:
    return ", ".join(
        f"{course} {percent(share)}" for course, share in shares.items() if share >= 0.005
    )


def _row(mark: str, name: str, values: dict[str, str] | str, columns: Sequence[str]) -> str:
    shown = one_line(name)
    shown = shown if len(shown) <= NAME_WIDTH else f"...{shown[3 - NAME_WIDTH :]}"
    if isinstance(values, str):
        return f"{mark} {shown:{NAME_WIDTH}}  {values}"
    aligned = "".join(values[heading].rjust(COLUMNS[heading]) for heading in columns)
    return f"{mark} {shown:{NAME_WIDTH}}{aligned}".rstrip()


def _paragraph(text: str) -> list[str]:
    """Return `text` wrapped into lines, keeping each `file.py:N` whole for the terminal to link."""
    return wrap(text, "  ", break_words=False)


def _course_blocks(comparison: Comparison, course: Course, paint: Paint) -> list[list[str]]:
    title = wrap(f"{course.name}, {course.largest:,} words: {course.description}")
    table = [paint(line, bold=True) for line in title]
    if course.words and len(course.pairs) > 1:
        table += _paragraph(f"The pairs: {', '.join(map('-'.join, course.pairs))}.")
    if columns := headings(comparison, course):
        table.append(paint.faint(_row(" ", "", {h: h for h in columns}, columns)))
    for result in comparison.on(course):
        entrant = result.entrant
        mark = " " if entrant.reference else "!" if entrant in comparison.faults else "*"
        row = _row(mark, entrant.name, cells(comparison, result), columns)
        table.append(paint(row, {"*": "cyan", "!": "red"}[mark]) if mark != " " else row)
    texts = [" ".join(summary(comparison, course)), *(d.text for d in duels(comparison, course))]
    return [table, *map(_paragraph, texts)]


def _hottest(comparison: Comparison, entrant: Entrant, paint: Paint) -> list[str]:
    lines = []
    for place, shares in comparison.hottest(entrant).items():
        at = one_line(f"  {entrant.at(place)}")
        lines.append(f"{at}  {one_line(entrant.code(place))[: max(WIDTH - len(at) - 2, 20)]}")
        lines += map(paint.faint, wrap(shares_in_words(shares), "      "))
    title = wrap(f"The hottest lines of {entrant.name}, with their share of its steps")
    return [*(paint(line, bold=True) for line in title), *lines] if lines else []


def _fault(entrant: Entrant, fault: PartReport, paint: Paint) -> list[str]:
    title = wrap(f"{entrant.name} fails with {fault.verdict}, so it cannot win any course")
    first, *others = failure_blocks(fault, paint)
    return joined([[*(paint(line, "red", bold=True) for line in title), *first], *others])


def comparison_lines(comparison: Comparison, paint: Paint) -> list[str]:
    confined = "confined" if comparison.sandboxed else "NOT confined"
    head = [f"{comparison.part.label} ({confined}, limit {comparison.limit:.2f} s for each size)"]
    if comparison.own:
        wrong = ", and ! a file of yours that is wrong" if comparison.faults else ""
        head.append(paint.faint(f"* marks a file of yours{wrong}"))
    if any(
        growth and growth.of != "steps" for growth in map(comparison.growth, comparison.results)
    ):
        head.append(
            paint.faint("A growth marked ? comes from measured times, not from counted steps")
        )
    return joined(
        [
            head,
            *(b for c in comparison.courses for b in _course_blocks(comparison, c, paint)),
            *(_hottest(comparison, entrant, paint) for entrant in comparison.own),
            *(_fault(entrant, fault, paint) for entrant, fault in comparison.faults.items()),
        ]
    )
