"""Chooses the other files that an answer needs. Rival answers in its folder must stay out."""

from collections.abc import Mapping
from pathlib import PurePosixPath

from ...errors import JudgeError
from ...syntax.outline import Outline
from ..ranking import count_side_words
from .toolchain import Toolchain, file_key

MAX_HELPERS = 40


def files_to_keep(main: str, files: Mapping[str, str], toolchain: Toolchain) -> list[str]:
    """Return `main` and the `files` that it uses, or all `files` if the parser cannot be run."""
    try:
        return with_helpers(main, files, toolchain)
    except JudgeError:  # Grading meets the same error, and reports it.
        return list(files)


def with_helpers(main: str, files: Mapping[str, str], toolchain: Toolchain) -> list[str]:
    """Return the path `main`, and then the paths of the `files` that it uses, even indirectly."""
    if len(files) == 1:
        return [main]
    provided = {path: _provided(path, toolchain.outline(text)) for path, text in files.items()}
    chosen, seen = [main], set[str]()
    for path in chosen:
        outline = toolchain.outline(files[path])
        seen |= {each.name for each in outline.declarations if each.scope or each.body}
        for name in sorted(toolchain.required(files[path], outline) - seen):
            holders = [other for other in files if name in provided[other] and other not in chosen]
            holders.sort(key=lambda other: _distance(other, name, path))
            chosen += holders[: min(1, MAX_HELPERS - len(chosen))]
            seen |= {name}
    return chosen


def with_all_but_rivals(
    chosen: list[str], name: str, files: Mapping[str, str], toolchain: Toolchain
) -> list[str]:
    """Return `chosen` plus all `files` that are no test or draft and define no function `name`.

    This is the fallback when the files from `with_helpers` do not build, as it can miss a helper.
    """

    def may_help(path: str) -> bool:
        outline = toolchain.outline(files[path])
        is_rival = any(function.name == name for function in outline.functions)
        return not (is_rival or outline.failure or count_side_words(path))

    return [*chosen, *filter(may_help, sorted(files.keys() - chosen))][:MAX_HELPERS]


def _provided(path: str, outline: Outline) -> set[str]:
    """Return the names by which other files may refer to the file at `path`, or to its contents."""
    defined = [d.name for d in outline.declarations if (d.scope or d.body) and not d.in_class]
    file = PurePosixPath(path)
    folder = [str(file.parent)] if file.stem == "index" else []  # JavaScript imports the folder.
    return {*map(file_key, (path, file.stem, *folder)), *defined, *outline.captured("provided")}


def _distance(other: str, name: str, user: str) -> tuple[bool, bool, int, str]:
    """Return a sort key that is lowest for the file `other` that `user` most likely means."""
    file, folder = PurePosixPath(other), PurePosixPath(user).parent
    return file.parent != folder, file.stem != name, count_side_words(other), other
