"""Finds a part's function among the objects that a file has really loaded."""

from __future__ import annotations

import ast
from collections.abc import Iterator
from types import FunctionType, MethodType, ModuleType

from . import names
from .importer import PACKAGE, Importer

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Message = dict[str, Any]

DEEPEST_CLASS = 3
CO_VARARGS = 4


class Function:
    """One way to call something: `entry` is the expression that gives the callable."""

    def __init__(
        self, entry: str, name: str, value: Any, given: int = 0, owner: type | None = None
    ) -> None:
        self.entry, self.name, self.owner = entry, name, owner
        self.label = entry.replace("()", "") if entry[0] != "(" else name
        self.wrapped = False
        for _ in range(20):  # A decorator may hide the function that was written.
            if isinstance(value, MethodType):
                value, given = value.__func__, given + 1
            elif "__wrapped__" in getattr(value, "__dict__", ()):
                value, self.wrapped = value.__wrapped__, True
        self.function = value if isinstance(value, FunctionType) else None
        self._given = given
        self.usable = True
        """False where there can be no instance to call it on."""

    @property
    def place(self) -> tuple[str, int]:
        code = self.function and self.function.__code__
        return (code.co_filename, code.co_firstlineno) if code else ("", 0)

    def takes(self, count: int) -> bool:
        """True too if there is no telling."""
        if self.function is None:
            return True
        code, count = self.function.__code__, count + self._given
        required = code.co_argcount - len(self.function.__defaults__ or ())
        return required <= count and (count <= code.co_argcount or bool(code.co_flags & CO_VARARGS))

    def first_parameter(self) -> tuple[str, ...]:
        code = self.function and self.function.__code__
        return code.co_varnames[: code.co_argcount][:1] if code else ()


def _is_own(kind: type) -> bool:
    return str(kind.__module__).startswith(PACKAGE)


def _members(kind: type) -> dict[str, Any]:
    own = filter(_is_own, reversed(kind.__mro__))
    return {n: v for base in own for n, v in vars(base).items() if not n.startswith("__")}


def _methods(path: str, kind: type, arity: int, depth: int) -> Iterator[Function]:
    can_make = not getattr(kind, "__abstractmethods__", None)
    can_make &= Function("init", "", kind.__init__, given=1).takes(0)  # type: ignore[misc]
    for name, member in _members(kind).items():
        if isinstance(member, type):
            if _is_own(member) and depth < DEEPEST_CLASS:
                yield from _methods(f"{path}.{name}", member, arity, depth + 1)
        elif callable(value := getattr(kind, name, None)):
            on_class = Function(f"{path}.{name}", name, value, owner=kind)
            on_instance = Function(f"{path}().{name}", name, value, 1, kind)
            on_instance.usable = can_make
            # A method that was written without `self` can still be called on its class.
            selfless = on_class.takes(arity) and on_class.first_parameter() != ("self",)
            unbound = isinstance(member, staticmethod | classmethod)
            yield (
                on_class if unbound or (selfless and not on_instance.takes(arity)) else on_instance
            )


def _functions(namespace: dict[str, Any], arity: int) -> Iterator[Function]:
    for name, value in list(namespace.items()):
        if not name.isidentifier() or name.startswith("__"):
            continue
        if isinstance(value, type):
            yield from _methods(name, value, arity, 1) if _is_own(value) else ()
            yield from [Function(name, name, value)] if "__new__" in vars(value) else ()
            continue
        if callable(value):
            function = Function(name, name, value)
            if function.first_parameter() == ("self",) and not isinstance(value, MethodType):
                # A method that was pasted without its class. So were any that it calls.
                function = Function(f"(type('Solution', (), globals())()).{name}", name, value, 1)
            yield function
        if _is_own(type(value)):
            for method, member in _members(type(value)).items():
                if isinstance(member, FunctionType):
                    yield Function(f"{name}.{method}", method, member, 1, type(value))


def _plain(name: str) -> str:
    return name.replace("_", "").lower()


