"""Mistakes that are shown by changing one thing about an input and seeing the failure go."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace

from problems import mistakes
from problems.case import generate
from problems.generators.edges import every_position
from problems.generators.graphs import long_ladders
from problems.puzzle import ALPHABET, LONGEST_WORD, Puzzle

from ..trial import Trial
from .diagnose import Evidence
from .finding import Finding
from .witness import Witness

MOST_MISSING_LETTERS = 3
SHALLOWEST_CUT_OFF = 4


def blind_spot(evidence: Evidence, witness: Witness) -> Finding | None:
    shown = evidence.counterexample
    if not shown.case.ladder or shown.passed:
        return None
    checks = (_missing_letter, _one_length, _depth_cut_off, _one_branch)
    return next(filter(None, (check(evidence, witness) for check in checks)), None)


def _all_right(witness: Witness, puzzles: Iterable[Puzzle]) -> bool:
    return all(witness.ask(puzzle).passed for puzzle in puzzles)


def _misses(trial: Trial) -> bool:
    return trial.fault is not None and trial.fault.kind == "missed"


def _missing_letter(evidence: Evidence, witness: Witness) -> Finding | None:
    """It fails with one letter and not with most others, and is right on probes without it."""
    shown = evidence.counterexample
    used = shown.puzzle.letters
    unused = [letter for letter in ALPHABET if letter not in used]
    if not _misses(shown) or len(used) > 8:
        return None
    for letter in reversed(used):
        swapped = {new: shown.puzzle.relettered(letter, new) for new in unused}
        if not any(witness.ask(swapped[new]).passed for new in unused[5::6]):
            continue
        missing = sorted([letter, *(new for new in unused if not witness.ask(swapped[new]).passed)])
        safe = "".join(other for other in ALPHABET if other not in missing)
        avoiding = (t.puzzle.relettered(ALPHABET[: len(safe)], safe) for t in evidence.on_probes)
        if (
            len(missing) <= MOST_MISSING_LETTERS
            and _is_stopped_by(letter, safe, witness)
            and _all_right(witness, avoiding)
        ):
            letters = " or ".join(map(repr, missing))
            return Finding(shown, mistakes.MISSING_LETTER, f"It cannot move to {letters}.")
    return None


def _is_stopped_by(letter: str, safe: str, witness: Witness) -> bool:
    """Whether it also misses some other ladder that has to write the letter."""
    texts: tuple[str, ...] = ("aaa bbb zaa zba zbb bbb", "aaa bbb aaz abz bbz bbb")
    if witness.part.rules.edits > 1:
        texts = ("aaaa cccc zbaa zbcc cccc", "aaaa cccc bzaa bzcc cccc", "aaaa cccc bbaa bbza cccc")
    puzzles = (Puzzle.parse(text).relettered("abcz", safe[:3] + letter) for text in texts)
    return any(_misses(witness.ask(puzzle)) for puzzle in puzzles)


def _padded(puzzle: Puzzle, length: int) -> Puzzle:
    return puzzle.respelled(lambda word: word.ljust(length, "a"))


def _one_length(evidence: Evidence, witness: Witness) -> Finding | None:
    """It is right at one length, and wrong on a ladder that uses the end of any longer word."""
    rules = witness.part.rules
    ladders = {c.puzzle.length: c.puzzle for c in generate(every_position, rules, "probes")}
    if witness.ask(ladders[LONGEST_WORD]).passed:
        return None
    for length in (5, 4, 3):
        fitting = (
            _padded(t.puzzle, length) for t in evidence.on_probes if t.puzzle.length <= length
        )
        longer = (puzzle for size, puzzle in ladders.items() if size > length)
        if (
            evidence.counterexample.puzzle.length != length
            and (length not in ladders or witness.ask(ladders[length]).passed)
            and not any(witness.ask(puzzle).passed for puzzle in longer)
            and _all_right(witness, fitting)
        ):
            found = f"It is right on words of {length} letters."
            return Finding(evidence.counterexample, mistakes.ONE_LENGTH, found)
    return None


def _depth_cut_off(evidence: Evidence, witness: Witness) -> Finding | None:
    """On a new chain it reaches just as far as the counterexample implies, and no farther."""
    shown = evidence.counterexample
    size = len(shown.case.ladder)
    if not _misses(shown) or size <= SHALLOWEST_CUT_OFF:
        return None
    case = generate(long_ladders, witness.part.rules, "probes")[0]
    chain = max(case.ladder, shown.case.ladder, key=len)

    def missed(words: int) -> bool:
        # The list is the same each time, the near words last: only the ladder's length changes.
        return _misses(witness.ask(Puzzle(chain[0], chain[words - 1], chain[: size + 3][::-1])))

    first = bisect_left(range(size + 1), True, lo=2, key=missed)
    shallow = (trial for trial in evidence.on_probes if len(trial.case.ladder) < first - 1)
    if (
        SHALLOWEST_CUT_OFF < first <= size
        and all(map(missed, range(first, min(size + 3, len(chain), first + 3) + 1)))
        and all(trial.passed for trial in shallow)
    ):
        found = f"It finds a ladder of {first - 1} words, and none of {first}."
        return Finding(shown, mistakes.DEPTH_CUT_OFF, found)
    return None


def _has_side_words(trial: Trial) -> bool:
    return not set(trial.puzzle.words) <= set(trial.case.ladder[1:])


def _one_branch(evidence: Evidence, witness: Witness) -> Finding | None:
    """It only ever misses ladders, and finds each of them once the side branches are gone."""
    failed = [trial for trial in evidence.trials if not trial.passed]
    forked = [t for t in evidence.on_probes if not t.passed and _has_side_words(t)]
    if len(forked) < 3 or not all(_misses(trial) and _has_side_words(trial) for trial in failed):
        return None

    def only(trial: Trial, kept: Iterable[str]) -> Puzzle:
        """Other words give way to strangers, so the list keeps its size and order."""
        strangers = (letter * trial.puzzle.length for letter in reversed(ALPHABET))
        words = tuple(w if w in kept else next(strangers, w) for w in trial.puzzle.words)
        return replace(trial.puzzle, words=words)

    # In short words a stranger would be a neighbour too.
    telling = [trial for trial in failed if trial.puzzle.length > witness.part.rules.edits]
    if _all_right(witness, (only(trial, trial.case.ladder) for trial in telling)):
        return Finding(evidence.counterexample, mistakes.ONE_BRANCH)
    return None
