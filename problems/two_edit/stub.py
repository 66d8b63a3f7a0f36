"""Part 2: two-edit. For the full rules: wordladder show 2"""


def has_path_one_or_two_edits(start: str, target: str, words: list[str]) -> bool:
    """Return whether moves of one or two letters can turn `start` into `target`.

    Only the words between `start` and `target` must be in `words`.

    >>> has_path_one_or_two_edits("code", "math", ["coda", "cada", "mata"])
    True
    >>> has_path_one_or_two_edits("code", "math", ["coda", "mata"])
    False
    """
    raise NotImplementedError


if __name__ == "__main__":
    import doctest

    print(doctest.testmod())  # Runs the examples in the docstring.
