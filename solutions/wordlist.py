"""Extracts the words from the text of a word list: plain lines, a table, JSON and so on."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

ENGLISH = Path(__file__).with_name("english") / "words.txt"
"""The path of the built-in English word list, which has one word on each line."""

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\ufeff]")
_ASSIGNMENT = re.compile(r"\A\s*\w[\w ]*= *(?=\[)")
_COMMENT = re.compile(r"^(\*(?! \w+$)|//|--|[;%!]).*|(^|\s)(#|//).*")
_NUMBER_OR_BULLET = re.compile(r"^(\d+[.):]\s*|[-*•]\s+)")
_HUNSPELL_FLAGS = re.compile(r"^([^\s/,;]+)/\S*.*")
_SEPARATOR = re.compile(r"[,;|\t]")
# A count beside a word, or the mark of frequency that follows one in the Stanford GraphBase.
_COUNT = re.compile(r"(?<!\S)[-+(]?\d[\d.e+-]*[%)]?(?!\S)|[*+]\d*$|:\s*\d+$")
_LETTER = re.compile(r"[^\W\d_]")
_TOTAL = re.compile(r"\W*((grand|sub) ?)?(totals?|sum)\W+\d[\W\d]*", re.IGNORECASE)
_HEADINGS = {"word", "words", "wordlist", "dictionary", "lemma", "term", "entry"}
_OTHER_HEADINGS = {"count", "frequency", "freq", "rank", "id", "length", "pos", "type", "meaning"}
# A run of letters and non-ASCII characters, apart from Western punctuation such as curly quotes.
_TOKEN = re.compile(
    "[^\x00-@[-`{-\x7f\xa0\xab\xad\xbb\u2013\u2014\u2018\u2019\u201c\u201d\u2022\u2026]+"
)
# Three non-ASCII characters in a row, a word with no ASCII letter, or an accented capital mid-word.
_SIGN_OF_GARBLING = re.compile("[^A-Za-z]{3}|^[^A-Za-z]+$|[a-z][\xc0-\xde\u0152\u0160\u0178\u017d]")

Row = list[str]


def normal(word: str) -> str:
    """Return `word` in lower case, with each accent and its letter joined into one character."""
    return word.lower() if word.isascii() else unicodedata.normalize("NFKC", word.lower())


def without_accents(word: str) -> str:
    """Return `word` with the accents removed from its Latin letters: café gives cafe."""
    if word.isascii():
        return word
    apart = unicodedata.normalize("NFD", word)
    return unicodedata.normalize("NFC", re.sub("(?<=[a-z])[\u0300-\u036f]+", "", apart))


def looks_garbled(text: str) -> bool:
    """Return whether a word list that was decoded as cp1252 seems to be in another encoding.

    Western words have only an occasional accent, while text in another encoding turns into runs of
    accented letters or symbols. One in twenty of the non-ASCII words may look garbled.
    """
    accented = [word for word in _TOKEN.findall(text) if len(word) > 1 and not word.isascii()]
    garbled = [word for word in accented if not word.isalpha() or _SIGN_OF_GARBLING.search(word)]
    return len(garbled) > len(accented) // 20


def parse_words(text: str) -> list[str]:
    """Return the distinct words in the word list `text`, sorted and in lower case.

    Sorting keeps the ladder that is found from depending on the order of the list.
    """
    text = _ASSIGNMENT.sub("", _INVISIBLE.sub("", text))
    entries = _from_json(text) if re.match(r'\s*[\[{]\s*["\[{\]}]', text) else _from_lines(text)
    return sorted(filter(str.isalpha, {normal(entry.strip()) for entry in entries}))


def _from_json(text: str) -> Iterable[str]:
    """Return the entries of a word list in JSON, even if the JSON is slightly malformed."""
    try:
        return list(_strings(json.loads(text)))
    except (ValueError, RecursionError):
        # The text may be JSON Lines or have a trailing comma, so pick out the quoted strings.
        strings = re.findall(r'"([^"\n]*)"(?=(\s*:\s*[\["{])?)', text)
        return re.findall(r'"word"\s*:\s*"([^"]*)"', text) or [
            s for s, is_key in strings if not is_key
        ]


def _strings(value: object) -> Iterator[str]:
    """Yield the words in the parsed JSON `value`.

    `value` may be a list of words or of records, an object that holds such a list, or an object
    whose keys are words.
    """
    match value:
        case str():
            yield value
        case list():
            for item in value:
                yield from _strings(item)
        case {"word": str(word), **others} if len(others) < 10:
            yield word
        case {"words": list(items)}:
            yield from _strings(items)
        case dict():
            lists = [item for item in value.values() if isinstance(item, list)]
            yield from _strings(lists) if len(lists) == 1 else value


def _from_lines(text: str) -> Iterable[str]:
    """Return the entries of a word list in lines or columns, without any title or totals."""
    lines = _without_total(_without_title([line.strip() for line in text.strip().splitlines()]))
    rows = _word_column([row for row in map(_fields, lines) if row])
    fields = [field for row in rows for field in row if field]
    # If most fields hold spaces, the file separates its words by spaces. Otherwise a field with a
    # space is a title or an entry such as "ice cream", and is not a word.
    phrases = [field for field in fields if " " in field]
    if 2 * len(phrases) > len(fields):
        return " ".join(fields).split()
    return fields


def _without_title(lines: list[str]) -> list[str]:
    """Return `lines` without the first line if that is a title.

    A one-word title looks like an entry, so a title must be underlined, or be a heading such as
    "Words" that stands apart from the entries.
    """
    if len(lines) < 3:
        return lines
    title, below = lines[0], lines[1]
    underlined = re.fullmatch(r"[-=_*]{3,}", below)
    apart = not below and all(lines[2:4])
    out_of_place = title[1:].islower() and title.istitle() and below.islower()
    in_order_after = len(lines) > 5 and title > below and lines[1:50] == sorted(lines[1:50])
    named = title.lower() in _HEADINGS and (apart or out_of_place or in_order_after)
    return lines[1:] if underlined or named else lines


def _without_total(lines: list[str]) -> list[str]:
    """Return `lines` without the last line if that is a spreadsheet's row of totals.

    A last line such as "total 7" is kept if it looks like one more word with its own count.
    """
    if len(lines) < 2 or not _TOTAL.fullmatch(lines[-1]):
        return lines
    *above, last = lines
    numbers = [re.findall(r"\d{1,18}", line) for line in above]
    firsts = [int(found[0]) for found in numbers if found]
    lasts = [int(found[-1]) for found in numbers if found]
    sums = {sum(firsts), sum(lasts), len(above), len(above) - 1}
    adds_up = len(above) > 2 and any(
        int(number) in sums for number in re.findall(r"\d{1,18}", last)
    )
    stands_out = not above[-1] or (last != last.lower() and above[-1] == above[-1].lower())
    has_a_gap = last[-1] in ",;" and above[-1][-1:] != last[-1]
    return above if adds_up or stands_out or has_a_gap else lines


def _fields(line: str) -> Row:
    """Return the fields of one `line`, without comments, numbering, counts or Hunspell flags."""
    if line.isalpha():
        return [line]
    line = _HUNSPELL_FLAGS.sub(r"\1", _NUMBER_OR_BULLET.sub("", _COMMENT.sub("", line)))
    fields = (field.strip().strip("\"'[]“”") for field in _SEPARATOR.split(line))
    # Drop symbols that stand alone, such as `-#`, so that the word beside them is not a phrase.
    row = [" ".join(filter(_LETTER.search, _COUNT.sub("", field).split())) for field in fields]
    return row if any(row) else []


def _word_column(rows: list[Row]) -> list[Row]:
    """Return only the column headed `word` or the like if `rows` has one, or else all of `rows`."""
    for index, row in enumerate(rows[:5]):
        names = [name.lower() for name in row]
        column = next((i for i, name in enumerate(names) if name in _HEADINGS), None)
        body = rows[index + 1 :]
        numbers_below = bool(body) and all(row) and not all(body[0])
        is_table = len(body) > 1 and len(row) < 10 and _OTHER_HEADINGS.intersection(names)
        only_headings = len(row) > 1 and len(set(names) - _OTHER_HEADINGS) == 1
        if column is not None and (numbers_below or is_table or only_headings):
            return [below[column : column + 1] for below in body]
    return rows
