"""Writes a failing input as a program to debug, and the settings with which VS Code debugs it.

Each language's folder has a `debug.toml`, whose texts are Jinja templates. Its keys are the
program's `files`; the commands that `build` the program, `run` it and start its `debugger`; a
sentence on how to `stop` at a line; and VS Code's `launch` configuration and `extension`.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

from problems.answers import shown
from problems.catalog import find_part

from .. import languages
from ..languages.catalog import choose_languages
from ..languages.language import Language
from ..report import PartReport, Report
from ..report.console import Paint, wrap
from ..report.plain import one_line
from ..report.saving import save

FOLDER = "debug"
"""The subfolder of a practice folder that holds the program. The kit overwrites its files."""
BUILD_TASK = "Build the failing input"
HEADING = "Runs your answer on one input. The key d in `wordladder practice` overwrites this file."
_LANGUAGES = Path(languages.__file__).parent


@cache
def _recipe(language_id: str) -> dict[str, Any]:
    return tomllib.loads((_LANGUAGES / language_id / "debug.toml").read_text(encoding="utf-8"))


def editor_settings(language: Language) -> dict[str, str]:
    """Return the files of `.vscode`, by name, with which F5 debugs the program in `language`."""
    recipe = _recipe(language.id)
    launch = {"name": "Debug the failing input", "request": "launch", **recipe["launch"]}
    files: dict[str, object] = {"launch.json": {"version": "0.2.0", "configurations": [launch]}}
    if "build" in recipe:
        launch["preLaunchTask"] = BUILD_TASK
        task = {"label": BUILD_TASK, "type": "shell", "command": f"sh {FOLDER}/build.sh"}
        files["tasks.json"] = {"version": "2.0.0", "tasks": [{**task, "problemMatcher": []}]}
    if "extension" in recipe:
        files["extensions.json"] = {"recommendations": [recipe["extension"]]}
    return {name: json.dumps(content, indent=2) + "\n" for name, content in files.items()}


def write_program(
    home: Path, answer: Path, graded: Report, part: PartReport, paint: Paint, *, tells: bool
) -> list[str]:
    """Write a program that runs `answer` on the input in `part`, and return how to run it.

    The program goes into the practice folder `home`. `graded` lists the files that `answer` needs.
    The program prints the expected answer too, if it `tells`.
    """
    folder, recipe = home / FOLDER, _recipe(part.language or "")
    fill = _filler(folder, answer, graded, part, tells)
    files = {name: fill(text) for name, text in recipe["files"].items()}
    command = fill(recipe["run"])
    if "build" in recipe:
        files["build.sh"] = f'# {HEADING}\nset -e\ncd "$(dirname "$0")"\n{fill(recipe["build"])}\n'
        command = f"sh {_quoted(folder / 'build.sh')} && {command}"
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        save(folder / name, [text])

    def as_commands(*texts: str) -> list[str]:  # A command is not wrapped, so it can be copied.
        return [paint(one_line(text), "cyan") for text in texts if text]

    return [
        *wrap("The input is now a program that calls your file. In another terminal, run:"),
        *as_commands(command),
        "",
        *wrap(fill(recipe.get("stop", ""))),
        *as_commands(fill(recipe.get("debugger", ""))),
        *wrap(f"In VS Code, open the folder {home}, click beside a line, and press F5."),
    ]


def _filler(
    folder: Path, answer: Path, graded: Report, part: PartReport, tells: bool
) -> Callable[[str], str]:
    """Return a function that fills in a template of `debug.toml` for a program in `folder`."""
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    assert part.example
    environment = Environment(
        loader=FileSystemLoader(_LANGUAGES),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(json=json.dumps, quoted=_quoted)
    names = [name for name, _ in graded.sources if name.endswith(answer.suffix)]
    sources = [Path(os.path.relpath(answer.parent / name, folder)).as_posix() for name in names]
    lines = [line for line in part.example.reproduce if not line.startswith("//")]
    expected = f"A right answer is {part.spelled(shown(part.example.expected))}. " if tells else ""
    values = {
        "heading": HEADING,
        "announcement": f"{expected}Your code gives:",
        "lines": lines,
        "function": _function_name(part),
        "sources": sources,
        "answer": sources[names.index(answer.name)],
        "report": part,
        "python": _python(),
        "languages": _LANGUAGES,
        "path": lambda name: _quoted(folder / name),
    }
    return lambda template: environment.from_string(template).render(values)


def _function_name(part: PartReport) -> str:
    return choose_languages([part.language or ""])[0].function_name(find_part(part.part))


def _python() -> str:
    """Return the shortest command that starts the Python which runs the kit."""
    names = (
        name
        for name in ("python", "python3")
        if (found := shutil.which(name)) and os.path.samefile(found, sys.executable)
    )
    return next(names, _quoted(sys.executable))


def _quoted(path: str | Path) -> str:
    """Return `path` as one argument for this system's shell."""
    return subprocess.list2cmdline([path]) if sys.platform == "win32" else shlex.quote(str(path))
