"""Part 4: ladder-length. For the full rules: wordladder show 4"""


def ladder_length(begin_word: str, end_word: str, word_list: list[str]) -> int:
    """Return the number of words in a shortest ladder, or 0 if there is none.

    A ladder goes from `begin_word` to `end_word`, changing one letter per move.
    Every word after the first must be in `word_list`, the end word too.

    >>> ladder_length("hit", "cog", ["hot", "dot", "dog", "lot", "log", "cog"])
    5
    >>> ladder_length("hit", "cog", ["hot", "dot", "dog", "lot", "log"])
    0
    >>> ladder_length("a", "c", ["a", "b", "c"])
    2
    """
    raise NotImplementedError


if __name__ == "__main__":
    import doctest

    print(doctest.testmod())  # Runs the examples in the docstring.
