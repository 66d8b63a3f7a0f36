from collections import deque


def close(a, b):
    changed = [i for i in range(len(a)) if a[i] != b[i]]
    return len(changed) in (1, 2)


def shortest_path_one_or_two_edits(start, target, words):
    parent = {start: None}
    queue = deque([start])
    while queue:
        word = queue.popleft()
        if word == target:
            path = []
            while word is not None:
                path.append(word)
                word = parent[word]
            return path[::-1]
        for other in [*words, target]:
            if other not in parent and close(word, other):
                parent[other] = word
                queue.append(other)
    return []
