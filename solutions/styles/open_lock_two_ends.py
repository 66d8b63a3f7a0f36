UP = dict(zip("0123456789", "1234567890", strict=True))
DOWN = dict(zip("0123456789", "9012345678", strict=True))


def turned(setting: str) -> list[str]:
    found = []
    for i in range(len(setting)):
        found.append(setting[:i] + UP[setting[i]] + setting[i + 1 :])
        found.append(setting[:i] + DOWN[setting[i]] + setting[i + 1 :])
    return found


def open_lock(deadends: list[str], target: str) -> int:
    closed = set(deadends)
    near, far = {"0000"} - closed, {target}
    turns = 0
    while near:
        if near & far:
            return turns
        closed |= near
        near = {other for setting in near for other in turned(setting)} - closed
        turns += 1
        if len(near) > len(far):
            near, far = far, near
    return -1
