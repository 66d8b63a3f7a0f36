"""Builds Java with the JDK. The harness uses reflection, so it is compiled only once."""

import os
import re
import signal
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import ClassVar

from ...errors import JudgeError
from ...sandbox.failure import FailureKind
from ...syntax.grammar import Grammar, query_beside
from ..built.editing import overwritten
from ..built.job import CompilerError, Job, Recipe
from ..built.toolchain import HEAP_MB, STACK_MB, Installed, Toolchain, run_trusted

MIN_VERSION = 11
PACKAGES = "java.util java.util.function java.util.stream java.util.concurrent java.io java.math"
IMPORTS = "".join(f"import {package}.*;" for package in (*PACKAGES.split(), "javafx.util"))
"""The imports added to every file, as on LeetCode. The file's own names take precedence."""
JVM = [
    *("-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xshare:auto"),
    *("-XX:CompressedClassSpaceSize=64m", "-XX:ReservedCodeCacheSize=64m", "-Xlog:disable"),
    *("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"),
]
COMPILER_JVM = [*JVM, "-Xmx1g", "-Xss16m", "-XX:TieredStopAtLevel=1"]
JAVAC = ["-m", "jdk.compiler/com.sun.tools.javac.Main"]
FLAGS = ["-proc:none", "-implicit:none", "-nowarn", "-encoding", "UTF-8", "-XDstringConcat=inline"]
PACKAGED = "classes of several packages"
"""The job flag that keeps classes public, which needs a compiler that starts more slowly."""
NO_OPTIONS = dict.fromkeys(("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"), "")


class Jdk(Toolchain):
    grammar = Grammar("tree_sitter_java.language", query_beside(__file__))
    programs: ClassVar = {"javac": f"a JDK, {MIN_VERSION} or later"}
    error_pattern = (
        r"^(?:(?P<file>f\d+\.java):(?P<line>\d+): )?error: (?P<text>.*)"
        r"(?:\n.*\n *\^\n +symbol: +(?P<more>.*))?"
    )
    frame_pattern = (
        r"^\t?at [^(\n]*\.(?P<function>[^.(\n]*)\((?P<file>f\d+\.java):(?P<line>\d{1,9})\)"
    )
    dump_signal = signal.SIGQUIT
    dump_begins = r"(^\d{4}-\d\d-\d\d [\d:]+\n)?^Full thread dump"
    dump_ends = "JNI global"
    failure_kinds: ClassVar = {
        "StackOverflowError": FailureKind.STACK_OVERFLOW,
        "unable to create native thread": FailureKind.NO_THREAD,
        "OutOfMemoryError": FailureKind.MEMORY,
    }
    environment: ClassVar = {"MALLOC_ARENA_MAX": "2"}
    warm_up = 400

    def prepare(self, programs: Mapping[str, str], cache: Path) -> Installed:
        run = partial(run_trusted, env=NO_OPTIONS)
        said = run(programs["javac"], "-J-XshowSettings:properties", "-version")
        settings = dict(re.findall(r"(java\.\w+) = (.*)", said))
        home, version = settings.get("java.home", ""), settings.get("java.version", "0")
        if int(re.split(r"\D", version)[0]) < MIN_VERSION:
            raise JudgeError(f"Java {version} is too old. Install {self.programs['javac']}")
        java, archive = os.path.join(home, "bin", "java"), cache / "compiler.jsa"
        # The classes that the compiler loads are kept in an archive, from which it starts sooner.
        compiler = [java, *COMPILER_JVM, f"-XX:ArchiveClassesAtExit={archive}", *JAVAC, *FLAGS]
        run(*compiler, "-d", cache / "classes", *self.harness.rglob("*.java"))
        paths = {"java": java, "classes": str(cache / "classes")}
        return Installed(version, paths, [home, *_linked_settings(Path(home))], [java])

    def recipe(self, job: Job, installed: Installed) -> Recipe:
        dropped = {"static", "private"} | ({"public"} if PACKAGED not in job.flags else set())
        files = {name: self._completed(text, dropped) for name, text in job.sources.items()}
        program = [f"-XX:SharedArchiveFile={installed.cache}/compiler.jsa", *JAVAC]
        if PACKAGED in job.flags:
            program = ["-cp", installed.paths["classes"], "wordladder.Compile"]
        compiler = [installed.paths["java"], *COMPILER_JVM, *program, *FLAGS]
        paths = ["-cp", installed.paths["classes"], "-d", "classes"]
        return Recipe(files, [[*compiler, *paths, *files]], "classes/**/*.class")

    def adjusted(self, job: Job, errors: Sequence[CompilerError]) -> Job:
        hidden = any(re.search("not public in|inaccessible class", c.text) for c in errors)
        return replace(job, flags=frozenset({PACKAGED})) if hidden else job

    def _completed(self, text: str, dropped: set[str]) -> str:
        """Return the source `text` with the usual imports, and a class around any bare method.

        Top-level classes lose the `dropped` modifiers, because a public class must be in a file of
        its own name.
        """
        top = [each for each in self.outline(text).declarations if not each.owners]
        preamble = [each for each in top if each.texts[0] in ("package", "import")]
        start = max((each.span[1] for each in preamble), default=0)
        if any(each.parameters is not None for each in top):
            return f"{text[:start]}{IMPORTS}class Solution {{{text[start:]}\n}}"
        for each in (each for each in top if each.scope):
            for token in takewhile(lambda token: token.text != "{", each.tokens):
                if token.text in dropped:
                    text = overwritten(text, token.start, token.end)
        return text[:start] + IMPORTS + text[start:]

    def worker(self, installed: Installed) -> list[str]:
        return [
            installed.paths["java"],
            *JVM,
            f"-Xmx{HEAP_MB}m",
            "-XX:+UseCountedLoopSafepoints",  # Lets a tight loop give a stack trace.
            "-XX:-OmitStackTraceInFastThrow",
            "-XX:MaxJavaStackTraceDepth=100",
            *("-cp", installed.paths["classes"], "wordladder.Harness", str(STACK_MB)),
        ]


def _linked_settings(home: Path) -> list[str]:
    """Return the real paths of the settings files of the JDK in `home`. Debian has them in /etc."""
    names = ("lib/jvm.cfg", "conf/logging.properties", "conf/security/java.security")
    return [os.path.realpath(home / name) for name in names]


TOOLCHAIN = Jdk()
