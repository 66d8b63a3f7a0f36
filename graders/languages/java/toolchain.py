"""Builds Java with the JDK. The harness uses reflection, so it is compiled only once."""

import os
import posixpath
import re
import shlex
import shutil
import signal
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar

from ...errors import JudgeError
from ...sandbox.failure import FailureKind
from ...syntax.grammar import Grammar, query_beside
from ..built.cache import Installed
from ..built.editing import overwritten
from ..built.job import CompilerError, Job, Recipe
from ..built.toolchain import HEAP_MB, STACK_MB, Toolchain
from ..built.trusted import run_trusted
from ..program import Program

MIN_VERSION = 11
COMPACT_FILES_VERSION = 25
"""The first Java in which a file of bare methods imports the whole of java.base unasked."""
PACKAGES = """java.util java.util.function java.util.stream java.util.regex java.util.concurrent
    java.util.concurrent.atomic java.io java.math javafx.util"""
"""The packages that every file imports, as on LeetCode, unless a name then becomes ambiguous."""
JVM = [
    *("-XX:+IgnoreUnrecognizedVMOptions", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-Xshare:auto"),
    *("-XX:CompressedClassSpaceSize=64m", "-XX:ReservedCodeCacheSize=64m", "-Xlog:disable"),
    *("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-Dstderr.encoding=UTF-8"),
]
COMPILER_JVM = [*JVM, "-Xmx1g", "-Xss16m", "-XX:TieredStopAtLevel=1"]
FLAGS = ["-proc:none", "-implicit:none", "-nowarn", "-encoding", "UTF-8", "-XDstringConcat=inline"]
NO_OPTIONS = dict.fromkeys(("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"), "")
_SYSTEM_FILES = ("/usr/lib/locale", "/dev/random", "/dev/urandom")
"""Without its locale Java cannot open a path with an accent, and without a source of random bytes
it spends seconds on making some."""


class Jdk(Toolchain):
    grammar = Grammar("tree_sitter_java.language", query_beside(__file__))
    programs: ClassVar = {"javac": f"a JDK, {MIN_VERSION} or later"}
    error_pattern = (
        r"^(?:(?P<file>f\d+\.java):(?P<line>\d+): )?error: (?P<text>.*)"
        r"(?:\n.*\n\s*\^\n +(?:symbol: +|(?=both ))(?P<more>.*))?"
    )
    missing_pattern = r"^package ([a-z]\w*\.[\w.]+) does not exist"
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

    def identify(self, programs: Mapping[str, str]) -> str:
        options = ("-J-XshowSettings:properties", "-J-Dstderr.encoding=UTF-8", "-version")
        said = run_trusted(programs["javac"], *options, env=NO_OPTIONS)
        return "\n".join(re.findall(r"java\.(?:home|version) = .*", said))

    def prepare(self, programs: Mapping[str, str], cache: Path) -> Installed:
        settings = dict(re.findall(r"(\S+) = (.*)", self.identify(programs)))
        home, version = settings.get("java.home", ""), settings.get("java.version", "0")
        if _major(version) < MIN_VERSION:
            raise JudgeError(f"Java {version} is too old. Install {self.programs['javac']}")
        java, sources = os.path.join(home, "bin", "java"), sorted(self.harness.rglob("*.java"))
        run = partial(run_trusted, java, *COMPILER_JVM, cwd=cache, env=NO_OPTIONS)
        run("-m", "jdk.compiler/com.sun.tools.javac.Main", *FLAGS, "-d", "classes", *sources)
        jar = str(cache / "harness.jar")
        os.rename(shutil.make_archive(jar, "zip", cache / "classes"), jar)
        # The classes that the compiler loads are kept in an archive, from which it starts sooner.
        compiler = [f"-XX:ArchiveClassesAtExit={cache}/compiler.jsa", "-cp", jar]
        run(*compiler, "wordladder.Compile", *FLAGS, "-cp", jar, "-d", "classes", *sources)
        shutil.rmtree(cache / "classes")
        readable = [home, *_linked_settings(Path(home)), *_SYSTEM_FILES]
        return Installed(version, {"java": java, "jar": jar}, readable, [java])

    def recipe(self, job: Job, installed: Installed) -> Recipe:
        imports = "".join(f"import {name}.*;" for name in PACKAGES.split() if name not in job.flags)
        if _major(installed.version) >= COMPACT_FILES_VERSION:
            imports += "import module java.base;"
        files = {name: self._completed(text, imports) for name, text in job.sources.items()}
        jar, archive = (
            installed.paths["jar"],
            f"-XX:SharedArchiveFile={installed.cache}/compiler.jsa",
        )
        compiler = [
            installed.paths["java"],
            *COMPILER_JVM,
            archive,
            "-cp",
            jar,
            "wordladder.Compile",
        ]
        command = [*compiler, *FLAGS, "-Xmaxerrs", "300", "-cp", jar, "-d", "classes", *files]
        return Recipe(files, [command], "classes/**/*.class")

    def adjusted(self, job: Job, errors: Sequence[CompilerError]) -> Job:
        """Return `job` without the kit's import of any package that has made a name ambiguous.

        Each of the job's flags is a package that the kit must not import.
        """
        clashes = (error.text for error in errors if "is ambiguous" in error.text)
        named = {name for text in clashes for name in re.findall(r" in ([\w.]+)", text)}
        return job.with_flags(*named.intersection(PACKAGES.split()))

    def _completed(self, text: str, imports: str) -> str:
        """Return the source `text` with the `imports`, and with a class around any bare method.

        A class that was pasted from inside another loses the modifiers that it can no longer have.
        """
        top = [each for each in self.outline(text).declarations if not each.owners]
        preamble = [each for each in top if each.texts[0] in ("package", "import")]
        start = max((each.span[1] for each in preamble), default=0)
        if any(each.parameters is not None for each in top):
            return f"{text[:start]}{imports}class Solution {{{text[start:]}\n}}"
        for each in (each for each in top if each.scope):
            for token in each.tokens[
                : each.texts.index(each.name) if each.name in each.texts else 0
            ]:
                if token.text in ("static", "private"):
                    text = overwritten(text, token.start, token.end)
        return text[:start] + imports + text[start:]

    def lines_to_paste(
        self, program: Program, calls: Sequence[Sequence[object]], literal: bool
    ) -> list[str]:
        """Return the code with its command, as `java FILE` would start the file's first class."""
        package = "".join(re.findall(r"(?m)^package ([\w.]+);", program.files[program.main])[:1])
        compiling = shlex.join(["javac", "-d", "out", posixpath.basename(program.main)])
        command = f"{compiling} && java -cp out {package}{'.' if package else ''}Check"
        # A backslash could start a Unicode escape, which ends even a comment.
        comment = "// To run: " + re.sub(r"[\\\r\n]", "?", command)
        return [*super().lines_to_paste(program, calls, literal), comment]

    def worker(self, installed: Installed) -> list[str]:
        return [
            installed.paths["java"],
            *JVM,
            f"-Xmx{HEAP_MB}m",
            "-XX:+UseCountedLoopSafepoints",  # Lets a tight loop give a stack trace.
            "-XX:-OmitStackTraceInFastThrow",
            "-XX:MaxJavaStackTraceDepth=100",
            *("-cp", installed.paths["jar"], "wordladder.Harness", str(STACK_MB)),
        ]


def _major(version: str) -> int:
    return int(re.split(r"\D", version)[0])


def _linked_settings(home: Path) -> list[str]:
    """Return the real paths of the settings files of the JDK in `home`. Debian has them in /etc."""
    names = ("lib/jvm.cfg", "conf/logging.properties", "conf/security/java.security")
    return [os.path.realpath(home / name) for name in names]


TOOLCHAIN = Jdk()
