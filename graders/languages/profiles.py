"""The profile of one call, as a worker reports it: steps by line, and the words visited."""

from collections.abc import Container
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Place(NamedTuple):
    file: str
    line: int


class Kind(StrEnum):
    """The kinds of work that are counted as steps."""

    RUN = "run"
    """A statement ran."""
    BEGUN = "begun"
    """A `for` loop or a comprehension began."""
    ROUND = "round"
    """A loop took its next item."""
    SEARCH = "search"
    """A built-in looked for an item in a list, as `in` and `remove` do."""
    READ = "read"
    """A built-in read or copied a whole container."""
    SHIFT = "shift"
    """A built-in moved all the items of a list, as `pop(0)` and `insert` do."""


@dataclass(frozen=True)
class Count:
    """The steps of one kind that one statement or loop took."""

    place: Place
    last_line: int
    kind: Kind
    steps: float
    set_up: float
    """How many of the steps came before any watched variable took one of the input's words."""


class Visit(NamedTuple):
    """The event of a watched variable taking one of the input's words as its value."""

    site: str
    """Where the variable is bound, as `file:line:name`."""
    word: str


@dataclass(frozen=True)
class Profile:
    """Where the steps of one call went, and which words the watched variables took."""

    counts: tuple[Count, ...]
    visits: tuple[Visit, ...]
    visit_count: int
    """The total number of visits. `visits` lists only the first ones if there are very many."""


def place_of(site: str) -> Place:
    """Return the file and line of a site that is written as `file:line:name`."""
    file, line, _ = site.rsplit(":", 2)
    return Place(file, int(line))


def read_profile(reply: object, files: Container[str]) -> Profile | None:
    """Return the profile in a worker's reply, or None unless the whole reply is well formed.

    Everything is checked, because the submission can forge a reply.
    """
    match reply:
        case {"counts": list(counts), "visits": list(visits), "visit_count": int(count)}:
            read = tuple(filter(None, (_read_count(each, files) for each in counts)))
            seen = tuple(filter(None, (_read_visit(each, files) for each in visits)))
            if 0 < len(read) == len(counts) and len(seen) == len(visits) <= count < 2**60:
                return Profile(read, seen, count)
    return None


def read_visits(items: object, files: Container[str]) -> list[Visit]:
    """Return the visits in a worker's list `items`, or none unless all are well formed."""
    visits = [_read_visit(each, files) for each in items] if isinstance(items, list) else []
    return [] if None in visits else list(filter(None, visits))


def _read_count(item: object, files: Container[str]) -> Count | None:
    match item:
        case [str(file), int(line), int(last), str(kind), int(steps), int(set_up)]:
            known = file in files and kind in list(Kind)
            if known and 0 <= set_up <= steps and 0 < steps < 2**60:
                return Count(Place(file, line), last, Kind(kind), steps, set_up)
    return None


def _read_visit(item: object, files: Container[str]) -> Visit | None:
    match item:
        case [str(site), str(word)]:
            match site.rsplit(":", 2):
                case [file, line, _] if file in files and line.isdecimal() and len(line) < 9:
                    return Visit(site, word)
    return None
