"""Part 3: shortest-path. For the full rules: wordladder show 3"""


def shortest_path_one_or_two_edits(start: str, target: str, words: list[str]) -> list[str]:
    """Return a shortest path from `start` to `target`, or [] if there is no path.

    A move changes one or two letters. The path includes `start` and `target`.
    Only the words between `start` and `target` must be in `words`.

    >>> shortest_path_one_or_two_edits("code", "math", ["coda", "cada", "mata"])
    ['code', 'cada', 'mata', 'math']
    >>> shortest_path_one_or_two_edits("code", "math", ["coda", "mata"])
    []
    """
    raise NotImplementedError


if __name__ == "__main__":
    import doctest

    print(doctest.testmod())  # Runs the examples in the docstring.
