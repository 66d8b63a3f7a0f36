// Part 3: shortest-path. Breadth-first search meets the nearest words first.

function isMove(one: string, other: string): boolean {
  let differences = 0;
  for (let i = 0; i < one.length; i++) {
    if (one[i] !== other[i]) {
      differences++;
    }
  }
  return differences === 1 || differences === 2;
}

function shortestPathOneOrTwoEdits(start: string, target: string, words: string[]): string[] {
  const nodes = [...words, target]; // The target counts even if it is not listed.
  const parent = new Map([[start, start]]); // Doubles as the set of words seen.
  const queue = [start];
  while (queue.length > 0) {
    const word = queue.shift()!;
    if (word === target) {
      const path = [word];
      while (path[path.length - 1] !== start) {
        path.push(parent.get(path[path.length - 1])!);
      }
      return path.reverse();
    }
    for (const other of nodes) {
      if (!parent.has(other) && isMove(word, other)) {
        parent.set(other, word);
        queue.push(other);
      }
    }
  }
  return [];
}
