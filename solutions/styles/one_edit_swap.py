from collections import deque


def has_path_one_edit(start: str, target: str, words: list[str]) -> bool:
    unseen = {*words, target}
    queue = deque([start])
    while queue:
        word = queue.popleft()
        if word == target:
            return True
        for i in range(len(word)):
            for letter in "abcdefghijklmnopqrstuvwxyz":
                other = word[:i] + letter + word[i + 1 :]
                if other in unseen:
                    unseen.remove(other)
                    queue.append(other)
    return False
