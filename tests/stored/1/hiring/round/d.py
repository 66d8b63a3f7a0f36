def has_path_one_edit(start, target, words):
    unseen = set(words) | {target}
    stack = [start]
    while stack:
        word = stack.pop()
        if word == target:
            return True
        for i in range(len(word)):
            for letter in "abcdefghijklmnopqrstuvwxyz":
                other = word[:i] + letter + word[i + 1 :]
                if other in unseen:
                    unseen.remove(other)
                    stack.append(other)
    return False
