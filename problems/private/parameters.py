"""Reads a private part's parameters from the signature of its reference."""

import inspect
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ..answers import PartError
from ..ladders.variant import MAX_WORDS
from ..signature import Scalar, Type, parse_type
from . import settings
from .extras import INTS, PAIRS, TYPES, WORDS, Extra
from .settings import Settings, errors_in, read_bounds, refuse_other_keys

MAX_INT = 10**9
"""The largest int in an argument, which fits the `int` of every language."""
_ROLES: dict[str, tuple[Type, str]] = {
    "start": (Scalar.WORD, r"(start|begin|source|src)(_\w+)?"),
    "target": (Scalar.WORD, r"(target|end|goal|dest)(_\w+)?"),
    "words": (WORDS, r"word_?list|words|dictionary|bank|dead_?ends"),
}
"""The type and the usual names of the parameter that gets each field of a puzzle."""
_RESERVED = """abstract args auto base bool boolean byte case catch chan char checked const default
    defer delete do double enum event export extends final fixed float func function go goto int
    interface let lock long map namespace native new null object operator out package params
    private protected public range ref register select short signed static string struct super
    switch template this throw type union unsigned using var virtual void"""
"""The words that Python allows as a parameter's name, and some other language of the kit's bars."""
_KEYS: dict[Type, tuple[str, ...]] = {
    Scalar.INT: ("range",),
    Scalar.WORD: ("listed",),
    INTS: ("range", "sizes"),
    WORDS: ("sizes", "listed"),
    PAIRS: ("sizes", "listed"),
}
"""The settings that a further parameter of each type has in part.toml."""


@dataclass(frozen=True)
class Parameters:
    """The parameters of a reference that differ from those of the part named by `like`."""

    types: dict[str, Type]
    roles: dict[str, str]
    """For the start, the target and the word list, the `Puzzle` field by the parameter's name."""
    extras: tuple[Extra, ...]


def return_type(function: Callable[..., object]) -> Type | None:
    """Return the type that the annotation of `function` says it returns, if the kit has it."""
    return _type_of(inspect.signature(function).return_annotation)


def read_parameters(
    function: Callable[..., object], path: Path, chosen: Settings
) -> Parameters | None:
    """Return the parameters of `function`, from the file at `path`, or None for the usual ones.

    A parameter with a default value is the reference's own affair. Raises PartError.
    """
    usual, every = chosen.signature.parameters, inspect.signature(function).parameters.values()
    needed = [p for p in every if p.default is p.empty and p.kind < p.VAR_POSITIONAL]
    keywords = [p.name for p in every if p.default is p.empty and p.kind is p.KEYWORD_ONLY]
    for name in keywords:
        raise _refusal(path, name, "is keyword-only", "Remove the * before it")
    if _takes(function, list(usual.values())):
        found = None
    else:
        types = {each.name: _served_type(each, path) for each in needed}
        roles = _roles(types, path, chosen.variant.dead_ends)
        listed = not chosen.variant.dead_ends
        extras = (Extra(n, kind, listed=listed) for n, kind in types.items() if n not in roles)
        found = Parameters(types, roles, tuple(extras))
    with errors_in(path.with_name(settings.FILE)):
        extras_set = _with_settings(found.extras if found else (), chosen.parameters)
    return found and replace(found, extras=extras_set)


def _takes(function: Callable[..., object], types: list[Type]) -> bool:
    """Return whether `function` takes arguments of these `types`, as far as its own types say."""
    try:
        bound = (signature := inspect.signature(function)).bind(*types).arguments
    except TypeError:
        return False
    declared = {name: _declared_type(signature.parameters[name]) for name in bound}
    return all(declared[n] in (None, kind) or isinstance(kind, tuple) for n, kind in bound.items())


def _type_of(annotation: object) -> Type | None:
    text = re.sub(
        r"""typing\.|collections\.abc\.|['" ]""", "", inspect.formatannotation(annotation)
    )
    return parse_type(
        text.lower().replace("tuple[str,str]", "list[str]").replace("sequence", "list")
    )


def _declared_type(parameter: inspect.Parameter) -> Type | None:
    return _type_of(parameter.annotation)


def _served_type(parameter: inspect.Parameter, path: Path) -> Type:
    """Return the type of `parameter`, or raise PartError if the kit cannot supply its values."""
    name = parameter.name
    if name in _RESERVED.split() or not re.fullmatch("[a-zA-Z][a-zA-Z0-9_]*", name):
        raise _refusal(path, name, "has a name that other languages do not allow", "Rename it")
    if parameter.annotation is parameter.empty:
        for kind, names in _ROLES.values():
            if re.fullmatch(names, name, re.IGNORECASE):
                return kind
        raise _refusal(path, name, "has no type", f"Give it one, as in {name}: int")
    if (declared := _declared_type(parameter)) is None or declared not in TYPES:
        written = inspect.formatannotation(parameter.annotation)
        choices = ", ".join(kind.written for kind in TYPES)
        raise _refusal(path, name, f"has the type {written}", f"Use one of {choices}")
    return declared


def _refusal(path: Path, name: str, cause: str, fix: str) -> PartError:
    return PartError(f"{path}: the kit cannot serve the parameter {name}, which {cause}. {fix}.")


def _roles(types: dict[str, Type], path: Path, is_lock: bool) -> dict[str, str]:
    """Return the `Puzzle` field of each parameter that has one, by its name or else its place."""
    roles: dict[str, str] = {}
    ends = ("target",) if is_lock else ("start", "target")
    for role in (*ends, "words"):
        kind, usual = _ROLES[role]
        named = [n for n in types if types[n] == kind and re.fullmatch(usual, n, re.IGNORECASE)]
        roles |= dict.fromkeys(named[:1], role)
    free_ends = [role for role in ends if role not in roles.values()]
    free_words = [name for name in types if types[name] is Scalar.WORD and name not in roles]
    if len(free_words) >= len(free_ends):
        roles |= zip(free_words, free_ends, strict=False)
    if "words" not in roles.values():
        if not (lists := [name for name in types if types[name] == WORDS]):
            raise PartError(
                f"{path}: the kit cannot serve a function that takes no word list. Give it a "
                "parameter such as word_list: list[str]."
            )
        roles[lists[0]] = "words"
    return roles


def _with_settings(extras: tuple[Extra, ...], table: dict[str, Any]) -> tuple[Extra, ...]:
    """Return the `extras` as the table `parameters` of part.toml sets them. Raises ValueError."""
    for name in sorted(table.keys() - {extra.name for extra in extras}):
        raise ValueError(
            f"[parameters] names {name}, which is no further parameter of the reference. Add it "
            "there with no default value, or move the line above [parameters] if it is a setting."
        )
    return tuple(_with_own_settings(extra, table.get(extra.name, {})) for extra in extras)


def _with_own_settings(extra: Extra, data: object) -> Extra:
    keys = _KEYS.get(extra.type, ())
    if not isinstance(data, dict) or (data and not keys):
        forms = " or ".join(f"{extra.name}.{key} = ..." for key in keys)
        raise ValueError(f"write {forms}" if keys else f"{extra.name} has no settings.")
    refuse_other_keys(data, keys)
    if not isinstance(listed := data.get("listed", extra.listed), bool):
        raise ValueError(f"{extra.name}.listed must be true or false.")
    try:
        values = read_bounds(data, "range", extra.range, -MAX_INT, MAX_INT)
        sizes = read_bounds(data, "sizes", extra.sizes, 0, MAX_WORDS)
    except ValueError as error:
        raise ValueError(f"{extra.name}.{error}") from None
    return replace(extra, range=values, sizes=sizes, listed=listed)
