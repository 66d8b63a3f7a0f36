// Part 3: shortest-path. Breadth-first search meets the nearest words first.

#include <algorithm>
#include <queue>
#include <string>
#include <unordered_map>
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

vector<string> shortestPathOneOrTwoEdits(string start, string target, vector<string> words) {
    words.push_back(target);  // The target counts even if it is not listed.
    unordered_map<string, string> parent;  // Doubles as the set of words seen.
    parent[start] = start;
    queue<string> queue;
    queue.push(start);
    while (!queue.empty()) {
        string word = queue.front();
        queue.pop();
        if (word == target) {
            vector<string> path = {word};
            while (path.back() != start) {
                path.push_back(parent[path.back()]);
            }
            reverse(path.begin(), path.end());
            return path;
        }
        for (const string& other : words) {
            if (!parent.count(other) && isMove(word, other)) {
                parent[other] = word;
                queue.push(other);
            }
        }
    }
    return {};
}
