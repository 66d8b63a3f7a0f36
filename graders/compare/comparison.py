"""The results of a race, and what they show."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from typing import Any

from problems.part import Part

from ..report import Verdict
from ..version import __version__
from .courses import Course
from .entrants import BASELINE, PLAIN_DFS, TWO_ENDS
from .race import Point, Result

FORMAT = 1


@dataclass(frozen=True)
class Comparison:
    part: Part
    courses: list[Course]
    results: list[Result]
    limit: float
    sandboxed: bool

    def on(self, course: Course) -> list[Result]:
        """Best first: those that got farthest, by their time there."""

        def standing(result: Result) -> tuple[bool, int, float]:
            seconds = result.points[-1].seconds if result.points else 0
            return result.verdict is not Verdict.ACCEPTED, -len(result.points), seconds

        return sorted((r for r in self.results if r.course == course.name), key=standing)

    def findings(self, course: Course) -> list[str]:
        results = self.on(course)
        finishers = {r.strategy: r.points[-1] for r in results if r.verdict is Verdict.ACCEPTED}
        excused = (Verdict.ACCEPTED, Verdict.TIME_LIMIT, Verdict.MEMORY_LIMIT)
        wrong = {r.strategy for r in self.results if r.verdict not in excused}  # On any course.
        right = {name: point for name, point in finishers.items() if name not in wrong}
        return [*_winner(right), *_searches(finishers), *_dropouts(results)]

    def to_dict(self) -> dict[str, Any]:
        courses = [
            {"name": c.name, "description": c.description, "findings": self.findings(c)}
            for c in self.courses
        ]
        return {
            "format": FORMAT,
            "kit": __version__,
            "part": self.part.id,
            "sandboxed": self.sandboxed,
            "limit": round(self.limit, 3),
            "courses": courses,
            "results": list(map(asdict, self.results)),
        }


def _winner(finishers: dict[str, Point]) -> Iterator[str]:
    for name, point in finishers.items():
        if point.ladder in (None, point.shortest):
            baseline = finishers.get(BASELINE) if name != BASELINE else None
            lead = (
                f", {baseline.seconds / point.seconds:.1f}x as fast as {BASELINE}"
                if baseline
                else ""
            )
            yield f"The fastest right answer on {point.words:,} words is {name}{lead}."
            return


def _searches(finishers: dict[str, Point]) -> Iterator[str]:
    one, two = (finishers.get(name) for name in (BASELINE, TWO_ENDS))
    if one and two and one.expanded and two.expanded:
        gain = "saves work" if two.expanded < 0.8 * one.expanded else "saves nothing"
        yield (
            f"Searching from both ends {gain}: it expands {two.expanded:,.0f} words "
            f"where BFS expands {one.expanded:,.0f}."
        )
    if (dfs := finishers.get(PLAIN_DFS)) and dfs.ladder and dfs.ladder > dfs.shortest:
        yield f"Plain DFS's ladder has {dfs.ladder:,.0f} words where {dfs.shortest:,.0f} will do."


def _dropouts(results: list[Result]) -> Iterator[str]:
    for verdict in Verdict:
        stopped = [r for r in results if r.verdict is verdict and r.stopped_at]
        if stopped:
            what = "Out of time" if verdict is Verdict.TIME_LIMIT else f"Stopped by {verdict}"
            yield f"{what}: {', '.join(f'{r.strategy} at {r.stopped_at:,}' for r in stopped)}."
