"""Check the time limits: python -m tests.proofs.limits margins [NAMES] | stability [RUNS]"""

import os
import re
import subprocess
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

from problems.catalog import find_part
from tests.specimens import SPECIMENS, runner_for

PASS_MARGIN, FAIL_MARGIN = 2.0, 1.5
GIVE_UP_AT = 4


def share_of_limit(specimen):
    """Return the largest share of a time limit that the specimen uses, and that limit's group.

    The specimen is allowed to run for up to four times each limit.
    """
    part = find_part(specimen.part)
    used = []
    with runner_for(specimen.code, part) as runner:
        runner.close()  # Where prints use up a limit, what counts is the time without them.
        runner.program = replace(runner.program, quiet=True)
        for group in part.groups:
            total = 0
            for case in part.cases(group, "margins"):
                allowed = part.case_limit(group, case)
                outcome = runner.call(case, runner.context.budget(GIVE_UP_AT * allowed))
                total += outcome.seconds
                used.append((outcome.seconds, allowed, group.name))
                if outcome.failure:  # A crash must not pass for a slow answer.
                    assert outcome.failure.verdict in ("time-limit", "memory-limit"), specimen.name
                    return GIVE_UP_AT, group.name
            used += [] if group.large else [(total, group.limit, group.name)]
    in_seconds = runner.context.calibration.seconds
    return max((seconds / in_seconds(allowed), name) for seconds, allowed, name in used)


def margins(name_pattern=""):
    broken = False
    for specimen in (each for each in SPECIMENS.values() if re.search(name_pattern, each.name)):
        if specimen.kind == "right" or (specimen.kind == "slow" and specimen.large):
            share, group = share_of_limit(specimen)
            holds = share >= FAIL_MARGIN if specimen.faulty else share <= 1 / PASS_MARGIN
            broken |= not holds
            print(
                f"{specimen.name:42}{share:5.2f} of the limit, {group:9}", "" if holds else "BROKEN"
            )
    return broken


@contextmanager
def busy_processes(count):
    # The busy processes end by themselves if this process is killed.
    spin = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: sum(range(10**5))"
    processes = [subprocess.Popen([sys.executable, "-c", spin]) for _ in range(count)]
    try:
        yield
    finally:
        for process in processes:
            process.kill()
            process.wait()


def verdict_of(name, seed):
    return name, str(SPECIMENS[name].grade(seed, explain=False).verdict)


def stability(runs="100"):
    near = [name for name, specimen in SPECIMENS.items() if specimen.near]
    changed = False
    for busy in (0, 3 * os.cpu_count()):
        jobs = [(name, f"{busy}/{run}") for run in range(int(runs) // 2) for name in near]
        with busy_processes(busy), ProcessPoolExecutor() as pool:
            verdicts = Counter(pool.map(verdict_of, *zip(*jobs, strict=True)))
        for (name, verdict), count in verdicts.items():
            changed |= verdict not in SPECIMENS[name].verdicts
            print(f"{busy} busy processes: {name:42}{count:4} {verdict}", flush=True)
    return changed


if __name__ == "__main__":
    sys.exit({"margins": margins, "stability": stability}[sys.argv[1]](*sys.argv[2:]))
