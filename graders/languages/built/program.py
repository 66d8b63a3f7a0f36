"""A program that has been built."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..language import Program
from .toolchain import Entry


@dataclass(frozen=True)
class BuiltProgram(Program):
    """It is held in memory, and each worker gets a copy, so no submission can change another's."""

    products: Mapping[str, bytes] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    """The real name of each file that the compiler saw."""
    entries: Sequence[Entry] = ()
    keeps_state: bool = True
    """If not, a reset would change nothing, and can be saved."""
