"""Count the attempts that get a repair and a line: python -m tests.proofs.slips FOLDER [PATTERN]

FOLDER holds attempts named pN_KIND_* for part N, and a LABELS.json that gives each file's faulty
`lines`. The counts are by KIND. Read the output to judge whether each reason is true.
"""

import json
import re
import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import graders


def lines_of(part):
    """Return the lines that the report on `part` points to."""
    repair, step = part.repair or part.partial_repair, part.wrong_step
    frames = part.traceback[-1:]
    return [*(repair.lines if repair else ()), *(x.line for x in (step, *frames) if x)]


def examine(path, label):
    [part] = graders.grade(path, path.name[1], seed=1, trace=True).parts
    repair, example, lines = part.repair or part.partial_repair, part.counterexample, lines_of(part)
    said = [f"{path.name}: {part.verdict}; lines {lines}, labelled {label['lines']}"]
    said += [f"input {example.arguments}; {part.message}"[:400]] if example else [part.message]
    said += filter(None, [part.diagnosis, part.wrong_step and part.wrong_step.message])
    if repair:
        changes = [x[0] + x[1:].strip() for x in repair.diff.splitlines()[2:] if x[0] in "+-"]
        said.append(f"{'repair' if part.repair else 'partial repair'}, {repair.score}: {changes}")
    counted = {
        "attempts": True,
        "fail": part.verdict != "accepted",
        "repaired": part.repair,
        "with a line": lines,
        "within a line": any(abs(a - b) <= 1 for a in lines for b in label["lines"]),
        "small, untraced": example and len(example.words or ()) <= 8 and not part.trace,
    }
    return "\n    ".join(said), {name: int(bool(value)) for name, value in counted.items()}


def main(folder, pattern=""):
    labels = json.loads(Path(folder, "LABELS.json").read_text())
    names = [name for name in sorted(labels) if re.search(pattern, name)]
    counts = defaultdict(Counter)
    with ProcessPoolExecutor() as pool:
        results = pool.map(examine, [Path(folder, n) for n in names], map(labels.get, names))
        for name, (text, counted) in zip(names, results, strict=True):
            print(text, flush=True)
            for kind in ("all", name.split("_")[1]):
                counts[kind].update(counted)
    for kind, counted in counts.items():
        print(f"{kind}: {', '.join(f'{n} {name}' for name, n in counted.items())}")


if __name__ == "__main__":
    main(*sys.argv[1:])
