"""Part 8: insert-delete. For the full rules: wordladder show 8"""


def edit_ladder_length(begin_word: str, end_word: str, word_list: list[str]) -> int:
    """Return the number of words in a shortest ladder, or 0 if there is none.

    A ladder goes from `begin_word` to `end_word`. A move replaces, inserts or
    deletes one letter, and must end on a word of `word_list`.

    >>> edit_ladder_length("at", "coast", ["cat", "coat", "cot", "coast"])
    4
    >>> edit_ladder_length("at", "coast", ["cat", "coast"])
    0
    >>> edit_ladder_length("coat", "at", ["cat", "at"])
    3
    """
    raise NotImplementedError


if __name__ == "__main__":
    import doctest

    print(doctest.testmod())  # Runs the examples in the docstring.
