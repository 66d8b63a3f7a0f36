"""Grade every mutant of the plain answers: python -m tests.proofs.mutants [SEED [NAMES]]

A mutant that is accepted must have a reason in equivalent.toml, and must agree with the oracle on
every tiny input.
"""

import re
import sys
import tomllib
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations, product
from pathlib import Path

from problems.catalog import find_part
from problems.ladders.puzzle import Puzzle
from problems.part import Case
from problems.private.mutants import mutants
from tests.specimens import answer, grade_code

ANSWERS = {
    "one_edit_swap": 1,
    "two_edit_scan": 2,
    "two_edit_pairs": 2,
    "shortest_path_scan": 3,
    "ladder_swap": 4,
    "ladder_two_ends": 4,
    "all_ladders_parents": 5,
    "gene_swap": 6,
    "lock_queue": 7,
    "edit_swap": 8,
    "cheapest_heap": 9,
}
EQUIVALENT = tomllib.loads(Path(__file__).with_name("equivalent.toml").read_text())


def all_mutants():
    return [(name, mutant) for name in ANSWERS for mutant in mutants(answer(name))]


def _every_tiny_case(part):
    """Yield a case for each start, target and list of up to three short words over two letters."""
    if part.number in (6, 7):  # These parts' words are too long to try every input.
        yield from (Case(part, puzzle) for puzzle in part.problem.spares())
    for length in (1, 2, 3):
        words = ["".join(letters) for letters in product("az", repeat=length)]
        for start, target, size in product(words[:2], words, range(4)):
            puzzles = (Puzzle(start, target, listed) for listed in combinations(words, size))
            yield from (Case(part, p) for p in puzzles if not part.problem.objection(p))


def _agrees_with_the_oracle(code, part):
    namespace = {}
    exec(code, namespace)
    function = namespace.get(part.signature.name)
    if not function:
        [method] = (name for name in vars(namespace["Solution"]) if not name.startswith("_"))
        function = getattr(namespace["Solution"](), method)
    cases = list(_every_tiny_case(part))
    assert cases, f"part {part.number} has no tiny case"
    return not any(case.check(function(*case.arguments.values())) for case in cases)


def fate(name, mutant, seed):
    """Grade a mutant of the named answer, and return "killed", "equivalent" or "survived"."""
    report = grade_code(mutant.code, ANSWERS[name], seed, explain=False)
    assert report.verdict != "judge-error", report.message  # A fault of the kit kills no mutant.
    if report.verdict != "accepted":
        return "killed"
    agrees = _agrees_with_the_oracle(mutant.code, find_part(ANSWERS[name]))
    return "equivalent" if agrees and mutant.change in EQUIVALENT.get(name, ()) else "survived"


def main(seed="1", name_pattern=""):
    chosen = [each for each in all_mutants() if re.search(name_pattern, each[0])]
    names, changed = zip(*chosen, strict=True)
    with ProcessPoolExecutor() as pool:
        fates = list(pool.map(fate, names, changed, [seed] * len(names)))
    for name, mutant, result in zip(names, changed, fates, strict=True):
        if result == "survived":
            print(f"{name} {mutant.change}")
    print(", ".join(f"{fates.count(f)} {f}" for f in ("killed", "equivalent", "survived")))
    return "survived" in fates


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
