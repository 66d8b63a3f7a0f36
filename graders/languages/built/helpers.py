"""Which other files an answer needs. A folder often holds rival answers, which must stay out."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from ..ranking import side_words
from .outline import outline_of
from .toolchain import Toolchain

MAX_HELPERS = 40


def with_helpers(main: str, files: Mapping[str, str], toolchain: Toolchain) -> list[str]:
    """The file, and after it those that it uses, directly or not."""
    if len(files) == 1:
        return [main]
    offers = {path: _offered(path, text, toolchain) for path, text in files.items()}
    chosen, seen = [main], set[str]()
    for path in chosen:
        outline = outline_of(files[path], toolchain.syntax)
        seen |= {each.name for each in outline.declarations if each.scope or each.body}
        for name in sorted(toolchain.wanted(files[path], outline) - seen):
            holders = [other for other in files if name in offers[other] and other not in chosen]
            holders.sort(key=lambda other: _distance(other, name, path))
            chosen += holders[: min(1, MAX_HELPERS - len(chosen))]
            seen |= {name}
    return chosen


def with_all_but_rivals(
    chosen: list[str], name: str, files: Mapping[str, str], toolchain: Toolchain
) -> list[str]:
    """For when those do not build: reading has its blind spots. `name` is the answer's."""

    def may_help(path: str) -> bool:
        functions = outline_of(files[path], toolchain.syntax).functions
        return not side_words(path) and all(each.name != name for each in functions)

    return [*chosen, *filter(may_help, sorted(files.keys() - chosen))][:MAX_HELPERS]


def file_mark(path: str) -> str:
    """What `wanted` gives for a file that code names, with or without its suffix."""
    return f"/{PurePosixPath(path).name}"


def _offered(path: str, text: str, toolchain: Toolchain) -> set[str]:
    found = re.finditer(toolchain.definition or "(?!)", text, re.MULTILINE)
    defined = [match[match.lastindex or 0] for match in found]
    declared = outline_of(text, toolchain.syntax).declarations
    defined += [d.name for d in declared if (d.scope or d.body) and d.name and not d.in_class]
    file = PurePosixPath(path)
    folder = [str(file.parent)] * (file.stem == "index")  # JavaScript imports it by that.
    return {*map(file_mark, (path, file.stem, *folder)), *defined}


def _distance(other: str, name: str, user: str) -> tuple[bool, bool, int, str]:
    file, beside = PurePosixPath(other), PurePosixPath(user).parent
    return file.parent != beside, file.stem != name, side_words(other), other
