from string import ascii_lowercase


def one_edit(word, valid):
    out = set()
    for i, _ in enumerate(word):
        for ch in ascii_lowercase:
            w = word[:i] + ch + word[i + 1:]
            if w != word and w in valid:
                out.add(w)
    return out


def two_edits(word, valid):
    out = set()
    for mid in one_edit(word, valid):
        out |= one_edit(mid, valid)
    return out


def has_path_one_or_two_edits(start, target, words):
    valid = set(words + [target])
    done = set()
    work = [start]
    while work:
        w = work.pop()
        if w == target:
            return True
        if w in done:
            continue
        done.add(w)
        work += one_edit(w, valid) | two_edits(w, valid)
    return False
