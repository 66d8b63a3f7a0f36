"""Parent links: each word that a search has seen, and the word that it was reached from."""

Parents = dict[str, str | None]


def trail(parents: Parents, last: str) -> list[str]:
    """The words from the root of the search to `last`."""
    words = [last]
    while (parent := parents[words[-1]]) is not None:
        words.append(parent)
    return words[::-1]
