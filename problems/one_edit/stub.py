"""Part 1: one-edit. For the full rules: wordladder show 1"""


def has_path_one_edit(start: str, target: str, words: list[str]) -> bool:
    """Return whether one-letter moves can turn `start` into `target`.

    Only the words between `start` and `target` must be in `words`.

    >>> has_path_one_edit("hit", "cog", ["hot", "dot", "dog", "lot", "log", "cog"])
    True
    >>> has_path_one_edit("hit", "cog", ["hot", "dot", "lot", "cog"])
    False
    """
    raise NotImplementedError


if __name__ == "__main__":
    import doctest

    print(doctest.testmod())  # Runs the examples in the docstring.
