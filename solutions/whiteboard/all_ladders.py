"""Part 5: all-ladders. Find each word's parents level by level, then walk back from the end."""


def is_move(one: str, other: str) -> bool:
    return sum(a != b for a, b in zip(one, other, strict=True)) == 1


def find_ladders(begin_word: str, end_word: str, word_list: list[str]) -> list[list[str]]:
    """Return every shortest ladder, in O(N^2 L) time for N words of L letters, plus output."""
    unseen = set(word_list) - {begin_word}
    parents: dict[str, list[str]] = {}
    level = {begin_word}
    while level and end_word not in level:
        for word in level:
            for other in unseen:
                if is_move(word, other):
                    parents.setdefault(other, []).append(word)
        level = unseen & parents.keys()
        unseen -= level  # Remove whole levels, so a word can have several parents.

    def ladders_to(word: str) -> list[list[str]]:
        if word == begin_word:
            return [[word]]
        # Walking backwards meets no dead ends: every parent leads to the first word.
        return [[*way, word] for parent in parents.get(word, []) for way in ladders_to(parent)]

    return ladders_to(end_word)
