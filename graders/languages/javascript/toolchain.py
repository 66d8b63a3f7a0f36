"""Runs JavaScript on Node.js. There is no compiler: the harness finds syntax errors as it loads."""

import json
import re
import signal
from collections.abc import Iterator, Mapping
from pathlib import Path
from shutil import copytree
from typing import ClassVar

from ...errors import JudgeError
from ...sandbox.failure import FailureKind
from ...syntax.grammar import Grammar, query_beside
from ...syntax.outline import Outline
from ..built.cache import Installed
from ..built.helpers import is_aside
from ..built.job import BuiltProgram, Entry, Job, Project, Recipe
from ..built.toolchain import HEAP_MB, STACK_MB, Toolchain
from ..built.trusted import run_trusted
from .imports import computes_an_import, imports_of

MIN_VERSION = 18


class Node(Toolchain):
    grammar = Grammar("tree_sitter_javascript.language", query_beside(__file__))
    programs: ClassVar = {"node": f"Node.js {MIN_VERSION} or later"}
    frame_pattern = r"^(?: +at (?:(?P<function>[^(\n]*) \()?)?(?P<file>f\d+\.\w+):(?P<line>\d{1,9})"
    dump_signal = signal.SIGINT
    dump_begins = r"^KEYBOARD_INTERRUPT|^(?=<--- Last few GCs)|^FATAL ERROR"
    failure_kinds: ClassVar = {
        "Maximum call stack": FailureKind.STACK_OVERFLOW,
        "Last few GCs|FATAL ERROR|allocation failed": FailureKind.MEMORY,
        "^SyntaxError(?!.*JSON)": FailureKind.SYNTAX,
        "^MissingLibrary": FailureKind.MISSING_LIBRARY,
        r"\b(EACCES|EPERM)\b": FailureKind.REFUSED,
    }
    runs_statements = True
    warm_up = 100

    @property
    def harness(self) -> Path:
        return Path(__file__).with_name("harness")

    def identify(self, programs: Mapping[str, str]) -> str:
        asked = "process.versions.node + ' ' + process.execPath"
        said = run_trusted(programs["node"], "-p", asked, env={"NODE_OPTIONS": ""})
        return said.rpartition("\n")[2]  # A version manager may speak first.

    def prepare(self, programs: Mapping[str, str], cache: Path) -> Installed:
        version, node = self.identify(programs).split(maxsplit=1)
        if int(version.partition(".")[0]) < MIN_VERSION:
            raise JudgeError(f"Node.js {version} is too old. Install {self.programs['node']}")
        copytree(self.harness, cache / "harness")
        paths = {"node": node, "harness": str(cache / "harness" / "main.cjs")}
        # Debian keeps parts of Node.js itself in /usr/share/nodejs.
        return Installed(f"on Node.js {version}", paths, ["/usr/share/nodejs"], [node])

    def recipe(self, job: Job, installed: Installed) -> Recipe:
        return Recipe({**job.sources, "program.json": self.manifest(job)})

    def manifest(self, job: Job) -> str:
        """Return the JSON that gives the harness the real names, the imports and the sets."""
        source = job.project.files[next(iter(job.names.values()))]
        sets = {entry.function.path: _sets(entry, source) for entry in job.entries}
        imports = {
            alias: {
                name: job.aliases.get(to or "")
                for name, to in imports_of(path, job.project).items()
            }
            for alias, path in job.names.items()
        }
        return json.dumps({"names": dict(job.names), "imports": imports, "sets": sets})

    def worker(self, installed: Installed) -> list[str]:
        return [
            installed.paths["node"],
            "--openssl-config=/dev/null",  # Node exits if it cannot read the usual file.
            "--trace-sigint",
            "--no-warnings",
            "--experimental-vm-modules",
            f"--max-old-space-size={HEAP_MB}",
            f"--stack-size={STACK_MB * 1024 // 2}",
            installed.paths["harness"],
        ]

    def imported(self, path: str, project: Project) -> Iterator[str]:
        yield from filter(None, imports_of(path, project).values())
        if computes_an_import(project.files[path]):
            yield from (other for other in project.files if not is_aside(other, path))

    def excuse(self, program: BuiltProgram) -> str | None:
        reason = "The code may fail because the kit cannot guess its constructor's arguments."
        return reason if "(undefined" in program.entry else None

    def required(self, outline: Outline) -> set[str]:
        return set()  # A file sees nothing of another file that it does not import.


def _sets(entry: Entry, source: str) -> list[bool]:
    """Return, for each parameter of `entry`, whether its type or its JSDoc makes it a set."""
    start = entry.function.tokens[0].start
    comment = source[max(0, start - 2000) : start].rpartition("/**")[2]
    documented = re.findall(r"@param\s*\{\s*set\b[^}]{0,99}\}\s*([\w$]+)", comment, re.IGNORECASE)
    return [
        texts[0] in documented or (texts[2:3] in (("Set",), ("ReadonlySet",)) and "[" not in texts)
        for texts in entry.function.parameters or ()
    ]


TOOLCHAIN = Node()
