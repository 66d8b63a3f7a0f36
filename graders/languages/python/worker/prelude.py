"""The names that LeetCode supplies without an import."""

from functools import cache
from importlib import import_module

STARRED = (
    *("collections", "typing", "heapq", "itertools", "functools", "math", "string", "operator"),
    *("re", "bisect", "copy", "io", "sys", "json", "random", "datetime", "statistics"),
)
"""The likeliest first, as each takes time to import. Where two have one name, such as `sub`, the
one that wins on LeetCode comes first."""
MODULES = {*STARRED, "builtins", "time"}


@cache
def leetcode_names(names: frozenset[str]) -> dict[str, object]:
    """The value of each wanted name that LeetCode has. A module wins over a name inside one."""
    wanted = {name for name in names if not name.startswith("_")} - {"exit", "quit", "*"}
    found: dict[str, object] = {name: import_module(name) for name in wanted & MODULES}
    for module_name in STARRED:
        if missing := wanted - found.keys():
            module = import_module(module_name)
            public = missing.intersection(getattr(module, "__all__", dir(module)))
            found |= {name: getattr(module, name) for name in public}
    return found
