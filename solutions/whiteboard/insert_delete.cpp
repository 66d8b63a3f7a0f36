// Part 8: insert-delete. Wildcard buckets, where a star can also go between letters.

#include <queue>
#include <string>
#include <unordered_map>
#include <vector>

using namespace std;

// The star may stand for no letter, so that c*t fits both cat and ct.
vector<string> patterns(const string& word) {
    vector<string> found = {word + "*"};
    for (size_t i = 0; i < word.size(); i++) {
        found.push_back(word.substr(0, i) + "*" + word.substr(i + 1));
        found.push_back(word.substr(0, i) + "*" + word.substr(i));
    }
    return found;
}

int editLadderLength(string beginWord, string endWord, vector<string> wordList) {
    unordered_map<string, vector<string>> buckets;
    for (const string& word : wordList) {
        for (const string& pattern : patterns(word)) {
            buckets[pattern].push_back(word);
        }
    }
    unordered_map<string, int> length = {{beginWord, 1}};
    queue<string> queue;
    queue.push(beginWord);
    while (!queue.empty()) {
        string word = queue.front();
        queue.pop();
        for (const string& pattern : patterns(word)) {
            for (const string& other : buckets[pattern]) {
                if (!length.count(other)) {
                    length[other] = length[word] + 1;
                    queue.push(other);
                }
            }
            buckets.erase(pattern);  // Each bucket needs only one visit.
        }
    }
    return length.count(endWord) ? length[endWord] : 0;
}
