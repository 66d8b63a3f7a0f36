// Part 4: ladder-length. Breadth-first search that looks neighbours up in a set.

package main

func ladderLength(beginWord, endWord string, wordList []string) int {
	unseen := map[string]bool{} // An unlisted end word is never reached.
	for _, word := range wordList {
		unseen[word] = true
	}
	delete(unseen, beginWord)
	type entry struct {
		word   string
		length int
	}
	queue := []entry{{beginWord, 1}} // Count words, not moves.
	for len(queue) > 0 {
		word, length := queue[0].word, queue[0].length
		queue = queue[1:]
		if word == endWord {
			return length
		}
		// Trying at most 260 strings beats scanning 5,000 words.
		for i := 0; i < len(word); i++ {
			for letter := 'a'; letter <= 'z'; letter++ {
				other := word[:i] + string(letter) + word[i+1:]
				if unseen[other] {
					delete(unseen, other) // Mark the word now, to queue it only once.
					queue = append(queue, entry{other, length + 1})
				}
			}
		}
	}
	return 0
}
