#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

using namespace std;

int ladderLength(string beginWord, string endWord, vector<string> wordList) {
    unordered_set<string> unseen(wordList.begin(), wordList.end());
    if (!unseen.count(endWord)) {
        return 0;
    }
    unseen.erase(beginWord);
    unseen.erase(endWord);
    unordered_set<string> near = {beginWord};
    unordered_set<string> far = {endWord};
    int length = 1;
    while (!near.empty()) {
        if (near.size() > far.size()) {
            swap(near, far);
        }
        unordered_set<string> following;
        for (const string& word : near) {
            for (size_t i = 0; i < word.size(); i++) {
                string other = word;
                for (char letter = 'a'; letter <= 'z'; letter++) {
                    other[i] = letter;
                    if (far.count(other)) {
                        return length + 1;
                    }
                    if (unseen.count(other)) {
                        unseen.erase(other);
                        following.insert(other);
                    }
                }
            }
        }
        near = following;
        length++;
    }
    return 0;
}
