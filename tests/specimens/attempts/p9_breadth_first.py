from collections import deque


def cheapest_ladder(begin_word, end_word, word_list):
    remaining = set(word_list)
    remaining.discard(begin_word)
    queue = deque([(begin_word, 0)])
    while queue:
        word, spent = queue.popleft()
        if word == end_word:
            return spent
        for i in range(len(word)):
            for c in "abcdefghijklmnopqrstuvwxyz":
                w = word[:i] + c + word[i + 1:]
                if w in remaining:
                    remaining.remove(w)
                    queue.append((w, spent + abs(ord(c) - ord(word[i]))))
    return -1
