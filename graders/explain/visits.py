"""Finds the variable through which a submission's search takes up its words, one after another.

No name or shape of code is assumed. Every variable is watched on a few small puzzles. The search's
variable is one whose words spread from an end by legal moves, which the list's own order does not.
If several spread, the variable with the fewest words counts, as a search looks at more words than
it expands. A site, in this file, is the place where a variable is bound, as `file:line:name`.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from problems.ladders.generators.general_builder import puzzle_on
from problems.ladders.oracle import BestLadders, unit_cost
from problems.ladders.problem import LadderProblem
from problems.ladders.puzzle import Puzzle
from problems.ladders.seeded import SeededRandom
from problems.ladders.variant import Variant
from problems.part import Case, Part

from ..languages.inspector import LISTING_TIME, Inspector
from ..languages.profiles import Place, Profile, Visit, place_of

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
"""A small puzzle of real words for moves of one letter, and another for moves of up to two."""
Taken = dict[str, list[str]]
"""For each place in the code that assigns to a variable, the words assigned there on one puzzle.

The place that ran first comes first.
"""


@dataclass(frozen=True)
class SearchLoop:
    """The place in a submission where its search takes up the next word."""

    sites: tuple[str, ...]
    """The site of the search's variable, or two sites if each end has a loop of its own."""
    both_ends: bool
    order: tuple[str, ...] = ()
    """The words that the search expanded on the puzzle in `PUZZLES`, if the part allows it."""

    @property
    def place(self) -> Place:
        return place_of(self.sites[0])


def find_search(part: Part, variant: Variant, inspector: Inspector) -> SearchLoop | None:
    """Return where the submission in `inspector` searches, or None if that cannot be seen.

    A search cannot be seen if it turns words into numbers first, or if the part's `variant` does
    not allow the small puzzles that are used here.
    """
    puzzles = _puzzles(variant)
    given = variant.admitted(_as_input(puzzle, variant) for puzzle in puzzles)
    words = {word for puzzle in puzzles for word in puzzle.every_word}
    found = (inspector.profile(Case(part, each), LISTING_TIME, None, words) for each in given)
    profiles = [each for each in found if each and each.visit_count == len(each.visits)]
    if len(profiles) < len(puzzles):
        return None
    sites, both_ends = search_sites(
        {p: f.visits for p, f in zip(puzzles, profiles, strict=True)}, variant
    )
    order = [word for site, word in profiles[0].visits if site in sites]
    runs = zip(profiles, puzzles, strict=True)
    if len(set(order)) < 3 or (
        not both_ends and any(_other_end_is_explored(*r, sites, variant) for r in runs)
    ):
        return None
    is_replayed = puzzles[0] is PUZZLES[variant.edits]
    replayed = expanded(order, puzzles[0], both_ends) if is_replayed else ()
    return SearchLoop(sites, both_ends, tuple(dict.fromkeys(replayed)))


def method_of(part: Part, inspector: Inspector) -> str | None:
    """Return the name of the search that the code in `inspector` makes, or None if it is unseen."""
    problem = part.problem
    if not (isinstance(problem, LadderProblem) and problem.knows_the_search):
        return None
    if not (search := find_search(part, problem.variant, inspector)):
        return None
    puzzle, order = PUZZLES[problem.variant.edits], search.order
    if search.both_ends or not order or order[0] not in (puzzle.start, puzzle.target):
        return "two ends" if search.both_ends else None
    if problem.cost is not unit_cost:
        return None
    depth = {
        w: len(BestLadders(Puzzle(order[0], w, puzzle.every_word), problem.variant).ladder)
        for w in puzzle.every_word
    }
    depths = [depth[word] for word in order]
    nearer = {word for word in depth if 0 < depth[word] < depths[-1]}
    return "BFS" if depths == sorted(depths) and nearer <= set(order) else "depth- or best-first"


def _puzzles(variant: Variant) -> tuple[Puzzle, ...]:
    """Return small puzzles, each listing the words that a search may visit. The last has no ladder.

    Real words serve where the `variant` allows them, and otherwise a cube of its first two letters.
    """
    real = PUZZLES[variant.edits]
    if not variant.objection(real):
        # Turned round too, and in a cube, since a search from both ends may seldom change sides.
        turned = Puzzle(real.target, real.start, (*real.words, real.start))
        solved = [real, turned, _cube(5).respelled(lambda word: word * variant.edits)]
    else:
        cube = _cube(4).respelled(
            lambda word: (word * variant.edits).ljust(variant.lengths[0], "a")
        )
        solved = [cube.relettered("ab", variant.alphabet)]
    first = solved[0]
    cut_off = tuple(word for word in first.words if not variant.is_move(word, first.target))
    return (*solved, replace(first, words=cut_off))


def _cube(length: int) -> Puzzle:
    """Return a puzzle on all words over a and b. No search would take its first two words first."""
    corners = ("aa".ljust(length, "b"), "bb".ljust(length, "a"))
    words = (*corners, *map("".join, product("ab", repeat=length)))
    return Puzzle("a" * length, "b" * length, tuple(dict.fromkeys(words)))


def _as_input(puzzle: Puzzle, variant: Variant) -> Puzzle:
    """Return `puzzle` or, for a lock, the dead ends that confine a search to the puzzle's words."""
    if not variant.dead_ends:
        return puzzle
    return puzzle_on(SeededRandom(""), variant, puzzle.start, puzzle.target, list(puzzle.words))


