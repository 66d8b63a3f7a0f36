"""A report as lines for a terminal."""

from dataclasses import replace

from problems.answers import shown
from problems.catalog import find_part

from .console import Paint, joined, wrap
from .inside import fix_lines, trace_lines, where_lines
from .model import Counterexample, GroupReport, PartReport, Report, Verdict
from .plain import one_line

MAX_WORDS = 30


def verdict_lines(report: Report, paint: Paint) -> list[str]:
    """What `grade` prints as soon as the verdicts are in."""
    confined = "confined" if report.sandboxed else "NOT confined: limits only"
    lines = wrap(f"{report.submission} (seed {report.seed}, {confined})")
    attempted = any(part.verdict is not Verdict.NOT_ATTEMPTED for part in report.parts)
    noted: set[str] = set()
    after_one_liner = False
    # The parts not attempted go first, so that what follows a failure stays next to it.
    for part in sorted(report.parts, key=lambda part: part.verdict is not Verdict.NOT_ATTEMPTED):
        # Where something was attempted, the other parts need a line each and no advice.
        brief = attempted and part.verdict is Verdict.NOT_ATTEMPTED
        news = replace(part, notes=tuple(note for note in part.notes if note not in noted))
        lines += [] if brief and after_one_liner else [""]
        lines += [_heading(part, paint)] if brief else part_lines(news, paint)
        noted.update(part.notes)
        after_one_liner = brief
    return lines


def investigation_lines(before: Report, after: Report, paint: Paint, fix: bool) -> list[str]:
    """What has been found out since those lines were printed, each block after an empty line."""
    blocks = []
    failed = [part for part in after.parts if part.counterexample]
    attempted = [part for part in after.parts if part.verdict is not Verdict.NOT_ATTEMPTED]
    for old, part in zip(before.parts, after.parts, strict=True):
        own = [
            trace_lines(part, paint),
            _diagnosis(part, paint) if not old.mistake else [],
            where_lines(part, paint, asked=part.advice),
            _fix(part, paint) if fix else ["  To see the edit, add --fix."] * bool(part.repair),
        ]
        # Only directly below its own failure is it plain which part this is about.
        titled = any(own) and (len(failed) > 1 or part is not attempted[-1])
        blocks += [[paint(find_part(part.part).label, bold=True)] * titled, *own]
    return ["", *joined(blocks)] if any(blocks) else []


def _fix(part: PartReport, paint: Paint) -> list[str]:
    if part.counterexample and part.language not in (None, "python"):
        return ["  Edits and traces are found only for Python."]
    if part.counterexample and not part.repair:
        return ["  No single edit that mends it was found."]
    return fix_lines(part, paint)


def tally(report: Report) -> str:
    """The last line of a report."""
    accepted = sum(part.verdict is Verdict.ACCEPTED for part in report.parts)
    return f"{accepted} of {len(report.parts)} accepted"


def _heading(part: PartReport, paint: Paint) -> str:
    return f"{paint(find_part(part.part).label.ljust(24), bold=True)}{paint.verdict(part.verdict)}"


def part_lines(part: PartReport, paint: Paint) -> list[str]:
    """A part's heading, its groups and what went wrong."""
    heading, blocks = [_heading(part, paint), *_groups(part, paint)], failure_blocks(part, paint)
    return joined([heading, *blocks] if part.groups else [heading + blocks[0], *blocks[1:]])


def failure_blocks(part: PartReport, paint: Paint) -> list[list[str]]:
    """What went wrong, in paragraphs, any of which may be empty."""
    example = part.counterexample
    return [
        wrap(part.message, "  "),
        counterexample_lines(example, paint) if example else [],
        _diagnosis(part, paint),
        where_lines(part, paint, asked=part.advice),
        _traceback(part),
        printed_lines(part.prints),
        _reproduce(example, part.verdict) if example else [],
        [line for note in part.notes for line in wrap(note, "  Note: ")],
    ]


def _groups(part: PartReport, paint: Paint) -> list[str]:
    small = {group.name for group in find_part(part.part).groups if not group.large}

    def line(group: GroupReport) -> str:
        row = f"  {group.name:<22}{paint.verdict(group.verdict, 14)}{group.progress}"
        if group.is_near_limit:
            return f"{row}, {group.seconds:.2f} s of {group.limit:.2f} s"
        timed = group.name not in small and group.verdict is Verdict.ACCEPTED
        return row + f", slowest {group.seconds:.2f} s of {group.limit:.2f} s" * timed

    ran = [*part.groups, *filter(None, [part.stretch])]
    skipped = find_part(part.part).groups[len(part.groups) :] if part.groups else ()
    return [*map(line, ran), *(paint.faint(f"  {group.name:<22}not run") for group in skipped)]


def counterexample_lines(example: Counterexample, paint: Paint) -> list[str]:
    """The input, the right answer and the submission's, as a table."""
    answers = [
        *wrap(shown(example.expected), "    expected  "),
        *wrap(example.got, "    got       "),
    ]
    if example.words is None or example.ladder is None:
        given = example.arguments.items()
        return [x for name, v in given for x in wrap(shown(v), f"    {name:9} ")] + answers
    words = " ".join(example.words[:MAX_WORDS]) or "(none)"
    if len(example.words) > MAX_WORDS:
        words = f"{' '.join(example.words[:6])} ... ({len(example.words):,} words)"
    ladder = paint.ladder(example.ladder, "    ladder    ")
    if not 0 < len(example.ladder) <= MAX_WORDS:
        ladder = [f"    ladder    {f'{len(example.ladder):,} words' if example.ladder else 'none'}"]
    ends = [f"    start     {example.start}", f"    target    {example.target}"]
    return [*ends, *wrap(words, "    words     "), *answers, *ladder]


def _diagnosis(part: PartReport, paint: Paint) -> list[str]:
    if not part.diagnosis:
        return []
    named = [paint(line, "yellow") for line in wrap(part.diagnosis, "  Mistake: ")]
    return named + wrap(part.advice or "", " " * 11)


def _traceback(part: PartReport) -> list[str]:
    lines = []
    for frame in part.traceback:
        lines.append(
            one_line(
                f"  {frame.file}, line {frame.line}"
                + f", in {frame.function}" * bool(frame.function)
            )
        )
        lines.append(one_line(f"    {frame.code}"))
    return lines


def printed_lines(prints: str) -> list[str]:
    """What a submission printed, set off from the kit's own words."""
    lines = [f"  | {one_line(line.expandtabs())}" for line in prints.rstrip("\n").split("\n")[:22]]
    return ["  It printed:", *lines] if prints else []


def _reproduce(example: Counterexample, verdict: Verdict) -> list[str]:
    if len(example.words or ()) > MAX_WORDS or sum(map(len, example.reproduce)) > 1500:
        return ["  The whole input is in the report that `wordladder grade --json FILE` writes."]
    # A slow answer's input is cut down to one that can be followed, where it may well end in time.
    aim = "follow the run" if verdict is Verdict.TIME_LIMIT else "see it yourself"
    # Not indented, and not wrapped, so that it can be pasted as it is.
    return [f"  To {aim}, paste this below your code:", *map(one_line, example.reproduce)]
