from collections import defaultdict
from heapq import heappop, heappush


def cheapest_ladder(begin_word: str, end_word: str, word_list: list[str]) -> int:
    families = defaultdict(list)
    for w in word_list:
        for i in range(len(w)):
            families[w[:i] + "-" + w[i + 1:]].append(w)

    price = {begin_word: 0}
    pq = [(0, begin_word)]
    while pq:
        paid, u = heappop(pq)
        if paid > price[u]:
            continue
        for i in range(len(u)):
            for v in families[u[:i] + "-" + u[i + 1:]]:
                offer = paid + abs(ord(u[i]) - ord(v[i]))
                if v not in price:
                    price[v] = offer
                    heappush(pq, (offer, v))

    return price.get(end_word, -1)
