// Part 5: all-ladders. Find each word's parents level by level, then walk back from the end.

#include <string>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>

using namespace std;

bool isMove(const string& one, const string& other) {
    int differences = 0;
    for (size_t i = 0; i < one.size(); i++) {
        if (one[i] != other[i]) {
            differences++;
        }
    }
    return differences == 1;
}

// Walking backwards meets no dead ends: every parent leads to the first word.
vector<vector<string>> laddersTo(const string& word, const string& beginWord,
                                 unordered_map<string, vector<string>>& parents) {
    if (word == beginWord) {
        return {{word}};
    }
    vector<vector<string>> ladders;
    for (const string& parent : parents[word]) {
        for (vector<string>& way : laddersTo(parent, beginWord, parents)) {
            way.push_back(word);
            ladders.push_back(std::move(way));
        }
    }
    return ladders;
}

vector<vector<string>> findLadders(string beginWord, string endWord, vector<string> wordList) {
    unordered_set<string> unseen(wordList.begin(), wordList.end());
    unseen.erase(beginWord);
    unordered_map<string, vector<string>> parents;
    unordered_set<string> level = {beginWord};
    while (!level.empty() && !level.count(endWord)) {
        unordered_set<string> following;
        for (const string& word : level) {
            for (const string& other : unseen) {
                if (isMove(word, other)) {
                    parents[other].push_back(word);
                    following.insert(other);
                }
            }
        }
        level = following;
        for (const string& word : level) {
            unseen.erase(word);  // After the level, so a word can have many parents.
        }
    }
    return laddersTo(endWord, beginWord, parents);
}
