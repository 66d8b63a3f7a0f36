"""Says which of a Go project's files are built, and which folder each import means."""

import platform
import posixpath
import re
import sys
from collections.abc import Iterable, Iterator

from ...syntax.outline import Outline, Token, TokenKind
from ..built.job import Project

_SYSTEMS = {"linux", "darwin", "windows", "freebsd", "openbsd", "netbsd", "js", "wasm", "plan9"}
_PROCESSORS = {"amd64", "arm64", "arm", "386", "riscv64", "ppc64le", "s390x"}
_PROCESSOR = {"x86_64": "amd64", "aarch64": "arm64"}.get(platform.machine(), platform.machine())
_TRUE_TAGS = {sys.platform, _PROCESSOR, "unix", "gc"}


def is_built_here(path: str, text: str) -> bool:
    """Return whether `go build` would use this file, going by its name and its build constraint."""
    name = posixpath.basename(path).removesuffix(".go")
    ending = name.split("_")[1:][-2:]
    if name.startswith(("_", ".")) or ending[-1:] == ["test"]:
        return False
    constraint = re.search(r"(?m)^//go:build (.{0,300})", text)
    is_foreign = (_SYSTEMS | _PROCESSORS).intersection(ending) - _TRUE_TAGS
    return not is_foreign and (not constraint or _holds(constraint[1]))


def _holds(constraint: str) -> bool:
    """Return whether a build constraint, such as `unix && !(arm || wasm)`, is true here."""
    while inner := re.search(r"\(([^()]*)\)", constraint):
        constraint = constraint.replace(inner[0], " gc " if _holds(inner[1]) else " never ")

    def is_true(negation: str, tag: str) -> bool:
        return (tag in _TRUE_TAGS or tag.startswith("go1.")) != bool(negation)

    options = (re.findall(r"(!?)\s*([\w.]+)", option) for option in constraint.split("||"))
    return any(all(is_true(*term) for term in option) for option in options)


def language_version(path: str, project: Project) -> int | None:
    """Return the N in the line `go 1.N` of the go.mod nearest above the file `path`, or None."""
    above = (f for f in project.build_files if path.startswith(f.removesuffix("go.mod")))
    text = project.build_files.get(max(above, key=len, default=""), "")
    found = re.search(r"(?m)^go 1\.(\d{1,3})\b", text)
    return int(found[1]) if found else None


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
