def open_lock(deadends, target):
    dead = {tuple(map(int, d)) for d in deadends}
    goal = tuple(map(int, target))
    edge = {(0, 0, 0, 0)} - dead
    turns = 0
    while edge:
        if goal in edge:
            return turns
        dead |= edge
        edge = {
            s[:i] + ((s[i] + delta) % 9,) + s[i + 1:]
            for s in edge
            for i in range(4)
            for delta in (1, -1)
        } - dead
        turns += 1
    return -1
