"""Imports a submission from the source texts that the judge sent, without reading any file."""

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
from .errors import WHERE_TO_DEBUG
from .failures import Failures
from .prelude import leetcode_names
from .prints import GUARD
from .script import BEGIN, FAILED, Script

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .errors import Message

PACKAGE = "_submission"
# Python loads these modules before it searches a script's folder, so no file can shadow them.
_PRELOADED = {*sys.builtin_module_names, "abc", "codecs", "encodings", "io", "os", "site", "stat"}
_WRITEFILE = r"\s*%%(?:writefile|file) +([\w/]+\.py) *\n"


class Importer:
    """Loads a submission, and acts as the import system's finder and loader for its files.

    Each file becomes exactly one module, however the file is imported. The module's name is the
    file's path below the package `_submission`.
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
        for name in [name for name in sys.modules if self._shadows(name.partition(".")[0])]:
            del sys.modules[name]  # So far only the worker's own code has imported the module.

    def load(self, may_run: Callable[[str, int], Message] | None = None) -> None:
        """Run the submission's main file, discarding the modules of any earlier load.

        `may_run` is called with a file name and a statement's index before each top-level
        statement, and returns the judge's request to run or to skip the statement.
        """
        for name in self._names:
            sys.modules.pop(name, None)
        self._modules, self._names, self._notes = {}, [], []
        self.failures = Failures(self.files)
        self._may_run = may_run
        try:
            if any(map(self._imports_own_package, self._script(self.main).statements)):
                # The main file is in a package, whose `__init__` runs first and may import it.
                import_module(_module_name(posixpath.dirname(self.main)))
            if self.main not in self._modules:
                module = self._new_module(self.main, is_folder=False)
                self._run(module)
            self.namespace = vars(self._modules[self.main])
        finally:
            self._may_run = None

    def _imports_own_package(self, node: ast.stmt) -> bool:
        """Return whether the main file's statement `node` imports from the package around it."""
        packages = {self._root, *self.main.split("/")[:-1]}
        if isinstance(node, ast.ImportFrom):
            return bool(node.level) or str(node.module).partition(".")[0] in packages
        imported = node.names if isinstance(node, ast.Import) else ()
        return any(alias.name.partition(".")[0] in packages for alias in imported)

    def module_of(self, file: str) -> ModuleType:
        """Return the module loaded from `file`, or an empty module if `file` was not imported."""
        return self._modules.get(file) or ModuleType(file)

    def notes(self) -> list[str]:
        """Return notes for the author on repaired text, supplied imports and skipped statements."""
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
        if "breakpoint" in self.files[file] and any(
            "breakpoint" in names.mentioned_in(node) for node in script.statements
        ):
            sys.breakpointhook = lambda *arguments, **options: None
            self._notes.append(f"breakpoint() in {file} was skipped. {WHERE_TO_DEBUG}")
        if script.repair:
            self._notes.append(f"{file} {script.repair}.")
        if supplied and "import *" not in self.files[file]:
            used = ", ".join(sorted(supplied))
            line = ": from collections import deque" if used == "deque" else "."
            self._notes.append(
                f"{file} uses {used} without an import, which LeetCode also allows. Plain Python "
                f"needs the import{line}"
            )
        for error, code in script.broken_cells:
            self.failures.add_broken_cell(file, error, code)
        for compiled in script.codes:
            exec(compiled, namespace)
        # Tell the judge that the statement which imported this file is running again.
        if outer and self._may_run:
            self._running = outer
            self._may_run(*outer)

    def _begin(self, script: Script, index: int) -> bool:
        """Return whether to run statement number `index` of `script`, asking the judge if
        needed.
        """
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
        """Record the exception being handled as the failure of statement `index` of `script`."""
        node, error = script.statements[index], sys.exception()
        assert error
        self.failures.add_error(script.name, node, error)
        # A failed import may have been for a name that LeetCode supplies, such as List.
        if isinstance(node, ast.ImportFrom):
            namespace |= leetcode_names(frozenset(names.bound_by(node) - namespace.keys()))

    # Finding a file for an import.

    def _shadows(self, name: str) -> bool:
        """Return whether a file or package beside the main file shadows the module `name`."""
        beside = posixpath.join(posixpath.dirname(self.main), name)
        own = {f"{beside}.py", f"{beside}/__init__.py"} - {self.main}
        return name not in _PRELOADED and not own.isdisjoint(self.files)

    def _candidate_paths(self, name: str, path: Sequence[str] | None) -> list[str]:
        """Return the paths in the submission, without `.py`, where the module `name` may be.

        `path` is the parent package's `__path__`, or None for a top-level import.
        """
        # Folders in `__path__` are written `<folder`, so that no other finder opens them.
        if path is not None:
            stem = name.rpartition(".")[2]
            below = [folder[1:] for folder in path if folder.startswith("<")]
            # A folder with a dot in its name is found by its module name, where the dot is `_`.
            dotted = [f for f in self._folders if _module_name(f) == name]
            return [*(posixpath.join(folder, stem) for folder in below), *dotted]
        if name == PACKAGE:
            return [""]
        if name in sys.stdlib_module_names and not self._shadows(name):
            return []
        near = [posixpath.join(folder, name) for folder in _folders_above(self.main)]
        # Finally try every folder, because the submission may have added any of them to sys.path.
        anywhere = [posixpath.join(folder, name) for folder in sorted(self._folders)]
        return [*near, *([""] if name == self._root else []), *anywhere]

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        for place in self._candidate_paths(name, path):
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
        """Return the source text of the module `name`, for tracebacks and `inspect`, or None."""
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
    """Return the folders that contain the file `name`: "a/b/c.py" gives "a/b", "a" and ""."""
    parts = name.split("/")
    return ["/".join(parts[:count]) for count in reversed(range(len(parts)))]


def _written_by_cells(files: dict[str, str]) -> dict[str, str]:
    """Return the Python files, by path, that `%%writefile` cells in notebook `files`
    would create.
    """
    return {
        posixpath.join(posixpath.dirname(name), match[1]): code[match.end() :]
        for name, text in files.items()
        if cells.is_notebook(name)
        for _, code in cells.split(text)
        if (match := re.match(_WRITEFILE, code))
    }
