"""Works out where to draw the lines of a log-log chart of time against size."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

from ..report import Verdict
from .courses import Course
from .entrants import Entrant
from .race import Result

WIDTH, HEIGHT = 400, 300
LEFT, RIGHT, TOP, BOTTOM = 62, 24, 14, 44
Spot = tuple[float, float]


@dataclass(frozen=True)
class Line:
    entrant: Entrant
    spots: list[Spot]
    out_of_time: Spot | None


@dataclass(frozen=True)
class Chart:
    lines: list[Line]
    x_ticks: list[tuple[float, str]]
    y_ticks: list[tuple[float, str]]
    width: int = WIDTH
    height: int = HEIGHT
    left: int = LEFT
    right: int = WIDTH - RIGHT
    bottom: int = HEIGHT - BOTTOM


def chart(results: Sequence[Result], course: Course, limit: float) -> Chart:
    """Return the chart of the `results` on `course`, in seconds for one query.

    `limit` is the time limit in seconds for all the queries of one size together.
    """
    sizes = list(course.puzzles)
    times = [point.seconds for result in results for point in result.points]
    late = {r.stopped_at for r in results if r.verdict is Verdict.TIME_LIMIT and r.stopped_at}
    limits = {size: limit / len(course.puzzles[size]) for size in late}
    times = [*times, *limits.values()] or [limit]
    low = floor(log10(min(times)))
    high = max(ceil(log10(max(times))), low + 1)

    def x(size: int) -> float:
        share = log10(size / sizes[0]) / log10(sizes[-1] / sizes[0]) if sizes[1:] else 0.5
        return round(LEFT + share * (WIDTH - LEFT - RIGHT), 1)

    def y(seconds: float) -> float:
        return round(TOP + (high - log10(seconds)) / (high - low) * (HEIGHT - TOP - BOTTOM), 1)

    def line(result: Result) -> Line:
        late = result.stopped_at if result.verdict is Verdict.TIME_LIMIT else None
        spots = [(x(point.words), y(point.seconds)) for point in result.points]
        return Line(result.entrant, spots, (x(late), y(limits[late])) if late else None)

    decades = [10.0**power for power in range(low, high + 1)]
    return Chart(
        lines=list(map(line, results)),
        x_ticks=[(x(size), f"{size:,}") for size in sizes],
        y_ticks=[(y(s), f"{s:g} s" if s >= 1 else f"{s * 1000:g} ms") for s in decades],
    )
