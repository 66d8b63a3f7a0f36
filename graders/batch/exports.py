"""Turns the entries of a course site's bulk download into one candidate for each person."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from itertools import groupby, takewhile

from ..errors import InputError
from ..intake.tree import Tree
from ..report import Person
from .dates import readings
from .entries import Candidate, Entries, may_hold_code
from .layouts import LAYOUTS, Layout, Roster
from .names import personal_part

_REPEAT_NUMBER = re.compile(r"(?<!part)-\d\d?(?=(\.tar)?\.\w+$)", re.IGNORECASE)
"""Matches the "-1" that a site adds to the name of a file that is uploaded again."""


@dataclass(frozen=True)
class _Item:
    """One top-level entry of an export, with the fields that were parsed from its name."""

    entry: Candidate
    fields: dict[str, str]

    @property
    def owner(self) -> str:
        """Return the id of the person who sent this entry or, if there is no id, their name."""
        return self.fields.get("id") or self.fields["name"]

    @property
    def date(self) -> str:
        """Return the date of the attempt as the site wrote it, or "" if the site gives none."""
        return self.fields.get("attempt", "")

    @property
    def file(self) -> str:
        """Return the name that the sender gave the file. Empty for a folder or a receipt."""
        return self.fields.get("file", "") + self.fields.get("suffix", "")


def as_export(entries: Entries, folder: str) -> Entries | None:
    """Return one candidate per person if most of `entries` match one course site's layout.

    `folder` is the name of the folder that holds the entries. Returns None if no layout matches.
    """
    for layout in LAYOUTS:
        if named := re.fullmatch(layout.folder, folder):
            pattern = layout.entry.replace("{title}", re.escape(named.groupdict().get("title", "")))
            merged = _with_questions_merged(entries, layout)
            if export := _read_as(merged, layout, re.compile(pattern)):
                return export
    return None


def near_fit(entries: Entries) -> tuple[str, list[list[str]]] | None:
    """Return the site whose layout several of `entries` have, and their names by person."""
    for layout in (each for each in LAYOUTS if each.folder == ".*"):
        by_owner: dict[str, list[_Item]] = defaultdict(list)
        for item in _matching_items(entries.candidates, re.compile(layout.entry)):
            by_owner[item.owner].append(item)
        groups = [[item.entry.name for item in own] for own in by_owner.values()]
        if sum(map(len, groups)) > 1 and (not layout.is_ambiguous or _are_clearly_people(by_owner)):
            return layout.site, groups
    return None


def _with_questions_merged(entries: Entries, layout: Layout) -> Entries:
    """Return `entries` with each of a Google Form's per-question folders replaced by its files.

    A question's folder matches the same name pattern as the form's own folder. For any other
    `layout`, `entries` are returned unchanged.
    """
    if "upload" not in layout.entry:
        return entries
    for each in entries.candidates:
        if each.inside and re.fullmatch(layout.folder, each.name):
            with suppress(InputError):
                entries = entries.with_folder_opened(each, each.inside())
    return entries


def _read_as(entries: Entries, layout: Layout, pattern: re.Pattern[str]) -> Entries | None:
    """Return `entries` grouped by person according to `layout`, or None if they do not fit it.

    `pattern` is the layout's compiled pattern for an entry's name.
    """
    index = {entry.name: entry for entry in entries.candidates if entry.name == layout.index}
    items = list(_matching_items(entries.candidates, pattern))
    claimed = {item.entry.name for item in items} | index.keys()
    others = [entry for entry in entries.candidates if entry.name not in claimed]
    by_owner: dict[str, list[_Item]] = defaultdict(list)
    for item in items:
        by_owner[item.owner].append(item)
    if len(items) <= sum(entry.may_be_answer for entry in others) or (layout.index and not index):
        return None
    if layout.is_ambiguous and not _are_clearly_people(by_owner):
        return None
    receipts = {item.owner: item.entry for item in items if "receipt" in item.fields}
    roster = _names_without_title(receipts) | (
        layout.roster(index or receipts) if layout.roster else {}
    )
    times = readings(item.date for item in items if item.date)
    people = [_candidate(own, layout, roster, times) for own in by_owner.values()]
    remarks = [remark for own in by_owner.values() for remark in _skipped_upload_remarks(own)]
    remarks += [
        f"{entry.name} is not named as {layout.site} names its entries, so it got a row of its own."
        for entry in others
        if entry.may_be_answer
    ]
    return Entries(people + others, entries.remarks + remarks, layout.site)


def _matching_items(entries: Sequence[Candidate], pattern: re.Pattern[str]) -> Iterator[_Item]:
    """Yield an item for each of `entries` whose name and kind (file or folder) fit `pattern`."""
    for entry in entries:
        if found := pattern.fullmatch(unicodedata.normalize("NFC", entry.name.removeprefix("../"))):
            fields = {group: text for group, text in found.groupdict().items() if text}
            if entry.is_file == ("file" in fields or "receipt" in fields):
                yield _Item(entry, fields)


def _are_clearly_people(by_owner: dict[str, list[_Item]]) -> bool:
    """Return whether the groups in `by_owner` are clearly one person each.

    Ordinary names such as `hw_7_101_ann.py` and `hw_7_102_bo.py` match Canvas's pattern too, and
    must not be merged into one person.
    """
    if any(len({item.fields["name"] for item in own}) > 1 for own in by_owner.values()):
        return False
    items = [item for own in by_owner.values() for item in own]
    named_files = {personal_part(item.file) for item in items} - {""}
    return len({item.fields["name"] for item in items}) > 1 or len(named_files) < 2


def _names_without_title(receipts: dict[str, Candidate]) -> Roster:
    """Return a roster that names each person by their key in `receipts`, less the assignment title.

    The title is taken to be the words that all the keys begin with. These names are used where a
    receipt cannot be read.
    """
    columns = zip(*(owner.split("_")[:-1] for owner in receipts), strict=False)
    title = "".join(f"{words[0]}_" for words in takewhile(lambda w: len(set(w)) == 1, columns))
    return {owner: (Person(owner.removeprefix(title)), ()) for owner in receipts}


def _in_order(items: list[_Item], times: list[dict[str, datetime]]) -> tuple[list[_Item], bool]:
    """Return one person's `items` from the earliest, and whether the last attempt is certain.

    `times` are the possible readings of the whole download's dates.
    """
    dates = {item.date for item in items}
    if len(dates) < 2:
        return items, True
    times = times or readings(dates)
    orders = [sorted(items, key=lambda item: each[item.date]) for each in times]
    if not orders:
        return sorted(items, key=lambda item: item.date), False
    return orders[0], len({order[-1].date for order in orders}) == 1


def _candidate(
    items: list[_Item], layout: Layout, roster: Roster, times: list[dict[str, datetime]]
) -> Candidate:
    """Return the candidate for one person's `items`, with their latest attempt that holds code."""
    first = items[0]
    named = Person(first.fields.get("name", first.entry.name), first.fields.get("id"))
    person, logins = roster.get(first.owner, (named, ()))
    if "late" in layout.entry:
        person = replace(person, late=any("late" in item.fields for item in items))
    ordered, is_certain = _in_order(items, times)
    attempts = [list(together) for _, together in groupby(ordered, key=lambda item: item.date)]
    code = [_code_file_names(attempt, layout) for attempt in attempts]
    last = max((index for index, names in enumerate(code) if names), default=len(attempts) - 1)
    work = _latest_uploads([item for item in attempts[last] if "receipt" not in item.fields])
    left_out = ", ".join(sorted(set[str]().union(*code[:last]) - code[last])[:3])
    no_code = "The candidate's last attempt holds no code, so an earlier attempt was graded."
    incomplete = f"The candidate's last attempt was graded, but only an earlier one has {left_out}."
    unsure = (
        f"The dates do not show which attempt is the last. That of {attempts[last][0].date} was "
        "graded. If another is later, remove the earlier attempts."
    )
    return Candidate(
        (work or attempts[last])[0].entry.name,
        partial(_files_of, work, layout),
        person=person,
        entries=tuple(item.entry.name for item in items),
        logins=(*logins, first.owner) if "id" in first.fields else logins,
        review=unsure if not is_certain else no_code if last < len(attempts) - 1 else None,
        review_if_failing=incomplete if left_out else None,
    )


