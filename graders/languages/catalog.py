"""Finds the languages: every folder here that holds a `language.py` with a `LANGUAGE`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, cast

from problems.part import Part

from ..errors import InputError, JudgeError
from ..intake.submission import Submission, format_of_text
from ..sandbox.context import RunContext
from .language import Finder, Language, Program
from .mixed import MixedFinder

if TYPE_CHECKING:
    from .inspector import Inspector

DEFAULT = "python"


@cache
def all_languages() -> tuple[Language, ...]:
    """Return every language that the kit grades, with the default language first."""
    folders = [path.parent.name for path in Path(__file__).parent.glob("*/language.py")]
    folders.sort(key=lambda name: (name != DEFAULT, name))
    return tuple(import_module(f".{name}.language", __package__).LANGUAGE for name in folders)


def default_language() -> Language:
    """Return Python, the language used when neither the user nor a file's name chooses another."""
    return all_languages()[0]


def choose_languages(names: Sequence[str]) -> tuple[Language, ...]:
    """Return the languages whose ids, names or suffixes are in `names`, or else the default.

    Raises InputError if a name is unknown.
    """
    known = {language.id: language for language in all_languages()}
    ids = ", ".join(known)
    for language in all_languages():
        known |= dict.fromkeys((language.name.lower(), language.suffixes[0][1:]), language)
    if unknown := [name for name in names if name.lower() not in known]:
        raise InputError(f"There is no language {unknown[0]!r}. Choose one of {ids}.")
    return tuple(dict.fromkeys(known[name.lower()] for name in names or [DEFAULT]))


def require_toolchain(language: Language) -> None:
    """Raise InputError if this machine lacks the compiler or runtime that `language` needs."""
    try:
        language.version()
    except JudgeError as error:
        raise InputError(f"{language.name} cannot be graded here: {error}.") from None


def language_of(name: str, text: str = "") -> Language:
    """Return the language that a file's `name` implies, or failing that, its `text`."""
    return cast(Language, format_of_text(name, text, all_languages()))


def inspector_for(program: Program, context: RunContext) -> "Inspector":
    """Return an inspector for `program`, in a `with` statement that ends its workers."""
    return choose_languages([program.language.id])[0].inspector(program, context)


def by_language(submission: Submission) -> dict[Language, Submission]:
    """Split `submission` into one submission per language, the one with the most files first."""
    files: dict[Language, list[tuple[str, str]]] = {language: [] for language in all_languages()}
    for file in submission.files:
        files[language_of(*file)].append(file)
    used = sorted(filter(files.get, files), key=lambda language: -len(files[language]))
    return {language: replace(submission, files=tuple(files[language])) for language in used}


def finder_for(submission: Submission, context: RunContext, parts: Sequence[Part] = ()) -> Finder:
    """Return a finder for the functions in `submission`, whichever languages its files are in."""
    sorted_out = by_language(submission).items()
    finders = [language.finder(own, context, parts) for language, own in sorted_out]
    return finders[0] if len(finders) == 1 else MixedFinder(finders)
