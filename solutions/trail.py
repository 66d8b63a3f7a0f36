"""Rebuilds a ladder from the parent links that a search has recorded."""

Parents = dict[str, str | None]
"""A map from each word that a search has seen to the word before it, or None for the start."""


def trail(parents: Parents, last: str) -> list[str]:
    """Return the words on the path from the search's start to `last`, by following `parents`."""
    ladder = []
    word: str | None = last
    while word is not None:
        ladder.append(word)
        word = parents[word]
    return ladder[::-1]
