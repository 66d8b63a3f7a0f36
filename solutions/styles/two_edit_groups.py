def has_path_one_or_two_edits(start: str, target: str, words: list[str]) -> bool:
    nodes = [start, target, *words]
    leader = list(range(len(nodes)))

    def find(i: int) -> int:
        while leader[i] != i:
            i = leader[i]
        return i

    for i in range(len(nodes)):
        for j in range(i + 1, len(nodes)):
            changed = sum(a != b for a, b in zip(nodes[i], nodes[j], strict=True))
            if changed <= 2:
                leader[find(j)] = find(i)
    return find(0) == find(1)
