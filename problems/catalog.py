"""Looks up the parts and the named mistakes, and gives the version of the parts' cases."""

import os
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

from . import mistakes
from .answers import CaseError, PartError
from .mistakes import Mistake
from .part import Part

_private: dict[str, Part] = {}
"""The private parts that this process has loaded, by id, so that `find_part` can find them."""


def _parts_in(package: str) -> tuple[Part, ...]:
    """Return the `PART` of every folder in `package` that holds a statement, sorted by number."""
    home = Path(__file__).parent.joinpath(*package.split(".")[1:])
    folders = [path.parent.name for path in home.glob("*/statement.md")]
    parts: list[Part] = [import_module(f".{name}", package).PART for name in folders]
    return tuple(sorted(parts, key=lambda part: part.number))


@cache
def main_parts() -> tuple[Part, ...]:
    """Return parts 1-4, which a command grades when it is given no `--part`."""
    return _parts_in("problems")


@cache
def follow_ups() -> tuple[Part, ...]:
    """Return parts 5-9, which are graded only when `--part` asks for them."""
    return _parts_in("problems.follow_ups")


@cache
def follow_up_functions() -> dict[str, str]:
    """Return a map from the function name of each of parts 5-9 to that part's id.

    The names are read from the stubs, which is far quicker than importing the parts.
    """
    stubs = sorted(Path(__file__).parent.glob("follow_ups/*/stub.py"))
    return {_function_in(stub): stub.parent.name.replace("_", "-") for stub in stubs}


def _function_in(stub: Path) -> str:
    return stub.read_text(encoding="utf-8").partition("\ndef ")[2].partition("(")[0]


def all_parts() -> tuple[Part, ...]:
    """Return all nine of the kit's own parts, without any private part."""
    return main_parts() + follow_ups()


def find_part(name: str | int) -> Part:
    """Return the part whose id or number is `name`, or raise a LookupError that lists the parts."""
    if part := _own_part(name) or _private.get(str(name)):
        return part
    choices = ", ".join(f"{part.number} or {part.id}" for part in all_parts())
    raise LookupError(f"There is no part {name!r}. Choose {choices}.")


def _own_part(name: str | int) -> Part | None:
    wanted = str(name).strip().lower().replace("_", "-")
    parts = (part for find in (main_parts, follow_ups) for part in find())
    return next((part for part in parts if wanted in (part.id, str(part.number))), None)


def is_private(name: str | int) -> bool:
    """Return whether `name` is the folder of a private part, and not a part of the kit's own."""
    return not _own_part(name) and os.path.isdir(str(name))


def load_private(folder: str, decode: Callable[[str, bytes], str]) -> Part:
    """Return the private part in `folder`, having run its reference. Raises PartError.

    `decode` takes the name and the bytes of one of the folder's files, and returns its text.
    """
    from .private.part import FILES, OPTIONAL_FILES, id_of, load

    path = Path(os.path.abspath(folder))
    if _own_part(id_of(path)):
        raise PartError(f"{folder} has the name of one of the kit's parts. Rename the folder.")
    absent = [name for name in OPTIONAL_FILES if not os.path.lexists(path / name)]
    texts = (
        "" if n in absent else re.sub("\r\n?", "\n", decode(str(path / n), _bytes_of(path / n)))
        for n in (*FILES, *OPTIONAL_FILES)
    )
    part = _private[id_of(path)] = load(path, *texts, find_part=find_part)
    return part


def _bytes_of(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise PartError(
            f"{path} cannot be read: {error.strerror}. `wordladder new DIR` writes a file to copy."
        ) from None


def cases_version(ids: Iterable[str] = ()) -> str:
    """Return the `cases` key of a report: a digest of parts 1-4 and of the parts with these `ids`.

    The digest is taken on one fixed seed, so it is the same in every report on those parts.
    """
    return cases_digest((*main_parts(), *map(find_part, ids)), "version")


def cases_digest(parts: Iterable[Part], seed: str) -> str:
    """Return a digest of the weights, the limits and the test cases of `parts` on `seed`.

    For a private part, the digest covers the reference's answers too. No source code goes into the
    digest, so a comment or a renamed function leaves it as it is.
    """
    return _hashed([_part_digest(part, seed) for part in dict.fromkeys(parts)])


@cache
def _part_digest(part: Part, seed: str) -> str:
    signature = part.signature
    facts: list[object] = [part.id, signature.names, signature.returns.written]
    # A private reference may fail on some case. Grading reports that, and here it ends the digest.
    with suppress(CaseError):
        for group in part.groups:
            facts += group.weight, group.limit
            for case in part.cases(group, seed):
                limit, answer = part.case_limit(group, case), part.problem.answer_key(case.input)
                facts += part.problem.arguments(case.input), round(limit), answer
    return _hashed(facts)


def _hashed(facts: object) -> str:
    import hashlib

    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:12]


def find_mistake(mistake_id: str) -> Mistake | None:
    """Return the mistake with this id, or None if this release does not know the id."""
    return _mistakes(main_parts()).get(mistake_id) or _mistakes(follow_ups()).get(mistake_id)


@cache
def _mistakes(parts: tuple[Part, ...]) -> dict[str, Mistake]:
    from .slips import SLIPS

    of_parts = [mistake for part in parts for mistake in part.problem.mistakes()]
    return {each.id: each for each in (*mistakes.defined_in(vars(mistakes)), *of_parts, *SLIPS)}


def summary_of(mistake_id: str) -> str:
    """Return the sentence that describes the mistake with this id, or the id if it is unknown."""
    mistake = find_mistake(mistake_id)
    return mistake.summary if mistake else mistake_id
