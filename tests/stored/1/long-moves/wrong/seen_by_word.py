from collections import defaultdict, deque
from itertools import combinations


def patterns(word, changes):
    for places in combinations(range(len(word)), changes):
        yield "".join("*" if i in places else letter for i, letter in enumerate(word))


def ladder_with_budget(begin_word: str, end_word: str, word_list: list[str], k: int) -> int:
    buckets = defaultdict(list)
    for word in word_list:
        for pattern in (*patterns(word, 1), *patterns(word, 2)):
            buckets[pattern].append(word)
    best_left, queue = {begin_word: k}, deque([(begin_word, k, 1)])
    while queue:
        word, left, length = queue.popleft()
        if word == end_word:
            return length
        for cost in range(1 + (left > 0)):
            for other in (w for pattern in patterns(word, 1 + cost) for w in buckets[pattern]):
                if other not in best_left:
                    best_left[other] = left - cost
                    queue.append((other, left - cost, length + 1))
    return 0
