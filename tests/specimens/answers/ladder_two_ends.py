from collections import defaultdict


def patterns(word):
    return [word[:i] + "*" + word[i + 1 :] for i in range(len(word))]


def ladder_length(begin_word, end_word, word_list):
    if end_word not in word_list:
        return 0
    buckets = defaultdict(list)
    for word in word_list:
        for pattern in patterns(word):
            buckets[pattern].append(word)
    near, far = {begin_word}, {end_word}
    seen = near | far
    length = 2
    while near:
        reached = {other for word in near for p in patterns(word) for other in buckets[p]}
        if reached & far:
            return length
        near = reached - seen
        seen |= near
        length += 1
        if len(near) > len(far):
            near, far = far, near
    return 0
