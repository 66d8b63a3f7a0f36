from collections import defaultdict, deque


def edit_ladder_length(begin_word, end_word, word_list):
    words = set(word_list)
    wild = defaultdict(list)
    for w in word_list:
        for i in range(len(w)):
            wild[w[:i] + "*" + w[i + 1:]].append(w)

    def neighbours(w):
        out = []
        for i in range(len(w)):
            # replace
            out += wild.get(w[:i] + "*" + w[i + 1:], [])
            # delete
            shorter = w[:i]
            if shorter in words:
                out.append(shorter)
        for i in range(len(w) + 1):
            # insert
            out += wild.get(w[:i] + "*" + w[i:], [])
        return out

    steps = {begin_word: 1}
    queue = deque([begin_word])
    while queue:
        w = queue.popleft()
        for n in neighbours(w):
            if n not in steps:
                steps[n] = steps[w] + 1
                queue.append(n)
    return steps.get(end_word, 0)
