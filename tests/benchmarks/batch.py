"""What a round costs: python -m tests.benchmarks.batch"""

import resource
import tempfile
import time
from pathlib import Path

import psutil

from tests.conftest import start
from tests.specimens import SPECIMENS, answer

# One in five answers a part rightly, and the others are explained, which is the kit's own work.
QUICK = [
    SPECIMENS[name].code
    for name in (
        "ladder-two-ends",
        "ladder-counts-moves",
        "one-edit-requires-the-target",
        "two-edit-adjacent-only",
        "shortest-path-depth-first",
    )
]
FOUR_RIGHT = "\n".join(
    map(answer, ("one_edit_swap", "two_edit_scan", "shortest_path_scan", "ladder_two_ends"))
)


def children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def resident(process):
    """Of the command and everything under it."""
    try:
        return sum(p.memory_info().rss for p in (process, *process.children(recursive=True)))
    except psutil.Error:
        return 0


def run(codes, count, jobs):
    """Wall seconds, CPU seconds of every process, and peak bytes."""
    with tempfile.TemporaryDirectory() as name:
        Path(name, "round").mkdir()
        for n in range(count):
            Path(name, "round", f"{n}.py").write_text(f"{codes[n % len(codes)]}# {n}\n")
        cpu, begun, peak = children_cpu(), time.perf_counter(), 0
        batch = start("batch", "round", "--out", "out", "--jobs", jobs, cwd=name)
        process = psutil.Process(batch.pid)
        while batch.poll() is None:
            peak = max(peak, resident(process))
            time.sleep(0.2)
        assert batch.returncode == 0, batch.communicate()
        return time.perf_counter() - begun, children_cpu() - cpu, peak


def main():
    print("CPU time counts every process, so the submissions' own code is in it too.")
    print(f"Four right parts: {run([FOUR_RIGHT], 100, 2)[1] / 400:.3f} s a submission and part")
    alone = run(QUICK, 200, 1)[0]
    wall, cpu, peak = run(QUICK, 200, 2)
    print(f"Mostly wrong:     {cpu / 200:.3f} s a submission and part")
    print(f"200 take {alone:.0f} s with one job and {wall:.0f} s with two: {alone / wall:.2f}x")
    more_wall, _, more_peak = run(QUICK, 2000, 2)
    print(f"2,000 take {more_wall / wall:.1f}x the time and {more_peak / peak:.2f}x the memory")


if __name__ == "__main__":
    main()
