// Part 1: one-edit. Words are nodes and moves are edges, so any traversal will do.

#include <string>
#include <unordered_set>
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

bool hasPathOneEdit(string start, string target, vector<string> words) {
    words.push_back(target);  // The target counts even if it is not listed.
    unordered_set<string> seen = {start};
    vector<string> stack = {start};
    while (!stack.empty()) {
        string word = stack.back();
        stack.pop_back();
        if (word == target) {
            return true;
        }
        for (const string& other : words) {
            // Every move can be undone, so without `seen` the search would never end.
            if (!seen.count(other) && isMove(word, other)) {
                seen.insert(other);
                stack.push_back(other);
            }
        }
    }
    return false;
}
