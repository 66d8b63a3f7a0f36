"""Builds the lines of text that a practice session shows in the terminal."""

from dataclasses import replace
from functools import cache

from problems.catalog import summary_of
from problems.part import Part

from ..judge.groups import OWN_GROUP
from ..report import PartReport, Verdict
from ..report.console import WIDTH, joined, wrap
from ..report.terminal import NO_REPAIR, failure_blocks, lesson_lines
from . import teaching
from .history import Kind
from .next_step import solved_parts
from .session import GRADING, Session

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
    if session.is_outdated:
        verdict = paint("grading (below: your last save)", "yellow")
    return [
        f"{paint(part.label, bold=True)}  {verdict}  {tally}",
        *wrap(str(session.folder.answer(part)), "Edit ", break_words=False),
    ]


def _accepted_blocks(session: Session, report: PartReport, keys: bool) -> list[list[str]]:
    """Return the paragraphs shown for an accepted part: the next step, timings and questions.

    Keys to press are mentioned only if `keys` is set.
    """
    part = session.part
    next_step = session.next_lines(keys)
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
        next_step,
        _own_input_lines(session) + wrap(timed, "  ") + wrap(stretch, "  "),
        teaching.question_lines(part, session.paint, answers=False),
        wrap(f"To see a model answer, run: wordladder show {part.option} --solution", "  "),
    ]


def _own_input_lines(session: Session) -> list[str]:
    """Return a line that says so if the learner's own inputs have passed, or else []."""
    if session.background.status == GRADING and session.background.busy:
        return []
    if session.groups.get(OWN_GROUP) is not Verdict.ACCEPTED:
        return []
    typed = len(session.history.typed_inputs(session.part.id))
    said = f"Your code passes the {_plural(typed, 'input')} that you typed."
    return wrap(said if typed else "Your code now passes the input that failed last.", "  ")


def _offer_of_lesson(session: Session, keys: bool) -> list[str]:
    """Return a line that offers the lesson to a learner who has had nothing accepted yet."""
    if session.history.subfolder or solved_parts(session.history):
        return []
    how = "Press b" if keys else "Run `wordladder learn`"
    return wrap(f"New to graphs, DFS and BFS? {how} for a lesson of ten minutes.", "  ")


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
        return [
            wrap(_task(session.part), "  "),
            wrap(report.message + on_save, "  "),
            _offer_of_lesson(session, keys),
        ]
    if session.hides_diagnosis():
        report = replace(report, diagnosis=None, repair=None, partial_repair=None, wrong_step=None)
    brief = replace(report, traceback=report.traceback[-2:])
    if report.repair and report.advice == report.repair.question:
        brief = replace(brief, advice=None)  # A question on "this line" belongs below the line.
    blocks = failure_blocks(brief, session.paint, MAX_PRINTED, paste=not keys)
    if session.found_no_line() and not session.hides_diagnosis():
        blocks.insert(3, wrap(NO_REPAIR, "  "))
    blocks[0] = _own_input_lines(session) + blocks[0]
    blocks.insert(5, lesson_lines(report, keys) if session.topic() and not session.clock else [])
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


def status_line(session: Session) -> str:
    """Return what the kit is doing now. A grading marks each group's result as it comes."""
    background, paint = session.background, session.paint
    if not background.busy:
        return "Watching for a save."
    if background.status != GRADING:
        return background.status
    marks = {None: "[ ]", Verdict.ACCEPTED: paint("[x]", "green")}
    groups = (f"{marks.get(v, paint('[!]', 'red'))} {name}" for name, v in session.groups.items())
    return " ".join([GRADING, *groups])


def key_line(session: Session) -> str:
    """Return the footer line that lists the most useful of the keys that work now."""
    report, is_hidden = session.report, session.hides_diagnosis()
    is_solved = session.is_solved(session.part) and not session.strict
    has_failed = report and report.verdict not in (Verdict.ACCEPTED, Verdict.NOT_ATTEMPTED)
    numbers = [part.number for part in session.parts() if part.number] or [0]
    gapless = numbers[-1] - numbers[0] < len(numbers)
    digits = f"{numbers[0]}-{numbers[-1]}" if gapless else ",".join(map(str, numbers))
    offered = {
        ("h", "hint"): not (is_solved or session.strict),
        ("n", "next"): is_solved or session.strict,
        ("x", "stretch"): is_solved and session.part.stretch,
        ("a", "answers"): is_solved and session.part.guide.questions,
        ("w", "where"): is_hidden
        and not session.strict
        and report
        and (report.mistake or report.has_a_line),
        ("f", "fix"): not is_hidden and report and (report.repair or report.partial_repair),
        ("b", "lesson"): session.topic() and not session.clock,
        ("v", "run"): session.tried or (report and report.trace),
        ("d", "debug"): session.to_debug(),
        ("e", "edit"): has_failed and not session.strict,
        ("s", "statement"): True,
        ("t", "try"): True,
        (digits, "part"): len(numbers) > 1,
        ("r", "restart"): True,
    }
    keys = [key for key, is_offered in offered.items() if is_offered]
    last = [*session.extra_keys().items(), ("q", "quit")]
    while sum(len(key + what) + 3 for key, what in keys + last) > WIDTH + 2:
        keys, last = keys[:-1], list(dict.fromkeys([("?", "more"), *last]))
    return "  ".join(f"{session.paint(k, 'cyan', bold=True)} {what}" for k, what in keys + last)
