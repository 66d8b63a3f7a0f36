"""Builds the lines of text that a practice session shows in the terminal."""

from dataclasses import replace
from functools import cache

from problems.catalog import summary_of
from problems.part import Part

from ..report import PartReport, Verdict
from ..report.console import WIDTH, joined, wrap
from ..report.terminal import NO_REPAIR, failure_blocks
from . import teaching
from .history import Kind
from .session import Session

MAX_PRINTED = 4
"""The most lines of the learner's prints that go with a failure. The key `t` shows more."""


def _checklist(session: Session) -> list[str]:
    """Return the screen's top lines: any banner, and the parts with a tick for each solved part."""
    paint, lines, room, opened = session.paint, [""], WIDTH, session.open_parts()
    for part in session.parts():
        name = f"{part.number or ''} {part.id if part in opened else '...'}".strip()
        if len(name) + 4 > room:
            lines, room = [*lines, ""], WIDTH
        tick = paint("[x]", "green") if session.is_solved(part) and not session.strict else "[ ]"
        lines[-1] += f"{tick} {paint(name, bold=part is session.part)}  "
        room -= len(name) + 6
    return [*(paint(line, "yellow") for line in session.banner()), *map(str.rstrip, lines)]


def _plural(count: int, thing: str) -> str:
    """Return `count` followed by the noun `thing`, which gets an "s" unless the count is 1."""
    return f"{count} {thing}" if count == 1 else f"{count} {thing}s"


def _heading(session: Session) -> list[str]:
    """Return the current part's title, verdict and counts, and the name of the file to edit."""
    part, report, paint = session.part, session.report, session.paint
    attempts = len(session.history.events_of(Kind.ATTEMPT, part.id))
    hints = len(session.history.events_of(Kind.HINT, part.id))
    tally = paint.faint(f"({_plural(attempts, 'attempt')}, {_plural(hints, 'hint')})")
    verdict = paint.verdict(report.verdict) if report else "grading"
    if session.strict and session.is_solved(part):
        verdict = paint("passes the examples", "green")
    return [
        f"{paint(part.label, bold=True)}  {verdict}  {tally}",
        *wrap(str(session.folder.answer(part)), "Edit ", break_words=False),
    ]


def _accepted_blocks(session: Session, report: PartReport, keys: bool) -> list[list[str]]:
    """Return the paragraphs shown for an accepted part: timings, questions and the next step.

    Keys to press are mentioned only if `keys` is set.
    """
    part = session.part
    next_step = [session.paint(line, "green") for line in wrap(session.next_step(keys))]
    if session.strict:
        return [next_step]
    times = {"your code": report.groups[-1].seconds, **session.reference_times.get(part.id, {})}
    compared = ", ".join(f"{name} {seconds * 1000:.0f} ms" for name, seconds in times.items())
    offer = "Press x to run your code on 5,000 words, which does not affect your score."
    stretch = offer if part.stretch and keys else ""
    if result := report.stretch:
        used = f"{result.seconds:.2f} s of the {result.limit:.2f} s allowed"
        stretch = f"On 5,000 words: {result.verdict}, using {used}."
    timed = f"Time on the slowest test case: {compared}." if part.groups[-1].large else ""
    return [
        wrap(timed, "  ") + wrap(stretch, "  "),
        teaching.question_lines(part, session.paint, answers=False),
        wrap(f"To see a model answer, run: wordladder show {part.option} --solution", "  "),
        next_step,
    ]


@cache
def _task(part: Part) -> str:
    """Return the first paragraph of the statement of `part`, which poses the task, as one line."""
    return part.statement().split("\n\n")[1].replace("\n", " ")


