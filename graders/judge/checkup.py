"""What this machine offers the judge, found by trying it."""

from collections.abc import Iterator
from dataclasses import dataclass

from problems.catalog import main_parts

from ..intake.submission import Submission
from ..languages.catalog import all_languages
from ..languages.language import Language
from ..report import Verdict
from ..sandbox.calibration import Calibration, has_coarse_clock
from ..sandbox.context import usable_cores
from ..sandbox.machine import lacks_memory, lacks_threads
from ..sandbox.policy import Unavailable
from .grading import choose_options, grade_submission


@dataclass(frozen=True)
class Finding:
    topic: str
    state: str
    remedy: str = ""
    """Empty where nothing is lacking."""


def checkup() -> list[Finding]:
    """A finding on each language, on confinement, on the clock and on the user's limits."""
    languages = [finding for language in all_languages() for finding in _language(language)]
    return [*languages, _calibration(), _limits()]


def _language(language: Language) -> Iterator[Finding]:
    part, name = main_parts()[0], f"stub{language.suffixes[0]}"
    stub = Submission(name, ((name, language.stub(part)),), main=name)
    [report] = grade_submission(stub, choose_options(part.id, None)).report.parts
    if report.verdict is Verdict.NOT_ATTEMPTED:
        yield Finding(language.name, f"{language.version()}. A worker starts and loads a file.")
    else:
        remedy = "Mend any lack below, or install the kit again."
        yield Finding(language.name, f"{language.version()}. {report.message}", remedy)
    if isinstance(policy := language.policy(), Unavailable):
        remedy = f"{policy.remedy}. Until then, `batch` needs --no-sandbox."
        yield Finding("Confinement", f"None: {policy.reason}.", remedy)
    else:
        yield Finding("Confinement", "Landlock and seccomp.")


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
