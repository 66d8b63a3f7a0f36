"""Finds answers that may be copies, because they stay alike after renaming and reordering.

An answer is a part's function with all the functions that it calls. It is reduced to a set of
runs, which are n-grams of its tokens. The similarity of two answers is the Jaccard index of their
sets: the runs that both have, as a share of the runs that either has.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from heapq import heappush, heappushpop
from pathlib import Path

import solutions
from problems.catalog import find_part, main_parts
from problems.part import Part

from ..intake.submission import Submission
from ..languages.catalog import default_language, language_of
from ..languages.language import Language
from ..languages.ranking import plain_name
from ..model_answers import model_answers, source_of
from ..report import Similar
from ..syntax.normalizing import normalized_functions
from ..syntax.outline import Declaration, Token, TokenKind

RUN = 6
"""The number of tokens in a run."""
ALIKE, ALIKE_IF_USUAL = 0.6, 0.85
"""The similarity from which two answers are flagged, and the same if either answer is usual."""
MIN_TOKENS = 60
"""The fewest tokens that an answer must have to be compared. A shorter answer proves nothing."""
SHORT, TEXTBOOK = 80, 0.4
"""An answer is usual if it has under SHORT tokens, or a similarity of at least TEXTBOOK to one of
the kit's answers or a well-known answer. Honest people often write usual answers alike."""
MAX_TEXT = 200_000
"""How many characters of one submission are searched for copies."""
MAX_FLAGS = 10
"""The most similar submissions that are listed for one submission."""
REFERENCE = "reference"

Located = tuple[str, Declaration]
"""The path of a file, and a function in that file whose body is in normal form."""


@dataclass(frozen=True)
class Answer:
    """One submission's code for one part."""

    submission: Submission
    functions: tuple[Located, ...]

    @property
    def language(self) -> Language:
        path = self.functions[0][0] if self.functions else ""
        return language_of(path, dict(self.submission.files).get(path, ""))

    @property
    def size(self) -> int:
        """The number of tokens in the answer, after normalising."""
        return sum(len(function.body) for _, function in self.functions)

    @cached_property
    def runs(self) -> set[int]:
        """The hash of each run of tokens in the answer."""
        return {run for _, function in self.functions for run in _runs(function.body)}

    def similarity(self, other: "Answer") -> float:
        """Return the share of all runs in this answer and `other` that both have, from 0 to 1."""
        shared = len(self.runs & other.runs)
        return shared / (len(self.runs) + len(other.runs) - shared or 1)

    def shared_lines(self, other: "Answer") -> set[tuple[str, int]]:
        """Return the file and number of each line all of whose tokens are in runs of `other`'s."""
        theirs, every, differing = other.runs, set(), set()
        for path, function in self.functions:
            starts = [at for at, run in enumerate(_runs(function.body)) if run in theirs]
            shared = {at + offset for at in starts for offset in range(RUN)}
            every |= {(path, token.line) for token in function.body}
            differing |= {(path, t.line) for at, t in enumerate(function.body) if at not in shared}
        return every - differing


def _runs(tokens: Sequence[Token]) -> Iterator[int]:
    """Yield a hash of each run of consecutive `tokens`, which renaming does not change.

    Within a run, each name is replaced by the position at which it first occurs.
    """
    for start in range(max(1, len(tokens) - RUN + 1) if tokens else 0):
        run = tokens[start : start + RUN]
        texts = [token.text for token in run]
        yield hash(tuple(texts.index(t.text) if t.kind is TokenKind.NAME else t.text for t in run))


def answers_in(submission: Submission, graded: Iterable[tuple[str, str]]) -> dict[str, Answer]:
    """Return the answer to each graded part in `submission`, by the part's id.

    `graded` gives each part's id with the file in which its function was found. Raises JudgeError
    if the machine cannot run the parser.
    """
    files = dict(graded)
    found: list[Located] = []
    room = MAX_TEXT
    for path, text in sorted(submission.files, key=lambda file: file[0] not in files.values()):
        found += _functions(path, text[:room], language_of(path, text)) if room and files else ()
        room = max(0, room - len(text))
    return {
        part: Answer(submission, _with_helpers(_entry(find_part(part), path, found), found))
        for part, path in files.items()
    }


