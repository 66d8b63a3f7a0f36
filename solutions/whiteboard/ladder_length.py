"""Part 4: ladder-length. Breadth-first search that looks neighbours up in a set."""

from collections import deque
from string import ascii_lowercase


def ladder_length(begin_word: str, end_word: str, word_list: list[str]) -> int:
    """Return a shortest ladder's word count, or 0. O(26 N L^2) time for N words of L letters."""
    unseen = set(word_list) - {begin_word}  # An unlisted end word is never reached.
    queue = deque([(begin_word, 1)])  # Count words, not moves.
    while queue:
        word, length = queue.popleft()
        if word == end_word:
            return length
        # Trying at most 260 strings beats scanning 5,000 words.
        for i in range(len(word)):
            for letter in ascii_lowercase:
                other = word[:i] + letter + word[i + 1 :]
                if other in unseen:
                    unseen.remove(other)  # Mark the word now, to queue it only once.
                    queue.append((other, length + 1))
    return 0
