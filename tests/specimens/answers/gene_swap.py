from collections import deque


class Solution:
    def minMutation(self, start, target, bank):
        unseen = set(bank)
        queue = deque([(start, 0)])
        while queue:
            word, steps = queue.popleft()
            if word == target:
                return steps
            for i in range(len(word)):
                for letter in "ACGT":
                    other = word[:i] + letter + word[i + 1 :]
                    if other in unseen:
                        unseen.remove(other)
                        queue.append((other, steps + 1))
        return -1
