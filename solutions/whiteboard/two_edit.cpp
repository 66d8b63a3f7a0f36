// Part 2: two-edit. The search of part 1, but a move may change one or two letters.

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
    return differences == 1 || differences == 2;
}

bool hasPathOneOrTwoEdits(string start, string target, vector<string> words) {
    words.push_back(target);  // The target counts even if it is not listed.
    unordered_set<string> seen = {start};
    vector<string> stack = {start};
    while (!stack.empty()) {
        string word = stack.back();
        stack.pop_back();
        if (word == target) {
            return true;
        }
        // Scanning a few hundred words beats trying every two-letter change.
        for (const string& other : words) {
            if (!seen.count(other) && isMove(word, other)) {
                seen.insert(other);
                stack.push_back(other);
            }
        }
    }
    return false;
}
