"""Makes a trace from the record of a call: marks the steps that matter, and folds the others."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from ..languages.profiles import Place
from ..languages.protocol import own_frames
from ..languages.record import Record, Step
from ..report import TraceStep

MAX_ROWS = 18
MAX_FOLDED = 150
"""The most rows that one gap in a trace holds, for a page on which the gap can be opened."""
MAX_SHOWN_VALUES = 8
Loops = Mapping[Place, int]


def step_with(record: Record, place: Place, words: Sequence[str]) -> Step | None:
    """Return the step at `place` at which variables first hold the `words`, or else its last step.

    The line itself must name the last word's variable. A word that is listed twice must have shown
    twice.
    """
    values = defaultdict(set)
    for step in record.steps:
        for name, text in step.used.items():
            values[name].add(text)
    # A variable that never changes, such as the target, holds its word at every step.
    varying = {name for name in values if len(values[name]) > 1}
    times = max(map(words.count, words), default=1)
    for names in (varying, set(values)) if words else ():
        if showing := _showing(record, place, words, names):
            return showing[:times][-1]
    # A helper's `return` may not name the words that the helper was given.
    held = defaultdict[int, set[str]](set)
    for step in record.steps if words else ():
        held[step.call] |= {text.strip("'\"") for text in step.used.values()}
        if step.place == place and step.depth > 1 and {*words} <= held[step.call]:
            return step
    return next((step for step in reversed(record.steps) if step.place == place), None)


def _showing(record: Record, place: Place, words: Sequence[str], names: set[str]) -> list[Step]:
    """Return the steps at `place` at which the variables with these `names` hold the `words`."""
    held: dict[int, dict[str, str]] = defaultdict(dict)
    found = []
    for step in record.steps:
        named = {name: text.strip("'\"") for name, text in step.used.items() if name in names}
        held[step.call] |= named
        is_held = words[-1] in named.values() and {*words} <= {*held[step.call].values()}
        found += [step] if step.place == place and is_held else []
    return found


def first_difference(record: Record, mended: Record, place: Place) -> Step | None:
    """Return the step at `place` that is nearest to where the run first differs from `mended`.

    If that line never ran, the step at which the two runs part is returned.
    """

    def seen(step: Step) -> object:
        return step.depth, step.changed, step.event

    steps = record.steps
    pairs = enumerate(zip(steps, mended.steps, strict=False))
    parting = next((at for at, (one, other) in pairs if seen(one) != seen(other)), len(steps) - 1)
    there = [at for at, step in enumerate(steps) if step.place == place]
    chosen = max((at for at in there if at <= parting), default=min(there, default=parting))
    return steps[chosen] if steps else None


@dataclass(eq=False)
class _Row:
    """A step as the trace shows it."""

    step: Step
    values: Mapping[str, str]
    event: str
    marks: tuple[str, ...] = ()
    matters: bool = False
    """Whether the step changed a container, or began a call of a recursive function."""
    repeats: int = 1
    folded: list["_Row"] = field(default_factory=list)

    def shown(self, files: Mapping[str, str]) -> TraceStep:
        code = "".join(frame.code for frame in own_frames([[*self.step.place, ""]], files))
        values = dict(list(self.values.items())[:MAX_SHOWN_VALUES])
        step = TraceStep(*self.step.place, code, values, self.repeats, self.event)
        return replace(step, marks=self.marks, folded=tuple(x.shown(files) for x in self.folded))


def trace_of(
    record: Record, marked: Mapping[str, Step | None], files: Mapping[str, str]
) -> tuple[TraceStep, ...]:
    """Return at most MAX_ROWS rows for `record`, dropping only as much detail as is needed.

    Each step in `marked` is kept, with its key as a mark and with every value that its line uses.
    """
    recursing, rows = _recursive_entries(record.steps), []
    for step in record.steps:
        marks = tuple(sorted(mark for mark in marked if marked[mark] is step))
        values = {**step.changed, **step.used} if marks else step.changed
        rows.append(_Row(step, values, step.event, marks, step.has_effect or step in recursing))
    rows = detailed = _fold_idle_rounds(rows, record.loops)
    folds = (_without_helpers, _changes_only, _effects_only)
    for fold in (*folds, _calls_only) if recursing else folds:
        if len(rows) > MAX_ROWS:
            kept = set(fold(rows[:-1], record.loops))
            rows = [*(row for row in rows[:-1] if row in kept or row.marks), rows[-1]]
    if len(rows) > MAX_ROWS:
        rows = _with_gaps(rows, record.is_endless)
    _hide_between(rows, detailed)
    return tuple(row.shown(files) for row in rows)


def _recursive_entries(steps: Sequence[Step]) -> set[Step]:
    """Return the first step of each call of a function that calls itself."""
    firsts, active, recursive = dict[int, Step](), list[Step](), set[Place]()
    for step in (each for each in steps if each.depth > 1):
        if firsts.setdefault(step.call, step) is step:
            active = [each for each in active if each.depth < step.depth]
            recursive |= {each.place for each in active} & {step.place}
            active.append(step)
    return {step for step in firsts.values() if step.place in recursive}


def _with_gaps(rows: list[_Row], is_endless: bool) -> list[_Row]:
    """Return the `rows` nearest to the start, the end or a mark, with a row for each gap left.

    Of a call that `is_endless`, the first rounds are kept, and not the last.
    """
    marked = [at for at, row in enumerate(rows) if row.marks]
    anchors = [0, *marked, *([] if is_endless else [len(rows) - 1])]
    nearest = sorted(range(len(rows) - 1), key=lambda at: min(abs(at - each) for each in anchors))
    kept, shown = {*nearest[: MAX_ROWS - 2 * len(anchors)], len(rows) - 1}, []
    for is_kept, run in groupby(range(len(rows)), kept.__contains__):
        first, *others = (rows[at] for at in run)
        if len(others) > 1 and not is_kept:
            first.folded = [replace(first, folded=[])]
            first.values, first.repeats = {}, 1
            first.event, others = f"and {len(others):,} more steps", []
        shown += [first, *others]
    return shown


def _hide_between(rows: list[_Row], detailed: list[_Row]) -> None:
    """Give each of the `rows` the `detailed` rows after it that are not shown."""
    shown, latest = set(rows), rows[0] if rows else None
    for row in detailed:
        if row in shown:
            latest = row
        elif latest and len(latest.folded) < MAX_FOLDED:
            latest.folded.append(row)


def _idle_round_end(rows: list[_Row], at: int, loops: Loops) -> int | None:
    """Return the index of the loop's next round, if nothing matters in the round at `at`."""
    head = rows[at].step
    for end in range(at + 1, len(rows)):
        step = rows[end].step
        if (step.call, step.place) == (head.call, head.place):
            return None if rows[at].matters or rows[at].marks else end
        is_inside = head.place.line < step.place.line <= loops[head.place]
        has_left = step.depth < head.depth or (step.call == head.call and not is_inside)
        if rows[end].matters or rows[end].marks or has_left:
            break
    return None


