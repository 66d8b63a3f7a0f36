"""The topics of the lesson's chapters, and which of them a wrong method calls for."""

from enum import StrEnum

from .model import PartReport


class Topic(StrEnum):
    """The chapters of the lesson, in order. Each value is an argument of `wordladder learn`."""

    GRAPH = "graph"
    DFS = "dfs"
    ROUTE = "route"
    BFS = "bfs"
    TWO_ENDS = "two-ends"
    NEIGHBOURS = "neighbours"

    @property
    def subject(self) -> str:
        """What the chapter teaches, as the words that follow "To learn"."""
        return {
            Topic.GRAPH: "how words make a graph",
            Topic.DFS: "how to search without going in circles",
            Topic.ROUTE: "why depth-first search misses the shortest ladder",
            Topic.BFS: "how to find a shortest ladder",
            Topic.TWO_ENDS: "how to search from both ends",
            Topic.NEIGHBOURS: "how to find neighbours quickly",
        }[self]


_SIGNS = {
    Topic.GRAPH: "no-search no-detours",
    Topic.DFS: "follows-one-branch exponential-time endless-recursion repeats",
    Topic.ROUTE: "not-shortest depth-first",
    Topic.BFS: "out-of-order",
    Topic.NEIGHBOURS: "quadratic-time scan",
}
"""The ids of the mistakes, and the kinds of wrong step, that show a wrong method of each topic."""


def topic_for(part: PartReport) -> Topic | None:
    """Return the topic that teaches the method which a failed `part` lacks, or None."""
    signs = (part.wrong_step and part.wrong_step.kind, part.mistake)
    found = (topic for sign in signs for topic in _SIGNS if sign in _SIGNS[topic].split())
    return next(found, None)
