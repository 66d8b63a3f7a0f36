"""Formats a report as lines for a terminal."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from problems.answers import shown
from problems.catalog import find_part

from .console import Paint, joined, wrap
from .inside import fix_lines, repair_effect, trace_lines, where_lines, wrong_step_lines
from .model import Counterexample, GroupReport, PartReport, Report, Verdict
from .plain import one_line
from .topics import topic_for

MAX_WORDS = 30
"""The longest word list or ladder that is printed in full."""
NO_REPAIR = "The kit found no change of one or two lines that fixes your code."


def verdict_lines(report: Report, paint: Paint) -> list[str]:
    """Return the lines that `grade` prints for `report` before it searches for repairs."""
    confined = "confined" if report.sandboxed else "NOT confined: time and memory limits only"
    lines = wrap(f"{report.submission} (seed {report.seed}, {confined})")
    attempted = any(part.verdict is not Verdict.NOT_ATTEMPTED for part in report.parts)
    noted: set[str] = set()
    after_one_liner = False
    # Unattempted parts go first, so that a repair printed later comes right below its failure.
    for part in sorted(report.parts, key=lambda part: part.verdict is not Verdict.NOT_ATTEMPTED):
        # If any part was attempted, each unattempted part gets one line and no advice.
        brief = attempted and part.verdict is Verdict.NOT_ATTEMPTED
        with_new_notes = replace(
            part, notes=tuple(note for note in part.notes if note not in noted)
        )
        lines += [] if brief and after_one_liner else [""]
        lines += [_heading(part, paint)] if brief else part_lines(with_new_notes, paint)
        noted.update(part.notes)
        after_one_liner = brief
    return lines


def investigation_lines(before: Report, after: Report, paint: Paint, fix: bool | None) -> list[str]:
    """Return the lines for the findings that `after` adds to `before`, which has been printed.

    With `fix`, each repair's diff is shown too. `fix` is None if more findings are still to come.
    An empty line comes before each block.
    """
    blocks = []
    failed = [part for part in after.parts if part.example]
    attempted = [part for part in after.parts if part.verdict is not Verdict.NOT_ATTEMPTED]
    for old, part in zip(before.parts, after.parts, strict=True):
        own = [*_new_findings(old, part, paint), _fix(part, paint, fix) if fix is not None else []]
        own += [lesson_lines(part)] if fix is not None else []
        # The findings need the part's name, unless they come directly below its failure.
        titled = any(own) and (len(failed) > 1 or part is not attempted[-1])
        blocks += [[paint(find_part(part.part).label, bold=True)] if titled else [], *own]
    return ["", *joined(blocks)] if any(blocks) else []


def _new_findings(old: PartReport, part: PartReport, paint: Paint) -> Iterator[list[str]]:
    """Yield a paragraph for each thing that `part` says and its earlier state `old` did not."""
    if part.counterexample and part.counterexample != old.counterexample:
        yield wrap(f"This input shows the fault more clearly. {part.spelled(part.message)}", "  ")
        yield counterexample_lines(part.counterexample, paint, part.spelled)
    if not old.wrong_step:
        yield wrong_step_lines(part, paint)
    if part.repair and old.repair and part.repair.diff == old.repair.diff:
        if repair_effect(part.repair) != repair_effect(old.repair):
            yield wrap(f"The kit has timed the mended code: {repair_effect(part.repair)}.", "  ")
    elif part.partial_repair != old.partial_repair or part.repair != old.repair:
        yield where_lines(part, paint, asked=old.advice)
    if not old.mistake:
        yield _diagnosis(
            part, paint, with_advice=not (old.repair or part.repair or part.partial_repair)
        )
    yield trace_lines(part, paint)


def lesson_lines(part: PartReport, keys: bool = False) -> list[str]:
    """Return lines that point to the lesson's chapter on the part's wrong method, if it has one.

    `keys` says whether the reader is in `practice`, where a key opens the chapter.
    """
    if not (topic := topic_for(part)):
        return []
    how = "press b" if keys else f"run: wordladder learn {topic}"
    return wrap(f"To learn {topic.subject}, {how}", "  ")


def _fix(part: PartReport, paint: Paint, wanted: bool) -> list[str]:
    """Return the part's repair as a diff, or why there is no repair.

    If the diff is not `wanted`, return only a line on how to ask for it.
    """
    if part.repair or part.partial_repair:
        offer = "  To see the suggested change, run the command with --fix."
        return fix_lines(part, paint) if wanted else [offer]
    is_unexplained = wanted or not part.wrong_step
    was_sought = part.counterexample and not part.tried
    return wrap(NO_REPAIR, "  ") if was_sought and is_unexplained else []


def tally(report: Report) -> str:
    """Return how many attempted parts were accepted and the score, as "3 of 4 accepted, ..."."""
    attempted = [part for part in report.parts if part.verdict is not Verdict.NOT_ATTEMPTED]
    accepted = sum(part.verdict is Verdict.ACCEPTED for part in attempted)
    others = len(report.parts) - len(attempted)
    if any(part.tried for part in attempted):
        return f"{accepted} of {len(attempted)} right on this input. No test case was run."
    if not attempted:
        return "No part is attempted"
    count = f"{accepted} of {len(attempted)} accepted"
    count += f", {others} not attempted" if others else ""
    if not report.has_score:
        return count
    if not others:
        return f"{count}, score {report.score:.2f}"
    own = replace(report, parts=tuple(attempted)).score
    return f"{count}: score {own:.2f}, or {report.score:.2f} over all {len(report.parts)} parts"


def _heading(part: PartReport, paint: Paint) -> str:
    """Return the line that gives the part's title and verdict."""
    is_right_once = part.tried and part.verdict is Verdict.ACCEPTED
    verdict = (
        paint("right on this input", "green") if is_right_once else paint.verdict(part.verdict)
    )
    return f"{paint(find_part(part.part).label.ljust(24), bold=True)}{verdict}"


