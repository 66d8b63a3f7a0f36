package main

func ladderLength(beginWord, endWord string, wordList []string) int {
	unseen := map[string]bool{}
	for _, word := range wordList {
		unseen[word] = true
	}
	if !unseen[endWord] {
		return 0
	}
	delete(unseen, beginWord)
	delete(unseen, endWord)
	near := map[string]bool{beginWord: true}
	far := map[string]bool{endWord: true}
	length := 1
	for len(near) > 0 {
		if len(near) > len(far) {
			near, far = far, near
		}
		following := map[string]bool{}
		for word := range near {
			for i := 0; i < len(word); i++ {
				for letter := 'a'; letter <= 'z'; letter++ {
					other := word[:i] + string(letter) + word[i+1:]
					if far[other] {
						return length + 1
					}
					if unseen[other] {
						delete(unseen, other)
						following[other] = true
					}
				}
			}
		}
		near = following
		length++
	}
	return 0
}
