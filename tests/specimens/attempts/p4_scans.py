from collections import deque


def differ_by_one(a, b):
    return sum(1 for i in range(len(a)) if a[i] != b[i]) == 1


def ladder_length(begin_word, end_word, word_list):
    if end_word not in word_list:
        return 0
    visited = {begin_word}
    queue = deque([(begin_word, 1)])
    while queue:
        word, length = queue.popleft()
        if word == end_word:
            return length
        for other in word_list:
            if differ_by_one(word, other) and other not in visited:
                visited.add(other)
                queue.append((other, length + 1))
    return 0
