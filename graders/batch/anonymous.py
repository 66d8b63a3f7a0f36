"""Gives each candidate an anonymous key, and masks known names, ids and email addresses."""

import hmac
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

from problems.catalog import main_parts

from ..languages.catalog import all_languages
from ..report import Report
from .copies import references
from .entries import Candidate
from .names import WORD, folded_word, name_orders, personal_part, words_of

MASK = "[masked]"
"""The text that replaces a name, an id or an email address."""
MAX_NAME_WORDS = 5
"""The most consecutive words that are matched as one person's name."""
MIN_OWN_ID, MIN_OTHERS_ID = 3, 5
"""The shortest id, in characters, that is masked in its owner's text and in anyone else's.

A short number is more likely to be a constant in the code than another candidate's id.
"""
_EMAIL_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(\.[\w-]{1,63}){1,8}")
_UNTRUSTED_KEYS = {"review", "message", "notes", "diagnosis", "file", "prints", "function", "code"}
_UNTRUSTED_KEYS |= {"got", "reproduce", "diff", "question", "values", "event"}
"""The keys of a JSON report whose values may hold text that the candidate wrote."""


def keys_of(candidates: Sequence[Candidate], salt: str) -> dict[str, str]:
    """Return each candidate's anonymous key, such as "candidate-3f9a2c", by candidate name.

    A key is a hash of the person's identity and the round's `salt`. It stays the same when other
    candidates join, and when a course site's export has a newer attempt.
    """
    labels = {
        c.name: (c.person.id or c.person.name) if c.person and c.entries else c.name
        for c in candidates
    }
    uses = Counter(labels.values())
    unique = {name: ascii(label if uses[label] == 1 else name) for name, label in labels.items()}
    digests = {n: hmac.digest(salt.encode(), u.encode(), "sha256").hex() for n, u in unique.items()}
    clashes = Counter(digest[:6] for digest in digests.values())
    return {n: f"candidate-{d[: 6 if clashes[d[:6]] == 1 else 16]}" for n, d in digests.items()}


@dataclass(frozen=True)
class _Identifiers:
    """The strings that identify one or more candidates, without capitals or accents."""

    whole: frozenset[str]
    """Full names, logins and ids, each with its words joined together, as in "annlee"."""
    words: frozenset[str]
    """The single words of the names, such as "ann" and "lee"."""

    @classmethod
    def of(cls, candidate: Candidate) -> Self:
        """Return the identifiers of `candidate`, from their name, id, logins and file name."""
        person = candidate.person
        names = person.name.split(" & ") if person else []
        names += [] if candidate.entries else [personal_part(candidate.name)]
        ids = [*candidate.logins, person.id or ""] if person else []
        whole = {"".join(words_of(each.partition("@")[0])) for each in ids}
        for words in filter(None, map(words_of, names)):
            whole |= set(map("".join, name_orders(words)))
        alone = [word for name in names for word in words_of(name) if len(word) > 1]
        if candidate.entries and " " not in names[0]:
            alone += _possible_name_parts("".join(alone))
        return cls(
            frozenset(text for text in whole if len(text) >= MIN_OWN_ID or not text.isascii()),
            frozenset(word for word in alone if len(word) >= MIN_OWN_ID or not word.isdigit()),
        )


def _possible_name_parts(joined: str) -> list[str]:
    """Return the prefixes and suffixes of `joined` that could be a family or a given name.

    Some course sites write a name as `familygiven`, which could split at any letter.
    """
    pairs = ((joined[:at], joined[at:]) for at in range(2, len(joined) - 1))
    return [half for pair in pairs for half in pair if len(half) > 2]


class Mask:
    """Replaces the candidates' names, ids and email addresses in text with "[masked]".

    Full names and ids are masked for every candidate. A single word of a name is masked in anyone's
    text if it is capitalised. In lower case it is masked only in its owner's text, and only if Word
    Ladder code does not commonly use the word: `max` stays, even for a candidate called Max.
    """

    def __init__(self, candidates: Sequence[Candidate]) -> None:
        self._own = {candidate.name: _Identifiers.of(candidate) for candidate in candidates}
        self._everyone = _Identifiers(
            frozenset(chain.from_iterable(known.whole for known in self._own.values())),
            frozenset(chain.from_iterable(known.words for known in self._own.values())),
        )
        self._common = set(words_of(" ".join(_common_texts())))

    def text(self, text: str, owner: str | None = None) -> str:
        """Return `text` with names, ids and email addresses masked.

        `owner` names the candidate who wrote the text. With no owner, the text is masked as
        strictly as if every candidate had written it.
        """
        own = self._own.get(owner or "", self._everyone)
        text = _EMAIL_ADDRESS.sub(MASK, unicodedata.normalize("NFC", text))
        words, pieces, done = list(WORD.finditer(text)), [], 0
        for at, word in enumerate(words):
            ahead = words[at : at + MAX_NAME_WORDS]
            if word.start() >= done and (end := self._end_of_name(ahead, own)):
                pieces += [text[done : word.start()], MASK]
                done = end
        return "".join([*pieces, text[done:]])

    def _end_of_name(self, words: list[re.Match[str]], own: _Identifiers) -> int | None:
        """Return the text offset at which a name or id that starts at `words[0]` ends, or None.

        `own` holds the identifiers of the candidate who wrote the text.
        """
        first, joined, end = words[0], "", None
        for count, word in enumerate(words):
            between = word.string[words[count - 1].end() : word.start()] if count else ""
            if len(between) > 2 or between.strip(" _-.,'\u2019"):
                break
            joined += folded_word(word[0])
            is_long = len(joined) >= MIN_OTHERS_ID and joined in self._everyone.whole
            if (is_long or joined in own.whole) and joined not in self._common:
                end = word.end()
        return end or (first.end() if self._is_part_of_a_name(first[0], own) else None)

    def _is_part_of_a_name(self, word: str, own: _Identifiers) -> bool:
        """Return whether `word` should be masked as one word of a candidate's name.

        `own` holds the identifiers of the candidate who wrote the text.
        """
        folded = folded_word(word)
        # A script without capitals, such as Chinese, may have no spaces around a name.
        if word.isalpha() and word.lower() == word.upper():
            return any(name in folded for name in own.words if not name.isascii())
        if word.istitle():
            return folded in (own.words if folded in self._common else self._everyone.words)
        return folded in own.words and folded not in self._common

    def report(self, report: Report) -> Report:
        """Return a copy of `report` with names masked in all text that its candidate wrote."""

        def masked(value: Any, untrusted: bool) -> Any:
            if isinstance(value, dict):
                return {
                    masked(key, untrusted): masked(item, untrusted or key in _UNTRUSTED_KEYS)
                    for key, item in value.items()
                }
            if isinstance(value, list):
                return [masked(item, untrusted) for item in value]
            is_untrusted_text = untrusted and isinstance(value, str)
            return self.text(value, report.submission) if is_untrusted_text else value

        return Report.from_dict(masked(report.to_dict(), untrusted=False))


def _common_texts() -> Iterable[str]:
    """Yield common variable names, and the statements and reference answers of parts 1-4.

    A word that occurs in these texts is ordinary in a submission, even if it is also a name.
    """
    yield "max min sum val res ans cur list dict class self solution final node"
    for part in main_parts():
        yield part.statement()
        answers = (each for language in all_languages() for each in references(part.id, language))
        yield from (text for answer in answers for _, text in answer.submission.files)
