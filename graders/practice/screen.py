"""What a practice session looks like."""

from dataclasses import replace
from functools import cache

from problems.catalog import summary_of
from problems.part import Part

from ..report import PartReport, Verdict
from ..report.console import WIDTH, joined, wrap
from ..report.terminal import failure_blocks
from . import teaching
from .history import Kind
from .session import Session


def _progress(session: Session) -> list[str]:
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
    return f"{count} {thing}{'s' * (count != 1)}"


def _heading(session: Session) -> list[str]:
    part, report, paint = session.part, session.report, session.paint
    attempts, hints = (len(session.history.of(kind, part.id)) for kind in (Kind.ATTEMPT, Kind.HINT))
    tally = paint.faint(f"({_plural(attempts, 'attempt')}, {_plural(hints, 'hint')})")
    verdict = paint.verdict(report.verdict) if report else "grading"
    if session.strict and session.is_solved(part):
        verdict = paint("passes the examples", "green")
    return [
        f"{paint(part.label, bold=True)}  {verdict}  {tally}",
        *wrap(str(session.folder.answer(part)), "Edit ", break_words=False),
    ]


def _accepted(session: Session, report: PartReport, keys: bool) -> list[list[str]]:
    part = session.part
    onward = [session.paint(line, "green") for line in wrap(session.onward(keys))]
    if session.strict:
        return [onward]
    times = {"yours": report.groups[-1].seconds, **session.reference_times.get(part.id, {})}
    compared = ", ".join(f"{name} {seconds * 1000:.0f} ms" for name, seconds in times.items())
    stretch = (
        "Press x to try it on 5,000 words. That is not scored." if part.stretch and keys else ""
    )
    if result := report.stretch:
        stretch = (
            f"On 5,000 words: {result.verdict}, {result.seconds:.2f} s of {result.limit:.2f} s."
        )
    timed = f"Slowest timed case: {compared}." if part.groups[-1].large else ""
    return [
        wrap(timed, "  ") + wrap(stretch, "  "),
        teaching.investigation_lines(part, session.paint, answers=False),
        wrap(f"For a model answer: wordladder show {part.option} --solution", "  "),
        onward,
    ]


@cache
def _question(part: Part) -> str:
    """The statement's first paragraph."""
    return part.statement().split("\n\n")[1].replace("\n", " ")


def _result(session: Session, keys: bool) -> list[list[str]]:
    report = session.report
    if report is None:
        return []
    if report.verdict is Verdict.ACCEPTED:
        return _accepted(session, report, keys)
    if report.verdict is Verdict.NOT_ATTEMPTED:
        summary = _question(session.part)
        return [wrap(summary, "  "), wrap(report.message + " Each save is graded." * keys, "  ")]
    if session.withholds():
        report = replace(report, diagnosis=None, repair=None)
    return failure_blocks(replace(report, traceback=report.traceback[-2:]), session.paint)


def _habits(session: Session) -> list[str]:
    """Shown between attempts, when there is room and a moment to think."""
    habits = session.history.recurring_mistakes()
    failing = session.report and session.report.verdict not in (
        Verdict.ACCEPTED,
        Verdict.NOT_ATTEMPTED,
    )
    if not habits or failing or session.history.place:
        return []
    lines = [line for m, count in habits for line in wrap(summary_of(m), f"  {count} times: ")]
    return ["Mistakes that keep coming back:", *lines]


def screen_lines(session: Session, keys: bool = True) -> list[str]:
    """`keys` is whether anyone is there to press them."""
    body = [] if session.panel_alone else [*_result(session, keys), _habits(session)]
    return joined([[*_progress(session), *_heading(session)], *body, session.panel])


def pages(session: Session, height: int) -> list[list[str]]:
    """The screen in pieces that fit. What a key has just asked for comes first."""
    lines = screen_lines(session)
    if len(lines) <= height:
        return [lines]
    top = [*_progress(session), *_heading(session), ""]
    blocks = [session.panel, *([] if session.panel_alone else _result(session, keys=True))]
    body, room = joined(blocks), max(height - len(top), 4)
    return [top + body[at : at + room] for at in range(0, len(body), room)] or [top]


def key_line(session: Session) -> str:
    keys = {"h": "hint"}
    if session.strict:
        keys |= {"n": "next"}
    elif session.is_solved(session.part):
        keys = {"n": "next", **({"x": "stretch"} if session.part.stretch else {})}
        keys |= {"a": "answers"} if session.part.guide.questions else {}
    about = {}
    if report := session.report:
        offered = {
            ("w", "where"): session.withholds() and (report.mistake or report.repair),
            ("f", "fix"): report.repair and not session.withholds(),
            ("v", "run"): report.trace,
        }
        about = dict(key for key, is_offered in offered.items() if is_offered)
    numbers = [part.number for part in session.parts() if part.number]
    keys |= about | {"s": "statement", "t": "try"}
    if len(numbers) > 1:
        gapless = numbers[-1] - numbers[0] < len(numbers)
        keys[f"{numbers[0]}-{numbers[-1]}" if gapless else ",".join(map(str, numbers))] = "part"
    keys |= {"r": "restart", **session.more_keys(), "q": "quit"}
    gap = "  " if sum(len(key + what) + 3 for key, what in keys.items()) <= WIDTH + 2 else " "
    return gap.join(f"{session.paint(key, 'cyan', bold=True)} {what}" for key, what in keys.items())
