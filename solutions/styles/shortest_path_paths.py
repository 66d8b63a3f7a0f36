from collections import deque


def shortest_path_one_or_two_edits(start: str, target: str, words: list[str]) -> list[str]:
    seen = {start}
    queue = deque([[start]])
    while queue:
        path = queue.popleft()
        word = path[-1]
        if word == target:
            return path
        for other in [*words, target]:
            changed = sum(word[i] != other[i] for i in range(len(word)))
            if other not in seen and changed <= 2:
                seen.add(other)
                queue.append([*path, other])
    return []
