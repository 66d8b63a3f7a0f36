"""Time `wordladder grade` on a wrong answer in each language: python -m tests.benchmarks.languages

The time is compared with compiling the same file, and with running one empty test under pytest.
Given files of attempts, named pN_LANGUAGE_*, it also times each until its line is marked.
"""

import shlex
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from graders.languages.catalog import choose_languages
from graders.languages.csharp.toolchain import usings
from tests.benchmarks.latency import PYTEST, timed, until_the_line
from tests.conftest import start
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


def until_the_paste(file, folder):
    """Return the seconds until `grade` has shown the counterexample in the folder `alone`."""
    begun = time.perf_counter()
    with start("grade", f"alone/{file}", cwd=folder) as command:
        next(line for line in command.stdout if b"paste this" in line)
        seconds = time.perf_counter() - begun
        command.kill()
    return seconds


def measure(name, folder):
    wrong, (prelude, compiler) = SPECIMENS[f"{name}-counts-moves"], COMPILING[name]
    installed = choose_languages([name])[0].toolchain.installed()
    compiler = shlex.split(compiler.format(**installed.paths, cache=installed.cache))
    (folder / "test_empty.py").write_text("def test_nothing(): pass")
    (folder / "alone").mkdir()
    (folder / "alone" / wrong.file).write_text(wrong.code)
    (folder / f"whole{Path(wrong.file).suffix}").write_text(f"{prelude}\n{wrong.code}")
    rounds = [
        (timed(PYTEST, folder), timed(compiler, folder), until_the_paste(wrong.file, folder))
        for _ in range(ROUNDS)
    ]
    return map(median, zip(*rounds, strict=True))


def main(attempts):
    print(f"{'':12}{'pytest':>8}{'compile':>9}{'grade':>8}{'beyond':>8}{'line':>8}{'allowed':>9}")
    shares = []
    for name in COMPILING:
        with tempfile.TemporaryDirectory() as folder:
            pytest, compiling, grading = measure(name, Path(folder))
            own = (path.resolve() for path in attempts if f"_{name}_" in path.name)
            lines = [until_the_line(path, folder)[0] for path in own]
        beyond, allowed = (grading - compiling) / pytest, 6 * compiling + 3 * pytest
        shares += [seconds / allowed for seconds in lines]
        line = f"{median(lines):8.2f}{allowed:9.2f}" if lines else ""
        print(f"{name:12}{pytest:8.2f}{compiling:9.2f}{grading:8.2f}{beyond:8.2f}{line}")
    if shares:
        print(f"The median line takes {median(shares):.2f} of 6 compiles and 3 pytests")


if __name__ == "__main__":
    main(list(map(Path, sys.argv[1:])))
