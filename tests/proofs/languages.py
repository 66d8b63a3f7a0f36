"""Grade the other languages' specimens: python -m tests.proofs.languages [SEEDS] [NAMES] [BUSY]

SEEDS is how many seeds to try, NAMES is a regex that selects specimens, and BUSY is how many
processes keep the CPU busy meanwhile.
"""

import re
import sys
import time
from concurrent.futures import ProcessPoolExecutor

from tests.proofs.limits import busy_processes
from tests.specimens.languages import SPECIMENS


def examine(job):
    name, seed = job
    begun = time.monotonic()
    return name, seed, SPECIMENS[name].grade(seed, investigate=True), time.monotonic() - begun


def main(seeds="5", name_pattern="", busy="0"):
    names = [name for name in SPECIMENS if re.search(name_pattern, name)]
    jobs = [(name, seed) for seed in range(int(seeds)) for name in names]
    faults, unnamed, growth, times = 0, set(), {True: [], False: []}, {}
    with busy_processes(int(busy)), ProcessPoolExecutor() as pool:
        for name, seed, report, times[name] in pool.map(examine, jobs):
            specimen = SPECIMENS[name]
            for complaint in specimen.complaints(report):
                faults += 1
                print(f"{name}, seed {seed}: {complaint}", flush=True)
            unnamed |= {name} if specimen.mistake and not report.mistake else set()
            growth[specimen.quadratic] += [report.growth] * (report.growth is not None)
    print(f"{len(names)} specimens, {seeds} seeds, {faults} complaints")
    print(f"Not always named: {sorted(unnamed)}")
    for is_scan, found in growth.items():
        kind = "scans" if is_scan else "other right answers"
        print(f"Growth of {kind}: {min(found, default=None)} to {max(found, default=None)}")
    print("Slowest:", *(f"{n} {times[n]:.0f} s" for n in sorted(times, key=times.get)[-8:]))
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
