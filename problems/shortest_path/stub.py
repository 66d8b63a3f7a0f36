"""Part 3: shortest-path. For the full rules: wordladder show 3"""


def shortest_path_one_or_two_edits(start: str, target: str, words: list[str]) -> list[str]:
    """Any shortest path by moves of one or two letters, or [] if there is none.

    It includes both ends. Only the words between them must be in `words`.

    >>> shortest_path_one_or_two_edits("code", "math", ["coda", "cada", "mata"])
    ['code', 'cada', 'mata', 'math']
    >>> shortest_path_one_or_two_edits("code", "math", ["coda", "mata"])
    []
    """
    raise NotImplementedError


if __name__ == "__main__":
    import doctest

    print(doctest.testmod())  # Tries the examples above.
