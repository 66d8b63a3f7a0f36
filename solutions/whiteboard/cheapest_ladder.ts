// Part 9: cheapest-ladder. Dijkstra's algorithm: always expand the cheapest word so far.

function cheapestLadder(beginWord: string, endWord: string, wordList: string[]): number {
  const buckets = new Map<string, string[]>();
  for (const word of wordList) {
    for (let i = 0; i < word.length; i++) {
      const pattern = word.slice(0, i) + "*" + word.slice(i + 1);
      const bucket = buckets.get(pattern) ?? [];
      bucket.push(word);
      buckets.set(pattern, bucket);
    }
  }
  const done = new Set<string>();
  // There is no built-in heap, but costs are small integers: one list for each cost will do.
  const byCost = [[beginWord]];
  for (let cost = 0; cost < byCost.length; cost++) {
    for (const word of byCost[cost] ?? []) {
      // A word's cost is final only when the word is expanded.
      if (word === endWord) {
        return cost;
      }
      if (done.has(word)) {
        continue;
      }
      done.add(word);
      for (let i = 0; i < word.length; i++) {
        const pattern = word.slice(0, i) + "*" + word.slice(i + 1);
        for (const other of buckets.get(pattern) ?? []) {
          if (!done.has(other)) {
            const total = cost + Math.abs(word.charCodeAt(i) - other.charCodeAt(i));
            byCost[total] ??= [];
            byCost[total].push(other);
          }
        }
      }
    }
  }
  return -1;
}
