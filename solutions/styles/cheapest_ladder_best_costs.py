import heapq
from string import ascii_lowercase


def cheapest_ladder(begin_word: str, end_word: str, word_list: list[str]) -> int:
    words = set(word_list)
    best = {begin_word: 0}
    heap = [(0, begin_word)]
    while heap:
        cost, word = heapq.heappop(heap)
        if cost > best[word]:
            continue
        for i in range(len(word)):
            for letter in ascii_lowercase:
                other = word[:i] + letter + word[i + 1 :]
                if other in words:
                    total = cost + abs(ord(letter) - ord(word[i]))
                    if other not in best or total < best[other]:
                        best[other] = total
                        heapq.heappush(heap, (total, other))
    return best.get(end_word, -1)
