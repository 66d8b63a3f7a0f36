"""What an interviewer listens for, across the parts."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Point:
    question: str
    strong: str
    fair: str
    weak: str


RUBRIC = (
    Point(
        "Do they see a graph in the strings?",
        strong="Names the nodes and the edges unprompted, and notices the cycles.",
        fair="Gets there after drawing an example.",
        weak="Edits letters towards the target, with no search.",
    ),
    Point(
        "Do they fit the search to the question?",
        strong="Says that DFS settles reachability, and why a shortest path needs BFS.",
        fair="Uses BFS throughout, or changes to it after a counterexample.",
        weak="Takes the first path for the shortest, or tries every path.",
    ),
    Point(
        "Do they extend to two letters without over-building?",
        strong="Changes the test for neighbours and nothing else. A plain scan is fine.",
        fair="Copies the search, or builds an index that the sizes do not call for.",
        weak="Starts over, or treats two letters as two moves.",
    ),
    Point(
        "Do they weigh ways to find neighbours?",
        strong="Costs a scan, letter swap and buckets, and chooses by the sizes.",
        fair="Knows one fast way and its cost.",
        weak="Compares every pair of 5,000 words and sees no problem.",
    ),
)
