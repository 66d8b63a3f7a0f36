// Part 5: all-ladders. Find each word's parents level by level, then walk back from the end.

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

// Walking backwards meets no dead ends: every parent leads to the first word.
func laddersTo(word, beginWord string, parents map[string][]string) [][]string {
	if word == beginWord {
		return [][]string{{word}}
	}
	ladders := [][]string{}
	for _, parent := range parents[word] {
		for _, way := range laddersTo(parent, beginWord, parents) {
			ladders = append(ladders, append(way, word))
		}
	}
	return ladders
}

func findLadders(beginWord, endWord string, wordList []string) [][]string {
	seen := map[string]bool{beginWord: true}
	parents := map[string][]string{}
	level := map[string]bool{beginWord: true}
	for len(level) > 0 && !level[endWord] {
		following := map[string]bool{}
		for word := range level {
			for _, other := range wordList {
				if !seen[other] && isMove(word, other) {
					parents[other] = append(parents[other], word)
					following[other] = true
				}
			}
		}
		level = following
		for word := range level {
			seen[word] = true // After the level, so a word can have many parents.
		}
	}
	return laddersTo(endWord, beginWord, parents)
}
