"""The kinds of test by which a problem lets the judge name a mistake."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, Self

from .answers import Fault
from .mistakes import Mistake
from .part import Case


class Observation(Protocol):
    """What a submission did with one case."""

    @property
    def case(self) -> Case: ...

    @property
    def passed(self) -> bool: ...

    @property
    def fault(self) -> Fault | None:
        """None if the value was right, and also if none was returned."""


class Misreading(Protocol):
    """A wrong reading of the rules, exact enough to predict what code that follows it returns."""

    @property
    def mistake(self) -> Mistake: ...

    @property
    def loose(self) -> bool:
        """Whether it allows so many answers that one match proves little."""

    def combines_with(self, other: Self) -> bool:
        """Whether one program can follow both."""


@dataclass(frozen=True)
class Assumption:
    """Code that makes it is right where it holds, and may do anything where it does not."""

    mistake: Mistake
    holds: Callable[[Any], bool]


@dataclass(frozen=True)
class Diagnosis:
    mistake: Mistake
    detail: str = ""
    """A sentence on what was seen."""


@dataclass(frozen=True)
class Evidence:
    """What an experiment starts from."""

    counterexample: Observation
    on_probes: Sequence[Observation]
    on_variations: Sequence[Observation]
    run: Callable[[Any], Observation]
    """Runs the submission on any other input."""


Experiment = Callable[[Evidence], Diagnosis | None]
"""Changes one thing about an input, and names a mistake if that makes the failure go."""


@dataclass(frozen=True)
class GrowthTest:
    mistake: Mistake
    shape: str
    """What the inputs look like, to follow the word "On"."""
    series: Callable[[int], Iterable[Sequence[Any]]]
    """Given the size that failed, yields the inputs of each growing size. The slowest counts."""
    least_exponent: float
    """The mistake is named if steps grow as the size to this power, or faster."""
    small: Any
    """An input of that shape which is small enough to follow by hand."""
