// Part 6: gene-mutation. Breadth-first search as in part 4, but counting moves.

package main

func isMutation(one, other string) bool {
	differences := 0
	for i := range one {
		if one[i] != other[i] {
			differences++
		}
	}
	return differences == 1
}

func minMutation(startGene, endGene string, bank []string) int {
	mutations := map[string]int{startGene: 0} // Count moves, not genes.
	queue := []string{startGene}
	for len(queue) > 0 {
		gene := queue[0]
		queue = queue[1:]
		if gene == endGene {
			return mutations[gene]
		}
		// Scanning ten genes beats trying all 24 mutations.
		for _, other := range bank {
			if _, seen := mutations[other]; !seen && isMutation(gene, other) {
				mutations[other] = mutations[gene] + 1
				queue = append(queue, other)
			}
		}
	}
	return -1
}