def _result_blocks(session: Session, keys: bool) -> list[list[str]]:
    """Return the paragraphs that describe the current part's latest result, or [] before grading.

    Keys to press are mentioned only if `keys` is set.
    """
    report = session.report
    if report is None:
        return []
    if report.verdict is Verdict.ACCEPTED:
        return _accepted_blocks(session, report, keys)
    if report.verdict is Verdict.NOT_ATTEMPTED:
        on_save = " Your file is graded each time you save it." if keys else ""
        return [wrap(_task(session.part), "  "), wrap(report.message + on_save, "  ")]
    if session.hides_diagnosis():
        report = replace(report, diagnosis=None, repair=None, partial_repair=None, wrong_step=None)
    blocks = failure_blocks(
        replace(report, traceback=report.traceback[-2:]), session.paint, MAX_PRINTED
    )
    if session.found_no_line() and not session.hides_diagnosis():
        blocks.insert(3, wrap(NO_REPAIR, "  "))
    return blocks


def _mistake_lines(session: Session) -> list[str]:
    """Return lines that list the mistakes that the learner has made more than once.

    The list is shown only in ordinary practice and while no failure is on screen, when there is
    room for it and time to think.
    """
    mistakes = session.history.recurring_mistakes()
    report = session.report
    failing = report and report.verdict not in (Verdict.ACCEPTED, Verdict.NOT_ATTEMPTED)
    if not mistakes or failing or session.history.subfolder:
        return []
    lines = [line for m, count in mistakes for line in wrap(summary_of(m), f"  {count} times: ")]
    return ["Mistakes that you have made more than once:", *lines]


def screen_lines(session: Session, keys: bool = True) -> list[str]:
    """Return the whole screen of `session` as lines, without the footer.

    Pass `keys=False` when the output is not interactive, to leave out offers of keys to press.
    """
    body = [] if session.panel_alone else [*_result_blocks(session, keys), _mistake_lines(session)]
    return joined([[*_checklist(session), *_heading(session)], *body, session.panel])


def pages(session: Session, height: int) -> list[list[str]]:
    """Split the screen of `session` into pages of `height` lines, and return the pages.

    If several pages are needed, each repeats the heading, and any text that the learner has just
    opened with a key comes before the grading result.
    """
    lines = screen_lines(session)
    if len(lines) <= height:
        return [lines]
    top = [*_checklist(session), *_heading(session), ""]
    blocks = [session.panel, *([] if session.panel_alone else _result_blocks(session, keys=True))]
    room, filled = max(height - len(top), 4), [list[str]()]
    for block in filter(None, blocks):
        if (
            filled[-1] and len(filled[-1]) + 1 + len(block) > room
        ):  # A paragraph stays whole if it can.
            filled.append([])
        for line in ["", *block] if filled[-1] else block:
            filled += [[]] if len(filled[-1]) == room else []
            filled[-1].append(line)
    return [top + page for page in filled]


def key_line(session: Session) -> str:
    """Return the footer line that lists the keys that the learner can press now."""
    keys = {"h": "hint"}
    if session.strict:
        keys |= {"n": "next"}
    elif session.is_solved(session.part):
        keys = {"n": "next", **({"x": "stretch"} if session.part.stretch else {})}
        keys |= {"a": "answers"} if session.part.guide.questions else {}
    if report := session.report:
        offered = {
            ("w", "where"): session.hides_diagnosis() and (report.mistake or report.has_a_line),
            ("f", "fix"): (report.repair or report.partial_repair)
            and not session.hides_diagnosis(),
            ("v", "run"): report.trace,
        }
        keys |= dict(key for key, is_offered in offered.items() if is_offered)
    numbers = [part.number for part in session.parts() if part.number]
    keys |= {"s": "statement", "t": "try"}
    if len(numbers) > 1:
        gapless = numbers[-1] - numbers[0] < len(numbers)
        keys[f"{numbers[0]}-{numbers[-1]}" if gapless else ",".join(map(str, numbers))] = "part"
    keys |= {"r": "restart", **session.extra_keys(), "q": "quit"}
    gap = "  " if sum(len(key + what) + 3 for key, what in keys.items()) <= WIDTH + 2 else " "
    return gap.join(f"{session.paint(key, 'cyan', bold=True)} {what}" for key, what in keys.items())
