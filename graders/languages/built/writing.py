"""Writes code in a language, by the macros in its `writing.j2`."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from problems.part import Case, Part
from problems.signature import ListOf

from ..language import Program
from .program import BuiltProgram

if TYPE_CHECKING:
    from .base import BuiltLanguage


@dataclass(frozen=True)
class Sample:
    case: Case
    in_any_order: bool


def camel(name: str) -> str:
    first, *others = name.split("_")
    return first + "".join(map(pascal, others))


def pascal(name: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in name.split("_"))


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


@cache
def macros(folder: Path) -> Any:
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    environment = Environment(
        loader=FileSystemLoader([folder, Path(__file__).parent, folder.parent]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(camel=camel, pascal=pascal, json=_as_json)
    environment.tests.update(listof=lambda kind: isinstance(kind, ListOf))
    environment.globals.update(samples=_samples)
    return environment.get_template("writing.j2").module


def _samples(part: Part) -> list[Sample]:
    def in_any_order(case: Case) -> bool:
        expected = case.expected
        return isinstance(expected, list) and len(expected) > 1 and not case.check(expected[::-1])

    return [Sample(case, in_any_order(case)) for case in part.cases(part.groups[0], "")]


def stub(language: BuiltLanguage, part: Part) -> str:
    return str(macros(language.folder).stub(part, language.function_name(part)))


def sample_tests(language: BuiltLanguage, files: Mapping[Part, str]) -> dict[str, str]:
    written = macros(language.folder)
    names = {part: language.function_name(part) for part in files}
    return {name: str(macro(files, names)) for name, macro in written.SAMPLE_FILES.items()}


def lines_to_paste(
    language: BuiltLanguage, program: Program, calls: Sequence[Sequence[object]], literal: bool
) -> list[str]:
    assert isinstance(program, BuiltProgram)
    entry = next(each for each in program.entries if each.function.path == program.entry)
    outline = language.outline(program.files[program.main])
    has_main = any(function.name.lower() == "main" for function in outline.functions)
    text = macros(language.folder).paste(entry, calls, literal, has_main, outline)
    return list(filter(None, str(text).splitlines()))
