"""Supplies the standard-library names that code on LeetCode can use without an import."""

from functools import cache
from importlib import import_module

STAR_IMPORTED = (
    *("collections", "typing", "heapq", "itertools", "functools", "math", "string", "operator"),
    *("re", "bisect", "copy", "io", "sys", "json", "random", "datetime", "statistics"),
)
"""The modules whose public names LeetCode supplies, as if by `from module import *`.

The most used modules come first, because each import takes time. Where two modules define the same
name, such as `sub`, the module that wins on LeetCode comes first.
"""
MODULES = {*STAR_IMPORTED, "builtins", "time"}


@cache
def leetcode_names(names: frozenset[str]) -> dict[str, object]:
    """Return the value of each of `names` that LeetCode supplies without an import, by name.

    If a name is both a module and a member of a module, as `bisect` is, the module is returned.
    """
    wanted = {name for name in names if not name.startswith("_")} - {"exit", "quit", "*"}
    found: dict[str, object] = {name: import_module(name) for name in wanted & MODULES}
    for module_name in STAR_IMPORTED:
        if missing := wanted - found.keys():
            module = import_module(module_name)
            public = missing.intersection(getattr(module, "__all__", dir(module)))
            found |= {name: getattr(module, name) for name in public}
    return found
