// Part 6: gene-mutation. Breadth-first search as in part 4, but counting moves.

#include <queue>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

using namespace std;

bool isMutation(const string& one, const string& other) {
    int differences = 0;
    for (size_t i = 0; i < one.size(); i++) {
        if (one[i] != other[i]) {
            differences++;
        }
    }
    return differences == 1;
}

int minMutation(string startGene, string endGene, vector<string> bank) {
    unordered_set<string> seen = {startGene};
    queue<pair<string, int>> queue;
    queue.push({startGene, 0});  // Count moves, not genes.
    while (!queue.empty()) {
        auto [gene, mutations] = queue.front();
        queue.pop();
        if (gene == endGene) {
            return mutations;
        }
        // Scanning ten genes beats trying all 24 mutations.
        for (const string& other : bank) {
            if (!seen.count(other) && isMutation(gene, other)) {
                seen.insert(other);
                queue.push({other, mutations + 1});
            }
        }
    }
    return -1;
}
