"""The bitset finder: test every word of the dictionary at once, one bit a word.

Bit k of `column[letter]` says whether word k has that letter in that column. The words within a
move then fall out of a few integer operations a position. Each of them is N bits wide, so a whole
search is quadratic, though with a constant so small that it wins on any natural dictionary.
"""

from collections.abc import Collection
from functools import lru_cache
from string import ascii_lowercase

from .neighbors import Neighbors, check_edits


@lru_cache(maxsize=8)
def _digit_tables(alphabet: str) -> list[dict[int, int]]:
    """For each binary digit of a letter's place in the alphabet, a map from letter to 0 or 1."""
    return [
        str.maketrans(alphabet, "".join("01"[place >> digit & 1] for place in range(len(alphabet))))
        for digit in range(len(alphabet).bit_length())
    ]


def _column(letters: str, alphabet: str) -> dict[str, int]:
    """For each letter, the words that have it in this column.

    Reading the column once for each of 26 letters would cost more than most searches. Five
    readings do: each splits every set of words in two by one binary digit of the letter.
    """
    sets = [(1 << len(letters)) - 1]
    for table in _digit_tables(alphabet):
        ones = int(letters.translate(table), 2)
        with_one = [words & ones for words in sets]
        sets = [words ^ part for words, part in zip(sets, with_one, strict=True)] + with_one
    return dict(zip(alphabet, sets, strict=False))


def _alphabet(text: str) -> str:
    plain = text.isascii() and not text.encode().translate(None, ascii_lowercase.encode())
    return ascii_lowercase if plain else "".join(sorted(set(text)))


def bitset(words: Collection[str], edits: int) -> Neighbors:
    """O(N L) set-up and O(N L) a word, both at the speed of machine words."""
    check_edits(edits)
    if not words:
        return lambda word: []
    listed = list(words)
    text = "".join(listed)
    length, alphabet = len(listed[0]), _alphabet(text)
    columns = [_column(text[i::length], alphabet) for i in range(length)]
    everything = (1 << len(listed)) - 1

    def neighbors(word: str) -> list[str]:
        # The words that differ in at most 0, 1 and 2 of the columns so far.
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
            found.append(listed[-top])  # The first word was read as the highest bit.
            near ^= 1 << top - 1
        return found

    return neighbors
