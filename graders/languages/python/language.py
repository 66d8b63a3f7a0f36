"""The `Language` for Python: how its files are read, its workers started and its stubs written."""

import json
import os
import re
import signal
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

from problems.part import Part

from ...errors import InputError
from ...intake.submission import Submission
from ...intake.text import MAX_SOURCE_BYTES, check_size, decoded, suffix_of
from ...report import Frame
from ...sandbox.context import RunContext
from ...sandbox.interpreter import GRADERS, python_command, python_environment
from ...sandbox.policy import Policy, policy_for
from ...sandbox.process import Launch
from ...syntax.grammar import Grammar, query_beside
from ..language import Finder, Language, Program, Slip
from ..protocol import own_frames
from ..slips import slips_in
from .finder import PythonFinder
from .slip_rules import COMMENTS, RULES
from .worker import cells

if TYPE_CHECKING:
    from ...sandbox.fork_client import ForkServer
    from ..inspector import Edit, Inspector

MAX_NOTEBOOK_BYTES = 20 * 2**20  # Outputs and pictures make up most of a notebook.
FOLDER = GRADERS if sys.platform == "win32" else os.path.dirname(os.devnull)
BOOT = "from _kit.languages.python.worker.main import {0}; {0}()"
_CODING_LINE = re.compile(rb"\A(?:[^\n]*\n)??[ \t]*#[^\n]*?coding[:=][ \t]*([-\w.]+)")
_DEFINITION = re.compile(r"(^|\r)[ \t]*(async[ \t]+)?def \w|=[ \t]*lambda\b", re.MULTILINE)
_IMPORT = re.compile(r"(?:\bfrom [\w. ]{1,200})?import(?:\\\r?\n|[^\n(]){0,500}(?:\([^)]{0,2000})?")
_DUMPED_FRAME = re.compile(r'  File "(.*)", line (\d{1,9}) in (.*)')


class Python:
    id = "python"
    name = "Python"
    passes_scans = False
    is_interpreted = True
    runs_ahead = True
    sample_command = "python3 test_samples.py"
    order_advice = "The failure depends on set order. To reproduce it, set PYTHONHASHSEED=0."
    grammar = Grammar("tree_sitter_python.language", query_beside(__file__))
    suffixes: tuple[str, ...] = (".py", ".ipynb", ".pyw", ".py3")

    build_files = "(?!)"

    def most_bytes(self, name: str) -> int:
        return MAX_NOTEBOOK_BYTES if suffix_of(name) == ".ipynb" else MAX_SOURCE_BYTES

    def source_text(self, name: str, data: bytes) -> str:
        declared = _CODING_LINE.match(data[:1000])
        text = decoded(name, data, declared[1].decode() if declared else None)
        return _code_cells(name, text) if suffix_of(name) == ".ipynb" and text.strip() else text

    def recognises(self, text: str) -> bool:
        return bool(_DEFINITION.search(text))

    def imported_names(self, text: str) -> set[str]:
        """Return every name in the import statements of `text`.

        Too many names do no harm, because only the worker decides what an import means.
        """
        return {"__init__", *re.findall(r"\w+", " ".join(_IMPORT.findall(text)))}

    def needed(self, main: str, files: Mapping[str, str]) -> list[str]:
        return list(files)

    def shortcoming(self) -> str:
        return ""

    def get_ready(self) -> None:
        if sys.platform == "linux":
            with suppress(OSError):
                server = _fork_server()  # It boots while the policy is worked out.
                if policy := _policy():
                    server.prepare(policy)

    def version(self) -> str:
        return sys.version.split()[0]

    def function_name(self, part: Part) -> str:
        return part.signature.name

    def finder(
        self, submission: Submission, context: RunContext, parts: Sequence[Part] = ()
    ) -> Finder:
        return PythonFinder(self, submission, context)

    def launch(self, program: Program, context: RunContext) -> Launch:
        policy = _policy() if context.sandbox else None
        # Only a confined worker is forked: an unconfined one could kill the shared fork server.
        fork = (lambda: _fork_server().fork(policy)) if policy and not program.hash_seed else None
        return Launch(
            command=_command("serve"),
            environment=python_environment(program.hash_seed),
            folder=FOLDER,
            fork=fork,
            dump_signal=getattr(signal, "SIGUSR1", None),
            dump_has_ended=lambda line: line.startswith(
                ('  File "<string>", line 1 in <m', "  ...")
            ),
            read_dump=partial(_read_dump, program.files),
            setup={
                "policy": policy and vars(policy),
                "files": program.files,
                "data": program.data,
                "main": program.main,
                "root": program.root,
                "inspected": program.inspected,
                "quiet": program.quiet,
            },
        )

    def rebuilt(self, program: Program, context: RunContext) -> Program:
        return program

    def inspector(self, program: Program, context: RunContext) -> "Inspector":
        from .inspector import PythonInspector

        return PythonInspector(program, context)

    def token_edits(self, file: str, text: str, line: int) -> "Iterable[Edit]":
        from .token_edits import token_edits

        return token_edits(file, text, line)

    def stub(self, part: Part) -> str:
        if part.number:
            return part.stub.read_text(encoding="utf-8")
        from ...report.templating import render_text

        return render_text(Path(__file__).with_name("stub.py.j2"), part=part)

    def sample_tests(self, files: Mapping[Part, str]) -> dict[str, str]:
        from ...report.templating import render_text

        template = Path(__file__).with_name("test_samples.py.j2")
        return {template.stem: render_text(template, files=files)}

    def slips(self, text: str) -> list[Slip]:
        return list(slips_in(text, RULES, COMMENTS))

    def lines_to_paste(
        self, program: Program, calls: Sequence[Sequence[object]], literal: bool
    ) -> list[str]:
        def written(arguments: Sequence[object]) -> str:
            if literal:
                return ", ".join(map(repr, arguments))
            return f"*json.loads({json.dumps(arguments)!r})"

        *earlier, last = (f"{program.entry}({written(call)})" for call in calls)
        return [*([] if literal else ["import json"]), *earlier, f"print({last})"]

    def place(self, program: Program, frame: Frame) -> str:
        return cells.place(frame.file, program.files[frame.file], frame.line)


