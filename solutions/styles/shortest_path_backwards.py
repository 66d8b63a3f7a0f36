from collections import deque


def distance(one: str, other: str) -> int:
    return sum(a != b for a, b in zip(one, other, strict=True))


def shortest_path_one_or_two_edits(start: str, target: str, words: list[str]) -> list[str]:
    onward = {target: target}
    queue = deque([target])
    while queue:
        word = queue.popleft()
        for other in [*words, start]:
            if other not in onward and distance(word, other) <= 2:
                onward[other] = word
                queue.append(other)
    if start not in onward:
        return []
    path = [start]
    while path[-1] != target:
        path.append(onward[path[-1]])
    return path