def _fold_idle_rounds(rows: list[_Row], loops: Loops) -> list[_Row]:
    """Return the rows with each run of loop rounds in which nothing matters as one row."""
    kept, at = [], 0
    while at < len(rows):
        head, starts = rows[at], [at]
        while head.step.place in loops and (end := _idle_round_end(rows, starts[-1], loops)):
            starts.append(end)
        if len(starts) > 2:
            last = rows[starts[-2]].values
            head.values = {n: f"{text} .. {last.get(n, text)}" for n, text in head.values.items()}
            head.repeats = len(starts) - 1
        kept.append(head)
        at = starts[-1] if len(starts) > 2 else at + 1
    return kept


def _without_helpers(rows: list[_Row], loops: Loops) -> list[_Row]:
    """Return the rows with each helper call that changes nothing reduced to its return."""
    mattering = {row.step.call for row in rows if row.matters or row.step.depth == 1}
    return [row for row in rows if row.step.call in mattering or row.event]


def _changes_only(rows: list[_Row], loops: Loops) -> list[_Row]:
    return [row for row in rows if row.values or row.event or row.repeats > 1]


def _effects_only(rows: list[_Row], loops: Loops) -> list[_Row]:
    """Return the rows without inner loops' temporary values and without helpers' returns."""
    mattering = {row.step.call for row in rows if row.matters or row.step.depth == 1}

    def is_kept(row: _Row) -> bool:
        file, line = row.step.place
        if row.event:
            return True
        if all(text.lstrip("-").isdecimal() for text in row.values.values()):  # It is a counter.
            return row.step.place not in loops and bool(row.values)
        return sum(f == file and top <= line <= end for (f, top), end in loops.items()) <= 1

    return [row for row in rows if row.matters or (row.step.call in mattering and is_kept(row))]


def _calls_only(rows: list[_Row], loops: Loops) -> list[_Row]:
    """Return only the rows of a recursive search that call, return or change a container."""
    return [row for row in rows if row.matters or row.event]
