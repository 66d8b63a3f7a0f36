"""Imports a submission from the texts that the judge sent. No file of it is on any path."""

from __future__ import annotations

import posixpath
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec
from types import ModuleType

from .prints import discard_log_files
from .script import Script

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PACKAGE = "_submission"


class Loader:
    """Also the import system's finder and loader for the submission's other files."""

    def __init__(self, program: dict[str, Any], prints_wanted: Callable[[], bool]) -> None:
        self.files: dict[str, str] = program["files"]
        self._main: str = program["main"]
        self._root: str = program["root"]
        self._entry: dict[str, Any] = program["entry"]
        self._prints_wanted = prints_wanted
        self._scripts: dict[str, Script] = {}
        self._modules: list[str] = []
        self._notes: list[str] = []
        self._namespace: dict[str, Any] = {}
        self._random = any("random" in text for text in self.files.values())
        self._folders = {folder for name in self.files for folder in _folders_above(name)}
        if any("logging" in text for text in self.files.values()):
            discard_log_files()
        sys.meta_path.insert(0, self)
        sys.argv = [self._main]

    def load(self) -> list[str]:
        """Run the submission's top level, forgetting any earlier run. Returns notes."""
        for name in self._modules:
            sys.modules.pop(name, None)
        self._modules, self._notes = [], []
        self._seed()
        module = self._register(f"{self._enclosing_package()}.submission", None)
        module.__file__ = self._main
        self._namespace = vars(module)
        error = self._script(self._main).run(self._namespace, self._notes, self._entry["line"])
        name = self._entry["owner"] or self._entry["name"]
        if name not in self._namespace:
            raise error or NameError(f"{name} is not defined once the file has been imported")
        return self._notes[:8]

    def call(self, arguments: list[Any]) -> object:
        self._seed()
        owner, name = self._entry["owner"], self._entry["name"]
        function = getattr(self._namespace[owner](), name) if owner else self._namespace[name]
        return function(*arguments)

    def _seed(self) -> None:
        """Code that shuffles gets the same verdict every time."""
        if self._random:
            __import__("random").seed(0)

    def _script(self, name: str) -> Script:
        if name not in self._scripts:
            self._scripts[name] = Script(name, self.files[name], self._prints_wanted)
        return self._scripts[name]

    def _register(self, name: str, folder: str | None) -> ModuleType:
        module = sys.modules[name] = ModuleType(name)
        module.__package__ = name.rpartition(".")[0]
        if folder is not None:
            module.__path__, module.__package__ = [f"<{folder}"], name
        self._modules.append(name)
        return module

    def _enclosing_package(self) -> str:
        """Empty packages for the folders above the main file, to make relative imports work."""
        name = PACKAGE
        for folder in reversed(_folders_above(self._main)):
            name += f".{posixpath.basename(folder).replace('.', '_')}" if folder else ""
            self._register(name, folder)
        return name

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        # A submission's folders are written `<folder`, so that no other finder can open them.
        stem = name.rpartition(".")[2]
        if path is not None:
            places = [posixpath.join(f[1:], stem) for f in path if f.startswith("<")]
        elif name in sys.stdlib_module_names:  # Only a file right beside it hides one of those.
            beside = posixpath.join(posixpath.dirname(self._main), name)
            places = [beside] if f"{beside}.py" in self.files.keys() - {self._main} else []
        else:
            places = [posixpath.join(folder, name) for folder in _folders_above(self._main)]
            places += [""] if name == self._root else []
            # Last, any folder: code may have put that one on sys.path.
            places += [posixpath.join(folder, name) for folder in sorted(self._folders)]
        for place in places:
            if f"{place}.py" in self.files:
                return ModuleSpec(name, self, origin=f"{place}.py")  # type: ignore[arg-type]
            if place in self._folders:
                origin = posixpath.join(place, "__init__.py")
                spec = ModuleSpec(name, self, origin=origin)  # type: ignore[arg-type]
                spec.submodule_search_locations = [f"<{place}"]
                return spec
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        self._modules.append(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        origin = module.__spec__ and module.__spec__.origin
        if origin and origin in self.files:
            module.__file__ = origin
            self._script(origin).run(vars(module), self._notes)


def _folders_above(name: str) -> list[str]:
    """a/b/c.py gives a/b, a and the empty root."""
    parts = name.split("/")
    return ["/".join(parts[:count]) for count in reversed(range(len(parts)))]
