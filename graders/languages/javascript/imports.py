"""Says which file of a JavaScript or TypeScript project each import means."""

import json
import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from ..built.helpers import ending_in
from ..built.job import Project

_IMPORTED = re.compile(r"""\b(?:from|import|require)\s{0,9}\(?\s{0,9}(["'`])([^"'`\n$]{1,200})\1""")
_COMPUTED = re.compile(r"""\b(?:import|require)\((?!\s{0,9}["'][^"'\n]{1,200}["']\s{0,9}\))""")
_STRING = r'("(?:\\.|[^"\\])*+"?)'
_NOT_JSON = (rf"{_STRING}|//.*|/\*(?s:.*?)(?:\*/|\Z)", rf"{_STRING}|,(?=\s*+[}}\]])")
"""Each regex matches a string as group 1, or else what tsconfig.json may have and JSON may not."""
_EXTENDS = re.compile(r'"extends"\s{0,9}:\s{0,9}("[^"]{0,200}"|\[[^\]]{0,500})')
_SUFFIX = re.compile(r"\.[cm]?[jt]s$")


def imports_of(path: str, project: Project) -> dict[str, str | None]:
    """Return the file that each import in the file `path` means, or None if it is no file."""
    names = dict.fromkeys(name for _, name in _IMPORTED.findall(project.files[path]))
    return {name: _resolved(name, path, project) for name in list(names)[:200]}


def computes_an_import(text: str) -> bool:
    """Return whether the code `text` imports a path that it works out as it runs."""
    return bool(_COMPUTED.search(text))


def _resolved(name: str, user: str, project: Project) -> str | None:
    by_stem = {_SUFFIX.sub("", path): path for path in project.files}
    folder = posixpath.dirname(user)
    places = (
        [posixpath.join(folder, name)] if name.startswith(".") else _mapped(name, user, project)
    )
    for place in (each for path in places for each in _with_its_main(path, project)):
        stems = (_SUFFIX.sub("", place), posixpath.normpath(f"{place}/index"))
        if (
            found := place
            if place in project.files
            else next(filter(None, map(by_stem.get, stems)), None)
        ):
            return found
    # A bundler's settings are code, which is not run. Its aliases nearly always look like these.
    tail = re.sub(r"^(?:[@~#]|src)/", "", _SUFFIX.sub("", name))
    endings = (tail, f"{tail}/index") if re.match(r"(?:[@~#]|src)/", name) else ()
    return next((by_stem[s] for e in endings if (s := ending_in(e, by_stem, user))), None)


def _with_its_main(path: str, project: Project) -> Iterator[str]:
    """Yield `path`, and before it the main file that a package.json in that folder names."""
    with suppress(ValueError, RecursionError, KeyError, TypeError):
        text = project.build_files[posixpath.normpath(f"{path}/package.json")]
        yield posixpath.normpath(posixpath.join(path, _read_settings(text)["main"]))
    yield posixpath.normpath(path)


def _mapped(name: str, user: str, project: Project) -> Iterator[str]:
    """Yield the paths that the project's settings give for the import `name` in the file `user`."""
    extended = " ".join(_EXTENDS.findall("".join(project.build_files.values())))
    for path, text in sorted(project.build_files.items(), key=lambda each: -len(each[0])):
        folder = posixpath.dirname(path)
        with suppress(ValueError, RecursionError, AttributeError, TypeError):  # It is malformed.
            settings = _read_settings(text)
            is_around = user.startswith(folder) or posixpath.basename(path) in extended
            for pattern, target in _aliases(settings, is_around):
                start, star, end = pattern.partition("*")
                if name == pattern or (star and name.startswith(start) and name.endswith(end)):
                    place = target.replace("*", name[len(start) : len(name) - len(end)])
                    yield posixpath.join(folder, place)
                    yield posixpath.join(folder, re.sub(r"\b(dist|lib|build)/", "src/", place))


@lru_cache(maxsize=32)
def _read_settings(text: str) -> Any:
    for pattern in _NOT_JSON:
        text = re.sub(pattern, lambda found: found[1] or "", text)
    return json.loads(text)


def _aliases(settings: Any, is_around: bool) -> Iterator[tuple[str, str]]:
    """Yield the patterns and targets in a package.json or a tsconfig.json.

    Only a package's own name counts unless the file `is_around` the importing file.
    """
    if name := settings.get("name"):
        for target in _targets(
            [settings.get("exports"), settings.get("main"), "index", "src/index"]
        ):
            yield name, target
        yield f"{name}/*", "*"
    options = settings.get("compilerOptions", {})
    base = options.get("baseUrl", "")
    tables = (settings.get("imports", {}), options.get("paths", {}), {"*": "*"} if base else {})
    for pattern, targets in (pair for table in tables for pair in table.items() if is_around):
        yield from ((pattern, posixpath.join(base, target)) for target in _targets(targets))


def _targets(value: object) -> Iterator[str]:
    """Yield each string in `value`, which may list several targets or one for each condition."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _targets(each)
