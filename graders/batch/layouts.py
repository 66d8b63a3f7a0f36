"""Describes how each course site, such as Canvas or Moodle, names the files in a bulk download."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ..intake.text import decoded
from ..report import Person
from .dates import DATE
from .entries import Candidate

MAX_METADATA_BYTES = 50 * 2**20
"""The most bytes that are read from Gradescope's metadata file."""
Roster = dict[str, tuple[Person, tuple[str, ...]]]
"""Maps the `id` or `name` in an entry's name to the person and their addresses or logins."""


@dataclass(frozen=True)
class Layout:
    """The way that one course site names the entries of its bulk download."""

    site: str
    entry: str
    """A regular expression for the name of a top-level entry.

    The group `name` or `id` identifies the sender. The other groups are optional:

    file     the name that the sender gave the file; absent for a folder
    suffix   the file's suffix, if the site puts other text between `file` and the suffix
    late     matches if the submission was late
    attempt  the date, which is the same for all files that were sent together
    upload   a number that tells apart two uploads of one file
    receipt  matches if the site, and not the sender, wrote the file
    """
    folder: str = ".*"
    """A regular expression for the name of the folder that holds the entries.

    The text of its group `title` replaces `{title}` in `entry`.
    """
    renumbers: bool = False
    """Whether the site adds `-1` to the name of a file that is uploaded again."""
    is_ambiguous: bool = False
    """Whether ordinary file names can match `entry` by chance, so a match needs more checks."""
    index: str | None = None
    """The name of a file that the site always adds, and that must be there for a match."""
    roster: Callable[[Mapping[str, Candidate]], Roster] | None = None
    """A function that reads people's names from the index file or from the site's receipts.

    Receipts are passed by the id or name of their owner.
    """


def _blackboard_roster(receipts: Mapping[str, Candidate]) -> Roster:
    """Return each person's name and login, read from the first line of their Blackboard receipt."""
    roster: Roster = {}
    for key, receipt in receipts.items():
        text = decoded(receipt.name, receipt.first_bytes(500).replace(b"\0", b""))
        if found := re.fullmatch(r"[^:]+: *(.+) \((.+)\)", text.partition("\n")[0].strip()):
            roster[key] = Person(found[1], found[2]), ()
    return roster


def _gradescope_roster(files: Mapping[str, Candidate]) -> Roster:
    """Return who sent each submission, read from Gradescope's metadata file in `files`.

    The roster is empty if the file cannot be parsed.
    """
    import yaml

    [index] = files.values()
    try:
        # The base loader makes only strings, lists and dicts, and ignores Ruby's tags.
        loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
        data = yaml.load(index.first_bytes(MAX_METADATA_BYTES), loader)
        senders = {key.rpartition("_")[2]: value[":submitters"] for key, value in data.items()}
        return {key: _team(people) for key, people in senders.items() if people}
    except (yaml.YAMLError, AttributeError, KeyError, TypeError, RecursionError):
        return {}


def _team(people: list[dict[str, str]]) -> tuple[Person, tuple[str, ...]]:
    """Return one `Person` for all the `people` who sent a submission, with their ids and emails."""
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
        rf"(?P<id>\d+)-\d+ - (?P<name>.+?) ?- (?P<attempt>{DATE})( - (?P<file>.+))?",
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
        r"_(?!20\d\d_[01]\d[0-3]\d_|20\d\d[01]\d[0-3]\d_\d{4,6}_)"  # Dates are not ids.
        r"(?P<id>\d+)_([1-9]\d\d+_|(?=text\.|link\.))(?P<file>.+)",
        renumbers=True,
        is_ambiguous=True,
    ),
)
