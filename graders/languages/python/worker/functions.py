"""Finds the function that answers a part, among the objects that a loaded submission defines."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from types import FunctionType, MethodType, ModuleType

from . import names
from .importer import PACKAGE, Importer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .errors import Message

MAX_CLASS_DEPTH = 3
CO_VARARGS = 4


class Function:
    """A function or method of the submission, together with one way of calling it.

    `entry` is a Python expression that evaluates to the callable, such as `Solution().solve`.
    `implicit` counts the arguments that Python supplies itself, such as `self`.
    """

    def __init__(
        self, entry: str, name: str, value: Any, implicit: int = 0, owner: type | None = None
    ) -> None:
        self.entry, self.name, self.owner = entry, name, owner
        self.label = entry.replace("()", "") if entry[0] != "(" else name
        self.wrapped = False
        for _ in range(20):  # Unwrap bound methods and decorators, to reach the original function.
            if isinstance(value, MethodType):
                value, implicit = value.__func__, implicit + 1
            elif "__wrapped__" in getattr(value, "__dict__", ()):
                value, self.wrapped = value.__wrapped__, True
        self.function = value if isinstance(value, FunctionType) else None
        self._implicit = implicit
        self.usable = True
        """Whether the function can be called. False for a method whose class cannot be
        instantiated.
        """

    @property
    def location(self) -> tuple[str, int]:
        """Return the file and line where the function is defined, or ("", 0) if unknown."""
        code = self.function and self.function.__code__
        return (code.co_filename, code.co_firstlineno) if code else ("", 0)

    def takes(self, count: int) -> bool:
        """Return whether the function accepts `count` positional arguments, or True if unknown."""
        if self.function is None:
            return True
        code, count = self.function.__code__, count + self._implicit
        required = code.co_argcount - len(self.function.__defaults__ or ())
        return required <= count and (count <= code.co_argcount or bool(code.co_flags & CO_VARARGS))

    def first_parameter(self) -> tuple[str, ...]:
        """Return a tuple of the function's first parameter name, or an empty tuple if none."""
        code = self.function and self.function.__code__
        return code.co_varnames[: code.co_argcount][:1] if code else ()


def _is_submitted(cls: type) -> bool:
    return str(cls.__module__).startswith(PACKAGE)


def _members(cls: type) -> dict[str, Any]:
    """Return the non-dunder attributes that `cls` and its bases define within the submission."""
    own = filter(_is_submitted, reversed(cls.__mro__))
    return {n: v for base in own for n, v in vars(base).items() if not n.startswith("__")}


def _methods(path: str, cls: type, arity: int, depth: int) -> Iterator[Function]:
    """Yield the methods of `cls` and of its nested classes, where `path` is the class's expression.

    `arity` is the number of arguments that the judge will pass, and `depth` is the class's nesting
    depth.
    """
    instantiable = not getattr(cls, "__abstractmethods__", None)
    instantiable &= Function("init", "", cls.__init__, implicit=1).takes(0)  # type: ignore[misc]
    for name, member in _members(cls).items():
        if isinstance(member, type):
            if _is_submitted(member) and depth < MAX_CLASS_DEPTH:
                yield from _methods(f"{path}.{name}", member, arity, depth + 1)
        elif callable(value := getattr(cls, name, None)):
            on_class = Function(f"{path}.{name}", name, value, owner=cls)
            on_instance = Function(f"{path}().{name}", name, value, 1, cls)
            on_instance.usable = instantiable
            # A method that was written without `self` can still be called on its class.
            selfless = on_class.takes(arity) and on_class.first_parameter() != ("self",)
            static = isinstance(member, staticmethod | classmethod)
            yield on_class if static or (selfless and not on_instance.takes(arity)) else on_instance


def _functions(namespace: dict[str, Any], arity: int) -> Iterator[Function]:
    """Yield every function and method in a module's `namespace` that the judge could call.

    `arity` is the number of arguments that the judge will pass.
    """
    for name, value in list(namespace.items()):
        if not name.isidentifier() or name.startswith("__"):
            continue
        if isinstance(value, type):
            if _is_submitted(value):
                yield from _methods(name, value, arity, 1)
            if "__new__" in vars(value):
                yield Function(name, name, value)
            continue
        if callable(value):
            function = Function(name, name, value)
            if function.first_parameter() == ("self",) and not isinstance(value, MethodType):
                # This is a method that was pasted without its class. It may call other such methods
                # through `self`, so build a class from all the globals.
                function = Function(f"(type('Solution', (), globals())()).{name}", name, value, 1)
            yield function
        if _is_submitted(type(value)):
            for method, member in _members(type(value)).items():
                if isinstance(member, FunctionType):
                    yield Function(f"{name}.{method}", method, member, 1, type(value))


def _normalized(name: str) -> str:
    """Return `name` in lower case without underscores, so that camelCase matches snake_case."""
    return name.replace("_", "").lower()


