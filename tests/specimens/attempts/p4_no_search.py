def ladder_length(begin_word, end_word, word_list):
    if end_word not in word_list:
        return 0

    # every letter that is different needs one move,
    # and the new letter has to exist in that spot somewhere
    moves = 0
    for i in range(len(begin_word)):
        if begin_word[i] != end_word[i]:
            if not any(w[i] == end_word[i] for w in word_list):
                return 0
            moves += 1

    return moves + 1


print(ladder_length("a", "c", ["a", "b", "c"]))
print(ladder_length("hit", "cog", ["hot", "dot", "dog", "lot", "log"]))
