"""Imports a submission from the texts that the judge sent. No file of it is on any path."""

from __future__ import annotations

import ast
import posixpath
import re
import sys
from collections.abc import Callable, Sequence
from functools import partial
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

from . import cells, names
from .failures import Failures
from .prelude import leetcode_names
from .prints import GUARD
from .script import BEGIN, FAILED, Script

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Message = dict[str, Any]

PACKAGE = "_submission"
# Python has these before it looks at a script's folder, so no file there can hide them.
_UNHIDDEN = {*sys.builtin_module_names, "abc", "codecs", "encodings", "io", "os", "site", "stat"}
_WRITEFILE = r"\s*%%(?:writefile|file) +([\w/]+\.py) *\n"


class Importer:
    """Also the import system's finder and loader for the submission's files.

    A file is one module, however it is imported, and its name is its path below PACKAGE.
    """

    def __init__(self, setup: Message, prints_wanted: Callable[[], bool] | None) -> None:
        self.main: str = setup["main"]
        self._root: str = setup["root"]
        self.files: dict[str, str] = {**_written_by_cells(setup["files"]), **setup["files"]}
        self._folders = {folder for name in self.files for folder in _folders_above(name)}
        self._prints_wanted = prints_wanted
        self._skips: dict[tuple[str, int], Message] = {}
        self._may_run: Callable[[str, int], Message] | None = None
        self._running: tuple[str, int] | None = None
        self._modules: dict[str, ModuleType] = {}
        self._names: list[str] = []
        self.scripts: dict[str, Script] = {}
        self.failures = Failures(self.files)
        self.namespace: dict[str, Any] = {}
        self._notes: list[str] = []
        sys.meta_path.insert(0, self)
        sys.argv = [self.main]
        for name in [name for name in sys.modules if self._hides(name.partition(".")[0])]:
            del sys.modules[name]  # Only the worker has imported it so far.

    def load(self, may_run: Callable[[str, int], Message] | None = None) -> None:
        """Run the main file, forgetting any earlier run. `may_run` is asked before a statement."""
        for name in self._names:
            sys.modules.pop(name, None)
        self._modules, self._names, self._notes = {}, [], []
        self.failures = Failures(self.files)
        self._may_run = may_run
        try:
            statements = self._script(self.main).statements
            if any(isinstance(node, ast.ImportFrom) and node.level for node in statements):
                # It is part of a package, whose `__init__` runs first, and may import it.
                import_module(_module_name(posixpath.dirname(self.main)))
            if self.main not in self._modules:
                module = self._new_module(self.main, is_folder=False)
                self._run(module)
            self.namespace = vars(self._modules[self.main])
        finally:
            self._may_run = None

    def module_of(self, file: str) -> ModuleType:
        """The module that a file has become, or an empty one if it has not been imported."""
        return self._modules.get(file) or ModuleType(file)

    def notes(self) -> list[str]:
        """What was repaired, supplied and passed over."""
        return self._notes + [entry.note for entry in self.failures.passed_over]

    # Running a file.

    def _script(self, file: str) -> Script:
        if file not in self.scripts:
            self.scripts[file] = Script(file, self.files[file], self._prints_wanted is not None)
        return self.scripts[file]

    def _run(self, module: ModuleType) -> None:
        file, namespace, outer = str(module.__file__), vars(module), self._running
        try:
            script = self._script(file)
        except BaseException:
            sys.modules.pop(self._modules.pop(file).__name__, None)
            raise
        supplied = leetcode_names(frozenset(script.undefined))
        namespace |= {GUARD: self._prints_wanted, "exit": sys.exit, "quit": sys.exit, **supplied}
        namespace[BEGIN] = partial(self._begin, script)
        namespace[FAILED] = partial(self._failed, script, namespace)
        if script.repair:
            self._notes.append(f"{file} {script.repair}.")
        if supplied and "import *" not in self.files[file]:
            used = ", ".join(sorted(supplied))
            self._notes.append(f"{file} uses {used} without an import. Supplied, as on LeetCode.")
        for error, code in script.broken_cells:
            self.failures.add_broken_cell(file, error, code)
        for compiled in script.codes:
            exec(compiled, namespace)
        if outer and self._may_run:  # The statement that imported this file goes on.
            self._running = outer
            self._may_run(*outer)

    def _begin(self, script: Script, index: int) -> bool:
        """Whether to run the statement."""
        node, key = script.statements[index], (script.name, index)
        if node in script.left_out:
            return False
        if self._may_run:
            self._running = key
            if (answer := self._may_run(*key))["request"] == "skip":
                self._skips[key] = answer
        if key in self._skips:
            self.failures.add_stopped(script.name, node, self._skips[key])
        return key not in self._skips

    def _failed(self, script: Script, namespace: dict[str, Any], index: int) -> None:
        node, error = script.statements[index], sys.exception()
        assert error
        self.failures.add_error(script.name, node, error)
        if isinstance(node, ast.ImportFrom):  # Such as List, from a package for LeetCode users.
            namespace |= leetcode_names(frozenset(names.bound_by(node) - namespace.keys()))

    # Finding a file for an import.

    def _hides(self, name: str) -> bool:
        """Whether a file or a package beside the main file takes the place of a standard module."""
        beside = posixpath.join(posixpath.dirname(self.main), name)
        own = {f"{beside}.py", f"{beside}/__init__.py"} - {self.main}
        return name not in _UNHIDDEN and not own.isdisjoint(self.files)

    def _places(self, name: str, path: Sequence[str] | None) -> list[str]:
        if path is not None:  # A folder is written `<folder`, so that no other finder opens it.
            stem = name.rpartition(".")[2]
            below = [folder[1:] for folder in path if folder.startswith("<")]
            odd = [f for f in self._folders if _module_name(f) == name]  # With a dot in its name.
            return [*(posixpath.join(folder, stem) for folder in below), *odd]
        if name == PACKAGE:
            return [""]
        if name in sys.stdlib_module_names and not self._hides(name):
            return []
        near = [posixpath.join(folder, name) for folder in _folders_above(self.main)]
        # Last, any folder: code may have put that one on sys.path.
        anywhere = [posixpath.join(folder, name) for folder in sorted(self._folders)]
        return [*near, *([""] if name == self._root else []), *anywhere]

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        for place in self._places(name, path):
            is_package = posixpath.join(place, "__init__.py") in self.files
            if f"{place}.py" in self.files and not is_package:
                return ModuleSpec(name, self, loader_state=(f"{place}.py", False))  # type: ignore[arg-type]
            if place in self._folders:
                state = (posixpath.join(place, "__init__.py"), True)
                return ModuleSpec(name, self, loader_state=state, is_package=True)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        self._names.append(spec.name)
        file, is_folder = spec.loader_state
        return self._modules.get(file) or self._new_module(file, is_folder)

    def exec_module(self, module: ModuleType) -> None:
        if BEGIN not in vars(module) and module.__file__ in self.files:
            self._run(module)

    def get_source(self, name: str) -> str | None:
        """For tracebacks and `inspect`."""
        return self.files.get(getattr(sys.modules.get(name), "__file__", ""))

    def _new_module(self, file: str, is_folder: bool) -> ModuleType:
        folder = posixpath.dirname(file)
        is_folder = is_folder or posixpath.basename(file) == "__init__.py"
        name = _module_name(folder if is_folder else file.removesuffix(".py"))
        module = sys.modules[name] = self._modules[file] = ModuleType(name)
        self._names.append(name)
        vars(module).update(__file__=file, __package__=_module_name(folder), __loader__=self)
        if is_folder:
            module.__path__ = [f"<{folder}"]
        return module


def _module_name(path: str) -> str:
    return ".".join([PACKAGE, *filter(None, path.replace(".", "_").split("/"))])


def _folders_above(name: str) -> list[str]:
    """a/b/c.py gives a/b, a and the empty root."""
    parts = name.split("/")
    return ["/".join(parts[:count]) for count in reversed(range(len(parts)))]


def _written_by_cells(files: dict[str, str]) -> dict[str, str]:
    """The modules that a notebook's `%%writefile` cells would make."""
    return {
        posixpath.join(posixpath.dirname(name), match[1]): code[match.end() :]
        for name, text in files.items()
        if cells.is_notebook(name)
        for _, code in cells.split(text)
        if (match := re.match(_WRITEFILE, code))
    }
