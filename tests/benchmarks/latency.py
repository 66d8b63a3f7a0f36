"""How long a learner waits: python -m tests.benchmarks.latency [ATTEMPT...]

The yardstick is pytest running one empty test, with no plugin but pytest-timeout. Given files of
wrong attempts, it times `grade` on each until the line is marked, or until the search gives up.
"""

import compileall
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.conftest import COMMAND, ENVIRONMENT, ROOT, start
from tests.specimens import SPECIMENS
from tests.terminal import Terminal

ROUNDS = 21
PYTEST = [sys.executable, "-m", "pytest", "-q", "-p", "pytest_timeout", "test_empty.py"]
WRONG = SPECIMENS["one-edit-only-towards-the-target"].code


def timed(command, folder):
    environment = {**ENVIRONMENT, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    begun = time.perf_counter()
    subprocess.run(command, cwd=folder, env=environment, capture_output=True)
    return time.perf_counter() - begun


def until_the_counterexample(folder):
    """The command goes on to look for the line, and a reader of its pipe does not wait for that."""
    begun = time.perf_counter()
    with start("grade", "wrong.py", cwd=folder) as command:
        next(line for line in command.stdout if line.startswith(b"print("))
        seconds = time.perf_counter() - begun
        command.kill()
    return seconds


def until_the_line(path, folder):
    """Return the seconds until `grade` marks a line or ends, and whether it marked a line."""
    begun = time.perf_counter()
    with start("grade", path, "--part", path.name[1], "--seed", 1, cwd=folder) as command:
        marked = any(line.startswith(b"  > ") for line in command.stdout)
        seconds = time.perf_counter() - begun
        command.kill()
    return seconds, marked


def attempts(paths):
    with tempfile.TemporaryDirectory() as name:
        (Path(name) / "test_empty.py").write_text("def test_nothing(): pass")
        runs = {p: (timed(PYTEST, name), *until_the_line(p.resolve(), name)) for p in paths}
    yardstick = median(run[0] for run in runs.values())
    for path, (_, seconds, marked) in sorted(runs.items(), key=lambda pair: pair[1][1]):
        remark = "" if marked else "  no line"
        print(f"{path.name:32}{seconds * 1000:6.0f} ms {seconds / yardstick:6.2f}x{remark}")
    middle = median(run[1] for run in runs.values())
    print(f"pytest takes {yardstick * 1000:.0f} ms, and the median is {middle / yardstick:.2f}x")


def save_to_screen(folder):
    with Terminal("practice", cwd=folder) as terminal:
        terminal.expect("not-attempted", "Watching")
        answer = folder / "practice" / "part1_one_edit.py"
        begun = time.perf_counter()
        answer.write_text(WRONG)
        terminal.expect("ladder    aa -> aC -> Bc -> bB")
        seconds = time.perf_counter() - begun
    answer.unlink()
    return seconds


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "test_empty.py").write_text("def test_nothing(): pass")
        (folder / "wrong.py").write_text(SPECIMENS["ladder-counts-moves"].code)
        reference = ROOT / "solutions" / "bidirectional_bfs.py"
        rounds = [
            (
                timed(PYTEST, folder),
                until_the_counterexample(folder),
                timed([*COMMAND, "grade", reference], folder),
                save_to_screen(folder),
            )
            for _ in range(ROUNDS)
        ]
    names = ("pytest", "command to counterexample", "four parts", "save to counterexample")
    medians = list(map(median, zip(*rounds, strict=True)))
    for name, seconds in zip(names, medians, strict=True):
        print(f"{name:28}{seconds * 1000:6.0f} ms {seconds / medians[0]:5.2f}x")


if __name__ == "__main__":
    for package in ("graders", "problems", "solutions"):  # As installing does, and did for pytest.
        compileall.compile_dir(ROOT / package, quiet=1)
    attempts(list(map(Path, sys.argv[1:]))) if sys.argv[1:] else main()
