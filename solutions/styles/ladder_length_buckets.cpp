#include <queue>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

using namespace std;

int ladderLength(string beginWord, string endWord, vector<string> wordList) {
    unordered_map<string, vector<string>> buckets;
    for (const string& word : wordList) {
        for (size_t i = 0; i < word.size(); i++) {
            string pattern = word.substr(0, i) + "*" + word.substr(i + 1);
            buckets[pattern].push_back(word);
        }
    }

    unordered_set<string> seen = {beginWord};
    queue<string> queue;
    queue.push(beginWord);
    int length = 1;
    while (!queue.empty()) {
        size_t size = queue.size();
        for (size_t count = 0; count < size; count++) {
            string word = queue.front();
            queue.pop();
            if (word == endWord) {
                return length;
            }
            for (size_t i = 0; i < word.size(); i++) {
                string pattern = word.substr(0, i) + "*" + word.substr(i + 1);
                for (const string& other : buckets[pattern]) {
                    if (!seen.count(other)) {
                        seen.insert(other);
                        queue.push(other);
                    }
                }
            }
        }
        length++;
    }
    return 0;
}