def part_lines(part: PartReport, paint: Paint) -> list[str]:
    """Return terminal lines for one `part`: its verdict, its groups and what went wrong."""
    heading, blocks = (
        [_heading(part, paint), *_group_lines(part, paint)],
        failure_blocks(part, paint),
    )
    return joined([heading, *blocks] if part.groups else [heading + blocks[0], *blocks[1:]])


def failure_blocks(
    part: PartReport, paint: Paint, most_printed: int = 22, paste: bool = True
) -> list[list[str]]:
    """Return the paragraphs that explain a part's failure, each as a list of lines.

    A paragraph that does not apply to the part is an empty list. `paste` adds the code that
    repeats the failure.
    """
    example = part.example
    return [
        wrap(failed_example(part), "  ") + wrap(part.spelled(part.message), "  "),
        counterexample_lines(example, paint, part.spelled) if example else [],
        _diagnosis(part, paint),
        wrong_step_lines(part, paint),
        where_lines(part, paint, asked=part.advice),
        _traceback(part),
        printed_lines(part.prints, most_printed),
        _reproduce(example, part.verdict) if paste and part.counterexample and example else [],
        [line for note in part.notes for line in wrap(note, "  Note: ")],
    ]


def failed_example(part: PartReport) -> str:
    """Return a sentence on the statement's example that the code fails, or "" if it fails none.

    The input that a report shows is shrunk, so it may no longer look like the example.
    """
    first, example = next(iter(part.groups), None), part.counterexample
    if not (first and example) or first.verdict is Verdict.ACCEPTED or first.passed is None:
        return ""
    own = find_part(part.part)
    case = next(islice(own.cases(own.groups[0], ""), first.passed, None), None)
    if case is None or case.arguments == example.arguments:
        return ""
    given = " ".join(str(value) for value in case.arguments.values()).replace("'", "")
    return (
        f"The code fails example {first.passed + 1} of the statement ({given}). "
        "It also fails on the input below."
    )