class _Survey:
    """Searches a loaded submission's functions, to answer one `find` request from the judge."""

    def __init__(self, importer: Importer, request: Message) -> None:
        self._importer = importer
        self._arity: int = request["arity"]
        self._entry: str | None = request["entry"]
        self._names = list(map(_normalized, request["names"]))
        self._taken = set(map(_normalized, request["taken"] or ()))
        self.functions = list(_functions(importer.namespace, self._arity))
        self._statements = [n for script in importer.scripts.values() for n in script.statements]
        self._stubs = {
            (script.name, min(n.lineno for n in (node, *node.decorator_list)))
            for script in importer.scripts.values()
            for node in script.statements
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and names.is_stub(node)
        }
        self._uses: dict[str, set[str]] | None = None

    def _names_used(self, function: Function) -> set[str]:
        """Return every name that `function` uses, directly or through other definitions."""
        if self._uses is None:
            self._uses = names.uses_by_name(self._statements)
        owner = [function.owner.__name__] if function.owner else []
        return names.reached_from([function.name, *owner], self._uses)

    def _is_wanted(self, name: str, label: str = "") -> bool:
        return self._entry in (name, label) if self._entry else _normalized(name) in self._names

    def _is_stub(self, function: Function) -> bool:
        """Return whether `function` has only a placeholder body, such as `pass`.

        A function that a decorator wraps is never a stub, because a decorator such as
        `singledispatch` may supply the body.
        """
        return function.location in self._stubs and not function.wrapped

    def _is_abstract(self, cls: type) -> bool:
        """Return whether the class `cls` has both a subclass and a method that is only a stub."""
        locations = (Function("method", "", member).location for member in _members(cls).values())
        return bool(type.__subclasses__(cls)) and not self._stubs.isdisjoint(locations)

    def _rank(self, function: Function) -> tuple[object, ...]:
        """Return the sort key of `function`. The function most likely to be the answer
        sorts first.
        """
        owner = function.owner
        return (
            self._is_stub(function),
            not (function.takes(self._arity) and function.usable),
            _is_test(function),
            bool(owner and self._is_abstract(owner)),
            _normalized(function.name) != self._names[0],
            bool(owner and owner.__name__ != "Solution"),
            -function.location[1],
            "()" not in function.entry,  # Prefer a new instance for each call, as on LeetCode.
        )

    def found(self) -> Message | None:
        """Return a description of the best function that has a requested name, or None.

        If no such function was implemented, the result is the failure that kept the function from
        loading, or else the name of its stub.
        """
        named = [f for f in reversed(self.functions) if self._is_wanted(f.name, f.label)]
        named.sort(key=self._rank)
        real = [function for function in named if not self._is_stub(function)]
        if not real:
            for entry in self._importer.failures.passed_over:
                if any(map(self._is_wanted, entry.binds)):
                    return entry.failure
            return {"stub": named[0].label} if named else None
        best = real[0]
        return {
            "entry": best.entry,
            "fits": best.takes(self._arity) and best.usable,
            "notes": list(self._notes(best, real[1:])),
            "needs": self._failed_dependency(best),
        }

    def _notes(self, best: Function, others: list[Function]) -> Iterator[str]:
        """Yield notes that tell the author why `best` was graded, and which `others` were not."""
        where, owners = best.location, (None, best.owner)
        distinct = (f for f in others if f.location != where or f.owner not in owners)
        if rivals := [function.label for function in distinct if not _is_test(function)]:
            yield f"{best.label} was graded rather than {', '.join(rivals[:5])}."
        if best.entry[0] == "(":
            yield f"{best.name} takes self but is not in a class, so it was called as a method."
        name = best.label.partition(".")[0]
        statements = self._importer.scripts[self._importer.main].statements
        own = [n for n in statements if n.col_offset == 0 and getattr(n, "name", "") == name]
        if len(own) > 1:
            yield f"{name} is defined {len(own)} times, and Python uses the last definition."

    def _failed_dependency(self, function: Function) -> Message | None:
        """Return the failure of a skipped statement that sets up a variable which `function` reads.

        Returns None if no skipped statement left such a variable incomplete.
        """
        importer = self._importer
        for entry in importer.failures.passed_over:
            if entry.node and function.name not in names.mentioned_in(entry.node):
                read = set().union(*(s.read_by_functions for s in importer.scripts.values()))
                for name in names.changed_by(entry.node) & read & self._names_used(function):
                    value = importer.namespace.get(name, print)
                    if not (callable(value) or isinstance(value, ModuleType)):
                        return entry.failure
        return None

    def unnamed(self) -> Message:
        """Describe the functions that have no part's name but take the right number of arguments.

        The result also lists the functions that do have a part's name, and the helpers that they
        use.
        """
        own = [f for f in self.functions if f.location[0] in self._importer.files]
        own = [f for f in own if not self._is_stub(f) and not _is_test(f)]
        named = [f for f in self.functions if _normalized(f.name) in self._taken]
        locations = {function.location for function in named}
        others = [f for f in own if f.location not in locations]
        fitting = {f.location: f for f in reversed(others) if f.takes(self._arity) and f.usable}
        several_files = len(self._importer.files) > 1
        helpers = set().union(*map(self._names_used, named)) if fitting or several_files else set()
        return {
            "unnamed": [
                {"entry": f.entry, "name": f.name, "calls": sorted(self._names_used(f))}
                for f in reversed(fitting.values())
                if f.name not in helpers
            ],
            "named": [function.name for function in named],
            "helpers": sorted(helpers),
            "others": list(dict.fromkeys(function.label for function in others)),
        }


def _is_test(function: Function) -> bool:
    classes = [cls.__name__ for cls in function.owner.__mro__] if function.owner else []
    return any(name.lower().startswith("test") for name in (function.name, *classes))


def survey(importer: Importer, request: Message) -> Message:
    """Return the reply to the judge's `find` request, by searching what `importer` has loaded."""
    seen = _Survey(importer, request)
    others = seen.unnamed() if request["taken"] else {}
    return {"reply": "functions", "found": seen.found(), **others}
