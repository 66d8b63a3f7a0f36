from collections import defaultdict, deque


def ladder_length(begin_word: str, end_word: str, word_list: list[str]) -> int:
    buckets = defaultdict(list)
    for word in word_list:
        for i in range(len(word)):
            buckets[word[:i], word[i + 1 :]].append(word)

    seen = {begin_word}
    queue = deque([begin_word])
    length = 1
    while queue:
        for _ in range(len(queue)):
            word = queue.popleft()
            if word == end_word:
                return length
            for i in range(len(word)):
                for other in buckets[word[:i], word[i + 1 :]]:
                    if other not in seen:
                        seen.add(other)
                        queue.append(other)
        length += 1
    return 0
