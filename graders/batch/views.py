"""Formats a round's ranking as lines for a terminal, and as CSV for a spreadsheet."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from problems.catalog import find_part

from ..judge.groups import GradeOptions
from ..report import PartReport, Person, Report, Verdict
from ..report.console import WIDTH, wrap
from ..report.inside import repair_effect
from .entries import Candidate
from .ranking import Row, approach_of, reordered_by_credit, timed_seconds
from .settings import Settings
from .sheets import as_text, write_sheet

MAX_LISTED = 10
"""The most rows of the ranking, and the most items of any list, that the terminal shows."""
MIN_NAME_WIDTH = 16
"""The fewest columns for a name beside its figures. With fewer, it gets a line of its own."""
_YES_NO = {True: "yes", False: "no", None: ""}


def settings_lines(rows: Sequence[Row], options: GradeOptions, settings: Settings) -> list[str]:
    """Return terminal lines that state what the round is ranked by, its weights and its pass mark.

    A round remembers its settings between runs, so every run says which settings apply.
    """
    lines = ["Ranked by partial credit"] if settings.partial_credit else []
    if moved := not settings.partial_credit and reordered_by_credit(rows):
        lines += wrap(
            f"Ranked by score. Partial credit would change the rank of {moved} of them: to rank by "
            "it, add --partial-credit, which grades nobody again."
        )
    if any(weight != 1 for weight in settings.weights.values()):
        weights = (
            f"{find_part(p).number or p}={settings.weights.get(p, 1):g}" for p in options.parts
        )
        lines += wrap(f"Weights of the parts: {', '.join(weights)}")
    if columns := ", ".join(f"{name}={w:g}" for name, w in settings.column_weights.items()):
        lines += wrap(f"Weights of your marks: {columns}")
    if settings.pass_mark is not None:
        passed = sum(bool(row.passed) for row in rows)
        lines += wrap(f"Pass mark {settings.pass_mark:g}: {passed} of {len(rows)} candidates pass")
    return lines


def ranking_lines(rows: Sequence[Row], options: GradeOptions, settings: Settings) -> list[str]:
    """Return terminal lines for the top of the ranking, near misses, copies and rows to review."""
    placed = [row for row in rows if row.rank]
    parts = [find_part(part).title for part in options.parts]
    is_adjusted = any(row.adjustment for row in rows)
    headings = ["Rank", "Credit" if settings.partial_credit else "Score", *parts]
    is_mixed = any(row.untimed is not None for row in rows)
    headings += ["Untimed"] if is_mixed and not settings.partial_credit else []
    headings += ["Adjust"] if is_adjusted else []
    headings += ["Total"] if is_adjusted or settings.column_weights else []
    headings += ["Pass"] if any(row.passed is not None for row in rows) else []
    lines = []
    for cells in [{name: name for name in (*headings, "Name")}, *map(_cells, placed[:MAX_LISTED])]:
        figures = "".join(f"{cells[name]:>{max(len(name), 5)}} " for name in headings) + " "
        is_cramped = len(figures) > WIDTH - MIN_NAME_WIDTH
        name = wrap(cells["Name"], " " * 6 if is_cramped else figures)
        lines += [figures.rstrip(), *name] if is_cramped else name
    marked = [f"{row.report.name}: {row.report.review}" for row in rows if row.report.review]
    near = [
        f"{row.report.name}, {part.part}: {repair_effect(part.repair)}"
        for row in rows
        for part in row.report.parts
        if part.repair
    ]
    return [
        *lines,
        *_and_more(len(placed)),
        *listed("Near misses:", near),
        *listed("Possible copies (these change no score):", list(_similar_pairs(rows))),
        *listed("Marked for review:", marked),
        *listed("Marks to check:", [f"{r.report.name}: {c}" for r in rows for c in r.cautions]),
    ]


def _cells(row: Row) -> dict[str, str]:
    """Return the text of each cell in `row` of the terminal's ranking, by column heading."""
    report = row.report
    remarks = [
        "late" if report.person and report.person.late else "",
        *(report.languages if row.untimed is not None else ()),
        *[_approach_in(part, report) for part in report.parts if approach_of(part)][-1:],
        "tests" if row.has_tests else "",
    ]
    said = ", ".join(filter(None, remarks))
    earned = row.format_score(row.earned_in(report)) if row.is_scored else "-"
    return {
        "Rank": str(row.rank),
        "Score": earned,
        "Credit": earned,
        **{find_part(part.part).title: _part_cell(row, part) for part in report.parts},
        "Untimed": "-" if row.untimed is None else f"{row.untimed:.2f}",
        "Adjust": row.adjustment,
        "Total": row.format_score(row.total or 0),
        "Pass": _YES_NO[row.passed],
        "Name": f"{report.name} [{said}]" if said else report.name,
    }


