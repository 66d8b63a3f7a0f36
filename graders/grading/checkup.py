"""Checks, by trying them, the languages and the system features that grading needs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from problems.catalog import main_parts

from ..errors import JudgeError
from ..intake.submission import Submission
from ..languages.catalog import all_languages
from ..languages.language import Language
from ..report import Verdict
from ..sandbox.calibration import Calibration, has_coarse_clock
from ..sandbox.context import usable_cores
from ..sandbox.machine import lacks_memory, lacks_threads
from ..sandbox.policy import why_unconfined
from .parts import choose_options
from .submission import grade_submission


@dataclass(frozen=True)
class Finding:
    """One line of `wordladder doctor`: what was checked, what was found, and how to fix it."""

    topic: str
    state: str
    remedy: str = ""
    """What the user should do, or "" if nothing is wrong."""


def checkup() -> Iterator[Finding]:
    """Yield a finding on each language, on confinement, on the clock and on resource limits."""
    yield from map(_language, all_languages())
    yield from (_confinement(), _calibration(), _limits())


def _language(language: Language) -> Finding:
    """Return whether the language works here, found by grading a file that raises an error."""
    try:
        version = language.version()
    except JudgeError as error:
        lack, _, remedy = str(error).partition(". ")
        return Finding(language.name, f"{lack}.", f"{remedy or 'Install the toolchain again'}.")
    state = version[0].upper() + version[1:]
    part, name = main_parts()[0], f"stub{language.suffixes[0]}"
    # A stub would not be run, so an empty statement is put before its only statement.
    code = re.sub(r"\b(raise|throw|panic)\b", r"{}; \1", language.stub(part))
    options = choose_options(part.id, None, explain=False, examples_only=True)
    [report] = grade_submission(Submission(name, ((name, code),), main=name), options).report.parts
    shortcoming = language.shortcoming()
    if report.verdict is Verdict.RUNTIME_ERROR and (report.traceback or shortcoming):
        return Finding(language.name, f"{state}. A worker starts and runs a file.", shortcoming)
    remedy = "Fix any problem that is listed below, or install the kit again."
    return Finding(language.name, f"{state}. {report.message}", remedy)


def _confinement() -> Finding:
    if lack := why_unconfined():
        remedy = f"{lack.remedy}. Until then, `batch` needs --no-sandbox."
        return Finding("Confinement", f"None: {lack.reason}.", remedy)
    return Finding("Confinement", "Landlock and seccomp.")


def _calibration() -> Finding:
    workload = min(Calibration().seconds(1) for _ in range(5))
    timed = main_parts()[0].groups[-1].limit * workload
    state = f"The benchmark takes {workload * 1000:.1f} ms, so a timed case gets {timed:.1f} s."
    coarse = " The CPU clock is coarse, so the benchmark was timed by the wall clock."
    return Finding("Calibration", state + coarse if has_coarse_clock() else state)


def _limits() -> Finding:
    if lacks_threads():
        remedy = "Raise `ulimit -u`, or the container's limit on processes."
        return Finding("Limits", "This user may start too few processes and threads.", remedy)
    if lacks_memory():
        remedy = "Raise `ulimit -v` and `ulimit -d` to 4 GB."
        return Finding("Limits", "This user's memory limit is too low for a submission.", remedy)
    return Finding("Limits", f"Enough processes and memory. Cores: {usable_cores()}.")
