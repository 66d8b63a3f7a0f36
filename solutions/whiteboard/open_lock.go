// Part 7: open-lock. Breadth-first search over the lock's settings, generated as needed.

package main

import (
	"strconv"
	"strings"
)

func openLock(deadends []string, target string) int {
	start := strings.Repeat("0", len(target))
	seen := map[string]bool{}
	for _, setting := range deadends {
		seen[setting] = true // Count dead ends as seen, so that none is entered.
	}
	if seen[start] {
		return -1
	}
	seen[start] = true
	type entry struct {
		setting string
		turns   int
	}
	queue := []entry{{start, 0}}
	for len(queue) > 0 {
		setting, turns := queue[0].setting, queue[0].turns
		queue = queue[1:]
		if setting == target {
			return turns
		}
		for i := 0; i < len(setting); i++ {
			for _, step := range []int{1, -1} {
				digit := (int(setting[i]-'0') + step + 10) % 10 // Add 10, since -1 % 10 is -1.
				other := setting[:i] + strconv.Itoa(digit) + setting[i+1:]
				if !seen[other] {
					seen[other] = true
					queue = append(queue, entry{other, turns + 1})
				}
			}
		}
	}
	return -1
}
