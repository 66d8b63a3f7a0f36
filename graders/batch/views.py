"""A round's ranking for a terminal, a browser and a spreadsheet."""

import csv
import io
from collections.abc import Iterator, Sequence
from pathlib import Path

from problems.catalog import find_part

from ..judge.groups import GradeOptions
from ..report import Verdict
from ..report.console import wrap
from ..report.inside import distance
from ..report.plain import one_line
from ..report.templating import render
from .ranking import Row, common_mistakes, timed_seconds
from .store import file_stem

SHOWN = 10
BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel reads UTF-8 as the local code page.


def ranking_lines(rows: Sequence[Row], options: GradeOptions) -> list[str]:
    """The top of the ranking, and the first rows that are marked for review."""
    headings = "".join(f"Part {find_part(part).number}  " for part in options.parts)
    placed, lines = [row for row in rows if row.rank], [f"Rank  Score  {headings}Name"]
    for row in placed[:SHOWN]:
        report = row.report
        scores = (
            "-" if p.verdict is Verdict.NOT_ATTEMPTED else f"{p.score:.2f}" for p in report.parts
        )
        cells = "".join(f"{score:>6}  " for score in scores)
        lines.append(
            f"{row.rank:4}  {report.score:5.2f}  {cells}{one_line(report.submission)[:34]}"
        )
    marked = [f"{row.report.submission}: {row.report.review}" for row in rows if row.report.review]
    near = [
        f"{row.report.submission}: {part.part} is {distance(part.repair)}"
        for row in rows
        for part in row.report.parts
        if part.repair
    ]
    lines += _and_more(len(placed))
    return lines + listed("Near misses:", near) + listed("For review:", marked)


def listed(title: str, items: Sequence[str]) -> list[str]:
    """The first few items under a title, after an empty line. Nothing if there are none."""
    lines = [line for item in items[:SHOWN] for line in wrap(item, "  - ")]
    return ["", title, *lines, *_and_more(len(items))] if items else []


def _and_more(count: int) -> list[str]:
    return [f"  ... and {count - SHOWN} more"] if count > SHOWN else []


def index_page(rows: Sequence[Row], options: GradeOptions, remarks: Sequence[str]) -> Iterator[str]:
    """The sortable ranking, in pieces."""
    return render(
        Path(__file__).with_name("templates") / "index.html.j2",
        "sort.js",
        rows=rows,
        options=options,
        remarks=remarks,
        mistakes=common_mistakes(rows),
        file_stem=file_stem,
        distance=distance,
        timed_seconds=timed_seconds,
    )


def _text(text: str | None) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    # Where Excel splits on semicolons, what follows one would begin a cell of its own.
    text = one_line(text or "").replace(";", ",")
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def results_csv(rows: Sequence[Row], parts: Sequence[str]) -> str:
    """The ranking as CSV that Excel opens cleanly. `parts` are ids."""
    out = io.StringIO()
    writer = csv.writer(out)
    per_part = [f"{p} {what}" for p in parts for what in ("verdict", "score", "seconds", "mistake")]
    mended = [f"{part} one edit from" for part in parts]
    writer.writerow(["rank", "submission", "score", *per_part, "confined", "review", *mended])
    for row in rows:
        report = row.report
        cells = [x for p in report.parts for x in (p.verdict, p.score, timed_seconds(p), p.mistake)]
        scores = [part.repair and part.repair.score for part in report.parts]
        last = ["yes" if report.sandboxed else "no", _text(report.review)]
        writer.writerow([row.rank, _text(report.submission), report.score, *cells, *last, *scores])
    return BYTE_ORDER_MARK + out.getvalue()
