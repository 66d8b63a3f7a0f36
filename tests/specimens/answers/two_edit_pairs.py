from string import ascii_lowercase


def variants(word):
    for i in range(len(word)):
        for a in ascii_lowercase:
            yield word[:i] + a + word[i + 1 :]
            for j in range(i + 1, len(word)):
                for b in ascii_lowercase:
                    yield word[:i] + a + word[i + 1 : j] + b + word[j + 1 :]


def has_path_one_or_two_edits(start, target, words):
    unseen = {*words, target}
    level = {start}
    while level:
        if target in level:
            return True
        unseen -= level
        level = {other for word in level for other in variants(word) if other in unseen}
    return False
