// Part 6: gene-mutation. The search of part 4, counting moves.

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
    // Ten genes are fewer than the 24 possible mutations.
    for (const other of bank) {
      if (!seen.has(other) && isMutation(gene, other)) {
        seen.add(other);
        queue.push([other, mutations + 1]);
      }
    }
  }
  return -1;
}
