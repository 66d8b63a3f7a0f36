"""Turns the entries of a site's bulk download into one candidate for each person."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby, takewhile

from ..errors import InputError
from ..intake.tree import Tree
from ..report import Person
from .entries import Candidate, Entries, may_hold_code
from .layouts import LAYOUTS, Layout, Roster
from .names import personal_part

_RENUMBERED = re.compile(r"(?<!part)-\d\d?(?=(\.tar)?\.\w+$)", re.IGNORECASE)


@dataclass(frozen=True)
class _Item:
    """An entry, with what its name says."""

    entry: Candidate
    says: dict[str, str]

    @property
    def owner(self) -> str:
        return self.says.get("id") or self.says["name"]

    @property
    def file(self) -> str:
        return self.says.get("file", "") + self.says.get("suffix", "")


def as_export(entries: Entries, folder: str) -> Entries | None:
    """None unless most of the entries fit one site's layout. `folder` is the name of theirs."""
    for layout in LAYOUTS:
        if named := re.fullmatch(layout.folder, folder):
            pattern = layout.entry.replace("{title}", re.escape(named.groupdict().get("title", "")))
            merged = _with_questions_merged(entries, layout)
            if export := _read_as(merged, layout, re.compile(pattern)):
                return export
    return None


def _with_questions_merged(entries: Entries, layout: Layout) -> Entries:
    """A form has a folder for each of its questions, named as the form's own folder is."""
    if "upload" not in layout.entry:
        return entries
    for each in entries.candidates:
        if each.inside and re.fullmatch(layout.folder, each.name):
            with suppress(InputError):
                entries = entries.with_folder_opened(each, each.inside())
    return entries


def _read_as(entries: Entries, layout: Layout, pattern: re.Pattern[str]) -> Entries | None:
    index = {entry.name: entry for entry in entries.candidates if entry.name == layout.index}
    items = list(_fitting(entries.candidates, pattern))
    claimed = {item.entry.name for item in items} | index.keys()
    others = [entry for entry in entries.candidates if entry.name not in claimed]
    by_owner: dict[str, list[_Item]] = defaultdict(list)
    for item in items:
        by_owner[item.owner].append(item)
    if len(items) <= sum(entry.is_work for entry in others) or (layout.index and not index):
        return None
    if layout.loose_fit and not _are_plainly_people(by_owner):
        return None
    receipts = {item.owner: item.entry for item in items if "receipt" in item.says}
    roster = _names_without_title(receipts) | (
        layout.roster(index or receipts) if layout.roster else {}
    )
    people = [_candidate(own, layout, roster) for own in by_owner.values()]
    remarks = [*entries.remarks, *(r for own in by_owner.values() for r in _uploads_dropped(own))]
    return Entries(people + others, remarks, layout.site)


def _fitting(entries: Sequence[Candidate], pattern: re.Pattern[str]) -> Iterator[_Item]:
    for entry in entries:
        if found := pattern.fullmatch(unicodedata.normalize("NFC", entry.name.removeprefix("../"))):
            says = {group: text for group, text in found.groupdict().items() if text}
            if entry.loose == ("file" in says or "receipt" in says):
                yield _Item(entry, says)


def _are_plainly_people(by_owner: dict[str, list[_Item]]) -> bool:
    """`hw_7_101_ann.py` and `hw_7_102_bo.py` fit too, and must not become one person."""
    if any(len({item.says["name"] for item in own}) > 1 for own in by_owner.values()):
        return False
    items = [item for own in by_owner.values() for item in own]
    named_files = {personal_part(item.file) for item in items} - {""}
    return len({item.says["name"] for item in items}) > 1 or len(named_files) < 2


def _names_without_title(receipts: dict[str, Candidate]) -> Roster:
    """For a receipt that cannot be read: the title is what all of the names begin with."""
    columns = zip(*(owner.split("_")[:-1] for owner in receipts), strict=False)
    title = "".join(f"{words[0]}_" for words in takewhile(lambda w: len(set(w)) == 1, columns))
    return {owner: (Person(owner.removeprefix(title)), ()) for owner in receipts}


def _candidate(items: list[_Item], layout: Layout, roster: Roster) -> Candidate:
    def when(item: _Item) -> tuple[int, ...]:
        return layout.order(item.says["attempt"]) if "attempt" in item.says else ()

    first = items[0]
    named = Person(first.says.get("name", first.entry.name), first.says.get("id"))
    person, logins = roster.get(first.owner, (named, ()))
    if "late" in layout.entry:
        person = replace(person, late=any("late" in item.says for item in items))
    attempts = [list(together) for _, together in groupby(sorted(items, key=when), key=when)]
    code = [_code_in(attempt, layout) for attempt in attempts]
    last = max((index for index, names in enumerate(code) if names), default=len(attempts) - 1)
    work = _latest_uploads([item for item in attempts[last] if "receipt" not in item.says])
    left_out = ", ".join(sorted(set[str]().union(*code[:last]) - code[last])[:3])
    return Candidate(
        (work or attempts[last])[0].entry.name,
        partial(_files_of, work, layout),
        person=person,
        entries=tuple(item.entry.name for item in items),
        logins=(*logins, first.owner) if "id" in first.says else logins,
        doubt="Their last attempt holds no code, so an earlier one was graded."
        if last < len(attempts) - 1
        else None,
        doubt_if_failing=f"Their last attempt was graded. Only an earlier one has {left_out}."
        if left_out
        else None,
    )


def _latest_uploads(items: list[_Item]) -> list[_Item]:
    numbered = sorted(items, key=lambda item: int(item.says.get("upload", 0)))
    highest = {item.file: item.says.get("upload") for item in numbered}
    return [item for item in items if item.says.get("upload") == highest[item.file]]


def _uploads_dropped(items: list[_Item]) -> Iterator[str]:
    latest = _latest_uploads(items)
    for item in items:
        if item not in latest:
            yield (
                f"{item.entry.name} has no row: a later upload under the same name was graded. "
                "If those are two people, rename one."
            )


def _code_in(attempt: list[_Item], layout: Layout) -> set[str]:
    try:
        return set(filter(may_hold_code, _files_of(attempt, layout)))
    except InputError:  # Its row will say so.
        return {attempt[0].entry.name}


def _files_of(items: list[_Item], layout: Layout) -> Tree:
    """Under the names that the person gave them."""
    original = [_RENUMBERED.sub("", item.file) if layout.renumbers else item.file for item in items]
    counts = Counter(original)
    tree: Tree = {}
    for item, name in zip(items, original, strict=True):
        files = item.entry.tree()
        if item.entry.loose:
            files = {name if counts[name] == 1 else item.file: files[item.entry.name]}
        for path, read in files.items():
            tree[f"{len(tree)}/{path}" if path in tree else path] = read
    return tree
