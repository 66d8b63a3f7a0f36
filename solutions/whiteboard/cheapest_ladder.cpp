// Part 9: cheapest-ladder. Dijkstra's algorithm: always expand the cheapest word so far.

#include <cstdlib>
#include <functional>
#include <queue>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

using namespace std;

int cheapestLadder(string beginWord, string endWord, vector<string> wordList) {
    unordered_map<string, vector<string>> buckets;
    for (const string& word : wordList) {
        for (size_t i = 0; i < word.size(); i++) {
            string pattern = word;
            pattern[i] = '*';
            buckets[pattern].push_back(word);
        }
    }
    unordered_set<string> done;
    using Entry = pair<int, string>;
    priority_queue<Entry, vector<Entry>, greater<Entry>> heap;  // Pop the cheapest first.
    heap.push({0, beginWord});
    while (!heap.empty()) {
        auto [cost, word] = heap.top();
        heap.pop();
        // A word's cost is final only when the word is expanded.
        if (word == endWord) {
            return cost;
        }
        if (done.count(word)) {
            continue;
        }
        done.insert(word);
        for (size_t i = 0; i < word.size(); i++) {
            string pattern = word;
            pattern[i] = '*';
            for (const string& other : buckets[pattern]) {
                if (!done.count(other)) {
                    heap.push({cost + abs(word[i] - other[i]), other});
                }
            }
        }
    }
    return -1;
}
