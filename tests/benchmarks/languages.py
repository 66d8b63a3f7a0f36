"""Time `wordladder grade` on a wrong answer in each language: python -m tests.benchmarks.languages

The time is compared with compiling the same file, and with running one empty test under pytest.
"""

import shlex
import tempfile
from pathlib import Path
from statistics import median

from graders.languages.catalog import choose_languages
from graders.languages.csharp.toolchain import usings
from tests.benchmarks.latency import PYTEST, timed
from tests.conftest import COMMAND
from tests.specimens.languages import SPECIMENS

ROUNDS = 7
# For each language, what LeetCode would put before the file, and the plainest compile command.
COMPILING = {
    "javascript": ("", "node --check whole.js"),
    "typescript": ("", "esbuild whole.ts"),
    "java": ("import java.util.*;", "javac whole.java"),
    "cpp": ("#include <bits/stdc++.h>\nusing namespace std;\nint main() {}", "g++ -O2 whole.cpp"),
    "go": ("package main\nfunc main() {}", "go build -o /dev/null whole.go"),
    "csharp": (usings(), "{dotnet} {csc} -noconfig @{cache}/options.rsp -t:library whole.cs"),
}


def measure(name, folder):
    wrong, (prelude, compiler) = SPECIMENS[f"{name}-counts-moves"], COMPILING[name]
    installed = choose_languages([name])[0].toolchain.installed()
    compiler = shlex.split(compiler.format(**installed.paths, cache=installed.cache))
    (folder / "test_empty.py").write_text("def test_nothing(): pass")
    (folder / "alone").mkdir()
    (folder / "alone" / wrong.file).write_text(wrong.code)
    (folder / f"whole{Path(wrong.file).suffix}").write_text(f"{prelude}\n{wrong.code}")
    commands = (PYTEST, compiler, [*COMMAND, "grade", f"alone/{wrong.file}"])
    rounds = [[timed(command, folder) for command in commands] for _ in range(ROUNDS)]
    return map(median, zip(*rounds, strict=True))


def main():
    print(f"{'':12}{'pytest':>8}{'compile':>9}{'grade':>8}  beyond compiling, in pytests")
    for name in COMPILING:
        with tempfile.TemporaryDirectory() as folder:
            pytest, compiling, grading = measure(name, Path(folder))
        beyond = (grading - compiling) / pytest
        print(f"{name:12}{pytest:8.2f}{compiling:9.2f}{grading:8.2f}{beyond:8.2f}")


if __name__ == "__main__":
    main()
