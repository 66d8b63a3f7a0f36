from collections import deque


class Solution:
    def openLock(self, deadends, target):
        seen = set(deadends)
        queue = deque([("0000", 0)])
        while queue:
            word, steps = queue.popleft()
            if word in seen:
                continue
            if word == target:
                return steps
            seen.add(word)
            for i in range(4):
                for turn in (1, 9):
                    other = word[:i] + str((int(word[i]) + turn) % 10) + word[i + 1 :]
                    queue.append((other, steps + 1))
        return -1
