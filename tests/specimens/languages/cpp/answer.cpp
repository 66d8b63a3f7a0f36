class Solution {
public:
    int ladderLength(string beginWord, string endWord, vector<string>& wordList) {
        unordered_set<string> words(wordList.begin(), wordList.end());
        unordered_set<string> seen;
        seen.insert(beginWord);
        queue<pair<string, int>> pending;
        pending.push({beginWord, 1});
        while (!pending.empty()) {
            auto [word, length] = pending.front();
            pending.pop();
            if (word == endWord) return length;
            for (size_t i = 0; i < word.size(); i++) {
                string other = word;
                for (char letter : string_view("abcdefghijklmnopqrstuvwxyz")) {
                    other[i] = letter;
                    if (words.count(other) && seen.insert(other).second) pending.push({other, length + 1});
                }
            }
        }
        return 0;
    }
};
