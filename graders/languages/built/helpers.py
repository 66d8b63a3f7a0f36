"""Chooses the other files that an answer needs. Rival answers in its folder must stay out."""

import posixpath
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import PurePosixPath

from ...errors import JudgeError
from ...syntax.outline import Outline
from ..ranking import count_side_words
from .job import Project
from .toolchain import Toolchain


def files_to_keep(main: str, files: Mapping[str, str], toolchain: Toolchain) -> list[str]:
    """Return `main` and the `files` that it uses, or all `files` if the parser cannot be run."""
    try:
        return next(file_sets(main, "", Project(files), toolchain))
    except JudgeError:  # Grading meets the same error, and reports it.
        return list(files)


def file_sets(main: str, name: str, project: Project, toolchain: Toolchain) -> Iterator[list[str]]:
    """Yield different sets of files that may build the function `name`, the likeliest first.

    Each set begins with the file `main`, which holds the function.
    """
    seen = []
    for files in _file_sets(main, name, project, toolchain):
        if set(files) not in seen:
            seen.append(set(files))
            yield files


def _file_sets(main: str, name: str, project: Project, toolchain: Toolchain) -> Iterator[list[str]]:
    if len(project.files) == 1:
        yield [main]
        return

    def may_help(path: str) -> bool:
        outline = toolchain.outline(project.files[path])
        is_rival = any(function.name == name for function in outline.functions)
        return not (is_rival or outline.failure or is_aside(path, main))

    yield (used := _used([main], project, toolchain))
    built = [path for path, text in project.files.items() if toolchain.is_built(path, text)]
    yield _used([*used, *filter(may_help, sorted({*built} - {*used}))], project, toolchain)
    yield _used([main], Project(project.files), toolchain)  # As if there were no build file.
    yield [main]


def _used(start: list[str], project: Project, toolchain: Toolchain) -> list[str]:
    """Return the files `start`, and then the files that they use, even indirectly."""
    outlines = {path: toolchain.outline(text) for path, text in project.files.items()}
    built = (path for path, text in project.files.items() if toolchain.is_built(path, text))
    provided = {path: _provided(outlines[path]) for path in built}
    chosen = list(start)
    for path in chosen:
        chosen += [
            new for new in dict.fromkeys(toolchain.imported(path, project)) if new not in chosen
        ]
        defined = {name for each in chosen for name in _defined(outlines[each])}
        for name in sorted(toolchain.required(outlines[path]) - defined):
            holders = [other for other in provided if name in provided[other]]
            if holders and (nearest := min(holders, key=_distance(name, path))) not in chosen:
                chosen.append(nearest)
    return chosen


def _defined(outline: Outline) -> set[str]:
    return {each.name for each in outline.declarations if each.scope or each.body}


def _provided(outline: Outline) -> set[str]:
    """Return the names by which other files may refer to the contents of a file."""
    defined = [d.name for d in outline.declarations if (d.scope or d.body) and not d.in_class]
    return {*defined, *outline.captured("provided")}


def _distance(name: str, user: str) -> Callable[[str], tuple[object, ...]]:
    """Return a sort key that is lowest for the file in which `user` most likely means `name`."""
    return lambda other: (
        posixpath.dirname(other) != posixpath.dirname(user),
        is_aside(other, user),
        PurePosixPath(other).stem != name,
        -len(posixpath.commonpath([other, user])),
        other,
    )


def is_aside(path: str, user: str) -> bool:
    """Return whether `path` is a test, a draft or a build's output, and the file `user` is not."""
    return count_side_words(path) > count_side_words(user)


def ending_in(wanted: str, paths: Iterable[str], user: str) -> str | None:
    """Return the one of `paths` nearest to the file `user` that ends in `wanted`, if any does."""
    fitting = (path for path in paths if f"/{path}".lower().endswith(f"/{wanted}".lower()))
    return min(fitting, key=_distance("", user), default=None)
