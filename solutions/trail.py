"""Rebuilds a ladder from the parent links that a search has recorded."""

Parents = dict[str, str | None]
"""A map from each word that a search has seen to the word before it, or None for the start."""


def trail(parents: Parents, last: str) -> list[str]:
    """Return the words on the path from the search's start to `last`, by following `parents`."""
    words = [last]
    while (parent := parents[words[-1]]) is not None:
        words.append(parent)
    return words[::-1]
