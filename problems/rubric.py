"""The interviewer's rubric: what to listen for in a candidate's reasoning."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Point:
    """One question of the rubric, with the signs of a strong, a fair and a weak candidate."""

    question: str
    """The question about the candidate. It is also a column heading in a round's marks.csv."""
    strong: str
    fair: str
    weak: str


TWO_LETTERS = Point(
    "Do they extend to two letters without over-building?",
    strong="Changes only the test for neighbours. A plain scan of the dictionary is fine.",
    fair="Duplicates the search code, or builds an index that such small inputs do not need.",
    weak="Rewrites the whole answer, or treats a change of two letters as two moves.",
)
RUBRIC = (
    Point(
        "Do they see a graph in the strings?",
        strong="Names the graph's nodes and edges without a prompt, and notices its cycles.",
        fair="Sees the graph after drawing an example.",
        weak="Changes letters to match the target one by one, with no graph search.",
    ),
    Point(
        "Do they fit the search to the question?",
        strong="Says that DFS is enough for reachability, and why a shortest path needs BFS.",
        fair="Uses BFS in every part, or changes to BFS after seeing a counterexample.",
        weak="Assumes that the first path found is the shortest, or tries every path.",
    ),
    TWO_LETTERS,
    Point(
        "Do they weigh ways to find neighbours?",
        strong="Compares the costs of a scan, letter swap and buckets, and chooses by input size.",
        fair="Knows one fast way to find neighbours, and its cost.",
        weak="Compares every pair of 5,000 words and sees no problem.",
    ),
)
