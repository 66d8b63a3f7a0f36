"""The record of one call, line by line, as a worker reports it. A trace is made from a record."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field

from .profiles import Place

MAX_VALUES, MAX_NAME, MAX_TEXT = 12, 60, 130


@dataclass(frozen=True, eq=False)
class Step:
    """One line that ran, or the heading of a function that was called."""

    place: Place
    call: int
    """A number that is the same for all the steps of one call of one function."""
    depth: int
    """How many calls of the submission's functions were under way, counting from 1."""
    changed: Mapping[str, str] = field(default_factory=dict)
    """The new value of each variable that the line changed, as the language spells it."""
    used: Mapping[str, str] = field(default_factory=dict)
    """The value of each variable that the line names, once the line has run."""
    has_effect: bool = False
    """Whether the line changed a container in place."""
    event: str = ""
    """What else the line did, such as "returns 3"."""


@dataclass(frozen=True)
class Record:
    """The steps of one call, and what a trace needs to know about the code."""

    steps: Sequence[Step] = ()
    loops: Mapping[Place, int] = field(default_factory=dict)
    """The last line of each loop, by the place of the loop's first line."""
    unrun: Sequence[Place] = ()
    """The statements that never ran."""
    is_endless: bool = False
    """Whether the call was stopped, or overflowed the stack."""


def read_record(reply: object, files: Container[str]) -> Record:
    """Return the record in a worker's reply, without any piece that is not well formed."""
    match reply:
        case {"steps": list(steps), "loops": list(loops), "unrun": list(unrun), "endless": endless}:
            return Record(
                list(filter(None, (_read_step(each, files) for each in steps))),
                dict(filter(None, (_read_span(each, files) for each in loops))),
                [span[0] for each in unrun if (span := _read_span(each, files))],
                bool(endless),
            )
    return Record()


def _read_span(item: object, files: Container[str]) -> tuple[Place, int] | None:
    match item:
        case [str(file), int(line), int(last)] if file in files:
            return Place(file, line), last
    return None


def _read_step(item: object, files: Container[str]) -> Step | None:
    match item:
        case [str(file), int(line), int(call), int(depth), dict(new), dict(used), effect, event]:
            rest = _texts(new), _texts(used), bool(effect), str(event)[:MAX_TEXT]
            return Step(Place(file, line), call, depth, *rest) if file in files else None
    return None


def _texts(values: dict[object, object]) -> dict[str, str]:
    items = list(values.items())[:MAX_VALUES]
    return {str(name)[:MAX_NAME]: str(text)[:MAX_TEXT] for name, text in items}
