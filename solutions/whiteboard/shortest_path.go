// Part 3: shortest-path. Breadth-first search meets the nearest words first.

package main

import "slices"

func isMove(one, other string) bool {
	differences := 0
	for i := range one {
		if one[i] != other[i] {
			differences++
		}
	}
	return differences == 1 || differences == 2
}

func shortestPathOneOrTwoEdits(start, target string, words []string) []string {
	nodes := append([]string{target}, words...) // The target counts even if it is not listed.
	parent := map[string]string{start: start}   // Doubles as the set of words seen.
	queue := []string{start}
	for len(queue) > 0 {
		word := queue[0]
		queue = queue[1:]
		if word == target {
			path := []string{word}
			for word != start {
				word = parent[word]
				path = append(path, word)
			}
			slices.Reverse(path)
			return path
		}
		for _, other := range nodes {
			if _, seen := parent[other]; !seen && isMove(word, other) {
				parent[other] = word
				queue = append(queue, other)
			}
		}
	}
	return []string{}
}
