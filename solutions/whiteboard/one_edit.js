// Part 1: one-edit. Words are nodes and moves are edges, so any traversal will do.

function isMove(one, other) {
  let differences = 0;
  for (let i = 0; i < one.length; i++) {
    if (one[i] !== other[i]) {
      differences++;
    }
  }
  return differences === 1;
}

function hasPathOneEdit(start, target, words) {
  const nodes = [...words, target]; // The target counts even if it is not listed.
  const seen = new Set([start]);
  const stack = [start];
  while (stack.length > 0) {
    const word = stack.pop();
    if (word === target) {
      return true;
    }
    for (const other of nodes) {
      // Every move can be undone, so without `seen` the search would never end.
      if (!seen.has(other) && isMove(word, other)) {
        seen.add(other);
        stack.push(other);
      }
    }
  }
  return false;
}
