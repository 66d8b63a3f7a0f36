"""Says which of a Go project's files are built, and which folder each import means."""

import posixpath
import re
import sys
from collections.abc import Iterable, Iterator

from ...syntax.outline import Outline, Token, TokenKind
from ..built.job import Project

_SYSTEMS = {"linux", "darwin", "windows", "freebsd", "openbsd", "netbsd", "js", "wasm", "plan9"}
_TRUE_TAGS = {sys.platform, "unix", "gc"}


def is_built_here(path: str, text: str) -> bool:
    """Return whether `go build` would use this file, going by its name and its build constraint."""
    ending = posixpath.basename(path).removesuffix(".go").split("_")[1:][-2:]
    if ending[-1:] == ["test"] or _SYSTEMS.intersection(ending) - _TRUE_TAGS:
        return False
    constraint = re.search(r"(?m)^//go:build (.*)", text)
    options = constraint[1].split("||") if constraint else [""]
    return any(all(map(_holds, re.findall(r"(!?)([\w.]+)", option))) for option in options)


def _holds(term: tuple[str, str]) -> bool:
    negation, tag = term
    return (tag in _TRUE_TAGS or tag.startswith("go1.")) != bool(negation)


def imports_in(outline: Outline) -> Iterator[Token]:
    """Yield the quoted path of each import in a file's `outline`."""
    for each in outline.declarations:
        if each.texts[0] == "import":
            yield from (token for token in each.tokens if token.kind is TokenKind.STRING)


def module_names(project: Project) -> dict[str, str]:
    """Return the name of each module in the project, by the folder of its go.mod."""
    files = ((path, text) for path, text in project.build_files.items() if path.endswith("go.mod"))
    named = ((path, re.search(r'(?m)^module\s+"?([^\s"]+)', text)) for path, text in files)
    return {posixpath.dirname(path): found[1] for path, found in named if found}


def folder_of(imported: str, project: Project, standard: Iterable[str]) -> str | None:
    """Return the project's folder that the import path `imported` means, or None if there is none.

    Where no go.mod settles it, the folder counts whose path ends most like the import's.
    """
    folders = set(map(posixpath.dirname, project.files))
    for root, module in module_names(project).items():
        inside = f"{imported}/".removeprefix(f"{module}/")
        if (
            inside != f"{imported}/"
            and (folder := posixpath.join(root, inside).rstrip("/")) in folders
        ):
            return folder
    pieces = [] if imported in standard else imported.split("/")
    endings = ("/" + "/".join(pieces[start:]) for start in range(len(pieces)))
    return next(
        (f for ending in endings for f in sorted(folders) if f"/{f}".endswith(ending)), None
    )
