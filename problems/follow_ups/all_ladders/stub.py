"""Part 5: all-ladders. For the full rules: wordladder show 5"""


def find_ladders(begin_word: str, end_word: str, word_list: list[str]) -> list[list[str]]:
    """Every shortest ladder of one-letter moves, once each and in any order.

    >>> sorted(find_ladders("cat", "dog", ["cot", "cog", "dot", "dog"]))
    [['cat', 'cot', 'cog', 'dog'], ['cat', 'cot', 'dot', 'dog']]
    >>> find_ladders("cat", "dog", ["cot", "cog", "dot"])
    []
    """
    raise NotImplementedError


if __name__ == "__main__":
    import doctest

    print(doctest.testmod())  # Tries the examples above.
