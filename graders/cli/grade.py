"""The `wordladder grade` command, which grades one submission."""

import json

import click

from ..errors import InputError
from ..grading.submission import start_grading
from ..report import Report, Verdict
from ..report.console import Paint, show, warn, wrap
from ..report.gradescope import gradescope_refusal, gradescope_results
from ..report.inside import TOO_LARGE_TO_TRACE
from ..report.terminal import investigation_lines, tally, verdict_lines
from ..sandbox.policy import why_unconfined
from . import shared


@click.command("grade", epilog="Example: wordladder grade ladder.py --part 4 --html report.html")
@click.argument("path")
@shared.parts
@shared.seed
@shared.stretch
@click.option("--entry", metavar="NAME", help="The function to grade. Needs exactly one --part.")
@click.option(
    "--input", "typed", metavar="WORDS", help='Run only this input, such as "hit cog hot dot".'
)
@click.option("--fix", is_flag=True, help="Also show a fix for the code, if one is found.")
@click.option("--trace", is_flag=True, help="Also show the run on the input, step by step.")
@shared.json_file
@shared.html_file
@click.option("--junit", "junit_file", metavar="F", help="Write JUnit XML to F (- is stdout).")
@click.option("--gradescope", metavar="F", help="Write Gradescope's results.json to F.")
def command(
    path: str,
    parts: tuple[str, ...],
    seed: str | None,
    stretch: bool,
    entry: str | None,
    typed: str | None,
    fix: bool,
    trace: bool,
    json_file: str | None,
    html_file: str | None,
    junit_file: str | None,
    gradescope: str | None,
) -> int:
    """Grade a file, notebook, folder, zip, .tar.gz or saved email.

    The exit status is 0 if every part named by --part is accepted. Without --part, the exit status
    is 0 if at least one part is attempted and every attempted part is accepted.
    """
    stdout_taken = shared.check_outputs([json_file, html_file, junit_file, gradescope], [path])
    if typed is not None and (fix or stretch or junit_file or gradescope):
        raise InputError(
            "--input runs no test case. Leave out --fix, --stretch, --junit and --gradescope."
        )
    try:
        grading = start_grading(path, parts, seed, stretch=stretch, entry=entry, only_input=typed)
    except InputError as error:
        if gradescope:  # With no file, Gradescope would tell the student only that it has failed.
            _write_json(gradescope, gradescope_refusal(str(error)))
        if junit_file:
            from ..report.junit import junit_refusal

            shared.write_output(junit_file, junit_refusal(path, str(error)))
        raise
    paint = Paint.for_stdout()
    if lack := why_unconfined():
        warn(f"The code runs without a sandbox: {lack.reason}. For a fix, run `wordladder doctor`.")
    if not stdout_taken:
        show(verdict_lines(grading.report, paint))
    located = grading.with_lines() if typed is None else grading
    if not stdout_taken and (
        found := investigation_lines(grading.report, located.report, paint, None)
    ):
        show(found)
    traced = located.investigate(trace=trace or bool(html_file), repair=typed is None)
    report = traced if trace else traced.without_traces()
    if stdout_taken:
        click.echo("\n".join([*wrap(grading.unasked or ""), tally(report)]), err=True)
    else:
        found = investigation_lines(located.report, report, paint, fix)
        if trace and any(part.example and not part.trace for part in report.parts):
            found += ["", *wrap(TOO_LARGE_TO_TRACE)]
        found += ["", *wrap(grading.unasked)] if grading.unasked else []
        show([*found, "", paint(tally(report), bold=True)])
    if json_file or html_file or gradescope:
        traced = grading.credited(traced)
    if json_file:
        _write_json(json_file, (traced if trace else traced.without_traces()).to_dict())
    if gradescope:
        public = start_grading(path, parts, seed, stretch=False, entry=entry, examples_only=True)
        _write_json(gradescope, gradescope_results(traced, public.report))
    if html_file:
        from ..report.page import candidate_page

        shared.write_output(html_file, candidate_page(traced, show_fix=fix))
    if junit_file:
        from ..report.junit import junit_xml

        shared.write_output(junit_file, junit_xml(report, every_part=bool(parts)))
    return _exit_status(report, every_part=bool(parts))


def _write_json(output: str, data: object) -> None:
    shared.write_output(output, json.dumps(data, indent=2) + "\n")


def _exit_status(report: Report, every_part: bool) -> int:
    """Return 2 if `report` has a judge error, 0 if its parts are accepted, and otherwise 1.

    Parts that were not attempted count as failures only if `every_part` is set.
    """
    verdicts = {part.verdict for part in report.parts}
    if Verdict.JUDGE_ERROR in verdicts:
        return 2
    counted = verdicts if every_part else verdicts - {Verdict.NOT_ATTEMPTED}
    return 0 if counted == {Verdict.ACCEPTED} else 1
