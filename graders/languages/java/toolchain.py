"""The JDK. The harness finds the method by reflection, so it is compiled only once."""

import os
import re
import signal
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from typing import ClassVar

from ...errors import JudgeError
from ...sandbox.failure import FailureKind
from ..built.lexer import Syntax
from ..built.toolchain import (
    HEAP_MB,
    STACK_MB,
    Complaint,
    Installed,
    Job,
    Recipe,
    Toolchain,
    ask,
    replaced,
)

OLDEST = 11
PACKAGES = "java.util java.util.function java.util.stream java.util.concurrent java.io java.math"
IMPORTS = "".join(f"import {package}.*;" for package in (*PACKAGES.split(), "javafx.util"))
"""As on LeetCode. A name that the file defines or imports itself comes before these."""
JVM = [
    *("-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xshare:auto"),
    *("-XX:CompressedClassSpaceSize=64m", "-XX:ReservedCodeCacheSize=64m", "-Xlog:disable"),
    *("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"),
]
COMPILER = [
    "-Xmx1g",
    "-Xss16m",
    "-XX:TieredStopAtLevel=1",
    "-m",
    "jdk.compiler/com.sun.tools.javac.Main",
]
OPTIONS = [
    "-proc:none",
    "-implicit:none",
    "-nowarn",
    "-encoding",
    "UTF-8",
    "-XDstringConcat=inline",
]
PACKAGED = "classes of several packages"
"""They must stay public, which takes a compiler that starts more slowly."""
NO_OPTIONS = dict.fromkeys(("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"), "")


class Jdk(Toolchain):
    syntax = Syntax(r'"{3}(?:\\.|[^\\])*?(?:"{3}|\\?\Z)')
    programs: ClassVar = {"javac": f"a JDK, {OLDEST} or later"}
    complaint = (
        r"^(?:(?P<file>f\d+\.java):(?P<line>\d+): )?error: (?P<text>.*)"
        r"(?:\n.*\n *\^\n +symbol: +(?P<more>.*))?"
    )
    frame = r"^\t?at [^(\n]*\.(?P<function>[^.(\n]*)\((?P<file>f\d+\.java):(?P<line>\d{1,9})\)"
    dump_signal = signal.SIGQUIT
    dump_begins = r"(^\d{4}-\d\d-\d\d [\d:]+\n)?^Full thread dump"
    dump_ends = "JNI global"
    kinds: ClassVar = {
        "StackOverflowError": FailureKind.STACK_OVERFLOW,
        "unable to create native thread": FailureKind.NO_THREAD,
        "OutOfMemoryError": FailureKind.MEMORY,
    }
    environment: ClassVar = {"MALLOC_ARENA_MAX": "2"}
    warm_up = 400

    def prepare(self, programs: Mapping[str, str], cache: Path) -> Installed:
        said = ask(
            programs["javac"], "-J-XshowSettings:properties", "-version", variables=NO_OPTIONS
        )
        settings = dict(re.findall(r"(java\.\w+) = (.*)", said))
        home, version = settings.get("java.home", ""), settings.get("java.version", "0")
        if int(re.split(r"\D", version)[0]) < OLDEST:
            raise JudgeError(f"Java {version} is too old. Install {self.programs['javac']}")
        java, archive = os.path.join(home, "bin", "java"), cache / "compiler.jsa"
        # The classes that the compiler loads are kept in an archive, from which it starts sooner.
        compiler = [java, *JVM, f"-XX:ArchiveClassesAtExit={archive}", *COMPILER, *OPTIONS]
        ask(*compiler, "-d", cache / "classes", *self.harness.rglob("*.java"), variables=NO_OPTIONS)
        paths = {"java": java, "classes": str(cache / "classes")}
        return Installed(version, paths, [home, *_linked_settings(Path(home))], [java])

    def recipe(self, job: Job, installed: Installed) -> Recipe:
        dropped = {"static", "private"} | ({"public"} if PACKAGED not in job.flags else set())
        files = {name: self._completed(text, dropped) for name, text in job.sources.items()}
        archive = f"-XX:SharedArchiveFile={installed.cache}/compiler.jsa"
        program = [archive, *COMPILER]
        if PACKAGED in job.flags:
            program = [*COMPILER[:-2], "-cp", installed.paths["classes"], "wordladder.Compile"]
        compiler = [installed.paths["java"], *JVM, *program, *OPTIONS]
        paths = ["-cp", installed.paths["classes"], "-d", "classes"]
        return Recipe(files, [[*compiler, *paths, *files]], "classes/**/*.class")

    def adjusted(self, job: Job, complaints: Sequence[Complaint]) -> Job:
        hidden = any(re.search("not public in|inaccessible class", c.text) for c in complaints)
        return replace(job, flags=frozenset({PACKAGED})) if hidden else job

    def _completed(self, text: str, dropped: set[str]) -> str:
        """With the usual imports, a class around a bare method, and no class tied to a file."""
        outline = self.outline(text)
        top = [each for each in outline.declarations if not each.owners]
        preamble = [each for each in top if each.words[0].text in ("package", "import")]
        start = max((each.words[-1].end for each in preamble), default=0)
        if any(each.parameters is not None for each in top):
            return f"{text[:start]}{IMPORTS}class Solution {{{text[start:]}\n}}"
        for each in (each for each in top if each.scope):
            for word in takewhile(lambda word: word.text != "{", each.words):
                if word.text in dropped:
                    text = replaced(text, word.start, word.end)
        return text[:start] + IMPORTS + text[start:]

    def worker(self, installed: Installed) -> list[str]:
        return [
            installed.paths["java"],
            *JVM,
            f"-Xmx{HEAP_MB}m",
            "-XX:+UseCountedLoopSafepoints",  # Or a tight loop could not be asked where it is.
            "-XX:-OmitStackTraceInFastThrow",
            "-XX:MaxJavaStackTraceDepth=100",
            *("-cp", installed.paths["classes"], "wordladder.Harness", str(STACK_MB)),
        ]


def _linked_settings(home: Path) -> list[str]:
    """Debian keeps them in /etc."""
    names = ("lib/jvm.cfg", "conf/logging.properties", "conf/security/java.security")
    return [os.path.realpath(home / name) for name in names]


TOOLCHAIN = Jdk()
