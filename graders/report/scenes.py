"""The scenes of a search, which the stepper on a page or the lesson in a terminal shows in turn."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Quiz:
    """A question about which word comes next, which the following scene answers."""

    text: str
    choices: tuple[str, ...]
    answer: str

    def response(self, chosen: str) -> str:
        """Return what to tell a learner who has `chosen` one of the choices."""
        return "Right." if chosen == self.answer else f"It is {self.answer}, not {chosen}."


@dataclass(frozen=True)
class Scene:
    """One moment of a search: what has just happened, and the state of each word."""

    text: str
    current: str = ""
    """The word that the search is working on."""
    waiting: tuple[str, ...] = ()
    """The words that have been found, and have not been expanded."""
    done: tuple[str, ...] = ()
    ladder: tuple[str, ...] = ()
    line: int = 0
    """The number of the line of code that has just run, or 0."""
    values: Mapping[str, str] = field(default_factory=dict)
    """The text of each variable to show, by its name."""
    quiz: Quiz | None = None