def _latest_uploads(items: list[_Item]) -> list[_Item]:
    """Return `items` with only the highest-numbered upload of each file name."""
    numbered = sorted(items, key=lambda item: int(item.fields.get("upload", 0)))
    highest = {item.file: item.fields.get("upload") for item in numbered}
    return [item for item in items if item.fields.get("upload") == highest[item.file]]


def _skipped_upload_remarks(items: list[_Item]) -> Iterator[str]:
    """Yield a remark on each of `items` that a later upload of the same file name replaces."""
    latest = _latest_uploads(items)
    for item in items:
        if item not in latest:
            yield (
                f"{item.entry.name} was skipped: a later upload under the same name was graded. "
                "If two uploads are from different people of the same name, rename one file."
            )


def _code_file_names(attempt: list[_Item], layout: Layout) -> set[str]:
    """Return the names of the source files and archives in one `attempt`."""
    try:
        return set(filter(may_hold_code, _files_of(attempt, layout)))
    except InputError:  # The candidate's row in the ranking will report the error.
        return {attempt[0].entry.name}


def _files_of(items: list[_Item], layout: Layout) -> Tree:
    """Return the files of `items`, under the names that their sender gave them."""
    original = [_REPEAT_NUMBER.sub("", i.file) if layout.renumbers else i.file for i in items]
    counts = Counter(original)
    tree: Tree = {}
    for item, name in zip(items, original, strict=True):
        files = item.entry.tree()
        if item.entry.is_file:
            files = {name if counts[name] == 1 else item.file: files[item.entry.name]}
        for path, read in files.items():
            tree[f"{len(tree)}/{path}" if path in tree else path] = read
    return tree
