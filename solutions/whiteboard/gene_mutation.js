// Part 6: gene-mutation. Breadth-first search as in part 4, but counting moves.

function isMutation(one, other) {
  let differences = 0;
  for (let i = 0; i < one.length; i++) {
    if (one[i] !== other[i]) {
      differences++;
    }
  }
  return differences === 1;
}

function minMutation(startGene, endGene, bank) {
  const seen = new Set([startGene]);
  const queue = [[startGene, 0]]; // Count moves, not genes.
  while (queue.length > 0) {
    const [gene, mutations] = queue.shift();
    if (gene === endGene) {
      return mutations;
    }
    // Scanning ten genes beats trying all 24 mutations.
    for (const other of bank) {
      if (!seen.has(other) && isMutation(gene, other)) {
        seen.add(other);
        queue.push([other, mutations + 1]);
      }
    }
  }
  return -1;
}
