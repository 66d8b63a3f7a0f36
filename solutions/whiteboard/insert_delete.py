"""Part 8: insert-delete. Wildcard buckets, where a star can also go between letters."""

from collections import defaultdict, deque


def patterns(word: str) -> list[tuple[str, str]]:
    """Return the text before and after each place for a star: c*t fits both cat and ct."""
    replaced = [(word[:i], word[i + 1 :]) for i in range(len(word))]
    return replaced + [(word[:i], word[i:]) for i in range(len(word) + 1)]


def edit_ladder_length(begin_word: str, end_word: str, word_list: list[str]) -> int:
    """Return a shortest ladder's word count, or 0. O(N L^2) time for N words of L letters."""
    buckets = defaultdict(list)
    for word in word_list:
        for pattern in patterns(word):
            buckets[pattern].append(word)
    length = {begin_word: 1}
    queue = deque([begin_word])
    while queue:
        word = queue.popleft()
        for pattern in patterns(word):
            for other in buckets.pop(pattern, []):  # Each bucket needs only one visit.
                if other not in length:
                    length[other] = length[word] + 1
                    queue.append(other)
    return length.get(end_word, 0)
