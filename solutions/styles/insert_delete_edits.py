from collections import deque
from string import ascii_lowercase


def edits(word: str) -> list[str]:
    found = []
    for i in range(len(word) + 1):
        head, tail = word[:i], word[i:]
        found.append(head + tail[1:])
        for letter in ascii_lowercase:
            found.append(head + letter + tail)
            found.append(head + letter + tail[1:])
    return found


def edit_ladder_length(begin_word: str, end_word: str, word_list: list[str]) -> int:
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