def _functions(path: str, text: str, language: Language) -> list[Located]:
    return [(path, function) for function in normalized_functions(text, language.grammar)]


def _entry(part: Part, path: str, found: list[Located]) -> list[Located]:
    """Return the function in `found` that has the name of `part`, or else all those in `path`."""
    names = set(map(plain_name, part.signature.names))
    named = [each for each in found if plain_name(each[1].name) in names]
    own = [each for each in found if each[0] == path]
    return [each for each in named if each[0] == path][-1:] or named[-1:] or own


def _with_helpers(entry: list[Located], found: list[Located]) -> tuple[Located, ...]:
    """Return the functions `entry`, and each function in `found` that they use, even indirectly."""
    by_name: dict[str, list[Located]] = defaultdict(list)
    for each in found:
        for name in (each[1].name, *each[1].owners[-1:]):
            by_name[name].append(each)
    reached = {(path, function.lines.start): (path, function) for path, function in entry}
    waiting = list(entry)
    for path, function in waiting:
        for name in dict.fromkeys(t.text for t in function.body if t.kind is TokenKind.NAME):
            named = by_name.pop(name, [])
            for helper in [each for each in named if each[0] == path] or named:
                if reached.setdefault((helper[0], helper[1].lines.start), helper) is helper:
                    waiting.append(helper)
    return tuple(reached[place] for place in sorted(reached))


@cache
def references(part: str, language: Language) -> tuple[Answer, ...]:
    """Return the kit's published answers to `part`: the model answer and the three searches."""
    folder, own = Path(solutions.__file__).parent, find_part(part)
    helpers = [folder / "neighbors.py", folder / "trail.py"]
    sources = [[path] for path in model_answers(own, language)[:1]]
    has_searches = own in main_parts() and language is default_language()
    for search in ("bfs", "dfs", "bidirectional_bfs") if has_searches else ():
        sources += [[folder / f"{search}.py"], [folder / f"{search}.py", *helpers]]
    answers = []
    for paths in sources:
        files = tuple((path.name, source_of(path)) for path in paths)
        answers.append(answers_in(Submission(REFERENCE, files), [(part, paths[0].name)])[part])
    return tuple(answers)


@cache
def _well_known(language: Language) -> tuple[Answer, ...]:
    """Return each function of the textbook answers in `language`, as an answer of its own."""
    paths = [Path(solutions.__file__).with_name("well_known.py")]
    if language is not default_language():
        paths = model_answers(main_parts()[-1], language)
    files = tuple((path.name, source_of(path)) for path in paths)
    found = [each for name, text in files for each in _functions(name, text, language)]
    return tuple(Answer(Submission(REFERENCE, files), (each,)) for each in found)


def _similarity(shared: int, one: "_Runs", other: "_Runs") -> float:
    """Return the similarity of two answers with `shared` runs in common, or 0 if it is too low."""
    share = shared / (len(one.runs) + len(other.runs) - shared)
    return share if share >= (ALIKE_IF_USUAL if one.usual or other.usual else ALIKE) else 0.0


@dataclass(frozen=True)
class _Runs:
    """The compact form in which an answer is kept, so that a large round fits in memory."""

    packed: bytes
    """The hashes of the answer's runs, as sorted 64-bit integers."""
    usual: bool
    """Whether the answer is short or like a textbook answer, so that it needs more evidence."""
    like_reference: float
    """The answer's highest similarity to any of the kit's own answers."""

    @classmethod
    def of(cls, answer: Answer, part: str) -> "_Runs":
        like = max(map(answer.similarity, references(part, answer.language)), default=0)
        known = map(answer.similarity, _well_known(answer.language))
        usual = answer.size < SHORT or max([like, *known]) >= TEXTBOOK
        return cls(array("q", sorted(answer.runs)).tobytes(), usual, like)

    @cached_property
    def runs(self) -> Sequence[int]:
        return memoryview(self.packed).cast("q")