def _approach_in(part: PartReport, report: Report) -> str:
    """Return the search and the growth in one `part`, which is named if `report` has several."""
    title = f"{find_part(part.part).title.lower()}: " if report.parts[1:] else ""
    return title + approach_of(part)


def _part_cell(row: Row, part: PartReport) -> str:
    """Return what one `part` earned in `row` as text, or "-" if there is nothing to show."""
    is_scored = row.is_scored and part.verdict is not Verdict.NOT_ATTEMPTED
    return f"{row.earned_in(part):.2f}" if is_scored else "-"


def _similar_pairs(rows: Sequence[Row]) -> Iterator[str]:
    """Yield a line of text for each pair of possible copies in `rows`, listing each pair once."""
    names = {row.report.submission: row.report.name for row in rows}
    told = set()
    for report in (row.report for row in rows):
        for like in report.similar:
            if (like.submission, report.submission) not in told:
                told.add((report.submission, like.submission))
                other = names.get(like.submission, "the model answer")
                yield f"{report.name} and {other} are {like.similarity:.0%} alike in {like.part}"


def listed(title: str, items: Sequence[str]) -> list[str]:
    """Return an empty line, `title` and the first few `items` as bullets. Empty if no items."""
    lines = [line for item in items[:MAX_LISTED] for line in wrap(item, "  - ")]
    return ["", title, *lines, *_and_more(len(items))] if items else []


def _and_more(count: int) -> list[str]:
    """Return a line that says how many of `count` items were not listed, if any were not."""
    return [f"  ... and {count - MAX_LISTED} more"] if count > MAX_LISTED else []


def results_csv(rows: Sequence[Row], parts: Sequence[str]) -> str:
    """Return the ranking `rows` as the text of results.csv, with columns for each id in `parts`.

    Add any new column at the end, so that users' scripts keep working.
    """
    per_part = [f"{p} {what}" for p in parts for what in ("verdict", "score", "seconds", "mistake")]
    heading = ["rank", "submission", "score", *per_part, "confined", "review"]
    heading += [f"{part} one edit from" for part in parts]
    heading += ["name", "id", "late", "adjustment", "total", "passed", "similar", "note"]
    heading += ["language", "untimed score", "credit", "sent tests", "cautions"]
    heading += [f"{part} {what}" for part in parts for what in ("credit", "growth", "method")]
    return write_sheet([heading, *map(_result_cells, rows)])


def _result_cells(row: Row) -> list[object]:
    """Return the cells of one candidate's `row` in results.csv, in the order of its headings."""
    report, person = row.report, row.report.person or Person(row.report.name)
    return [
        *(row.rank, as_text(report.submission), report.score),
        *(x for p in report.parts for x in (p.verdict, p.score, timed_seconds(p), p.mistake)),
        *(_YES_NO[report.sandboxed], as_text(report.review)),
        *(part.repair and part.repair.score for part in report.parts),
        *(as_text(person.name), as_text(person.id), _YES_NO[person.late]),
        *(row.marks.adjustment, row.total, _YES_NO[row.passed]),
        as_text(", ".join(f"{like.submission} ({like.similarity:.2f})" for like in report.similar)),
        as_text(row.marks.note),
        *(" ".join(report.languages), row.untimed, report.credit, _YES_NO[row.has_tests]),
        as_text(" ".join(row.cautions)),
        *(each for part in report.parts for each in (part.credit, part.growth, part.method)),
    ]


def key_csv(candidates: Iterable[Candidate], keys: Mapping[str, str]) -> str:
    """Return the text of key.csv, which gives the name, id and submission behind each key."""
    rows = []
    for each in candidates:
        person = each.person or Person(each.name)
        rows.append([keys[each.name], *map(as_text, (person.name, person.id, each.name))])
    return write_sheet([["key", "name", "id", "submission"], *sorted(rows)])
