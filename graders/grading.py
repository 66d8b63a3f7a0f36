"""Grades a whole submission."""

import os
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path

from problems.catalog import all_parts, find_part
from problems.part import Part

from .errors import InputError
from .intake.entries import Entries, Missing
from .intake.program import Program
from .intake.submission import Submission, read_submission
from .judge import Terms, judge
from .report import PartReport, Report, Verdict
from .running.bench import Bench

PartNames = Iterable[str | int] | str | int | None


def grade(
    path: str | os.PathLike[str],
    parts: PartNames = None,
    seed: str | int | None = None,
    *,
    stretch: bool = False,
    entry: str | None = None,
) -> Report:
    """Grade a file, notebook, folder or zip, confined where the system allows it.

    `parts` are ids or numbers, all of them by default. Without a seed a new one is drawn. `entry`
    names the function, for a single part. Raises InputError if the submission cannot be read.
    """
    chosen = choose_parts(parts)
    if entry and len(chosen) != 1:
        raise InputError("An entry name needs exactly one part. Add, say, --part 4.")
    submission = read_submission(Path(path))
    return grade_submission(submission, chosen, Terms(choose_seed(seed), stretch), Bench(), entry)


def choose_parts(names: PartNames) -> tuple[Part, ...]:
    listed = [names] if isinstance(names, str | int) else list(names or ())
    try:
        wanted = {find_part(name).id for name in listed}
    except LookupError as error:
        raise InputError(str(error)) from None
    return tuple(part for part in all_parts() if part.id in wanted or not wanted)


def choose_seed(seed: str | int | None) -> str:
    return os.urandom(5).hex() if seed is None else str(seed)


def grade_submission(
    submission: Submission,
    parts: Sequence[Part],
    terms: Terms,
    bench: Bench,
    entry: str | None = None,
    *,
    side_by_side: bool = True,
) -> Report:
    entries = Entries(submission)
    programs = [entries.program(part, entry) for part in parts]
    if all(isinstance(p, Missing) for p in programs) and (broken := entries.unparsed_main()):
        programs = [broken] * len(parts)

    def grade_part(part: Part, program: Program | Missing) -> PartReport:
        if isinstance(program, Program):
            return judge(part, program, terms, bench)
        return PartReport(
            part.id, Verdict.NOT_ATTEMPTED, message=program.message, file=program.stub_file
        )

    jobs = [partial(grade_part, *pair) for pair in zip(parts, programs, strict=True)]
    attempted = [program for program in programs if isinstance(program, Program)]
    if side_by_side and len(attempted) > 1:
        # The last part takes longest, so it starts first.
        reports = bench.side_by_side(jobs[::-1])[::-1]
    else:
        reports = [job() for job in jobs]
    sources = {name: text for program in attempted for name, text in program.files.items()}
    return Report(
        submission=submission.name,
        seed=terms.seed,
        sandboxed=bench.policy is not None,
        parts=tuple(reports),
        review=_reason_for_review(reports) or _doubt(attempted, reports),
        sources=tuple(sources.items()) or submission.files[:3],
    )


def _reason_for_review(parts: Sequence[PartReport]) -> str | None:
    for part in parts:
        if part.verdict is Verdict.JUDGE_ERROR:
            return part.message
    if all(part.verdict is Verdict.NOT_ATTEMPTED for part in parts):
        stubs = any(part.file for part in parts)
        return "No part is attempted: only stubs." if stubs else parts[-1].message
    return None


def _doubt(programs: Sequence[Program], parts: Sequence[PartReport]) -> str | None:
    """The score may say less about the candidate than about how the work was handed in."""
    for program in programs:
        if program.rivals:
            rivals = ", ".join(program.rivals[:3])
            return f"{program.main} was graded, but {rivals} may be the answer instead."
    unloaded = (part.message for part in parts if part.verdict is Verdict.LOAD_ERROR)
    return next(unloaded, None)
