// Part 7: open-lock. Breadth-first search over the lock's settings, generated as needed.

#include <queue>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

using namespace std;

int openLock(vector<string> deadends, string target) {
    string start(target.size(), '0');
    // Count dead ends as seen, so that none is entered.
    unordered_set<string> seen(deadends.begin(), deadends.end());
    if (seen.count(start)) {
        return -1;
    }
    seen.insert(start);
    queue<pair<string, int>> queue;
    queue.push({start, 0});
    while (!queue.empty()) {
        auto [setting, turns] = queue.front();
        queue.pop();
        if (setting == target) {
            return turns;
        }
        for (size_t i = 0; i < setting.size(); i++) {
            for (int step : {1, -1}) {
                int digit = (setting[i] - '0' + step + 10) % 10;  // Add 10, since -1 % 10 is -1.
                string other = setting;
                other[i] = '0' + digit;
                if (!seen.count(other)) {
                    seen.insert(other);
                    queue.push({other, turns + 1});
                }
            }
        }
    }
    return -1;
}
