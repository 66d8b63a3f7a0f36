def close(a, b):
    changed = [i for i in range(len(a)) if a[i] != b[i]]
    return len(changed) in (1, 2)


def has_path_one_or_two_edits(start, target, words):
    seen = {start}

    def visit(word):
        if word == target:
            return True
        for other in [*words, target]:
            if other not in seen and close(word, other):
                seen.add(other)
                if visit(other):
                    return True
        return False

    return visit(start)
