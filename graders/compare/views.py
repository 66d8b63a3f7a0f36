"""Writes a comparison as lines for the terminal, and gives the page its table cells."""

from collections.abc import Iterable, Sequence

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
from .verdict import ranked, verdict_of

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
    times = (_milliseconds(each, last.seconds_high) for each in (last.seconds, last.seconds_high))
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


def _milliseconds(seconds: float, longest: float) -> str:
    """Return `seconds` in milliseconds, with as many decimals as a time of `longest` needs."""
    return f"{seconds * 1000:.{2 if longest < 0.001 else 1 if longest < 0.1 else 0}f}"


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
        mark = _mark(comparison, entrant)
        row = _row(mark, entrant.name, cells(comparison, result), columns)
        table.append(_painted(row, mark, paint))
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


def _overview(comparison: Comparison, paint: Paint) -> list[str]:
    """Return one table of every entrant's time on every course, with the best entrant first."""
    names = [one_line(course.name)[:12] for course in comparison.courses]

    def row(mark: str, name: str, cells: Iterable[str]) -> str:
        aligned = (cell.rjust(max(len(n) + 2, 8)) for cell, n in zip(cells, names, strict=True))
        return _row(mark, name, "".join(aligned)[2:], ())

    def cell(result: Result, course: Course) -> str:
        if result.points and result.points[-1].words == course.largest:
            return _milliseconds(result.seconds, result.seconds)
        return "wrong" if result.failure and not result.failure.broke_a_limit else "slow"

    sizes = (f"{course.largest:,}" for course in comparison.courses)
    lines = [
        paint.faint(row(" ", "CPU ms for one query", names)),
        paint.faint(row(" ", "words", sizes)),
    ]
    for entrant in ranked(comparison, comparison.entrants):
        cells = (cell(comparison.result(entrant, each), each) for each in comparison.courses)
        lines.append(
            _painted(row(mark := _mark(comparison, entrant), entrant.name, cells), mark, paint)
        )
    return lines


def _mark(comparison: Comparison, entrant: Entrant) -> str:
    return " " if entrant.reference else "!" if entrant in comparison.faults else "*"


def _painted(row: str, mark: str, paint: Paint) -> str:
    return row if mark == " " else paint(row, {"*": "cyan", "!": "red"}[mark])


def comparison_lines(comparison: Comparison, paint: Paint, tables: bool) -> list[str]:
    """Return the verdict, then an overview or each course's `tables`, then any wrong answers."""
    verdict = []
    for label, text in verdict_of(comparison).items():
        first, *others = wrap(text, f"{label}: ", break_words=False)
        verdict += [paint(first[:4], bold=True) + first[4:], *others]
    details = _details(comparison, paint) if tables else [_overview(comparison, paint)]
    faults = (_fault(entrant, fault, paint) for entrant, fault in comparison.faults.items())
    key = _key(comparison, paint, tables)
    return joined([verdict, *([key, *details] if tables else [*details, key]), *faults])


def _details(comparison: Comparison, paint: Paint) -> list[list[str]]:
    return [
        *(
            block
            for each in comparison.courses
            for block in _course_blocks(comparison, each, paint)
        ),
        *(_hottest(comparison, entrant, paint) for entrant in comparison.own),
    ]


def _key(comparison: Comparison, paint: Paint, tables: bool) -> list[str]:
    """Return the lines that say how the race was run, and what the marks in its tables mean."""
    confined = "confined" if comparison.sandboxed else "NOT confined"
    head = [f"{comparison.part.label} ({confined}, limit {comparison.limit:.2f} s for each size)"]
    if comparison.own:
        wrong = ", and ! a file of yours that is wrong" if comparison.faults else ""
        head.append(f"* marks a file of yours{wrong}")
    growths = map(comparison.growth, comparison.results)
    if tables and any(growth and growth.of != "steps" for growth in growths):
        head.append("A growth marked ? comes from measured times, not from counted steps")
    if not tables:
        head.append("For each course's numbers and reasons, add --tables or --html FILE.")
    return list(map(paint.faint, head))
