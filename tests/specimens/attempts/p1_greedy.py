def has_path_one_edit(start, target, words):
    allowed = set(words)

    def solve(cur):
        if cur == target:
            return True
        for i in range(len(cur)):
            if cur[i] != target[i]:
                step = cur[:i] + target[i] + cur[i + 1:]
                if (step == target or step in allowed) and solve(step):
                    return True
        return False

    return solve(start)
