"""Part 8: insert-delete. For the full rules: wordladder show 8"""


def edit_ladder_length(begin_word: str, end_word: str, word_list: list[str]) -> int:
    """The words in a shortest ladder whose moves replace, insert or delete a letter, or 0.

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

    print(doctest.testmod())  # Tries the examples above.
