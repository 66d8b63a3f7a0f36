"""A round's ranking for a terminal and a spreadsheet."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from problems.catalog import find_part

from ..judge.groups import GradeOptions
from ..report import Person, Verdict
from ..report.console import WIDTH, wrap
from ..report.inside import distance
from ..report.plain import one_line
from .copies import REFERENCE
from .entries import Candidate
from .ranking import Row, timed_seconds
from .settings import Settings
from .sheets import as_text, write_sheet

SHOWN = 10
_YES_NO = {True: "yes", False: "no", None: ""}


def settings_lines(rows: Sequence[Row], options: GradeOptions, settings: Settings) -> list[str]:
    """A round keeps its settings, so each run says which are in force."""
    lines = []
    if any(weight != 1 for weight in settings.weights.values()):
        weights = (
            f"{find_part(p).number or p}={settings.weights.get(p, 1):g}" for p in options.parts
        )
        lines += wrap(f"Weights of the parts: {', '.join(weights)}")
    if settings.pass_mark is not None:
        passed = sum(bool(row.passed) for row in rows)
        lines += wrap(f"Pass mark {settings.pass_mark:g}: {passed} of {len(rows)} pass")
    return lines


def ranking_lines(rows: Sequence[Row], options: GradeOptions) -> list[str]:
    """The top of the ranking, and the first of all that a person should look at."""
    placed = [row for row in rows if row.rank]
    table = [_cells(row) for row in placed[:SHOWN]]
    parts = [find_part(part).title for part in options.parts]
    headings = ["Rank", "Score", *parts]
    headings += ["Untimed"] * any(row.untimed is not None for row in rows)
    headings += ["Adjust", "Total"] * any(row.marks.adjustment is not None for row in rows)
    headings += ["Pass"] * any(row.passed is not None for row in rows)
    lines = []
    for cells in [{name: name for name in (*headings, "Name")}, *table]:
        figures = "".join(f"{cells[name]:>{max(len(name), 5)}} " for name in headings)
        lines.append(f"{figures} {one_line(cells['Name'])}"[:WIDTH])
    marked = [f"{row.report.name}: {row.report.review}" for row in rows if row.report.review]
    near = [
        f"{row.report.name}: {part.part} is {distance(part.repair)}"
        for row in rows
        for part in row.report.parts
        if part.repair
    ]
    return [
        *lines,
        *_and_more(len(placed)),
        *listed("Near misses:", near),
        *listed("Alike, for you to weigh:", list(_alike(rows))),
        *listed("For review:", marked),
    ]


def _cells(row: Row) -> dict[str, str]:
    report = row.report
    return {
        "Rank": str(row.rank),
        "Score": row.shown(report.score) if report.has_score else "-",
        **{
            find_part(part.part).title: f"{part.score:.2f}"
            if report.has_score and part.verdict is not Verdict.NOT_ATTEMPTED
            else "-"
            for part in report.parts
        },
        "Untimed": "-" if row.untimed is None else f"{row.untimed:.2f}",
        "Adjust": row.adjustment,
        "Total": row.shown(row.total or 0),
        "Pass": _YES_NO[row.passed],
        "Name": report.name + " (late)" * bool(report.person and report.person.late) + _in(row),
    }


def _in(row: Row) -> str:
    return f" [{', '.join(row.report.languages)}]" * (row.untimed is not None)


def _alike(rows: Sequence[Row]) -> Iterator[str]:
    """Each pair once."""
    names = {row.report.submission: row.report.name for row in rows}
    told = set()
    for report in (row.report for row in rows):
        for like in report.similar:
            if (like.submission, report.submission) not in told:
                told.add((report.submission, like.submission))
                other = (
                    "the model answer" if like.submission == REFERENCE else names[like.submission]
                )
                yield f"{report.name} and {other}: {like.similarity:.0%} of {like.part}"


def listed(title: str, items: Sequence[str]) -> list[str]:
    """The first few items under a title, after an empty line. Nothing if there are none."""
    lines = [line for item in items[:SHOWN] for line in wrap(item, "  - ")]
    return ["", title, *lines, *_and_more(len(items))] if items else []


def _and_more(count: int) -> list[str]:
    return [f"  ... and {count - SHOWN} more"] if count > SHOWN else []


def results_csv(rows: Sequence[Row], parts: Sequence[str]) -> str:
    """The ranking. `parts` are ids. New columns go last, where they break nobody's script."""
    per_part = [f"{p} {what}" for p in parts for what in ("verdict", "score", "seconds", "mistake")]
    heading = ["rank", "submission", "score", *per_part, "confined", "review"]
    heading += [f"{part} one edit from" for part in parts]
    heading += ["name", "id", "late", "adjustment", "total", "passed", "similar", "note"]
    heading += ["language", "untimed score"]
    return write_sheet([heading, *map(_result_cells, rows)])


def _result_cells(row: Row) -> list[object]:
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
        *(" ".join(report.languages), row.untimed),
    ]


def key_csv(candidates: Iterable[Candidate], keys: Mapping[str, str]) -> str:
    """Who each key is."""
    rows = []
    for each in candidates:
        person = each.person or Person(each.name)
        rows.append([keys[each.name], *map(as_text, (person.name, person.id, each.name))])
    return write_sheet([["key", "name", "id", "submission"], *sorted(rows)])
