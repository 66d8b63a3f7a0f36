"""Part 7: open-lock. For the full rules: wordladder show 7"""


def open_lock(deadends: list[str], target: str) -> int:
    """Return the fewest turns that take the lock from "0000" to `target`.

    The lock may never show one of the `deadends`. Return -1 if it cannot be opened.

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

    print(doctest.testmod())  # Runs the examples in the docstring.
