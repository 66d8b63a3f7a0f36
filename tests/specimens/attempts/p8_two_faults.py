def edit_ladder_length(begin_word, end_word, word_list):
    pool = set(word_list)
    if end_word not in pool:
        return 0
    alphabet = set(begin_word + end_word)
    fillers = list(alphabet) + [""]

    head, tail = {begin_word}, {end_word}
    total = 1
    while head and tail:
        if len(tail) < len(head):
            head, tail = tail, head
        pool -= head
        grown = set()
        for w in head:
            for i in range(len(w) + 1):
                for f in fillers:
                    for x in (w[:i] + f + w[i:], w[:i] + f + w[i + 1:]):
                        if x in tail:
                            return total
                        if x in pool:
                            grown.add(x)
        head = grown
        total += 1
    return 0
