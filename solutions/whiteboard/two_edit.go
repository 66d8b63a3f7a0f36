// Part 2: two-edit. The search of part 1, but a move may change one or two letters.

package main

func isMove(one, other string) bool {
	differences := 0
	for i := range one {
		if one[i] != other[i] {
			differences++
		}
	}
	return differences == 1 || differences == 2
}

func hasPathOneOrTwoEdits(start, target string, words []string) bool {
	nodes := append([]string{target}, words...) // The target counts even if it is not listed.
	seen := map[string]bool{start: true}
	stack := []string{start}
	for len(stack) > 0 {
		word := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if word == target {
			return true
		}
		// Scanning a few hundred words beats trying every two-letter change.
		for _, other := range nodes {
			if !seen[other] && isMove(word, other) {
				seen[other] = true
				stack = append(stack, other)
			}
		}
	}
	return false
}