LANGUAGE: Language = Python()


def _command(function: str) -> list[str]:
    """Return the command that starts Python and calls `function` of the worker's main module."""
    return python_command(BOOT.format(function), str(os.getpid()))


def _fork_server() -> "ForkServer":
    from ...sandbox.fork_client import fork_server_for

    return fork_server_for(_command("serve_forked"), python_environment(), FOLDER)


@cache
def _policy() -> Policy | None:
    """Return the confinement for a Python worker, or None if this machine cannot confine one."""
    version = f"python{sys.version_info.major}.{sys.version_info.minor}"
    extensions = os.path.join(sys.base_exec_prefix, sys.platlibdir, version, "lib-dynload")
    return policy_for([os.path.dirname(os.__file__), extensions])


def _code_cells(name: str, text: str) -> str:
    """Return the code cells of the notebook `text` as one Python file. Raises InputError."""
    try:
        notebook = json.loads(text)
        sheets = notebook.get("worksheets") or [notebook]  # Formats before 4 have worksheets.
        numbered = enumerate((cell for sheet in sheets for cell in sheet["cells"]), 1)
        code = {
            number: "".join(cell.get("source", cell.get("input")))
            for number, cell in numbered
            if cell["cell_type"] == "code"
        }
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise InputError(f"{name} is not a readable notebook. Export it as a .py file.") from None
    joined = cells.join(code)
    check_size(f"The code in {name}", len(joined), MAX_SOURCE_BYTES)
    return joined


def _read_dump(files: Mapping[str, str], lines: Sequence[str]) -> tuple[Frame, ...]:
    """Return the frames of the faulthandler dump `lines` that lie in the submission's `files`.

    The dump escapes all but ASCII, and has the innermost frame first. The result has it last.
    """
    names = {name.encode("ascii", "backslashreplace").decode(): name for name in files}
    matches = filter(None, map(_DUMPED_FRAME.fullmatch, lines))
    frames = [[names.get(match[1]), int(match[2]), match[3]] for match in matches]
    return own_frames(reversed(frames), files)
