"""Finds the variable through which a stranger's search takes up its words, one after another.

No name or shape of code is assumed. Every variable is watched on a small puzzle, and the search's
is the first whose words spread from an end by moves. The list's own order does not.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from problems.ladders.puzzle import Puzzle, Rules
from problems.part import Case

from ..languages.inspector import LISTING_TIME, Inspector
from ..languages.profiles import Place, Profile, place_of
from .entrants import WRAPPER, Entrant, rules_of

PUZZLES = {
    1: Puzzle.parse(
        "cold warm cord herd boat card ward warm word worm bold bolt colt gold golf coat cart "
        "hold held hard harm"
    ),
    2: Puzzle.parse(
        "black white block qualm spake trick spare blare stick white quack track quite quick "
        "flank spoke quasi shove quilt"
    ),
}
"""By the letters that a move may change."""
MOST_REPEATS = 2.5
"""A variable that takes each word more often belongs to some inner loop."""


@dataclass(frozen=True)
class Search:
    sites: tuple[str, ...]
    """Two where each end has a loop of its own."""
    both_ends: bool
    order: tuple[str, ...] = ()
    """Of its words on the small puzzle."""

    @property
    def place(self) -> Place:
        return place_of(self.sites[0])


def find_search(entrant: Entrant, inspector: Inspector) -> Search | None:
    """None where it cannot be seen, as when words are turned into numbers first."""
    if entrant.reference:
        line = entrant.program.files[WRAPPER].partition("def counting(")[0].count("\n") + 1
        return Search((f"{WRAPPER}:{line}:word",), entrant.name.startswith("bidirectional"))
    rules = rules_of(entrant.part)
    puzzle = PUZZLES[rules.edits]
    cut_off = tuple(word for word in puzzle.words if not rules.is_move(word, puzzle.target))
    whole, in_vain = (
        inspector.profile(Case(entrant.part, given), None, LISTING_TIME)
        for given in (puzzle, replace(puzzle, words=cut_off))
    )
    if not (whole and in_vain) or whole.visit_count > len(whole.visits):
        return None
    # What runs only once there is a ladder retraces it, and searches nothing.
    sites = _sites(whole, {visit.site for visit in in_vain.visits}, puzzle, rules)
    order = [word for site, word in whole.visits if site in sites]
    if not 3 <= len(set(order)) >= len(order) / MOST_REPEATS:
        return None
    roots = _roots(order, rules)
    return Search(sites, len(roots) == 2, tuple(expanded(order, puzzle, len(roots) == 2)))


def _sites(profile: Profile, allowed: set[str], puzzle: Puzzle, rules: Rules) -> tuple[str, ...]:
    taken = defaultdict(list)
    for site, word in profile.visits:
        taken[site].append(word)
    ends = {puzzle.start, puzzle.target}
    roots = {
        site: found
        for site, words in taken.items()
        if site in allowed and not ends >= set(words) and (found := _roots(words, rules)) <= ends
    }
    first = list(roots)[:1]
    from_the_other_end = [site for site in roots if roots[site].isdisjoint(roots[first[0]])]
    return (*first, *from_the_other_end[:1])


def _roots(words: Sequence[str], rules: Rules) -> set[str]:
    """Those that are no move from any before them."""
    order = list(dict.fromkeys(words))
    return {
        word
        for index, word in enumerate(order)
        if not any(rules.is_move(earlier, word) for earlier in order[:index])
    }


def expanded(order: Sequence[str], puzzle: Puzzle, both_ends: bool) -> Sequence[str]:
    """Without the far end, which a search from one end takes up only to stop."""
    arrived = len(order) > 1 and not both_ends and order[-1] in (puzzle.start, puzzle.target)
    return order[:-1] if arrived else order
