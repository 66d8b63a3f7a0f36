"""Part 7: open-lock. For the full rules: wordladder show 7"""


def open_lock(deadends: list[str], target: str) -> int:
    """The fewest turns from "0000" to the target that avoid the dead ends, or -1.

    >>> open_lock(["1111"], "0009")
    1
    >>> open_lock(["0001"], "0002")
    4
    >>> open_lock(["0000"], "0001")
    -1
    >>> open_lock(["1111"], "0000")
    0
    """
    raise NotImplementedError


if __name__ == "__main__":
    import doctest

    print(doctest.testmod())  # Tries the examples above.
