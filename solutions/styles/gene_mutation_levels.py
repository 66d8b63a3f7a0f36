def min_mutation(start_gene: str, end_gene: str, bank: list[str]) -> int:
    unseen = set(bank)
    level = [start_gene]
    mutations = 0
    while level:
        if end_gene in level:
            return mutations
        following = []
        for gene in level:
            for i in range(len(gene)):
                for letter in "ACGT":
                    other = gene[:i] + letter + gene[i + 1 :]
                    if other in unseen:
                        unseen.remove(other)
                        following.append(other)
        level = following
        mutations += 1
    return -1
