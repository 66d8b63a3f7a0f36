"""Part 7: open-lock. Breadth-first search over the lock's settings, generated as needed."""

from collections import deque


def open_lock(deadends: list[str], target: str) -> int:
    """Return the fewest turns that reach `target`, or -1. O(10^W W^2) time for W wheels."""
    start = "0" * len(target)
    if start in deadends:
        return -1
    seen = {start, *deadends}  # Count dead ends as seen, so that none is entered.
    queue = deque([(start, 0)])
    while queue:
        setting, turns = queue.popleft()
        if setting == target:
            return turns
        for i in range(len(setting)):
            for step in (1, -1):
                digit = (int(setting[i]) + step) % 10  # In Python, -1 % 10 is 9.
                other = setting[:i] + str(digit) + setting[i + 1 :]
                if other not in seen:
                    seen.add(other)
                    queue.append((other, turns + 1))
    return -1
