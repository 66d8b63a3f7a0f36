"""Where the steps of one call went, as a worker tells it."""

from collections.abc import Container
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple


class Place(NamedTuple):
    file: str
    line: int


class Kind(StrEnum):
    RUN = "run"
    """A statement ran."""
    BEGUN = "begun"
    ROUND = "round"
    """A loop over items was begun, or went round once."""
    SEARCH = "search"
    READ = "read"
    SHIFT = "shift"
    """C code looked for an item in a list, read a whole container, or moved a list's items up."""


@dataclass(frozen=True)
class Count:
    place: Place
    last_line: int
    kind: Kind
    steps: float
    set_up: float
    """How many of them came before the first visit."""


class Visit(NamedTuple):
    """A variable took one of the arguments' words."""

    site: str
    """Where the variable is bound, as `file:line:name`."""
    word: str


@dataclass(frozen=True)
class Profile:
    counts: tuple[Count, ...]
    visits: tuple[Visit, ...]
    visit_count: int
    """Only the first visits of very many are listed."""


def place_of(site: str) -> Place:
    file, line, _ = site.rsplit(":", 2)
    return Place(file, int(line))


def read_profile(reply: object, files: Container[str]) -> Profile | None:
    """None unless the whole reply is well formed, since the submission can write any."""
    match reply:
        case {"counts": list(counts), "visits": list(visits), "visit_count": int(count)}:
            read = tuple(filter(None, (_read_count(each, files) for each in counts)))
            seen = tuple(filter(None, (_read_visit(each, files) for each in visits)))
            if 0 < len(read) == len(counts) and len(seen) == len(visits) <= count < 2**60:
                return Profile(read, seen, count)
    return None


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
