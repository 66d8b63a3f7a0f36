"""Runs one of the kit's strategies inside a worker, where this file acts as the submission."""

from collections.abc import Callable, Iterable

from solutions.strategies import FINDERS, SEARCHES


def counted(search: str, finder: str, edits: int) -> Callable[[str, str, list[str]], list[str]]:
    """Return a function that finds a ladder by the named `search` and `finder`.

    The function also prints how many words the search expanded.
    """

    def solve(start: str, target: str, words: list[str]) -> list[str]:
        neighbors = FINDERS[finder](words, edits)
        expanded = 0

        def counting(word: str) -> Iterable[str]:
            nonlocal expanded
            expanded += 1
            return neighbors(word)

        ladder = SEARCHES[search](start, target, counting)
        print(expanded)
        return ladder

    return solve
