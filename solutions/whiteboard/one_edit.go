// Part 1: one-edit. Words are nodes and moves are edges, so any traversal will do.

package main

func isMove(one, other string) bool {
	differences := 0
	for i := range one {
		if one[i] != other[i] {
			differences++
		}
	}
	return differences == 1
}

func hasPathOneEdit(start, target string, words []string) bool {
	nodes := append([]string{target}, words...) // The target counts even if it is not listed.
	seen := map[string]bool{start: true}
	stack := []string{start}
	for len(stack) > 0 {
		word := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if word == target {
			return true
		}
		for _, other := range nodes {
			// Every move can be undone, so without `seen` the search would never end.
			if !seen[other] && isMove(word, other) {
				seen[other] = true
				stack = append(stack, other)
			}
		}
	}
	return false
}
