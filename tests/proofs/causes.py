"""Whether `compare` names a known cause and its line: python -m tests.proofs.causes [RUNS] [FOLDER]

FOLDER holds NN_slow.py, NN_fast.py and labels.tsv, whose columns are NN, the kind and the lines
that may be blamed. Without one, it takes the pairs in tests/specimens/pairs.py.
"""

import json
import sys
import tempfile
from pathlib import Path

from tests.conftest import start
from tests.specimens.pairs import CAUSES, PAIRS, Pair


def pairs_in(folder):
    for row in Path(folder, "labels.tsv").read_text().splitlines():
        name, kind, lines = row.split("\t")[:3]
        slow, fast = (Path(folder, f"{name}_{side}.py").read_text() for side in ("slow", "fast"))
        yield name, Pair(kind, slow, fast, tuple(map(int, lines.split(","))))


def blamed(pair):
    """The lines of the slow file that are named with the pair's cause, and all said of it."""
    slow, fast = f"slow{pair.suffix}", f"fast{pair.suffix}"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, slow).write_text(pair.slow)
        Path(folder, fast).write_text(pair.fast)
        options = ("--part", pair.part, "--no-references", "--tables", "--json", "race.json")
        shown = start("compare", slow, fast, *options, cwd=folder).communicate()[0].decode()
        courses = json.loads(Path(folder, "race.json").read_text())["courses"]
    said = {(r["cause"], r["line"]) for c in courses for r in c["reasons"] if r["slower"] == slow}
    named = {line for cause, line in said if cause == CAUSES[pair.kind]}
    return {line for line in named if f"{slow}:{line} " in " ".join(shown.split())}, said


def main(runs="5", folder=None):
    pairs = dict(pairs_in(folder)) if folder else PAIRS
    named = placed = 0
    for name, pair in pairs.items():
        for _ in range(int(runs)):
            lines, said = blamed(pair)
            named += bool(lines)
            placed += (right := bool(lines) and lines <= set(pair.lines))
            print(
                name, pair.kind, "" if right else f"MISSED {pair.lines}", sorted(said), flush=True
            )
    print(f"Of {len(pairs) * int(runs)} runs, {named} named the cause, and {placed} its line too")
    return placed < len(pairs) * int(runs)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
