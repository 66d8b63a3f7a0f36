"""The lesson's chapters. Each runs one of the kit's own functions, and narrates the run."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

from solutions import bfs, bidirectional_bfs, dfs
from solutions.neighbors import distance, distance_scan, wildcard_buckets
from solutions.strategies import Search
from solutions.trail import trail

from ...report.scenes import Quiz, Scene
from ...report.topics import Topic
from .listing import Listing, Moment

START, TARGET = "cat", "dog"
WORDS = ("dot", "cot", "bag", "bat", "dog", "jar", "car", "bog", "cat")
"""The lesson's word list. In this order, DFS meets a dead end and then takes the long way."""
MAP = r"""
          car -- jar
       /
 cat ---- cot -- dot -- dog
       \                 |
          bat -- bag -- bog
""".strip("\n")
"""The graph of the `WORDS`, for a terminal."""
NEIGHBORS = distance_scan(WORDS, 1)


@dataclass(frozen=True)
class Chapter:
    """One idea of the lesson, with the code that it shows and the scenes of that code's run."""

    topic: Topic
    title: str
    code: Sequence[str]
    scenes: Sequence[Scene]


@cache
def chapters() -> tuple[Chapter, ...]:
    """Return the lesson's chapters, in the order of `Topic`."""
    scan, buckets = Listing(distance, distance_scan), Listing(wildcard_buckets)
    deep, wide, back = Listing(dfs.search), Listing(bfs.search), Listing(trail)
    both = Listing(bidirectional_bfs.search)
    told = {
        "Words make a graph": (scan, _graph(scan)),
        "Depth-first search (DFS)": (deep, _depth_first(deep)),
        "Why the route of DFS is not the shortest": (back, _route(back, deep)),
        "Breadth-first search (BFS)": (wide, _breadth_first(wide)),
        "Searching from both ends": (both, _two_ends(both)),
        "What finding neighbours costs": (buckets, _costs(buckets)),
    }
    return tuple(
        Chapter(topic, title, listing.lines, list(scenes))
        for topic, (title, (listing, scenes)) in zip(Topic, told.items(), strict=True)
    )


def _listed(words: Iterable[str]) -> str:
    return f"[{', '.join(words)}]"


def _ladder(words: Iterable[str]) -> str:
    return " -> ".join(words)


def _with_quizzes(scenes: Iterable[Scene | Quiz]) -> Iterator[Scene]:
    """Yield the `scenes`, with each quiz put at the end of the scene before it."""
    told: list[Scene] = []
    for each in scenes:
        told += [replace(told.pop(), quiz=each) if isinstance(each, Quiz) else each]
    return iter(told)


def _quiz(text: str, answer: str, others: Iterable[str]) -> list[Quiz]:
    """Return a quiz with `answer` and up to two `others` as choices, or [] if there is no other."""
    wrong = [word for word in dict.fromkeys(others) if word != answer][:2]
    return [Quiz(text, tuple(sorted([answer, *wrong])), answer)] if wrong else []


def _graph(listing: Listing) -> Iterator[Scene]:
    values = {"words": _listed(WORDS)}
    told: list[Scene | Quiz] = [
        Scene(
            f"Can {START} become {TARGET}, one letter at a time, using only the listed words? Draw "
            "a line between any two words that differ in one letter. Such a drawing is called a "
            "graph, and two joined words are neighbours. A ladder is a route along the lines.",
            values=values,
        ),
        Scene(
            "Code needs no drawing, only a way to list a word's neighbours. `distance` counts the "
            "positions at which two words differ. `zip` pairs up their letters.",
            line=listing.line_with("return sum"),
            values=values,
        ),
        Scene(
            f"`neighbors` goes through the list, and keeps each word near enough to {START}. "
            "`edits` is the most letters that a move may change, which here is 1.",
            START,
            line=listing.line_with("for other in"),
            values=values,
        ),
    ]
    found: tuple[str, ...] = ()
    for moment in listing.record(lambda: NEIGHBORS(START)):
        if (other := moment.variables.get("other", START)) in NEIGHBORS(START):
            strangers = [word for word in WORDS if distance(word, START) > 1][len(found) :]
            told += _quiz(f"Which word is the next neighbour of {START}?", other, strangers)
            found += (other,)
            state = {**values, "found": _listed(found)}
            text = f"{START} and {other} differ in one letter, so {other} is a neighbour."
            told.append(Scene(text, START, found, line=moment.line, values=state))
    ending = (
        f"{START} has {len(found)} neighbours. If a move may change two letters, as in parts 2 and "
        "3, only this function changes: `edits` is then 2. The searches that follow stay the same."
    )
    return _with_quizzes([*told, Scene(ending, START, found, values=state)])


