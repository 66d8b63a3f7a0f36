"""Answers that are taught so widely that strangers write them alike without copying.

The check for copied submissions needs more evidence before it flags code that resembles these
answers. They are written as people usually write them, including the repetition.
"""

from collections import defaultdict, deque
from string import ascii_lowercase


def by_levels(start: str, target: str, words: list[str]) -> int:
    """Return the number of words in a shortest ladder, or 0, searching one level at a time."""
    if target not in words:
        return 0
    buckets = defaultdict(list)
    for word in words:
        for i in range(len(word)):
            pattern = word[:i] + "*" + word[i + 1 :]
            buckets[pattern].append(word)
    seen = {start}
    queue = deque([start])
    length = 1
    while queue:
        for _ in range(len(queue)):
            word = queue.popleft()
            if word == target:
                return length
            for i in range(len(word)):
                pattern = word[:i] + "*" + word[i + 1 :]
                for other in buckets[pattern]:
                    if other not in seen:
                        seen.add(other)
                        queue.append(other)
        length += 1
    return 0


def with_lengths(start: str, target: str, words: list[str]) -> int:
    """Return the number of words in a shortest ladder, or 0, queuing (word, length) pairs."""
    if target not in words or not words:
        return 0
    size = len(start)
    buckets = defaultdict(list)
    for word in words:
        for i in range(size):
            buckets[word[:i] + "*" + word[i + 1 :]].append(word)
    queue = deque([(start, 1)])
    seen = {start}
    while queue:
        word, length = queue.popleft()
        for i in range(size):
            pattern = word[:i] + "*" + word[i + 1 :]
            for other in buckets[pattern]:
                if other == target:
                    return length + 1
                if other not in seen:
                    seen.add(other)
                    queue.append((other, length + 1))
    return 0


def by_letter_swap(start: str, target: str, words: list[str]) -> bool:
    """Return whether a ladder joins `start` to `target`, trying each letter at each position."""
    if start == target:
        return True
    allowed = set(words)
    seen = {start}
    queue = deque([start])
    while queue:
        word = queue.popleft()
        for i in range(len(word)):
            for letter in ascii_lowercase:
                other = word[:i] + letter + word[i + 1 :]
                if other == target:
                    return True
                if other in allowed and other not in seen:
                    seen.add(other)
                    queue.append(other)
    return False
