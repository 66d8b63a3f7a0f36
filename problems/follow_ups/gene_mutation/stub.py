"""Part 6: gene-mutation. For the full rules: wordladder show 6"""


def min_mutation(start_gene: str, end_gene: str, bank: list[str]) -> int:
    """Return the fewest one-letter mutations that turn `start_gene` into `end_gene`.

    Every mutation must give a gene in `bank`. Return -1 if that is impossible.

    >>> min_mutation("GATTACAA", "GATTACAT", ["GATTACAT"])
    1
    >>> min_mutation("GATTACAA", "CATTACGT", ["GATTACAT", "GATTACGT", "CATTACGT"])
    3
    >>> min_mutation("GATTACAA", "GATTACGT", ["GATTACGT"])
    -1
    """
    raise NotImplementedError


if __name__ == "__main__":
    import doctest

    print(doctest.testmod())  # Runs the examples in the docstring.
