// Part 7: open-lock. Breadth-first search over the lock's settings, generated as needed.

function openLock(deadends, target) {
  const start = "0".repeat(target.length);
  const seen = new Set(deadends); // Count dead ends as seen, so that none is entered.
  if (seen.has(start)) {
    return -1;
  }
  seen.add(start);
  const queue = [[start, 0]];
  while (queue.length > 0) {
    const [setting, turns] = queue.shift();
    if (setting === target) {
      return turns;
    }
    for (let i = 0; i < setting.length; i++) {
      for (const step of [1, -1]) {
        const digit = (Number(setting[i]) + step + 10) % 10; // Add 10, since -1 % 10 is -1.
        const other = setting.slice(0, i) + digit + setting.slice(i + 1);
        if (!seen.has(other)) {
          seen.add(other);
          queue.push([other, turns + 1]);
        }
      }
    }
  }
  return -1;
}
