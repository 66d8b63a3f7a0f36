"""Grade every specimen on many seeds: python -m tests.proofs.specimens [SEEDS] [NAMES]"""

import re
import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor

from problems.catalog import find_part
from problems.ladders.puzzle import Puzzle
from problems.part import Case
from tests.specimens import SPECIMENS, grading_of

MAX_WORDS = 8
HAS_AN_INPUT = ("wrong-answer", "runtime-error")


def really_fails(specimen, verdict, example):
    """Return whether the counterexample is a valid input that fails as reported, outside the judge.

    The lines to paste run in this process, so the specimen must be harmless. A runtime error must
    raise the reported type of exception, and a wrong answer must return a wrong value.
    """
    part = find_part(specimen.part)
    namespace, printed = {}, []
    exec("from collections import *; from string import *", namespace)
    exec(specimen.code, namespace)
    namespace["print"] = lambda *values, **_: printed.extend(values)
    given = example.arguments
    puzzle = Puzzle(example.start, example.target, example.words)
    if example.words is None:
        puzzle = part.problem.parse(" ".join([*given["deadends"], given["target"]]))
    if part.problem.objection(puzzle):
        return False
    try:
        exec("\n".join(example.reproduce), namespace)
    except Exception as error:
        reported = example.got.removeprefix("Python 2: ").partition(":")[0]
        return verdict == "runtime-error" and reported == type(error).__name__
    return verdict == "wrong-answer" and Case(part, puzzle).check(printed[-1]) is not None


def complaints(specimen, report):
    """Yield each way in which the report contradicts the specimen. Naming no mistake is allowed."""
    if report.verdict not in specimen.verdicts:
        yield f"verdict {report.verdict}: {report.message}"
    if report.mistake not in (None, specimen.mistake, specimen.also):
        yield f"named wrongly: {report.mistake}"
    example = report.counterexample
    size = example and sum(len(v) for v in example.arguments.values() if isinstance(v, list))
    if example and not specimen.large and size > MAX_WORDS:
        yield f"a counterexample of {size} words"
    if example and size <= MAX_WORDS and not report.trace:
        yield "no trace"
    harmless = specimen.kind == "wrong" and report.verdict in HAS_AN_INPUT
    by_chance = report.mistake == "answers-vary" or "PYTHONHASHSEED" in report.message
    if harmless and not by_chance and not really_fails(specimen, report.verdict, example):
        yield f"the code does not fail as reported on {example}"


def traced(specimen, seed):
    """Return a report with a trace but no repair, so that only behaviour names a mistake."""
    grading = grading_of(specimen.code, specimen.part, seed)
    return grading.investigate(trace=True, repair=False).parts[0]


def examine(job):
    name, seed = job
    report = traced(SPECIMENS[name], seed)
    return name, seed, report.score, report.mistake, list(complaints(SPECIMENS[name], report))


def main(seeds="20", name_pattern=""):
    names = [name for name in SPECIMENS if re.search(name_pattern, name)]
    jobs = [(name, seed) for seed in range(int(seeds)) for name in names]
    faults, named, unnamed = 0, 0, Counter()
    scores = defaultdict(set)
    with ProcessPoolExecutor() as pool:
        for name, seed, score, mistake, found in pool.map(examine, jobs):
            scores[name].add(score)
            for complaint in found:
                print(f"{name}, seed {seed}: {complaint}", flush=True)
            faults += len(found)
            if SPECIMENS[name].kind in ("wrong", "slow"):
                named += bool(mistake)
                unnamed.update([] if mistake else [name])
    faulty = named + unnamed.total()
    print(f"{len(names)} specimens, {seeds} seeds, {faults} complaints")
    print(f"Mistake named in {named} of {faulty} gradings of wrong and slow specimens")
    print(f"Not named: {dict(unnamed)}")
    print(f"Score depends on the seed: {[name for name in scores if len(scores[name]) > 1]}")
    return bool(faults) or not names


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
