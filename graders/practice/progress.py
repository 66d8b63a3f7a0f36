"""What a history shows over the days, for the terminal and as a page."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from problems.catalog import all_parts, summary_of

from ..report.console import WIDTH, Paint, joined, wrap
from ..report.plain import one_line
from ..report.templating import render
from .clock import minutes_and_seconds
from .history import Event
from .review import due_times
from .tries import Try, tries_in

MAX_TRIES, MAX_INTERVIEWS = 8, 3
"""In the terminal, the latest so many. The page has them all."""


@dataclass(frozen=True)
class PartProgress:
    label: str
    tries: list[Try]
    due: str


@dataclass(frozen=True)
class Progress:
    parts: dict[str, PartProgress]
    interviews: dict[str, dict[str, Try]]
    """By folder, and then by part."""

    @classmethod
    def of(cls, events: Sequence[Event]) -> "Progress":
        tries, due = tries_in(events), due_times(events)
        labels = {part.id: part.label for part in all_parts()}
        labels |= {each.part: each.part for each in tries if each.part not in labels}
        parts = {
            part: PartProgress(label, own, _due(due.get(part)))
            for part, label in labels.items()
            if (own := [each for each in tries if each.part == part])
        }
        interviews: dict[str, dict[str, Try]] = {}
        for each in tries:
            if name := each.events[0].interview:
                interviews.setdefault(name, {})[each.part] = each
        return cls(parts, interviews)

    @property
    def interviewed(self) -> dict[str, str]:
        """The label of each part that any interview reached."""
        reached = {part for tries in self.interviews.values() for part in tries}
        return {part: each.label for part, each in self.parts.items() if part in reached}


def day_of(at: float) -> str:
    return date.fromtimestamp(at).isoformat()


def _due(at: float | None) -> str:
    if at is None:
        return ""
    return "due for another try now" if at < time.time() else f"due again on {day_of(at)}"


def outcome_of(done: Try) -> str:
    if done.is_drill:
        return "mended" if done.accepted else "not mended"
    return done.verdict or "no attempt"


def progress_lines(progress: Progress, paint: Paint) -> list[str]:
    return joined(
        [*(_part_lines(p, paint) for p in progress.parts.values()), _side_by_side(progress, paint)]
    )


def _part_lines(part: PartProgress, paint: Paint) -> list[str]:
    lines = [paint(one_line(part.label), bold=True) + f", {part.due}" * bool(part.due)]
    lines.append(
        paint.faint(
            f"  {'day':12}{'where':14}{'outcome':16}{'time':>6}{'attempts':>10}{'hints':>7}"
        )
    )
    lines += [f"  ... {len(part.tries) - MAX_TRIES} earlier"] * (len(part.tries) > MAX_TRIES)
    for each in part.tries[-MAX_TRIES:]:
        start = f"  {day_of(each.ended):12}{each.place or 'practice':14}{outcome_of(each):16}"
        lines.append(
            one_line(
                f"{start}{minutes_and_seconds(each.seconds):>6}{each.attempts:10}{each.hints:7}"
            )[:WIDTH]
        )
        lines += [line for m in each.mistakes for line in wrap(summary_of(m), "    - ")]
    return lines


def _side_by_side(progress: Progress, paint: Paint) -> list[str]:
    interviews = dict(list(progress.interviews.items())[-MAX_INTERVIEWS:])

    def row(label: str, cells: Sequence[str]) -> str:
        return one_line(f"  {label:24}" + "".join(f"{cell:17}" for cell in cells)).rstrip()[:WIDTH]

    def cell(done: Try | None) -> str:
        if done is None:
            return "-"
        return (
            f"accepted {minutes_and_seconds(done.seconds)}" if done.accepted else outcome_of(done)
        )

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


def progress_page(progress: Progress) -> str:
    template = Path(__file__).with_name("templates") / "progress.html.j2"
    helpers = {"day_of": day_of, "outcome_of": outcome_of, "summary_of": summary_of}
    return "".join(render(template, None, progress=progress, clock=minutes_and_seconds, **helpers))
