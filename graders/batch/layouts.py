"""How each site names the entries of its bulk download."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ..intake.text import decoded
from ..report import Person
from .entries import Candidate

MAX_METADATA = 50 * 2**20
MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec"
Roster = dict[str, tuple[Person, tuple[str, ...]]]
"""By the `id` or `name` in an entry's name: who that is, and their addresses or logins."""


def _numbers(text: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", text)))


@dataclass(frozen=True)
class Layout:
    site: str
    entry: str
    """A pattern for a top-level name. `name` or `id` says whose it is, and other groups may be:

    file     the name that they gave it, with `suffix` if that stands apart; none for a folder
    late     present if it is late
    attempt  the same for the files that were sent together
    upload   tells apart two uploads of one file
    receipt  present if the site wrote the file
    """
    folder: str = ".*"
    """A pattern for the folder that holds the entries. Its group fills `{title}` in `entry`."""
    order: Callable[[str], tuple[int, ...]] = _numbers
    """Puts attempts in the order of time."""
    renumbers: bool = False
    """Whether the site adds `-1` to the name of a file that is sent again."""
    loose_fit: bool = False
    """Whether ordinary file names can fit the pattern, so that one person is no proof."""
    index: str | None = None
    """A file that the site adds, and without which the layout is not recognised."""
    roster: Callable[[Mapping[str, Candidate]], Roster] | None = None
    """Reads who is who from the receipts, by whose they are, or from the index."""


def _written_date(text: str) -> tuple[int, ...]:
    """Such as `Mar 2, 2026 915 AM`."""
    month, day, year, time, half = text.lower().replace(",", "").split()
    hour, minute = divmod(int(re.sub(r"\D", "", time)), 100)
    return int(year), MONTHS.find(month[:3]), int(day), half == "pm", hour % 12, minute


def _blackboard_roster(receipts: Mapping[str, Candidate]) -> Roster:
    roster: Roster = {}
    for key, receipt in receipts.items():
        line = decoded(receipt.name, receipt.start(500).replace(b"\0", b"")).partition("\n")[0]
        if found := re.fullmatch(r"[^:]+: *(.+) \((.+)\)", line.strip()):
            roster[key] = Person(found[1], found[2]), ()
    return roster


def _gradescope_roster(files: Mapping[str, Candidate]) -> Roster:
    import yaml

    [index] = files.values()
    try:
        # The base loader makes only strings, lists and dicts, and passes over Ruby's tags.
        data = yaml.load(index.start(MAX_METADATA), getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        senders = {key.rpartition("_")[2]: value[":submitters"] for key, value in data.items()}
        return {key: _team(people) for key, people in senders.items() if people}
    except (yaml.YAMLError, AttributeError, KeyError, TypeError, RecursionError):
        return {}


def _team(people: list[dict[str, str]]) -> tuple[Person, tuple[str, ...]]:
    names, ids, addresses = (
        [person[key] for person in people if person.get(key)] for key in (":name", ":sid", ":email")
    )
    return Person(" & ".join(names or addresses), " & ".join(ids) or None), (*ids, *addresses)


LAYOUTS = (
    Layout(
        "Moodle",
        r"(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+(_(?P<file>.+)|_?)",
    ),
    Layout(
        "Blackboard",
        r"(?P<name>.+?)_attempt_(?P<attempt>\d{4}(-\d\d){5})(_(?P<file>.+)|(?P<receipt>\.txt))",
        roster=_blackboard_roster,
    ),
    Layout(
        "Brightspace",
        r"(?P<id>\d+)-\d+ - (?P<name>.+?) - "
        r"(?P<attempt>[A-Za-z]{3,9} \d\d?, \d{4} \d\d?[_:.]?\d\d [AP]M)( - (?P<file>.+))?",
        order=_written_date,
    ),
    Layout(
        "Gradescope",
        r"submission_(?P<id>\d+)",
        index="submission_metadata.yml",
        roster=_gradescope_roster,
    ),
    Layout(
        "Google Forms",
        r"(?P<file>.+) - (?P<name>.+?)( ?\((?P<upload>\d+)\))?(?P<suffix>(\.tar)?\.\w+)",
        folder=r".*\(File responses\).*",
    ),
    Layout("GitHub Classroom", r"{title}-(?P<name>.+)", folder=r"(?P<title>.+)-submissions"),
    Layout(
        "Canvas",
        r"(?P<name>.+?)(?P<late>_(LATE|late))?"
        r"_(?!20\d\d_[01]\d[0-3]\d_|20\d\d[01]\d[0-3]\d_\d{4,6}_)"  # Those are dates.
        r"(?P<id>\d+)_([1-9]\d\d+_|(?=text\.|link\.))(?P<file>.+)",
        renumbers=True,
        loose_fit=True,
    ),
)