class _Survey:
    def __init__(self, importer: Importer, request: Message) -> None:
        self._importer = importer
        self._arity: int = request["arity"]
        self._entry: str | None = request["entry"]
        self._names = list(map(_plain, request["names"]))
        self._taken = set(map(_plain, request["taken"] or ()))
        self.functions = list(_functions(importer.namespace, self._arity))
        self._statements = [n for script in importer.scripts.values() for n in script.statements]
        self._stubs = {
            (script.name, min(n.lineno for n in (node, *node.decorator_list)))
            for script in importer.scripts.values()
            for node in script.statements
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and names.is_stub(node)
        }
        self._uses: dict[str, set[str]] | None = None

    def _calls(self, function: Function) -> set[str]:
        if self._uses is None:
            self._uses = names.uses_by_name(self._statements)
        owner = [function.owner.__name__] if function.owner else []
        return names.reached_from([function.name, *owner], self._uses)

    def _is_wanted(self, name: str, label: str = "") -> bool:
        return self._entry in (name, label) if self._entry else _plain(name) in self._names

    def _is_stub(self, function: Function) -> bool:
        """A decorator may supply the body, as `singledispatch` does."""
        return function.place in self._stubs and not function.wrapped

    def _is_unfinished(self, kind: type) -> bool:
        """Whether it leaves a method for a subclass to write."""
        places = (Function("method", "", member).place for member in _members(kind).values())
        return bool(type.__subclasses__(kind)) and not self._stubs.isdisjoint(places)

    def _rank(self, function: Function) -> tuple[object, ...]:
        """Lowest is best."""
        owner = function.owner
        return (
            self._is_stub(function),
            not (function.takes(self._arity) and function.usable),
            _is_a_test(function),
            bool(owner and self._is_unfinished(owner)),
            _plain(function.name) != self._names[0],
            bool(owner and owner.__name__ != "Solution"),
            -function.place[1],
            "()" not in function.entry,  # A new instance for each call, as on LeetCode.
        )

    def found(self) -> Message | None:
        """The wanted function, its stub, the failure that kept it from loading, or None."""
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
            "needs": self._needs(best),
        }

    def _notes(self, best: Function, others: list[Function]) -> Iterator[str]:
        distinct = (f for f in others if f.place != best.place or f.owner not in (None, best.owner))
        if rivals := [function.label for function in distinct if not _is_a_test(function)]:
            yield f"{best.label} was graded, not {', '.join(rivals[:5])}."
        if best.entry[0] == "(":
            yield f"{best.name} takes self but stands in no class. It was called as a method."
        name = best.label.partition(".")[0]
        statements = self._importer.scripts[self._importer.main].statements
        own = [n for n in statements if n.col_offset == 0 and getattr(n, "name", "") == name]
        if len(own) > 1:
            yield f"{name} is defined {len(own)} times. The last counts, as in Python."

    def _needs(self, function: Function) -> Message | None:
        """The failure of a statement that left a variable half made, if the function reads it."""
        importer = self._importer
        for entry in importer.failures.passed_over:
            if entry.node and function.name not in names.mentioned_in(entry.node):
                read = set().union(*(s.read_by_functions for s in importer.scripts.values()))
                for name in names.changed_by(entry.node) & read & self._calls(function):
                    value = importer.namespace.get(name, print)
                    if not (callable(value) or isinstance(value, ModuleType)):
                        return entry.failure
        return None

    def unnamed(self) -> Message:
        """The functions that could answer the part, and the names that named answers use."""
        own = [f for f in self.functions if f.place[0] in self._importer.files]
        own = [f for f in own if not self._is_stub(f) and not _is_a_test(f)]
        named = [f for f in self.functions if _plain(f.name) in self._taken]
        places = {function.place for function in named}
        others = [f for f in own if f.place not in places]
        fitting = {f.place: f for f in reversed(others) if f.takes(self._arity) and f.usable}
        several_files = len(self._importer.files) > 1
        helpers = set().union(*map(self._calls, named)) if fitting or several_files else set()
        return {
            "unnamed": [
                {"entry": f.entry, "name": f.name, "calls": sorted(self._calls(f))}
                for f in reversed(fitting.values())
                if f.name not in helpers
            ],
            "named": [function.name for function in named],
            "helpers": sorted(helpers),
            "others": list(dict.fromkeys(function.label for function in others)),
        }


def _is_a_test(function: Function) -> bool:
    classes = [kind.__name__ for kind in function.owner.__mro__] if function.owner else []
    return any(name.lower().startswith("test") for name in (function.name, *classes))


def survey(importer: Importer, request: Message) -> Message:
    """The reply to `find`."""
    seen = _Survey(importer, request)
    others = seen.unnamed() if request["taken"] else {}
    return {"reply": "functions", "found": seen.found(), **others}