class Copies:
    """Collects the answers in a round, and then finds the submissions that may be copies."""

    def __init__(self) -> None:
        self._owners: dict[str, dict[_Runs, list[str]]] = defaultdict(lambda: defaultdict(list))

    def add(self, name: str, part: str, answer: Answer) -> None:
        """Record that the submission `name` gave `answer` to the part whose id is `part`."""
        if answer.size >= MIN_TOKENS:
            self._owners[part][_Runs.of(answer, part)].append(name)

    def flags(self) -> dict[str, tuple[Similar, ...]]:
        """Return the similar submissions of each submission that has any, most similar first."""
        best: dict[str, dict[str, Similar]] = defaultdict(dict)
        for part in self._owners:
            for name, like in self._flags_in(part):
                known = best[name].setdefault(like.submission, like)
                best[name][like.submission] = max(known, like, key=lambda each: each.similarity)
        return {name: _closest(likes.values()) for name, likes in best.items()}

    def _flags_in(self, part: str) -> Iterator[tuple[str, Similar]]:
        """Yield a submission's name with each submission whose answer to `part` is similar."""
        answers, owners = list(self._owners[part]), list(self._owners[part].values())
        nearest = [[(1.0, index)] for index in range(len(answers))]
        for one, other, share in _alike_pairs(answers):
            for near, entry in ((nearest[one], (share, other)), (nearest[other], (share, one))):
                (heappush if len(near) <= MAX_FLAGS else heappushpop)(near, entry)
        for names, answer, near in zip(owners, answers, nearest, strict=True):
            pasted = answer.like_reference >= ALIKE_IF_USUAL
            likes = [(REFERENCE, answer.like_reference)] if pasted else []
            for share, index in sorted(near, reverse=True):
                likes += [(other, share) for other in owners[index][: MAX_FLAGS + 1]]
            for name in names:
                kept = [(other, share) for other, share in likes if other != name][:MAX_FLAGS]
                yield from ((name, Similar(o, round(share, 2), part)) for o, share in kept)


def _closest(likes: Iterable[Similar]) -> tuple[Similar, ...]:
    """Return the most similar of `likes`, with the kit's answer first as a likely common source."""
    order = sorted(likes, key=lambda s: (s.submission != REFERENCE, -s.similarity, s.submission))
    return tuple(order[:MAX_FLAGS])


def _alike_pairs(answers: Sequence[_Runs]) -> Iterator[tuple[int, int, float]]:
    """Yield the two indexes and the similarity of each pair of `answers` that is to be flagged.

    Not every pair is compared, because two similar answers must share one of their rarest runs.
    """
    counts = Counter(run for answer in answers for run in answer.runs)
    bits = {run: bit for bit, (run, count) in enumerate(counts.most_common()) if count > 1}
    holders: dict[int, list[int]] = defaultdict(list)
    masks: list[int] = []
    for one, answer in enumerate(answers):
        masks.append(sum(1 << bits[run] for run in answer.runs if run in bits))
        rarest = sorted(answer.runs, key=lambda run: (counts[run], run))
        may_differ = 1 - (ALIKE_IF_USUAL if answer.usual else ALIKE)
        rarest = [run for run in rarest[: int(may_differ * len(rarest)) + 2] if run in bits]
        for other in set[int]().union(*(holders[run] for run in rarest)):
            shared = (masks[one] & masks[other]).bit_count()
            if share := _similarity(shared, answer, answers[other]):
                yield one, other, share
        for run in rarest:
            holders[run].append(one)
