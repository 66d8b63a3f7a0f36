"""Follows a file's imports to the files beside it."""

import ast
import posixpath
from collections.abc import Callable, Iterator

from .source import Source


def _imported_modules(source: Source) -> Iterator[tuple[int, list[str]]]:
    """For each import, its leading dots and the parts of its name."""
    for node in ast.walk(source.tree) if source.tree else ():
        if isinstance(node, ast.Import):
            yield from ((0, alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = node.module.split(".") if node.module else []
            yield from ((node.level, [*module, alias.name]) for alias in node.names)


def _possible_files(source: Source, root: str) -> Iterator[str]:
    folders = source.name.split("/")[:-1]
    for level, parts in _imported_modules(source):
        if level:
            bases = [folders[: len(folders) - level + 1]] if level <= len(folders) + 1 else []
        else:
            bases = [folders[:count] for count in range(len(folders) + 1)]
        paths = [[*base, *parts[:count]] for base in bases for count in range(1, len(parts) + 1)]
        if not level and parts[0] == root:  # By the name of the submission's own folder.
            paths += [parts[1:count] for count in range(1, len(parts) + 1)]
        for path in paths:
            yield f"{'/'.join(path)}.py"
            yield posixpath.join(*path, "__init__.py")


def with_imports(main: Source, root: str, find: Callable[[str], Source | None]) -> list[Source]:
    """The file, then every file that it may import, directly or not."""
    sources, tried = [main], {main.name}
    for source in sources:
        for name in _possible_files(source, root):
            if name not in tried:
                tried.add(name)
                sources.extend(filter(None, [find(name)]))
    return sources
