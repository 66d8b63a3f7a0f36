import heapq
from collections import defaultdict


def cheapest_ladder(begin_word, end_word, word_list):
    slots = defaultdict(set)
    for word in word_list:
        for k in range(len(word)):
            slots[(k, word[:k] + word[k + 1:])].add(word)

    tree = {}
    edges = [(0, begin_word, None)]
    while edges:
        weight, node, via = heapq.heappop(edges)
        if node in tree:
            continue
        tree[node] = weight + tree.get(via, 0)
        for k in range(len(node)):
            for peer in slots[(k, node[:k] + node[k + 1:])]:
                if peer not in tree:
                    heapq.heappush(edges, (abs(ord(peer[k]) - ord(node[k])), peer, node))

    return tree[end_word] if end_word in tree else -1
