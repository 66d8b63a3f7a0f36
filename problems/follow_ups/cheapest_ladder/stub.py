"""Part 9: cheapest-ladder. For the full rules: wordladder show 9"""


def cheapest_ladder(begin_word: str, end_word: str, word_list: list[str]) -> int:
    """Return the cost of the cheapest ladder, or -1 if there is no ladder.

    A ladder goes from `begin_word` to `end_word` through `word_list`. A move changes
    one letter, and costs the alphabet distance between the old and the new letter.

    >>> cheapest_ladder("bad", "bed", ["bed"])
    4
    >>> cheapest_ladder("bad", "cab", ["bay", "cay", "bac", "cac", "cab"])
    3
    >>> cheapest_ladder("bad", "cab", ["bay", "cay"])
    -1
    """
    raise NotImplementedError


if __name__ == "__main__":
    import doctest

    print(doctest.testmod())  # Runs the examples in the docstring.
