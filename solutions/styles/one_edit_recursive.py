def differs_once(one: str, other: str) -> bool:
    differences = 0
    for i in range(len(one)):
        if one[i] != other[i]:
            differences += 1
    return differences == 1


def has_path_one_edit(start: str, target: str, words: list[str]) -> bool:
    seen = set()

    def reaches(word: str) -> bool:
        if word == target:
            return True
        seen.add(word)
        return any(
            other not in seen and differs_once(word, other) and reaches(other)
            for other in [*words, target]
        )

    return reaches(start)