def _group_lines(part: PartReport, paint: Paint) -> list[str]:
    """Return a line for each of the part's groups of test cases, with its verdict or "not run"."""
    small = {group.name for group in find_part(part.part).groups if not group.large}

    def line(group: GroupReport) -> str:
        row = f"  {group.name:<22}{paint.verdict(group.verdict, 14)}{group.progress}"
        if group.is_near_limit:
            return f"{row}, {group.seconds:.2f} s of {group.limit:.2f} s"
        timed = group.name not in small and group.verdict is Verdict.ACCEPTED
        return f"{row}, slowest {group.seconds:.2f} s of {group.limit:.2f} s" if timed else row

    ran = [*part.groups, *filter(None, [part.stretch])]
    skipped = find_part(part.part).groups[len(part.groups) :] if part.groups else ()
    return [*map(line, ran), *(paint.faint(f"  {group.name:<22}not run") for group in skipped)]


def counterexample_lines(
    example: Counterexample, paint: Paint, spelled: Callable[[str], str]
) -> list[str]:
    """Return a table of the failing input, the expected answer and the submission's answer."""
    answers = [
        *wrap(spelled(shown(example.expected)), "    expected  "),
        *wrap(spelled(example.got), "    got       "),
    ]
    if example.words is None or example.ladder is None:
        given = example.arguments.items()
        return [x for name, v in given for x in wrap(spelled(shown(v)), f"    {name:9} ")] + answers
    words = " ".join(example.words[:MAX_WORDS]) or "(none)"
    if len(example.words) > MAX_WORDS:
        words = f"{' '.join(example.words[:6])} ... ({len(example.words):,} words)"
    ladder = paint.ladder(example.ladder, "    ladder    ")
    if not 0 < len(example.ladder) <= MAX_WORDS:
        ladder = [f"    ladder    {f'{len(example.ladder):,} words' if example.ladder else 'none'}"]
    ends = [f"    start     {example.start}", f"    target    {example.target}"]
    return [*ends, *wrap(words, "    words     "), *answers, *ladder]


def _diagnosis(part: PartReport, paint: Paint, with_advice: bool = True) -> list[str]:
    """Return the lines that name the part's mistake and give advice, if a mistake was found."""
    named = [paint(line, "yellow") for line in wrap(part.diagnosis or "", "  Mistake: ")]
    return named + wrap(part.advice or "", " " * 11) if named and with_advice else named


def _traceback(part: PartReport) -> list[str]:
    """Return two lines for each frame of the part's traceback: its place, and its code."""
    lines = []
    for frame in part.traceback:
        function = f", in {frame.function}" if frame.function else ""
        lines += [f"  {frame.file}, line {frame.line}{function}", f"    {frame.code}"]
    return list(map(one_line, lines))


def printed_lines(prints: str, most: int = 22) -> list[str]:
    """Return the first lines of `prints`, a submission's output, each marked with a bar."""
    lines = [f"  | {one_line(line.expandtabs())}" for line in prints.rstrip("\n").split("\n")]
    more = [f"  ... and {len(lines) - most} more lines"] if len(lines) > most else []
    return ["  Your code printed:", *lines[:most], *more] if prints else []


def _reproduce(example: Counterexample, verdict: Verdict) -> list[str]:
    """Return the code to paste to repeat the failure or, for a long input, how to get the input."""
    if len(example.words or ()) > MAX_WORDS or sum(map(len, example.reproduce)) > 1500:
        return ["  To get the whole failing input, run `wordladder grade` with --json FILE."]
    # A slow answer is shown a small input that is easy to follow, on which it may finish in time.
    aim = "follow the run on this input" if verdict is Verdict.TIME_LIMIT else "see the failure"
    # The code is neither indented nor wrapped, so that it can be pasted unchanged.
    return [f"  To {aim}, paste this below your code:", *map(one_line, example.reproduce)]
