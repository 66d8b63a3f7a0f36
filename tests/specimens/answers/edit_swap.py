from collections import deque


def edits(word):
    for i in range(len(word) + 1):
        yield word[:i] + word[i + 1 :]
        for letter in "abcdefghijklmnopqrstuvwxyz":
            yield word[:i] + letter + word[i:]
            yield word[:i] + letter + word[i + 1 :]


def edit_ladder_length(begin_word, end_word, word_list):
    unseen = set(word_list)
    queue = deque([(begin_word, 1)])
    while queue:
        word, length = queue.popleft()
        if word == end_word:
            return length
        for other in edits(word):
            if other in unseen:
                unseen.remove(other)
                queue.append((other, length + 1))
    return 0
