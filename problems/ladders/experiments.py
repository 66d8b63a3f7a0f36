"""Names the mistakes that show when one thing about a puzzle is changed and the failure goes."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from ..diagnosis import Diagnosis, Evidence, Experiment, Observation
from . import mistakes
from .generators import edges, general, graphs
from .oracle import BestLadders
from .probes import padded
from .puzzle import Ladder, Puzzle
from .variant import Variant

MAX_MISSING_LETTERS = 3
MIN_CUT_OFF = 4
"""Code that misses a ladder of this many words, or fewer, has a worse fault than a depth limit."""


def experiments(variant: Variant) -> tuple[Experiment, ...]:
    """Return the experiments for a variant, in the order in which to try them."""
    if variant.dead_ends:  # The others rewrite the list as the words that a ladder may use.
        return (partial(_depth_cut_off, variant),)
    tests = (_missing_letter, _one_length, _depth_cut_off, _one_branch)
    return tuple(partial(test, variant) for test in tests)


def _puzzle(seen: Observation) -> Puzzle:
    puzzle: Puzzle = seen.case.input
    return puzzle


def _ladder(seen: Observation) -> Ladder:
    best: BestLadders = seen.case.solution
    return best.ladder


def _all_right(evidence: Evidence, puzzles: Iterable[Puzzle]) -> bool:
    return all(evidence.run(puzzle).passed for puzzle in puzzles)


def _misses(seen: Observation) -> bool:
    return seen.fault is not None and seen.fault.kind == "missed"


def _missing_letter(variant: Variant, evidence: Evidence) -> Diagnosis | None:
    """Name a letter that the code cannot move to, if the code is right without that letter."""
    shown = evidence.counterexample
    if not _misses(shown) or len(_puzzle(shown).letters) > 8:
        return None

    def lacks(letter: str, others: str) -> bool:
        return any(_misses(evidence.run(each)) for each in _needing(letter, others, variant))

    for letter in _puzzle(shown).letters:
        rest = variant.alphabet.replace(letter, "")
        others = (rest * 4)[len(rest) // 2 :][:3]  # A slip most often loses the first or the last.
        if not lacks(letter, others):
            continue
        missing = [letter, *(each for each in rest if each not in others and lacks(each, others))]
        safe = "".join(each for each in variant.alphabet if each not in missing)
        puzzles = map(_puzzle, (shown, *evidence.on_probes))
        fitting = (puzzle for puzzle in puzzles if len(puzzle.letters) <= len(safe))
        avoiding = [p.relettered("".join(sorted(p.letters)), safe) for p in fitting]
        if len(missing) <= MAX_MISSING_LETTERS and len(safe) > 1 and _all_right(evidence, avoiding):
            letters = " or ".join(map(repr, sorted(missing)))
            found = f"The code misses ladders that need {letters}."
            return Diagnosis(mistakes.MISSING_LETTER, found)
    return None


def _needing(letter: str, others: str, variant: Variant) -> list[Puzzle]:
    """Return puzzles whose ladders have to write `letter`, and otherwise use only the `others`."""
    texts: tuple[str, ...] = ("aaa bbb zaa zba zbb bbb", "aaa bbb aaz abz bbz bbb")
    if variant.edits > 1:
        texts = ("aaaa cccc zbaa zbcc cccc", "aaaa cccc bzaa bzcc cccc", "aaaa cccc bbaa bbza cccc")
    written = (Puzzle.parse(text).relettered("abcz", others + letter) for text in texts)
    return variant.admitted(padded(puzzle, variant.lengths[0], variant) for puzzle in written)


def _one_length(variant: Variant, evidence: Evidence) -> Diagnosis | None:
    """Name the one word length at which the code is right, if it fails at every greater length."""
    shown, run = evidence.counterexample, evidence.run
    ladders = {puzzle.length: puzzle for puzzle in edges.every_position(variant, "probes")}
    if not (shown.case.solution and ladders) or run(ladders[max(ladders)]).passed:
        return None
    for length in (length for length in (5, 4, 3) if variant.lengths[0] <= length < max(ladders)):
        probes = map(_puzzle, evidence.on_probes)
        fitting = [padded(probe, length, variant) for probe in probes if probe.length <= length]
        # The ladders of longer words are longer too, so the length must also matter by itself.
        lengthened = [each.respelled(variant.origin(length).__add__) for each in fitting]
        longer = (puzzle for size, puzzle in ladders.items() if size > length)
        if (
            _puzzle(shown).length != length
            and (length not in ladders or run(ladders[length]).passed)
            and not any(run(puzzle).passed for puzzle in longer)
            and _all_right(evidence, variant.admitted(fitting))
            and not _all_right(evidence, variant.admitted(lengthened))
        ):
            found = f"The code is right on words of {length} letters."
            return Diagnosis(mistakes.ONE_LENGTH, found)
    return None


def _depth_cut_off(variant: Variant, evidence: Evidence) -> Diagnosis | None:
    """Name the length beyond which the code finds no ladder, if a new chain confirms it."""
    shown = evidence.counterexample
    size = len(_ladder(shown))
    if not _misses(shown) or size <= MIN_CUT_OFF:
        return None
    long_ones = (graphs if variant.is_classic else general).long_ladders(variant, "probes")
    solved = (*(BestLadders(puzzle, variant) for puzzle in long_ones), shown.case.solution)
    longest = max(solved, key=lambda best: len(best.ladder))
    chain = longest.ladder[: size + 3]
    # The list is the same each time, with the near words last: only the ladder's length changes.
    listed = longest.puzzle.words if variant.dead_ends else chain[::-1][-variant.sizes[1] :]

    def missed(words: int) -> bool:
        return _misses(evidence.run(Puzzle(chain[0], chain[words - 1], listed)))

    first = bisect_left(range(size + 1), True, lo=2, key=missed)
    shallow = (seen for seen in evidence.on_probes if len(_ladder(seen)) < first - 1)
    if (
        MIN_CUT_OFF < first <= size
        and all(map(missed, range(first, min(len(chain), len(listed), first + 3) + 1)))
        and all(seen.passed for seen in shallow)
    ):
        found = f"The code finds a ladder of {first - 1} words, but no ladder of {first}."
        return Diagnosis(mistakes.DEPTH_CUT_OFF, found)
    return None


def _has_side_words(seen: Observation) -> bool:
    return not set(_puzzle(seen).words) <= set(_ladder(seen)[1:])


def _ladder_only(seen: Observation, variant: Variant) -> Puzzle:
    """Return the puzzle with unrelated words for those off its ladder, in the same list places."""
    puzzle, ladder = _puzzle(seen), _ladder(seen)
    unrelated = (letter * puzzle.length for letter in reversed(variant.alphabet))
    words = tuple(word if word in ladder else next(unrelated, word) for word in puzzle.words)
    return replace(puzzle, words=words)


def _one_branch(variant: Variant, evidence: Evidence) -> Diagnosis | None:
    """Name code that misses ladders only where the way forks, and finds them without the forks."""
    everything = (evidence.counterexample, *evidence.on_variations, *evidence.on_probes)
    failed = [seen for seen in everything if not seen.passed]
    forked = [seen for seen in evidence.on_probes if not seen.passed and _has_side_words(seen)]
    if len(forked) < 3 or not all(_misses(seen) and _has_side_words(seen) for seen in failed):
        return None
    # Among very short words, an unrelated word would be a neighbour too.
    telling = (seen for seen in failed if _puzzle(seen).length > variant.edits)
    unforked = variant.admitted(_ladder_only(seen, variant) for seen in telling)
    return Diagnosis(mistakes.ONE_BRANCH) if unforked and _all_right(evidence, unforked) else None
