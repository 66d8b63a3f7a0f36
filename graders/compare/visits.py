"""Finds the variable through which a stranger's search takes up its words, one after another.

No name or shape of code is assumed. Every variable is watched on a small puzzle. The search's is
one whose words spread from an end by moves, as the list's own order does not. Of several it is the
one that takes the fewest, since a search looks at more words than it expands.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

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
_CORNERS = ("aabbb", "bbaaa", *map("".join, product("ab", repeat=5)))
CUBE = Puzzle("aaaaa", "bbbbb", tuple(dict.fromkeys(_CORNERS)))
"""Its list begins with two words that no search would take first."""
Taken = dict[str, list[str]]
"""Each site's words on one puzzle, with the sites in the order of their first."""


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
    # Turned round too, and in a cube, since a search from both ends may seldom change sides.
    turned = Puzzle(puzzle.target, puzzle.start, (*puzzle.words, puzzle.start))
    cube = CUBE.respelled(lambda word: word * rules.edits)
    puzzles = (puzzle, turned, cube, replace(puzzle, words=cut_off))
    found = (inspector.profile(Case(entrant.part, each), None, LISTING_TIME) for each in puzzles)
    profiles = [each for each in found if each and each.visit_count == len(each.visits)]
    if len(profiles) < len(puzzles):
        return None
    sites, both_ends = _sites(dict(zip(puzzles, map(_taken, profiles), strict=True)), rules)
    order = [word for site, word in profiles[0].visits if site in sites]
    runs = zip(profiles, puzzles, strict=True)
    if len(set(order)) < 3 or (not both_ends and any(_has_more(*r, sites, rules) for r in runs)):
        return None
    return Search(sites, both_ends, tuple(dict.fromkeys(expanded(order, puzzle, both_ends))))


def _taken(profile: Profile) -> Taken:
    taken = defaultdict(list)
    for site, word in profile.visits:
        taken[site].append(word)
    return dict(taken)


def _sites(runs: dict[Puzzle, Taken], rules: Rules) -> tuple[tuple[str, ...], bool]:
    """The one or two sites of the search, and whether it leaves both ends."""
    *_, (cut_off, in_vain) = runs.items()
    reachable = len({cut_off.start, *cut_off.words} - {cut_off.target})
    by_ends: dict[frozenset[int], list[tuple[bool, int, int, str]]] = defaultdict(list)
    for turn, site in enumerate(dict.fromkeys(s for taken in runs.values() for s in taken)):
        seen = {puzzle: taken.get(site, []) for puzzle, taken in runs.items()}
        inner = sum(len(set(words) - {p.start, p.target}) for p, words in seen.items())
        ends = [_ends_left(words, puzzle, rules) for puzzle, words in seen.items()]
        # What runs only once there is a ladder retraces it, and searches nothing.
        if site in in_vain and inner >= 3 and None not in ends:
            # One that holds each word's parent takes fewer words still, but never all.
            some = len(set(in_vain[site])) < reachable
            by_ends[frozenset().union(*filter(None, ends))].append((some, inner, turn, site))
    best = {ends: min(found)[2:] for ends, found in by_ends.items()}
    single = sorted(best[ends] for ends in best if len(ends) == 1)
    either = best.get(frozenset((0, 1)))
    if either and (len(single) < 2 or either < single[0]):
        return (either[1],), True
    return tuple(site for _, site in single), len(single) == 2


def _has_more(profile: Profile, puzzle: Puzzle, sites: Sequence[str], rules: Rules) -> bool:
    """Whether, while these sites search from one end, another looks around the other end."""
    own = [index for index, visit in enumerate(profile.visits) if visit.site in sites]
    if not own:
        return False
    ends = {puzzle.start, puzzle.target}
    [other, *_] = ends - {profile.visits[own[0]].word}
    meanwhile = _taken(replace(profile, visits=profile.visits[: own[-1]])).values()
    return any(
        len(set(words) - ends) > 1 and _roots([other, *words], rules) == {other}
        for words in meanwhile
    )


def _ends_left(words: Sequence[str], puzzle: Puzzle, rules: Rules) -> frozenset[int] | None:
    """From which they spread: 0 is the start and 1 the target. None if they are no search's."""
    roots, ends, different = _roots(words, rules), (puzzle.start, puzzle.target), set(words)
    # A word may be taken up once for each move that leads to it, and for each letter swapped
    # for itself. More often is some inner loop.
    moves = sum(rules.is_move(one, other) for one in different for other in different)
    if roots <= set(ends) and len(words) <= moves + (puzzle.length + 1) * len(different):
        return frozenset(map(ends.index, roots))
    return None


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