def _taken(visits: Sequence[Visit]) -> Taken:
    taken = defaultdict[str, list[str]](list)
    for site, word in visits:
        if taken[site][-1:] != [word]:
            taken[site].append(word)
    return dict(taken)


def search_sites(
    visits: Mapping[Puzzle, Sequence[Visit]], variant: Variant, strays: int = 0
) -> tuple[tuple[str, ...], bool]:
    """Return the one or two sites of the search in `visits`, and whether it starts from both ends.

    The last puzzle has no ladder. Faulty code may fail to spread on up to `strays` of the puzzles.
    """
    runs = {puzzle: _taken(each) for puzzle, each in visits.items()}
    *_, (cut_off, in_vain) = runs.items()
    reachable = len({cut_off.start, *cut_off.words} - {cut_off.target})
    by_ends: dict[frozenset[int], list[tuple[tuple[int, ...], int, str]]] = defaultdict(list)
    for turn, site in enumerate(dict.fromkeys(s for taken in runs.values() for s in taken)):
        seen = {puzzle: taken.get(site, []) for puzzle, taken in runs.items()}
        inner = sum(len(set(words) - {p.start, p.target}) for p, words in seen.items())
        if strays:  # A faulty search may hold the start in another variable, or skip it.
            seen = {
                p: w if not w or w[0] in p.every_word[:2] else [p.start, *w]
                for p, w in seen.items()
            }
        ends = [_spread_from(words, puzzle, variant) for puzzle, words in seen.items()]
        # A site that runs only when there is a ladder retraces that ladder, and is no search.
        if site in in_vain and inner >= 3 and ends.count(None) <= strays:
            # A variable that holds each word's parent takes fewer words still, but never all words.
            some = len(set(in_vain[site])) < reachable
            led = (
                sum(_words_led_to(site, each, variant) for each in visits.values()) if strays else 0
            )
            rank = (ends.count(None), -led, some, inner)
            by_ends[frozenset().union(*filter(None, ends))].append((rank, turn, site))
    best = {ends: min(found)[1:] for ends, found in by_ends.items()}
    for roots, found in () if strays else by_ends.items():
        # A variable that copies the search's word has one word fewer if the search ends first.
        leaders = (each[1:] for each in found if _leads(each[2], best[roots][1], runs.values()))
        best[roots] = min(leaders)
    single = sorted(best[ends] for ends in best if len(ends) == 1)
    either = best.get(frozenset((0, 1)))
    if either and (len(single) < 2 or either < single[0]):
        return (either[1],), True
    return tuple(site for _, site in single), len(single) == 2


def _leads(site: str, other: str, runs: Iterable[Taken]) -> bool:
    """Return whether `site` takes the same words as `other` in each run, or one more at the end."""
    pairs = ((taken.get(site, []), taken.get(other, [])) for taken in runs)
    return all(theirs in (own, own[:-1]) for own, theirs in pairs)


def _words_led_to(site: str, visits: Sequence[Visit], variant: Variant) -> int:
    """Return how many words `site` took after they had come up while it held their neighbour.

    Faulty code may reach few words, so this tells its search from the loop over candidates.
    """
    current, offered, taken = "", set[str](), set[str]()
    for other, word in visits:
        if other == site:
            current = word
            taken.add(word)
        elif word not in taken and word not in offered and variant.is_move(current, word):
            offered.add(word)
    return len(offered & taken)


def _other_end_is_explored(
    profile: Profile, puzzle: Puzzle, sites: Sequence[str], variant: Variant
) -> bool:
    """Return whether, while the `sites` search from one end, another site explores the other."""
    own = [index for index, visit in enumerate(profile.visits) if visit.site in sites]
    if not own:
        return False
    ends = {puzzle.start, puzzle.target}
    [other, *_] = ends - {profile.visits[own[0]].word}
    meanwhile = _taken(profile.visits[: own[-1]]).values()
    return any(
        len(set(words) - ends) > 1 and _roots([other, *words], variant) == {other}
        for words in meanwhile
    )


def _spread_from(words: Sequence[str], puzzle: Puzzle, variant: Variant) -> frozenset[int] | None:
    """Return the ends from which the `words` spread by moves: 0 is the start, and 1 the target.

    Returns None if no search would take up the words in this order.
    """
    roots, ends, different = _roots(words, variant), (puzzle.start, puzzle.target), set(words)
    # A word may be taken up once for each move that leads to it, and for each letter swapped
    # for itself. A variable that takes more words belongs to an inner loop.
    moves = sum(variant.is_move(one, other) for one in different for other in different)
    if roots <= set(ends) and len(words) <= moves + (puzzle.length + 1) * len(different):
        return frozenset(map(ends.index, roots))
    return None


def _roots(words: Sequence[str], variant: Variant) -> set[str]:
    """Return the words that are not a neighbour of any earlier word."""
    order = list(dict.fromkeys(words))
    return {
        word
        for index, word in enumerate(order)
        if not any(variant.is_move(earlier, word) for earlier in order[:index])
    }


def expanded(order: Sequence[str], puzzle: Puzzle, both_ends: bool) -> Sequence[str]:
    """Return the words in `order` that a search expanded: all but the end at which it stopped."""
    arrived = len(order) > 1 and not both_ends and order[-1] in (puzzle.start, puzzle.target)
    return order[:-1] if arrived else order
