package main

func ladderLength(beginWord, endWord string, wordList []string) int {
	buckets := map[string][]string{}
	for _, word := range wordList {
		for i := 0; i < len(word); i++ {
			pattern := word[:i] + "*" + word[i+1:]
			buckets[pattern] = append(buckets[pattern], word)
		}
	}

	seen := map[string]bool{beginWord: true}
	queue := []string{beginWord}
	length := 1
	for len(queue) > 0 {
		size := len(queue)
		for count := 0; count < size; count++ {
			word := queue[0]
			queue = queue[1:]
			if word == endWord {
				return length
			}
			for i := 0; i < len(word); i++ {
				pattern := word[:i] + "*" + word[i+1:]
				for _, other := range buckets[pattern] {
					if !seen[other] {
						seen[other] = true
						queue = append(queue, other)
					}
				}
			}
		}
		length++
	}
	return 0
}
