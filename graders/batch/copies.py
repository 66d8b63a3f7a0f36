"""Finds answers that stay alike after renaming, reformatting and reordering.

An answer is a part's function with all that it calls, as the set of its runs of tokens. Two are as
alike as the share of their runs that both have.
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
from ..languages.language import Function, Language, Token
from ..model_answers import model_answers, source_of
from ..report import Similar

RUN = 6
ALIKE, ALIKE_IF_USUAL = 0.6, 0.85
MIN_TOKENS = 60
"""Less than this is no evidence at all."""
SHORT, TEXTBOOK = 80, 0.4
"""An answer is usual if it has fewer tokens, or is this much like one of the kit's own or a
well-known one. Honest people write such answers alike."""
MAX_TEXT = 200_000
MAX_FLAGS = 10
REFERENCE = "reference"

Located = tuple[str, Function]
"""With the path of its file."""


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
        return sum(len(function.tokens) for _, function in self.functions)

    @cached_property
    def runs(self) -> set[int]:
        return {run for _, function in self.functions for run in _runs(function.tokens)}

    def similarity(self, other: "Answer") -> float:
        shared = len(self.runs & other.runs)
        return shared / (len(self.runs) + len(other.runs) - shared or 1)

    def shared_lines(self, other: "Answer") -> set[tuple[str, int]]:
        """The lines on which most tokens lie in a run that the other has too."""
        theirs, balance = other.runs, Counter[tuple[str, int]]()
        for path, function in self.functions:
            starts = [at for at, run in enumerate(_runs(function.tokens)) if run in theirs]
            shared = {at + offset for at in starts for offset in range(RUN)}
            for at, token in enumerate(function.tokens):
                balance[path, token.line] += 1 if at in shared else -1
        return {place for place, votes in balance.items() if votes > 0}


def _runs(tokens: Sequence[Token]) -> Iterator[int]:
    """In a run, a name stands for the place where it first occurs there."""
    for start in range(max(1, len(tokens) - RUN + 1) if tokens else 0):
        run = tokens[start : start + RUN]
        texts = [token.text for token in run]
        yield hash(tuple(texts.index(text) if is_name else text for text, _, is_name in run))


def answers_in(submission: Submission, graded: Iterable[tuple[str, str]]) -> dict[str, Answer]:
    """By part. `graded` gives each part's id, and the file in which its function was found."""
    files = dict(graded)
    found: list[Located] = []
    room = MAX_TEXT
    for path, text in sorted(submission.files, key=lambda file: file[0] not in files.values()):
        found += [(path, function) for function in language_of(path, text).functions(text[:room])]
        room = max(0, room - len(text))
    return {
        part: Answer(submission, _with_helpers(_entry(find_part(part), path, found), found))
        for part, path in files.items()
    }


def _entry(part: Part, path: str, found: list[Located]) -> list[Located]:
    """The function with the part's name, or else all of those in the file that was graded."""
    names = {name.lower().replace("_", "") for name in part.signature.names}
    named = [each for each in found if each[1].name.lower().replace("_", "") in names]
    own = [each for each in found if each[0] == path]
    return [each for each in named if each[0] == path][-1:] or named[-1:] or own


def _with_helpers(entry: list[Located], found: list[Located]) -> tuple[Located, ...]:
    by_name: dict[str, list[Located]] = defaultdict(list)
    for each in found:
        by_name[each[1].name].append(each)
        by_name[each[1].owner].append(each)
    reached = {(path, function.lines.start): (path, function) for path, function in entry}
    waiting = list(entry)
    for path, function in waiting:
        for name in dict.fromkeys(token.text for token in function.tokens if token.is_name):
            named = by_name.pop(name, [])
            for helper in [each for each in named if each[0] == path] or named:
                if reached.setdefault((helper[0], helper[1].lines.start), helper) is helper:
                    waiting.append(helper)
    return tuple(reached[place] for place in sorted(reached))


@cache
def references(part: str, language: Language) -> tuple[Answer, ...]:
    """What `show --solution` prints, and the kit's three searches."""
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
    paths = [Path(solutions.__file__).with_name("well_known.py")]
    if language is not default_language():
        paths = model_answers(main_parts()[-1], language)
    files = tuple((path.name, source_of(path)) for path in paths)
    found = [(name, function) for name, text in files for function in language.functions(text)]
    return tuple(Answer(Submission(REFERENCE, files), (each,)) for each in found)


def _similarity(shared: int, one: "_Runs", other: "_Runs") -> float:
    """The share of their runs that two answers have in common, or 0 if that is no evidence."""
    share = shared / (len(one.runs) + len(other.runs) - shared)
    return share if share >= (ALIKE_IF_USUAL if one.usual or other.usual else ALIKE) else 0.0


@dataclass(frozen=True)
class _Runs:
    """All that is kept of an answer, so that a large round fits in memory."""

    packed: bytes
    usual: bool
    like_reference: float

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
    """Collects a round's answers, and then finds those that are alike."""

    def __init__(self) -> None:
        self._owners: dict[str, dict[_Runs, list[str]]] = defaultdict(lambda: defaultdict(list))

    def add(self, name: str, part: str, answer: Answer) -> None:
        if answer.size >= MIN_TOKENS:
            self._owners[part][_Runs.of(answer, part)].append(name)

    def flags(self) -> dict[str, tuple[Similar, ...]]:
        """For each submission that has any, those most like it first."""
        best: dict[str, dict[str, Similar]] = defaultdict(dict)
        for part in self._owners:
            for name, like in self._flags_in(part):
                known = best[name].setdefault(like.submission, like)
                best[name][like.submission] = max(known, like, key=lambda each: each.similarity)
        return {name: _closest(likes.values()) for name, likes in best.items()}

    def _flags_in(self, part: str) -> Iterator[tuple[str, Similar]]:
        answers, owners = list(self._owners[part]), list(self._owners[part].values())
        nearest = [[(1.0, index)] for index in range(len(answers))]
        for one, other, share in _alike_pairs(answers):
            for near, entry in ((nearest[one], (share, other)), (nearest[other], (share, one))):
                (heappush if len(near) <= MAX_FLAGS else heappushpop)(near, entry)
        for names, answer, near in zip(owners, answers, nearest, strict=True):
            pasted = answer.like_reference >= ALIKE_IF_USUAL
            likes = [(REFERENCE, answer.like_reference)] * pasted
            for share, index in sorted(near, reverse=True):
                likes += [(other, share) for other in owners[index][: MAX_FLAGS + 1]]
            for name in names:
                kept = [(other, share) for other, share in likes if other != name][:MAX_FLAGS]
                yield from ((name, Similar(o, round(share, 2), part)) for o, share in kept)


def _closest(likes: Iterable[Similar]) -> tuple[Similar, ...]:
    """The reference comes first: it may be why two candidates are alike."""
    order = sorted(likes, key=lambda s: (s.submission != REFERENCE, -s.similarity, s.submission))
    return tuple(order[:MAX_FLAGS])


def _alike_pairs(answers: Sequence[_Runs]) -> Iterator[tuple[int, int, float]]:
    """Without trying every pair: two alike sets share one of their few rarest runs."""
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
            if share := _similarity(
                (masks[one] & masks[other]).bit_count(), answer, answers[other]
            ):
                yield one, other, share
        for run in rarest:
            holders[run].append(one)
