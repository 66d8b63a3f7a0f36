// Part 2: two-edit. The search of part 1, but a move may change one or two letters.

function isMove(one: string, other: string): boolean {
  let differences = 0;
  for (let i = 0; i < one.length; i++) {
    if (one[i] !== other[i]) {
      differences++;
    }
  }
  return differences === 1 || differences === 2;
}

function hasPathOneOrTwoEdits(start: string, target: string, words: string[]): boolean {
  const nodes = [...words, target]; // The target counts even if it is not listed.
  const seen = new Set([start]);
  const stack = [start];
  while (stack.length > 0) {
    const word = stack.pop()!;
    if (word === target) {
      return true;
    }
    // Scanning a few hundred words beats trying every two-letter change.
    for (const other of nodes) {
      if (!seen.has(other) && isMove(word, other)) {
        seen.add(other);
        stack.push(other);
      }
    }
  }
  return false;
}
