from collections import deque


class Solution:
    def minMutation(self, startGene: str, endGene: str, bank: list) -> int:
        q = deque([startGene])
        vis = {startGene}
        count = 0
        while q:
            s = q.popleft()
            if s == endGene:
                return count
            count += 1
            for t in bank:
                diff = [i for i in range(8) if s[i] != t[i]]
                if len(diff) == 1 and t not in vis:
                    vis.add(t)
                    q.append(t)
        return -1
