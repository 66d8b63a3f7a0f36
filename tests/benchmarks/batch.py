"""Measures a round's time and memory: python -m tests.benchmarks.batch cpu | scale | copies"""

import gc
import random
import re
import resource
import sys
import tempfile
import time
from pathlib import Path
from statistics import fmean

import psutil

from graders.batch.anonymous import keys_of
from graders.batch.candidates import find_candidates
from graders.batch.publish import Round
from graders.batch.run import grade_round
from graders.batch.settings import Settings
from graders.batch.store import Store
from graders.grading.parts import choose_options
from problems.catalog import main_parts
from tests.conftest import start
from tests.proofs.copies import KEPT
from tests.specimens import SPECIMENS, answer

SEED = "1"
# One of these five answers is right. Explaining the four wrong ones counts as the kit's own time.
QUICK = [
    SPECIMENS[name].code
    for name in (
        "ladder-two-ends",
        "ladder-two-ends-counts-moves",
        "one-edit-requires-the-target",
        "two-edit-adjacent-only",
        "shortest-path-depth-first",
    )
]
FOUR_RIGHT = "\n".join(
    map(answer, ("one_edit_swap", "two_edit_scan", "shortest_path_scan", "ladder_two_ends"))
)


def children_cpu():
    """Return the CPU seconds that this process's finished child processes have used."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def resident(process):
    """Return the resident memory of `process` and all of its descendants, in bytes."""
    try:
        return sum(p.memory_info().rss for p in (process, *process.children(recursive=True)))
    except psutil.Error:
        return 0


def run(codes, count, jobs):
    """Grade `count` submissions made from `codes` in `jobs` processes, and return the cost.

    The cost is (wall-clock seconds, CPU seconds of all processes, peak memory in bytes).
    """
    with tempfile.TemporaryDirectory() as name:
        Path(name, "round").mkdir()
        for n in range(count):
            Path(name, "round", f"{n}.py").write_text(f"{codes[n % len(codes)]}# {n}\n")
        before, begun, peak = children_cpu(), time.perf_counter(), 0
        batch = start("batch", "round", "--out", "out", "--jobs", jobs, "--seed", SEED, cwd=name)
        process = psutil.Process(batch.pid)
        while batch.poll() is None:
            peak = max(peak, resident(process))
            time.sleep(0.2)
        assert batch.returncode == 0, batch.communicate()
        return time.perf_counter() - begun, children_cpu() - before, peak


def own_seconds(code):
    """Return the CPU seconds that `code` itself takes on its test cases, run without the judge."""
    namespace, seconds = {}, 0
    exec(code, namespace)
    for part in main_parts():
        function, failed = namespace.get(part.signature.name), False
        for group in part.groups if function else ():
            for case in () if failed and group.large else part.cases(group, SEED):
                arguments = case.input.start, case.input.target, list(case.input.words)
                begun = time.process_time()
                got = function(*arguments)
                seconds += time.process_time() - begun
                if case.check(got):
                    failed = True
                    break
    return seconds


def cpu():
    """Print the CPU time per submission and part, and how much of that time is the kit's own."""
    gc.disable()  # Collecting garbage among the stored cases would slow the submissions down.
    for name, codes, parts in (("four right parts", [FOUR_RIGHT], 4), ("mostly wrong", QUICK, 1)):
        total = run(codes, 200 // parts, 2)[1] / 200
        own = fmean(map(own_seconds, codes)) / parts
        print(f"{name}: {total:.3f} s a submission and part, {total - own:.3f} s of it the kit's")


def scale():
    """Print how a round's time and memory change with more processes and more submissions."""
    alone = run(QUICK, 200, 1)[0]
    wall, _, peak = run(QUICK, 200, 2)
    print(f"200 take {alone:.0f} s with one job and {wall:.0f} s with two: {alone / wall:.2f}x")
    more_wall, _, more_peak = run(QUICK, 2000, 2)
    print(f"2,000 take {more_wall / wall:.1f}x the time and {more_peak / peak:.2f}x the memory")


def copies():
    """Print how long grading, finding copies and writing pages take for 2,000 submissions.

    The files are near copies in 20 families, which is the slowest case for finding copies.
    """
    draw = random.Random(1)
    families = list(KEPT["originals"].values())
    with tempfile.TemporaryDirectory() as name:
        source, out = Path(name, "round"), Path(name, "out")
        source.mkdir()
        for n in range(2000):
            source.joinpath(f"{n}.py").write_text(varied(families[n % len(families)], draw))
        candidates = find_candidates(source, out).candidates
        store, options = Store(out), choose_options(None, SEED)
        store.record(options, Settings())
        begun = time.perf_counter()
        grade_round(candidates, options, store, 2, lambda: None)
        graded = time.perf_counter()
        by_name = {candidate.name: candidate for candidate in candidates}
        this_round = Round(store, options, Settings(), by_name, keys_of(candidates, ""), {})
        flagged, compared = len(this_round.flags), time.perf_counter()
        this_round.publish([], 2)
        pages = time.perf_counter() - compared
    grading, finding = graded - begun, compared - graded
    print(f"Grading: {grading:.0f} s. Pages: {pages:.0f} s.")
    print(f"Copies: {finding:.1f} s, {finding / grading:.3f} of the grading. {flagged} flagged.")


def varied(code, draw):
    """Return `code` with a harmless statement before its last return, varied by the RNG `draw`."""
    before, indent, after = re.fullmatch(r"(?s)(.*\n)( +)(return .*)", code).groups()
    return f"{before}{indent}abs({draw.randrange(10**6)})\n{indent}{after}"


if __name__ == "__main__":
    {"cpu": cpu, "scale": scale, "copies": copies}[sys.argv[1]]()