def _one_end(listing: Listing, search: Search, name: str, rule: str) -> Iterator[Scene | Quiz]:
    """Narrate a `search` whose waiting words are in the list `name`, which follows the `rule`."""
    done: list[str] = []
    has_skipped, waiting = False, (START,)
    for moment in listing.record(lambda: search(START, TARGET, NEIGHBORS)):
        now, code, quiz = moment.variables, moment.code, list[Quiz]()
        word, neighbor, seen = now.get("word", ""), now.get("neighbor"), now["parents"]
        if code.startswith(f"{name} ="):
            text = f"At first the {name} holds only {START}, and only {START} has been seen."
        elif code.startswith("word ="):
            quiz = _quiz(f"Which word comes off the {name} next?", word, reversed(waiting))
            is_dead_end = all(other in seen for other in NEIGHBORS(word))
            text = f"The search takes {word}, {rule}."
            text += " It is a dead end: all its neighbours have been seen." if is_dead_end else ""
            done.append(word)
        elif code.endswith(".append(neighbor)"):
            text = f"{neighbor} is new. It is marked as seen, from {word}, and joins the {name}."
            text += " It is the target, so the search can stop." if neighbor == TARGET else ""
        elif code.startswith("if neighbor") and neighbor in seen and not has_skipped:
            has_skipped = True
            text = (
                f"{neighbor} is a neighbour of {word}, but it has been seen, so it is skipped. "
                "Without this test, the search would go back and forth for ever."
            )
        else:
            continue
        waiting = tuple(now[name])
        values = {name: _listed(waiting), "seen (in parents)": _listed(seen)}
        yield from quiz
        yield Scene(text, word, waiting, tuple(done[:-1]), line=moment.line, values=values)


def _depth_first(listing: Listing) -> Iterator[Scene]:
    opening = Scene(
        "A search keeps a list of words that wait for their turn, and a set of the words that it "
        "has seen. Here the keys of the dict `parents` are that set. DFS keeps the waiting words "
        "on a stack: `append` adds a word at the end, and `pop` takes from the same end.",
        waiting=(START,),
    )
    *told, last = _one_end(listing, dfs.search, "stack", "the newest word on the stack")
    assert isinstance(last, Scene)
    ending = (
        f"DFS has reached {TARGET}, so there is a ladder. Had the stack run empty first, there "
        "would be none. That yes or no is all that parts 1 and 2 ask for. The last line, with "
        "`trail`, is for the next chapter."
    )
    closing = replace(last, text=ending, current="", line=len(listing.lines))
    return _with_quizzes([opening, *told, last, replace(closing, done=(*last.done, last.current))])


def _route(listing: Listing, search: Listing) -> Iterator[Scene]:
    parents = search.record(lambda: dfs.search(START, TARGET, NEIGHBORS))[-1].variables["parents"]
    links = ", ".join(f"{word}: {parent}" for word, parent in parents.items())
    values = {"parents": f"{{{links}}}"}
    opening = (
        "To return the ladder itself, a search notes each new word's parent: the word from which "
        "it was first seen. These are the parents that DFS noted. `trail`, a helper that you write "
        "yourself, follows them backwards."
    )
    told: list[Scene | Quiz] = [Scene(opening, TARGET, line=2, values=values)]
    for moment in listing.record(lambda: trail(parents, TARGET)):
        if moment.code.startswith("ladder.append") and moment.variables["ladder"][1:]:
            *_, child, word = words = tuple(moment.variables["ladder"])
            told += _quiz(f"Which word comes next, after {child}?", word, NEIGHBORS(child))
            state = {**values, "ladder": _listed(words)}
            text = f"{child} was first seen from {word}."
            told.append(Scene(text, word, ladder=words, line=moment.line, values=state))
    shortest = tuple(bfs.search(START, TARGET, NEIGHBORS))
    found = f"Reversed, the words are the ladder {_ladder(words[::-1])}, of {len(words)} words."
    missed = (
        f"But {_ladder(shortest)} has only {len(shortest)} words. {shortest[1]} waited at the "
        "bottom of the stack all along, because DFS always takes the newest word, however far that "
        "is from the start. So DFS finds some ladder, and not always a shortest one."
    )
    told.append(Scene(found, ladder=words, line=len(listing.lines), values=state))
    return _with_quizzes([*told, Scene(missed, ladder=shortest, values=values)])


def _breadth_first(listing: Listing) -> Iterator[Scene]:
    opening = Scene(
        "BFS differs from DFS in one thing: it takes the word that has waited longest. Such a list "
        "is a queue. Python's is `deque`, from `collections`: `append` adds a word at the end, and "
        "`popleft` takes from the front. As before, the keys of `parents` are the seen set.",
        waiting=(START,),
    )
    told = _one_end(listing, bfs.search, "queue", "the oldest word in the queue")
    ladder = tuple(bfs.search(START, TARGET, NEIGHBORS))
    ending = (
        "BFS takes all the words one move from the start, then all those two moves away, and so "
        f"on. So it first sees each word by a shortest route, and `trail` gives {_ladder(ladder)}. "
        "Parts 3 and 4 need this search."
    )
    return _with_quizzes([opening, *told, Scene(ending, ladder=ladder, line=len(listing.lines))])


