"""Part 9: cheapest-ladder. For the full rules: wordladder show 9"""


def cheapest_ladder(begin_word: str, end_word: str, word_list: list[str]) -> int:
    """The least cost of a ladder, or -1. A move costs its two letters' distance in the alphabet.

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

    print(doctest.testmod())  # Tries the examples above.
