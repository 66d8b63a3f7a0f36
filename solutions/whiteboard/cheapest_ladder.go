// Part 9: cheapest-ladder. Dijkstra's algorithm: always expand the cheapest word so far.

package main

import "container/heap"

type entry struct {
	cost int
	word string
}

type minHeap []entry

func (h minHeap) Len() int           { return len(h) }
func (h minHeap) Less(i, j int) bool { return h[i].cost < h[j].cost }
func (h minHeap) Swap(i, j int)      { h[i], h[j] = h[j], h[i] }
func (h *minHeap) Push(item any)     { *h = append(*h, item.(entry)) }

func (h *minHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

func cheapestLadder(beginWord, endWord string, wordList []string) int {
	buckets := map[string][]string{}
	for _, word := range wordList {
		for i := 0; i < len(word); i++ {
			pattern := word[:i] + "*" + word[i+1:]
			buckets[pattern] = append(buckets[pattern], word)
		}
	}
	done := map[string]bool{}
	queue := &minHeap{{0, beginWord}}
	for queue.Len() > 0 {
		cheapest := heap.Pop(queue).(entry)
		cost, word := cheapest.cost, cheapest.word
		// A word's cost is final only when the word is expanded.
		if word == endWord {
			return cost
		}
		if done[word] {
			continue
		}
		done[word] = true
		for i := 0; i < len(word); i++ {
			pattern := word[:i] + "*" + word[i+1:]
			for _, other := range buckets[pattern] {
				if !done[other] {
					gap := int(word[i]) - int(other[i]) // Subtracting bytes would wrap around below zero.
					heap.Push(queue, entry{cost + max(gap, -gap), other})
				}
			}
		}
	}
	return -1
}
