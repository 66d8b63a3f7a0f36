def ladder_length(begin_word: str, end_word: str, word_list: list[str]) -> int:
    unseen = set(word_list)
    if end_word not in unseen:
        return 0
    near, far = {begin_word}, {end_word}
    length = 1
    while near:
        if len(near) > len(far):
            near, far = far, near
        unseen -= near
        following = set()
        for word in near:
            for i in range(len(word)):
                for letter in "abcdefghijklmnopqrstuvwxyz":
                    other = word[:i] + letter + word[i + 1 :]
                    if other in far:
                        return length + 1
                    if other in unseen:
                        following.add(other)
        near = following
        length += 1
    return 0
