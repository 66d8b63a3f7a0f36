// Part 8: insert-delete. Wildcard buckets, where a star can also go between letters.

package main

// The star may stand for no letter, so that c*t fits both cat and ct.
func patterns(word string) []string {
	found := []string{word + "*"}
	for i := 0; i < len(word); i++ {
		found = append(found, word[:i]+"*"+word[i+1:])
		found = append(found, word[:i]+"*"+word[i:])
	}
	return found
}

func editLadderLength(beginWord, endWord string, wordList []string) int {
	buckets := map[string][]string{}
	for _, word := range wordList {
		for _, pattern := range patterns(word) {
			buckets[pattern] = append(buckets[pattern], word)
		}
	}
	length := map[string]int{beginWord: 1}
	queue := []string{beginWord}
	for len(queue) > 0 {
		word := queue[0]
		queue = queue[1:]
		for _, pattern := range patterns(word) {
			for _, other := range buckets[pattern] {
				if _, seen := length[other]; !seen {
					length[other] = length[word] + 1
					queue = append(queue, other)
				}
			}
			delete(buckets, pattern) // Each bucket needs only one visit.
		}
	}
	return length[endWord] // A word that was never reached reads as 0.
}
