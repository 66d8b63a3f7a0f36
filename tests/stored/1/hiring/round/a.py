def has_path_one_edit(start, target, words):
    unseen = set(words) | {target}
    stack = [start]
    while stack:
        word = stack.pop()
        if word == target:
            return True
        for i in range(len(word)):
            for letter in "abcdefghijklmnopqrstuvwxyz":
                other = word[:i] + letter + word[i + 1 :]
                if other in unseen:
                    unseen.remove(other)
                    stack.append(other)
    return False
from collections import defaultdict, deque
from itertools import combinations
K=1
def one_jump(begin_word, end_word, word_list):
    def keys(w,n):
        for c in combinations(range(len(w)),n):
            yield "".join("*" if i in c else x for i,x in enumerate(w))
    b=defaultdict(list)
    for w in word_list:
        for n in (1,2):
            for k in keys(w,n): b[k].append(w)
    seen={(begin_word,0)}; q=deque([(begin_word,0,1)])
    while q:
        w,u,d=q.popleft()
        if w==end_word: return d
        for n in (1,2):
            v=u+n-1
            if v>K: continue
            for k in keys(w,n):
                for o in b[k]:
                    if (o,v) not in seen:
                        seen.add((o,v)); q.append((o,v,d+1))
    return 0
