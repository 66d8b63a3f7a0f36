"""A named mistake, and those that code can make in any problem.

A mistake says what was seen and what to think about, and gives no code. Its id appears in reports
and in practice histories, so it never changes.
"""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Mistake:
    id: str
    summary: str
    advice: str


def defined_in(namespace: Mapping[str, object]) -> list[Mistake]:
    """The mistakes among a module's names."""
    return [value for value in namespace.values() if isinstance(value, Mistake)]


STATE_BETWEEN_CALLS = Mistake(
    "state-between-calls",
    "It is right on its own, and wrong after an earlier call.",
    "What outlives a call? Think of default arguments, globals, class attributes and caches.",
)
ANSWERS_VARY = Mistake(
    "answers-vary",
    "Its answer to one input varies from run to run, and is sometimes wrong.",
    "What decides the order of your search? A set of objects is ordered by their addresses.",
)
PYTHON_2 = Mistake(
    "python-2",
    "This is Python 2.",
    "The kit runs Python 3 and does not translate, because that can change the answers.",
)
ENDLESS_LOOP = Mistake(
    "endless-loop",
    "It does not finish even on a tiny input, which points to an endless loop.",
    "What gets smaller on every round? Can the search come back to a word that it has seen?",
)
ENDLESS_RECURSION = Mistake(
    "endless-recursion",
    "It recurses without end on a tiny input.",
    "Every move can be undone. What keeps the search from going back and forth?",
)
