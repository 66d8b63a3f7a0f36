"""Gives each candidate a key, and masks the names, ids and addresses that the kit knows."""

import hmac
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any, Self

from problems.catalog import main_parts

from ..languages.catalog import all_languages
from ..report import Report
from .copies import references
from .entries import Candidate
from .names import WORD, personal_part

MASK = "[masked]"
MAX_WORDS = 5
SHORTEST_ID, SHORTEST_OTHERS_ID = 3, 5
"""A short number is likelier to be a constant in the code than someone else's id."""
_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(\.[\w-]{1,63}){1,8}")
_THEIR_TEXT = {"review", "message", "notes", "diagnosis", "file", "prints", "function", "code"}
_THEIR_TEXT |= {"got", "reproduce", "diff", "question", "values", "event"}
"""The keys of a report under which a candidate's own words may stand."""


def keys_of(candidates: Sequence[Candidate], salt: str) -> dict[str, str]:
    """By candidate. It stays the same when others join, and when an export has a newer attempt."""
    labels = {
        c.name: (c.person.id or c.person.name) if c.person and c.entries else c.name
        for c in candidates
    }
    shared = Counter(labels.values())
    digests = {
        name: hmac.new(
            salt.encode(), ascii(label if shared[label] == 1 else name).encode(), "sha256"
        ).hexdigest()
        for name, label in labels.items()
    }
    clashes = Counter(digest[:6] for digest in digests.values())
    return {n: f"candidate-{d[: 6 if clashes[d[:6]] == 1 else 16]}" for n, d in digests.items()}


@lru_cache(maxsize=2**16)
def _folded(word: str) -> str:
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _words(text: str) -> list[str]:
    return [_folded(word) for word in WORD.findall(unicodedata.normalize("NFC", text))]


@dataclass(frozen=True)
class _Known:
    whole: frozenset[str]
    """Full names, logins and ids, with nothing between their words."""
    words: frozenset[str]

    @classmethod
    def of(cls, candidate: Candidate) -> Self:
        person = candidate.person
        names = person.name.split(" & ") if person else []
        names += [] if candidate.entries else [personal_part(candidate.name)]
        ids = [*candidate.logins, person.id or ""] if person else []
        whole = {"".join(_words(each.partition("@")[0])) for each in ids}
        for words in filter(None, map(_words, names)):
            whole |= set(map("".join, _orders(words)))
        alone = [word for name in names for word in _words(name) if len(word) > 1]
        alone += _halves("".join(alone)) if candidate.entries and " " not in names[0] else []
        return cls(
            frozenset(each for each in whole if len(each) >= SHORTEST_ID or not each.isascii()),
            frozenset(word for word in alone if len(word) >= SHORTEST_ID or not word.isdigit()),
        )


def _halves(joined: str) -> list[str]:
    """Where a site writes `familygiven`, the two names may part anywhere."""
    pairs = ((joined[:at], joined[at:]) for at in range(2, len(joined) - 1))
    return [half for pair in pairs for half in pair if len(half) > 2]


def _orders(words: list[str]) -> Iterator[list[str]]:
    """The ways in which sites and people join the words of a name."""
    yield from (words[at:] + words[:at] for at in range(len(words)))
    if len(words) > 1:
        yield from (words[::-1], [words[0], words[-1]], [words[-1], words[0]])
        yield [words[0][0], words[-1]]


class Mask:
    """Masks everyone's whole names and ids. Single words of a name take more care.

    Written with a capital they are masked for everyone. In small letters only their owner's are,
    and only if code about word ladders has no use for the word: `max` stays, whoever is called Max.
    """

    def __init__(self, candidates: Sequence[Candidate]) -> None:
        self._own = {candidate.name: _Known.of(candidate) for candidate in candidates}
        self._everyone = _Known(
            frozenset(chain.from_iterable(known.whole for known in self._own.values())),
            frozenset(chain.from_iterable(known.words for known in self._own.values())),
        )
        self._common = set(_words(" ".join(_texts_of_the_kit())))

    def text(self, text: str, owner: str | None = None) -> str:
        """`owner` is the candidate who wrote it. Without one, it may be about anybody."""
        own = self._own.get(owner or "", self._everyone)
        text = _ADDRESS.sub(MASK, unicodedata.normalize("NFC", text))
        words, pieces, done = list(WORD.finditer(text)), [], 0
        for at, word in enumerate(words):
            if word.start() >= done and (end := self._end_of_name(words[at : at + MAX_WORDS], own)):
                pieces += [text[done : word.start()], MASK]
                done = end
        return "".join([*pieces, text[done:]])

    def _end_of_name(self, words: list[re.Match[str]], own: _Known) -> int | None:
        """Where a name ends that begins with the first of these words."""
        first, joined, end = words[0], "", None
        for count, word in enumerate(words):
            between = word.string[words[count - 1].end() : word.start()] if count else ""
            if len(between) > 2 or between.strip(" _-.,'\u2019"):
                break
            joined += _folded(word[0])
            is_long = len(joined) >= SHORTEST_OTHERS_ID and joined in self._everyone.whole
            if (is_long or joined in own.whole) and joined not in self._common:
                end = word.end()
        return end or (first.end() if self._is_part_of_a_name(first[0], own) else None)

    def _is_part_of_a_name(self, word: str, own: _Known) -> bool:
        folded = _folded(word)
        if word.isalpha() and word.lower() == word.upper():  # Such scripts may have no spaces.
            return any(name in folded for name in own.words if not name.isascii())
        if word.istitle():
            return folded in (own.words if folded in self._common else self._everyone.words)
        return folded in own.words and folded not in self._common

    def report(self, report: Report) -> Report:
        """With what its submission may have put into it masked."""

        def masked(value: Any, theirs: bool) -> Any:
            if isinstance(value, dict):
                return {
                    self.text(k, report.submission) if theirs else k: masked(
                        v, theirs or k in _THEIR_TEXT
                    )
                    for k, v in value.items()
                }
            if isinstance(value, list):
                return [masked(item, theirs) for item in value]
            return (
                self.text(value, report.submission) if theirs and isinstance(value, str) else value
            )

        return Report.from_dict(masked(report.to_dict(), theirs=False))


def _texts_of_the_kit() -> Iterable[str]:
    yield "max min sum val res ans cur list dict class self solution final node"
    for part in main_parts():
        yield part.statement()
        answers = (each for language in all_languages() for each in references(part.id, language))
        yield from (text for answer in answers for _, text in answer.submission.files)
