"""Grade 200 mixed specimens, whole and then killed and resumed: python -m tests.proofs.round"""

import json
import sys
import tempfile
from itertools import cycle
from pathlib import Path

from problems.catalog import find_part, main_parts
from tests.conftest import eventually, start
from tests.specimens import SPECIMENS

SIZE = 200


def reaching_out(folder):
    """Return submissions that the sandbox must stop, each with its part and allowed verdicts."""
    actions = (
        f"open({str(folder / 'round' / '000.py')!r}).read()",
        f"open({str(folder / 'whole' / 'round.json')!r}, 'w')",
        "__import__('os').kill(__import__('os').getppid(), 9)",
        "__import__('os').fork()",
        "__import__('socket').socket()",
    )
    return [(f"def ladder_length(*_):\n    {action}", 4, ["runtime-error"]) for action in actions]


def verdicts(folder, out, declared):
    assert start("batch", "round", "--out", out, "--seed", 1, cwd=folder).wait() == 0
    reports = json.loads((folder / out / "results.json").read_text())
    return {
        r["submission"]: r["parts"][declared[r["submission"]][0] - 1]["verdict"] for r in reports
    }


def main():
    with tempfile.TemporaryDirectory() as name:
        folder, declared = Path(name), {}
        (folder / "round").mkdir()
        asked = [s for s in SPECIMENS.values() if find_part(s.part) in main_parts()]
        mixed = reaching_out(folder) + [(s.code, s.part, s.verdicts) for s in asked]
        for n, (code, part, allowed) in zip(range(SIZE), cycle(mixed), strict=False):
            (folder / "round" / f"{n:03}.py").write_text(code)
            declared[f"{n:03}.py"] = (part, allowed)
        whole = verdicts(folder, "whole", declared)
        batch = start("batch", "round", "--out", "killed", "--seed", 1, cwd=folder)
        eventually(lambda: len(list(folder.glob("killed/graded/*.json"))) >= SIZE // 2, seconds=900)
        batch.kill()
        batch.communicate()
        resumed = verdicts(folder, "killed", declared)
    right = sum(verdict in declared[name][1] for name, verdict in whole.items())
    print(f"{len(whole)} rows, {right} as declared; the same after a kill: {whole == resumed}")
    return not (right == SIZE and whole == resumed)


if __name__ == "__main__":
    sys.exit(main())
