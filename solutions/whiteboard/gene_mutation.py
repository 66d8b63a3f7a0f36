"""Part 6: gene-mutation. Breadth-first search as in part 4, but counting moves."""

from collections import deque


def is_mutation(one: str, other: str) -> bool:
    return sum(a != b for a, b in zip(one, other, strict=True)) == 1


def min_mutation(start_gene: str, end_gene: str, bank: list[str]) -> int:
    """Return the fewest mutations to `end_gene`, or -1. O(N^2 L) for N genes of L letters."""
    seen = {start_gene}
    queue = deque([(start_gene, 0)])  # Count moves, not genes.
    while queue:
        gene, mutations = queue.popleft()
        if gene == end_gene:
            return mutations
        for other in bank:  # Scanning ten genes beats trying all 24 mutations.
            if other not in seen and is_mutation(gene, other):
                seen.add(other)
                queue.append((other, mutations + 1))
    return -1