def _two_ends(listing: Listing) -> Iterator[Scene]:
    opening = (
        "You now know enough for parts 1-3. This chapter and the next are about speed. BFS spreads "
        "ever wider, so two small searches can beat one large one. Each end has a frontier, its "
        "newest words. The end with the smaller frontier goes next, until the two searches meet."
    )
    told: list[Scene | Quiz] = [Scene(opening, waiting=(START, TARGET))]
    done, ladder = list[str](), tuple[str, ...]()
    for moment in listing.record(lambda: bidirectional_bfs.search(START, TARGET, NEIGHBORS)):
        now, code = moment.variables, moment.code
        if code.startswith("for word") and (word := now["word"]) not in done:
            others = [*now["far_frontier"], *now["frontier"][2:]]
            told += _quiz("Which word is expanded next?", word, others) if done else []
            end = START if START in now["near"] else TARGET
            text = f"The search from {end} expands {word}: it looks at that word's neighbours."
            done.append(word)
        elif code == "frontier = level":
            sizes = len(now["frontier"]), len(now["far_frontier"])
            text = "This end's frontier now has {} words, and the other end's has {}.".format(
                *sizes
            )
        elif code.startswith("ladder ="):
            ladder = tuple(now["ladder"])
            text = f"The other search has seen {now['neighbor']} already, so the two halves join."
        else:
            continue
        told.append(_two_ends_scene(moment, text, done, ladder))
    one, two = (_expanded(search) for search in (bfs.search, bidirectional_bfs.search))
    ending = (
        f"The two searches expanded {len(done)} words. The saving grows with the graph. From "
        f"cold to warm among "
        f"{len(_english()):,} English words, BFS expands {one:,} words, and two ends expand "
        f"{two:,}."
    )
    return _with_quizzes([*told, Scene(ending, ladder=ladder)])


def _two_ends_scene(moment: Moment, text: str, done: list[str], ladder: tuple[str, ...]) -> Scene:
    now = moment.variables
    values = {name: _listed(now[name]) for name in ("frontier", "far_frontier")}
    waiting = tuple(word for word in (*now["near"], *now["far"]) if word not in done)
    return Scene(text, done[-1], waiting, tuple(done[:-1]), ladder, moment.line, values)


@cache
def _english() -> list[str]:
    """Return the built-in English words of four letters."""
    text = files("solutions.english").joinpath("words.txt").read_text(encoding="ascii")
    return [word for word in text.split() if len(word) == 4]


def _expanded(search: Search) -> int:
    """Return how many English words `search` expands on its way from cold to warm."""
    neighbors, asked = wildcard_buckets(_english(), 1), []

    def counting(word: str) -> Iterable[str]:
        asked.append(word)
        return neighbors(word)

    search("cold", "warm", counting)
    return len(asked)


def _costs(listing: Listing) -> Iterator[Scene]:
    opening = (
        "The scan of chapter 1 compares a word with all N words of the list. A search does that "
        "for each word, which makes N x N comparisons. That is fine for the 230 words of parts "
        "1-3. For the 5,000 words of part 4 it is 25 million, and too slow."
    )
    moments = listing.record(lambda: wildcard_buckets(WORDS, 1)(START))
    buckets, patterns = (moments[-1].variables[name] for name in ("buckets", "patterns"))
    filing = (
        f"Buckets avoid the scan. First each word is filed under its patterns: {START} goes under "
        f"{', '.join(patterns)}. Two words are neighbours just when they share a bucket."
    )
    told: list[Scene | Quiz] = [
        Scene(opening),
        Scene(filing, START, line=listing.line_with(".append")),
    ]
    found, values = tuple[str, ...](), dict[str, str]()
    for pattern in patterns:
        [other] = (word for word in buckets[pattern] if word != START)
        told += _quiz(f"Which word comes next, from the bucket {pattern}?", other, NEIGHBORS(START))
        found, values = (*found, other), {**values, pattern: _listed(buckets[pattern])}
        text = f"One look into the bucket {pattern} finds {other}."
        told.append(Scene(text, START, found, line=moments[-1].line, values=values))
    ending = (
        "For words of L letters, buckets take L looks for each word, however long the list is. "
        "Another fast way needs no filing: try all 26 letters at each position, and look each "
        "result up in a set of the words. Either way is fast enough for part 4."
    )
    return _with_quizzes([*told, Scene(ending, START, found, values=values)])
