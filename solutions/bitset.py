"""Finds neighbours by testing every word of the dictionary at once, with one bit for each word.

A set of words is an integer with one bit per word. For each position and letter we store the set of
words that have that letter there. A word's neighbours then take a few integer operations per
position. Each operation is N bits wide for N words, so a whole search takes quadratic time, but the
constant is so small that this finder is the fastest on any natural dictionary.
"""

from collections.abc import Collection
from functools import lru_cache
from string import ascii_lowercase

from .neighbors import Neighbors, check_edits


@lru_cache(maxsize=8)
def _digit_tables(alphabet: str) -> list[dict[int, int]]:
    """Return a `str.translate` table for each bit of a letter's index in `alphabet`.

    Table k maps each letter to "0" or "1": bit k of the letter's index.
    """
    return [
        str.maketrans(alphabet, "".join("01"[place >> digit & 1] for place in range(len(alphabet))))
        for digit in range(len(alphabet).bit_length())
    ]


def _column(letters: str, alphabet: str) -> dict[str, int]:
    """Return a map from each letter of `alphabet` to the bitset of its places in `letters`.

    `letters` holds the letter that each word has at one position. One pass over `letters` for each
    of 26 letters would cost more than most searches. Five passes are enough, because each splits
    every set of words in two by one bit of the letter's index.
    """
    sets = [(1 << len(letters)) - 1]
    for table in _digit_tables(alphabet):
        ones = int(letters.translate(table), 2)
        with_one = [words & ones for words in sets]
        sets = [words ^ part for words, part in zip(sets, with_one, strict=True)] + with_one
    return dict(zip(alphabet, sets, strict=False))


def _alphabet(text: str) -> str:
    """Return a to z if `text` uses no other characters, or else the characters in `text`."""
    plain = text.isascii() and not text.encode().translate(None, ascii_lowercase.encode())
    return ascii_lowercase if plain else "".join(sorted(set(text)))


def bitset(words: Collection[str], edits: int) -> Neighbors:
    """Return a function that finds the `words` within `edits` letters of a word, using bitsets.

    For N words of L letters, the set-up and each lookup take O(N L) time, but one machine
    instruction handles many words.
    """
    check_edits(edits)
    if not words:
        return lambda word: []
    listed = list(words)
    text = "".join(listed)
    length, alphabet = len(listed[0]), _alphabet(text)
    columns = [_column(text[i::length], alphabet) for i in range(length)]
    everything = (1 << len(listed)) - 1

    def neighbors(word: str) -> list[str]:
        # The sets of words that differ from `word` in at most 0, 1 and 2 positions so far.
        exact = within_one = within_two = everything
        for column, letter in zip(columns, word, strict=True):
            alike = column.get(letter, 0)
            if edits == 2:
                within_two = within_two & alike | within_one
            within_one = within_one & alike | exact
            exact &= alike
        near = (within_two if edits == 2 else within_one) ^ exact
        found = []
        while near:
            top = near.bit_length()
            found.append(listed[-top])  # The highest bit stands for the first word.
            near ^= 1 << top - 1
        return found

    return neighbors
