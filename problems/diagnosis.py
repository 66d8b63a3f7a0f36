"""The kinds of test by which a problem helps to name the mistake in a failing submission."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, Self

from .answers import Fault
from .mistakes import Mistake


class SolvedInput(Protocol):
    """An input to a problem, together with the oracle's solution to it."""

    @property
    def input(self) -> Any: ...

    @property
    def solution(self) -> Any: ...


class Observation(Protocol):
    """What a submission did when it was run on one input."""

    @property
    def case(self) -> SolvedInput: ...

    @property
    def passed(self) -> bool: ...

    @property
    def fault(self) -> Fault | None:
        """What is wrong with the returned value. None if it was right, or nothing was returned."""


class Misreading(Protocol):
    """A wrong reading of the rules, exact enough to predict what code that follows it returns."""

    @property
    def mistake(self) -> Mistake: ...

    @property
    def loose(self) -> bool:
        """Whether the misreading allows so many answers that matching one proves little."""

    def combines_with(self, other: Self) -> bool:
        """Return whether one program can follow both this misreading and the `other`."""


@dataclass(frozen=True)
class Assumption:
    """Something that code may take for granted about its input, and fail whenever it is false."""

    mistake: Mistake
    holds: Callable[[Any], bool]
    """Takes an input, and returns whether the assumption is true of that input."""


@dataclass(frozen=True)
class Diagnosis:
    """The mistake that explains a submission's failure."""

    mistake: Mistake
    detail: str = ""
    """A sentence that says what was seen, such as which letter the code cannot move to."""


@dataclass(frozen=True)
class Evidence:
    """What a failing submission has been seen to do, from which an experiment starts."""

    counterexample: Observation
    on_probes: Sequence[Observation]
    on_variations: Sequence[Observation]
    run: Callable[[Any], Observation]
    """Runs the submission on any other input, and returns what it did."""


Experiment = Callable[[Evidence], Diagnosis | None]
"""A test that changes one thing about a failing input, and names a mistake if the failure goes."""


@dataclass(frozen=True)
class GrowthTest:
    """A series of growing inputs on which one kind of slow method shows its cost."""

    mistake: Mistake
    shape: str
    """What the inputs look like, such as "a chain". A message puts the word "On" before it."""
    series: Callable[[int], Iterable[Sequence[Any]]]
    """Takes the size that failed, and yields a few inputs for each smaller size, smallest first."""
    least_exponent: float
    """The mistake is named if the steps grow at least as fast as the size to this power."""
    small: Any
    """An input of the same shape as the series, small enough to follow by hand."""
