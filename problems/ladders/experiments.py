"""Mistakes that are shown by changing one thing about a puzzle and seeing the failure go."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from ..diagnosis import Diagnosis, Evidence, Experiment, Observation
from . import mistakes
from .generators.edges import every_position
from .generators.graphs import long_ladders
from .oracle import shortest_ladder
from .puzzle import ALPHABET, LONGEST_WORD, Puzzle, Rules
from .seeded import generate

MAX_MISSING_LETTERS = 3
SHALLOWEST_CUT_OFF = 4


def experiments(rules: Rules) -> tuple[Experiment, ...]:
    """In the order to try them."""
    checks = (_missing_letter, _one_length, _depth_cut_off, _one_branch)
    return tuple(partial(check, rules) for check in checks)


def _puzzle(seen: Observation) -> Puzzle:
    puzzle: Puzzle = seen.case.input
    return puzzle


def _all_right(evidence: Evidence, puzzles: Iterable[Puzzle]) -> bool:
    return all(evidence.run(puzzle).passed for puzzle in puzzles)


def _misses(seen: Observation) -> bool:
    return seen.fault is not None and seen.fault.kind == "missed"


def _missing_letter(rules: Rules, evidence: Evidence) -> Diagnosis | None:
    """It fails with one letter and not with most others, and is right on probes without it."""
    puzzle, run = _puzzle(evidence.counterexample), evidence.run
    unused = [letter for letter in ALPHABET if letter not in puzzle.letters]
    if not _misses(evidence.counterexample) or len(puzzle.letters) > 8:
        return None
    for letter in reversed(puzzle.letters):
        swapped = {new: puzzle.relettered(letter, new) for new in unused}
        if not any(run(swapped[new]).passed for new in unused[5::6]):
            continue
        missing = sorted([letter, *(new for new in unused if not run(swapped[new]).passed)])
        safe = "".join(other for other in ALPHABET if other not in missing)
        avoiding = (_puzzle(p).relettered(ALPHABET[: len(safe)], safe) for p in evidence.on_probes)
        if (
            len(missing) <= MAX_MISSING_LETTERS
            and any(_misses(run(other)) for other in _needing(letter, safe, rules))
            and _all_right(evidence, avoiding)
        ):
            letters = " or ".join(map(repr, missing))
            return Diagnosis(mistakes.MISSING_LETTER, f"It cannot move to {letters}.")
    return None


def _needing(letter: str, safe: str, rules: Rules) -> list[Puzzle]:
    """Puzzles whose ladders have to write the letter, and otherwise use only safe ones."""
    texts: tuple[str, ...] = ("aaa bbb zaa zba zbb bbb", "aaa bbb aaz abz bbz bbb")
    if rules.edits > 1:
        texts = ("aaaa cccc zbaa zbcc cccc", "aaaa cccc bzaa bzcc cccc", "aaaa cccc bbaa bbza cccc")
    return [Puzzle.parse(text).relettered("abcz", safe[:3] + letter) for text in texts]


def _padded(puzzle: Puzzle, length: int) -> Puzzle:
    return puzzle.respelled(lambda word: word.ljust(length, "a"))


def _one_length(rules: Rules, evidence: Evidence) -> Diagnosis | None:
    """It is right at one length, and wrong on a ladder that uses the end of any longer word."""
    shown, run = evidence.counterexample, evidence.run
    ladders = {puzzle.length: puzzle for puzzle in generate(every_position, rules, "probes")}
    if not shown.case.solution or run(ladders[LONGEST_WORD]).passed:
        return None
    for length in (5, 4, 3):
        probes = map(_puzzle, evidence.on_probes)
        fitting = (_padded(probe, length) for probe in probes if probe.length <= length)
        longer = (puzzle for size, puzzle in ladders.items() if size > length)
        if (
            _puzzle(shown).length != length
            and (length not in ladders or run(ladders[length]).passed)
            and not any(run(puzzle).passed for puzzle in longer)
            and _all_right(evidence, fitting)
        ):
            return Diagnosis(mistakes.ONE_LENGTH, f"It is right on words of {length} letters.")
    return None


def _depth_cut_off(rules: Rules, evidence: Evidence) -> Diagnosis | None:
    """On a new chain it reaches just as far as the counterexample implies, and no farther."""
    shown = evidence.counterexample
    size = len(shown.case.solution)
    if not _misses(shown) or size <= SHALLOWEST_CUT_OFF:
        return None
    longest = shortest_ladder(generate(long_ladders, rules, "probes")[0], rules)
    chain = max(longest, shown.case.solution, key=len)

    def missed(words: int) -> bool:
        # The list is the same each time, the near words last: only the ladder's length changes.
        return _misses(evidence.run(Puzzle(chain[0], chain[words - 1], chain[: size + 3][::-1])))

    first = bisect_left(range(size + 1), True, lo=2, key=missed)
    shallow = (seen for seen in evidence.on_probes if len(seen.case.solution) < first - 1)
    if (
        SHALLOWEST_CUT_OFF < first <= size
        and all(map(missed, range(first, min(size + 3, len(chain), first + 3) + 1)))
        and all(seen.passed for seen in shallow)
    ):
        found = f"It finds a ladder of {first - 1} words, and none of {first}."
        return Diagnosis(mistakes.DEPTH_CUT_OFF, found)
    return None


def _has_side_words(seen: Observation) -> bool:
    return not set(_puzzle(seen).words) <= set(seen.case.solution[1:])


def _ladder_only(seen: Observation) -> Puzzle:
    """Side words give way to unrelated ones, so the list keeps its size and order."""
    puzzle, ladder = _puzzle(seen), seen.case.solution
    unrelated = (letter * puzzle.length for letter in reversed(ALPHABET))
    words = tuple(word if word in ladder else next(unrelated, word) for word in puzzle.words)
    return replace(puzzle, words=words)


def _one_branch(rules: Rules, evidence: Evidence) -> Diagnosis | None:
    """It only ever misses ladders, and finds each of them once the side branches are gone."""
    everything = (evidence.counterexample, *evidence.on_variations, *evidence.on_probes)
    failed = [seen for seen in everything if not seen.passed]
    forked = [seen for seen in evidence.on_probes if not seen.passed and _has_side_words(seen)]
    if len(forked) < 3 or not all(_misses(seen) and _has_side_words(seen) for seen in failed):
        return None
    # In short words an unrelated one would be a neighbour too.
    telling = [seen for seen in failed if _puzzle(seen).length > rules.edits]
    if _all_right(evidence, map(_ladder_only, telling)):
        return Diagnosis(mistakes.ONE_BRANCH)
    return None
