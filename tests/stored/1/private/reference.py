"""Gives the expected answers. Candidates never see it."""

from collections import deque


def is_mutation(one: str, other: str) -> bool:
    return sum(a != b for a, b in zip(one, other, strict=True)) == 1


def min_mutation(start_gene: str, end_gene: str, bank: list[str]) -> int:
    """O(N^2 L) time for N genes of L letters."""
    seen = {start_gene}
    queue = deque([(start_gene, 0)])  # Count moves, not genes.
    while queue:
        gene, mutations = queue.popleft()
        if gene == end_gene:
            return mutations
        for other in bank:  # Ten genes are fewer than the 24 possible mutations.
            if other not in seen and is_mutation(gene, other):
                seen.add(other)
                queue.append((other, mutations + 1))
    return -1
