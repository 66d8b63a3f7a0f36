def distance(one: str, other: str) -> int:
    differences = 0
    for i in range(len(one)):
        if one[i] != other[i]:
            differences += 1
    return differences


def has_path_one_or_two_edits(start: str, target: str, words: list[str]) -> bool:
    unseen = {*words, target}
    level = [start]
    while level:
        if target in level:
            return True
        following = []
        for word in level:
            for other in sorted(unseen):
                if distance(word, other) <= 2:
                    unseen.remove(other)
                    following.append(other)
        level = following
    return False
