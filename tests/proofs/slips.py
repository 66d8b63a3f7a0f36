"""Count the slips that get a fix, a line and a name: python -m tests.proofs.slips FOLDER [NAME]

FOLDER holds files named pN_*.py for part N, and a labels.tsv with a line for each: the file, the
lines of its slip, and what the slip is. Read the output to judge whether a named mistake is true.
"""

import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import graders


def examine(folder, label):
    name, lines, slip = label.split("\t")
    begun = time.perf_counter()
    [part] = graders.grade(folder / name, name[1], seed=1).parts
    repair, took = part.repair, time.perf_counter() - begun
    near = bool(repair) and any(abs(repair.line - int(n)) <= 1 for n in lines.split(","))
    changes = (
        [x[0] + x[1:].strip() for x in repair.diff.splitlines()[2:] if x[0] in "+-"]
        if repair
        else []
    )
    found = f"line {repair.line}, {repair.score} {changes}" if repair else "NO REPAIR"
    mark = "" if near or not repair else f" ELSEWHERE THAN {lines}"
    text = f"{name} {took:.1f} s: {slip}\n    {part.verdict}, {part.mistake}; {found}{mark}"
    return text, part.verdict != "accepted", bool(repair), near, bool(part.mistake)


def main(folder, name_part=""):
    labels = (Path(folder) / "labels.tsv").read_text().strip().splitlines()
    labels = [label for label in labels if name_part in label.partition("\t")[0]]
    with ProcessPoolExecutor() as pool:
        texts, *columns = zip(*pool.map(examine, [Path(folder)] * len(labels), labels), strict=True)
    failed, fixed, near, named = map(sum, columns)
    print(*texts, sep="\n")
    print(f"{failed} of {len(labels)} fail: {fixed} fixed, {near} within a line, {named} named")


if __name__ == "__main__":
    main(*sys.argv[1:])
