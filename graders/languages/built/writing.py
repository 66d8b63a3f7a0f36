"""Loads a language's `writing.j2`, whose macros write stubs, sample tests and lines to paste."""

import json
from functools import partial
from pathlib import Path
from typing import Any

from problems.part import Case, Part
from problems.signature import ListOf


def camel(name: str) -> str:
    """Return the snake_case `name` in camelCase."""
    first, _, others = name.partition("_")
    return first + pascal(others)


def pascal(name: str) -> str:
    """Return the snake_case `name` in PascalCase."""
    return "".join(word[:1].upper() + word[1:] for word in name.split("_"))


def load_macros(folder: Path) -> Any:
    """Return an object whose attributes are the macros in the `writing.j2` of `folder`."""
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader([folder, Path(__file__).parent, folder.parent]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    as_json = partial(json.dumps, ensure_ascii=False)
    environment.filters.update(camel=camel, pascal=pascal, json=as_json)
    environment.tests.update(listof=lambda kind: isinstance(kind, ListOf), unordered=_is_unordered)
    environment.globals.update(samples=_samples)
    return environment.get_template("writing.j2").module


def _samples(part: Part) -> list[Case]:
    """Return the test cases that the statement of `part` gives as examples."""
    return list(part.cases(part.groups[0], ""))


def _is_unordered(case: Case) -> bool:
    """Return whether the expected answer to `case` is a list that may be in any order."""
    expected = case.expected
    return isinstance(expected, list) and len(expected) > 1 and not case.check(expected[::-1])
