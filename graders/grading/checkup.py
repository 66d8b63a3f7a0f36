"""What this machine offers the judge, found by trying it."""

import re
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
    topic: str
    state: str
    remedy: str = ""
    """Empty where nothing is lacking."""


def checkup() -> list[Finding]:
    """A finding on each language, on confinement, on the clock and on the user's limits."""
    return [*map(_language, all_languages()), _confinement(), _calibration(), _limits()]


def _language(language: Language) -> Finding:
    try:
        version = language.version()
    except JudgeError as error:
        lack, _, remedy = str(error).partition(". ")
        return Finding(language.name, f"{lack}.", f"{remedy or 'Install it again'}.")
    state = version[0].upper() + version[1:]
    part, name = main_parts()[0], f"stub{language.suffixes[0]}"
    # A stub would not be run, so its one statement gets another before it.
    code = re.sub(r"\b(raise|throw|panic)\b", r"{}; \1", language.stub(part))
    options = choose_options(part.id, None, explain=False, examples_only=True)
    [report] = grade_submission(Submission(name, ((name, code),), main=name), options).report.parts
    if report.verdict is Verdict.RUNTIME_ERROR and report.traceback:
        return Finding(language.name, f"{state}. A worker starts and runs a file.")
    remedy = "Mend any lack below, or install the kit again."
    return Finding(language.name, f"{state}. {report.message}", remedy)


def _confinement() -> Finding:
    if lack := why_unconfined():
        remedy = f"{lack.remedy}. Until then, `batch` needs --no-sandbox."
        return Finding("Confinement", f"None: {lack.reason}.", remedy)
    return Finding("Confinement", "Landlock and seccomp.")


def _calibration() -> Finding:
    workload = min(Calibration().seconds(1) for _ in range(5))
    timed = main_parts()[0].groups[-1].limit * workload
    state = f"A workload takes {workload * 1000:.1f} ms, so a timed case gets {timed:.1f} s."
    coarse = " The CPU clock is coarse, so that is by the wall clock." if has_coarse_clock() else ""
    return Finding("Calibration", state + coarse)


def _limits() -> Finding:
    if lacks_threads():
        remedy = "Raise `ulimit -u`, or the container's limit on processes."
        return Finding("Limits", "This user can start few processes and threads.", remedy)
    if lacks_memory():
        remedy = "Raise `ulimit -v` and `ulimit -d` to 4 GB."
        return Finding("Limits", "A worker cannot have its full memory.", remedy)
    return Finding("Limits", f"Enough processes and memory. Cores: {usable_cores()}.")
