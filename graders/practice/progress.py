"""Summarises a learner's practice history by part and by interview, as text and as a web page."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from problems.catalog import all_parts, summary_of
from problems.part import Part

from ..report.console import WIDTH, Paint, joined, wrap
from ..report.plain import one_line
from ..report.templating import render
from .clock import minutes_and_seconds
from .history import History
from .next_step import NextStep
from .schedule import day_of, due_text, due_times
from .tries import Try, tries_in

MAX_TRIES = 8
"""The most tries that the terminal lists for a part, keeping the latest. The web page lists all."""
MAX_INTERVIEWS = 3
"""The most mock interviews that the terminal lists, keeping the latest. The web page lists all."""


@dataclass(frozen=True)
class PartProgress:
    """A learner's tries at one part, and when the part is due for review."""

    label: str
    tries: list[Try]
    due: str
    """A phrase that says when the part is due for review, or "" if it has had no attempt."""


@dataclass(frozen=True)
class Progress:
    """A learner's tries, grouped by part and by mock interview."""

    parts: dict[str, PartProgress]
    interviews: dict[str, dict[str, Try]]
    """The tries made in mock interviews, keyed by the interview's folder and then by part id."""
    unsolved: list[Part]
    """The kit's parts whose latest attempt in ordinary practice, if any, was not accepted."""

    @classmethod
    def of(cls, history: History) -> "Progress":
        """Return the progress that a practice `history` shows."""
        events = history.events
        tries, due = tries_in(events), due_times(events)
        labels = {part.id: part.label for part in all_parts()}
        labels |= {each.part: each.part for each in tries if each.part not in labels}
        parts = {
            part: PartProgress(label, own, due_text(due.get(part)))
            for part, label in labels.items()
            if (own := [each for each in tries if each.part == part])
        }
        interviews: dict[str, dict[str, Try]] = {}
        for each in tries:
            if name := each.events[0].interview:
                interviews.setdefault(name, {})[each.part] = each
        return cls(parts, interviews, [p for p in all_parts() if not history.is_solved(p.id)])

    def where(self, done: Try) -> str:
        """Return the try's folder, with its language if the learner has used more than one."""
        languages = {each.language for part in self.parts.values() for each in part.tries}
        return (done.subfolder or "practice") + (f" {done.language}" if len(languages) > 1 else "")

    @property
    def interviewed(self) -> dict[str, str]:
        """Return the label, by part id, of each part that was tried in any mock interview."""
        reached = {part for tries in self.interviews.values() for part in tries}
        return {part: each.label for part, each in self.parts.items() if part in reached}


def outcome_of(done: Try) -> str:
    """Return how the try `done` ended: its last verdict or, for a drill, "fixed" or "not fixed"."""
    if done.is_drill:
        return "fixed" if done.accepted else "not fixed"
    return done.verdict or "no attempt"


def progress_lines(progress: Progress, paint: Paint) -> list[str]:
    """Return the terminal's progress report: unsolved parts, each part's tries, and interviews."""
    tables = [_part_lines(part, progress, paint) for part in progress.parts.values()]
    unsolved = wrap(", ".join(f"{p.number} {p.id}" for p in progress.unsolved), "Still unsolved: ")
    return joined(
        [
            unsolved,
            *(tables or [["No attempt has been graded yet."]]),
            wrap(
                "When a part is due, `practice` asks you to solve it from memory." if tables else ""
            ),
            _interview_lines(progress, paint),
        ]
    )


def _part_lines(part: PartProgress, progress: Progress, paint: Paint) -> list[str]:
    """Return a heading and a table of the learner's latest tries at one part."""
    title = paint(one_line(part.label), bold=True)
    width = max(14, *(len(progress.where(each)) + 2 for each in part.tries))
    columns = f"  {'day':12}{'where':{width}}{'outcome':16}{'time':>6}{'attempts':>10}{'hints':>7}"
    lines = [f"{title}, {part.due}" if part.due else title, paint.faint(columns)]
    if len(part.tries) > MAX_TRIES:
        lines.append(f"  (the latest {MAX_TRIES} of {len(part.tries)} tries)")
    for each in part.tries[-MAX_TRIES:]:
        start = f"  {day_of(each.ended):12}{progress.where(each):{width}}{outcome_of(each):16}"
        counts = f"{minutes_and_seconds(each.seconds):>6}{each.attempts:10}{each.hints:7}"
        lines.append(one_line(start + counts)[:WIDTH])
        lines += [line for m in each.mistakes for line in wrap(summary_of(m), "    - ")]
    return lines


def _interview_lines(progress: Progress, paint: Paint) -> list[str]:
    """Return a table with a column for each of the latest mock interviews, or [] if none."""
    interviews = dict(list(progress.interviews.items())[-MAX_INTERVIEWS:])

    def row(label: str, cells: Sequence[str]) -> str:
        return one_line(f"  {label:24}" + "".join(f"{cell:17}" for cell in cells)).rstrip()[:WIDTH]

    def cell(done: Try | None) -> str:
        if done and done.accepted:
            return f"accepted {minutes_and_seconds(done.seconds)}"
        return outcome_of(done) if done else "-"

    if not interviews:
        return []
    held = list(interviews.values())
    return [
        paint("Mock interviews", bold=True),
        paint.faint(row("", list(interviews))),
        row("day", [day_of(max(t.ended for t in tries.values())) for tries in held]),
        *(
            row(label, [cell(tries.get(part)) for tries in held])
            for part, label in progress.interviewed.items()
        ),
        row("attempts", [str(sum(t.attempts for t in tries.values())) for tries in held]),
        row("hints", [str(sum(t.hints for t in tries.values())) for tries in held]),
    ]


def progress_page(progress: Progress, step: NextStep) -> str:
    """Return the whole progress report as an HTML page, which leads with the next `step`."""
    template = Path(__file__).with_name("templates") / "progress.html.j2"
    helpers = {"day_of": day_of, "outcome_of": outcome_of, "summary_of": summary_of}
    return "".join(
        render(template, None, progress=progress, step=step, clock=minutes_and_seconds, **helpers)
    )
