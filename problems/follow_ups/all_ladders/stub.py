"""Part 5: all-ladders. For the full rules: wordladder show 5"""


def find_ladders(begin_word: str, end_word: str, word_list: list[str]) -> list[list[str]]:
    """Return every shortest ladder from `begin_word` to `end_word`, in any order.

    A move changes one letter, and must end on a word of `word_list`.

    >>> sorted(find_ladders("cat", "dog", ["cot", "cog", "dot", "dog"]))
    [['cat', 'cot', 'cog', 'dog'], ['cat', 'cot', 'dot', 'dog']]
    >>> find_ladders("cat", "dog", ["cot", "cog", "dot"])
    []
    """
    raise NotImplementedError


if __name__ == "__main__":
    import doctest

    print(doctest.testmod())  # Runs the examples in the docstring.
