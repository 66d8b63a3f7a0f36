"""Finds the languages: every folder here that holds a `language.py` with a `LANGUAGE`."""

from collections.abc import Sequence
from functools import cache
from importlib import import_module
from pathlib import Path

from ..errors import InputError
from ..intake.submission import Submission
from ..intake.text import suffix_of
from ..sandbox.policy import Unavailable
from .language import Language

DEFAULT = "python"


@cache
def all_languages() -> tuple[Language, ...]:
    """The default first."""
    folders = [path.parent.name for path in Path(__file__).parent.glob("*/language.py")]
    folders.sort(key=lambda name: (name != DEFAULT, name))
    return tuple(import_module(f".{name}.language", __package__).LANGUAGE for name in folders)


def default_language() -> Language:
    """That of the practice stubs, and of a file whose name says nothing."""
    return all_languages()[0]


def choose_languages(names: Sequence[str]) -> tuple[Language, ...]:
    """The languages with these ids, or the default. Raises InputError."""
    known = {language.id: language for language in all_languages()}
    if unknown := [name for name in names if name.lower() not in known]:
        raise InputError(f"There is no language {unknown[0]!r}. Choose {' or '.join(known)}.")
    return tuple(dict.fromkeys(known[name.lower()] for name in names or [DEFAULT]))


def language_of(submission: Submission) -> Language:
    """The language that most of the submission's files are in."""
    suffixes = [suffix_of(name) for name, _ in submission.files]
    return max(all_languages(), key=lambda language: sum(s in language.suffixes for s in suffixes))


def why_unconfined() -> Unavailable | None:
    """Why this machine cannot confine a worker, or None if it can."""
    policy = default_language().policy()
    return policy if isinstance(policy, Unavailable) else None
