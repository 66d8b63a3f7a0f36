from heapq import heappop, heappush


def cheapest_ladder(begin_word, end_word, word_list):
    unsettled = {begin_word, *word_list}
    heap = [(0, begin_word)]
    while heap:
        cost, word = heappop(heap)
        if word not in unsettled:
            continue
        if word == end_word:
            return cost
        unsettled.remove(word)
        for i in range(len(word)):
            for letter in "abcdefghijklmnopqrstuvwxyz":
                other = word[:i] + letter + word[i + 1 :]
                if other in unsettled:
                    heappush(heap, (cost + abs(ord(letter) - ord(word[i])), other))
    return -1
