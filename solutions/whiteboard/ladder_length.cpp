// Part 4: ladder-length. Breadth-first search that looks neighbours up in a set.

#include <queue>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

using namespace std;

int ladderLength(string beginWord, string endWord, vector<string> wordList) {
    // An unlisted end word is never reached.
    unordered_set<string> unseen(wordList.begin(), wordList.end());
    unseen.erase(beginWord);
    queue<pair<string, int>> queue;
    queue.push({beginWord, 1});  // Count words, not moves.
    while (!queue.empty()) {
        auto [word, length] = queue.front();
        queue.pop();
        if (word == endWord) {
            return length;
        }
        // Trying at most 260 strings beats scanning 5,000 words.
        for (size_t i = 0; i < word.size(); i++) {
            string other = word;
            for (char letter = 'a'; letter <= 'z'; letter++) {
                other[i] = letter;
                if (unseen.count(other)) {
                    unseen.erase(other);  // Mark the word now, to queue it only once.
                    queue.push({other, length + 1});
                }
            }
        }
    }
    return 0;
}
