"""The names that LeetCode supplies without an import."""

import builtins
import symtable
from collections.abc import Iterator
from importlib import import_module

STARRED = ("collections", "typing", "heapq", "itertools", "functools", "math", "string", "re")
MODULES = (*STARRED, "bisect", "copy", "operator", "sys")


def _symbols(table: symtable.SymbolTable) -> Iterator[symtable.Symbol]:
    yield from table.get_symbols()
    for child in table.get_children():
        yield from _symbols(child)


def _undefined(file: str, text: str) -> set[str]:
    """Global names that the file uses, and that neither it nor Python defines."""
    table = symtable.symtable(text, file, "exec")
    defined = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
    used = {s.get_name() for s in _symbols(table) if s.is_global() and s.is_referenced()}
    return {name for name in used - defined - vars(builtins).keys() if not name.startswith("_")}


def missing_imports(file: str, text: str) -> dict[str, object]:
    names = _undefined(file, text) - {"exit", "quit"}
    found: dict[str, object] = {name: import_module(name) for name in MODULES if name in names}
    for module_name in STARRED:
        if missing := names - found.keys():
            module = import_module(module_name)
            public = missing.intersection(getattr(module, "__all__", dir(module)))
            found |= {name: getattr(module, name) for name in public}
    return found
