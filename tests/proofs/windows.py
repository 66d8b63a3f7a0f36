"""What windows.sh runs on Windows Python. It also runs on Windows itself, beside the answers.

It tries no time limit, because Wine gives a sleeping child its parent's CPU time.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path

RIGHT = Path("ladder_swap.py").read_text()
ROUND = {
    "right": (RIGHT, "accepted"),
    "wrong": (RIGHT.replace("(beginWord, 1)", "(beginWord, 0)"), "wrong-answer"),
    "demo": (f"import os\ninput()\nos._exit(1)\n{RIGHT}", "accepted"),
    "hoards": ("def ladder_length(*a):\n    while a: a += (a[0] * 10**6,)", "memory-limit"),
    "exits": ("import os\ndef ladder_length(*a): os._exit(3)", "runtime-error"),
    "recurses": ("def ladder_length(*a): return ladder_length(*a)", "runtime-error"),
}


def wordladder(*arguments):
    command = [sys.executable, "-c", "from graders.cli import main; main()", *arguments]
    ran = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    return ran.stdout + ran.stderr


def checks():
    yield "doctor", "confinement needs Linux", wordladder("doctor")
    yield "grade", "counts moves", wordladder("grade", "round/wr*.py")
    yield "practice", "Part 1: one-edit  not-attempted", wordladder("practice", "--once")
    yield "solve", "warm", wordladder("solve", "cold", "warm")
    batch = ("batch", "round", "--out", "out", "--part", "4")
    yield "batch refuses", "--no-sandbox", wordladder(*batch)
    yield "batch", "6 graded now", wordladder(*batch, "--no-sandbox")
    for report in json.loads(Path("out/results.json").read_text()):
        name = Path(report["submission"]).stem
        yield name, ROUND[name][1], report["parts"][0]["verdict"]


def main():
    shutil.rmtree("out", ignore_errors=True)
    Path("round").mkdir(exist_ok=True)
    for name, (code, _) in ROUND.items():
        Path(f"round/{name}.py").write_text(code)
    results = []
    for name, wanted, got in checks():
        results.append(wanted in got)
        print(f"{name}: {'ok' if results[-1] else got}", flush=True)
    print(f"{sys.platform}: {sum(results)} passed, {results.count(False)} failed")
    return not all(results)


if __name__ == "__main__":
    sys.exit(main())
