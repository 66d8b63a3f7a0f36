from collections import defaultdict, deque


def find_ladders(begin_word: str, end_word: str, word_list: list[str]) -> list[list[str]]:
    buckets = defaultdict(list)
    for word in word_list:
        for i in range(len(word)):
            buckets[word[:i], word[i + 1 :]].append(word)

    depth = {begin_word: 0}
    parents = defaultdict(list)
    queue = deque([begin_word])
    while queue:
        word = queue.popleft()
        for i in range(len(word)):
            for other in buckets[word[:i], word[i + 1 :]]:
                if other not in depth:
                    depth[other] = depth[word] + 1
                    queue.append(other)
                if depth[other] == depth[word] + 1:
                    parents[other].append(word)

    ladders = []
    stack = [[end_word]]
    while stack:
        path = stack.pop()
        if path[-1] == begin_word:
            ladders.append(path[::-1])
        for parent in parents[path[-1]]:
            stack.append([*path, parent])
    return ladders
