func ladderLength(beginWord string, endWord string, wordList []string) int {
	words := map[string]bool{}
	for _, word := range wordList {
		words[word] = true
	}
	seen := map[string]bool{}
	seen[beginWord] = true
	level := []string{beginWord}
	for length := 1; len(level) > 0; length++ {
		var next []string
		for _, word := range level {
			if word == endWord {
				return length
			}
			for i := 0; i < len(word); i++ {
				letters := []byte(word)
				for _, letter := range "abcdefghijklmnopqrstuvwxyz" {
					letters[i] = byte(letter)
					if other := string(letters); words[other] && !seen[other] {
						seen[other] = true
						next = append(next, other)
					}
				}
			}
		}
		level = next
	}
	return 0
}
