"""The `Mistake` record, and the mistakes that a submission can make in any problem."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Mistake:
    """A named mistake in a submission: what was seen, and what its author should think about."""

    id: str
    """The mistake's name in reports and in stored practice histories. An id must never change."""
    summary: str
    """One sentence that says what the code does wrong, and that can be read alone in a list."""
    advice: str
    """A question or a pointer that leads the author towards the fix, and gives away no code."""
    is_method: bool = False
    """Whether the mistake lies in the choice of method, and is no slip or misreading."""


def defined_in(namespace: Mapping[str, object]) -> list[Mistake]:
    """Return every `Mistake` in `namespace`, which maps a module's names to their values."""
    return [value for value in namespace.values() if isinstance(value, Mistake)]


STATE_BETWEEN_CALLS = Mistake(
    "state-between-calls",
    "The code answers an input correctly in a first call, but wrongly after an earlier call.",
    "Which data outlives a call? Check default arguments, globals, class attributes and caches.",
)
ANSWERS_VARY = Mistake(
    "answers-vary",
    "The code's answer to the same input varies from run to run, and is sometimes wrong.",
    "What decides the order of your search? A set of objects is ordered by memory address.",
)
PYTHON_2 = Mistake(
    "python-2",
    "The code is written in Python 2.",
    "The kit runs only Python 3, because translating Python 2 code can change its answers.",
)
ENDLESS_LOOP = Mistake(
    "endless-loop",
    "The code does not finish even on a tiny input, so it probably has an endless loop.",
    "What brings each loop closer to its end? Can the search return to a word that it has seen?",
)
ENDLESS_RECURSION = Mistake(
    "endless-recursion",
    "The code recurses without end, even on a tiny input.",
    "Every move can be undone. What stops the search from going back and forth between two words?",
)
