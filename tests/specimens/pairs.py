"""Pairs of right answers whose difference is known."""

from dataclasses import dataclass

CAUSES = {"list": "list-for-set", "scan": "scan", "ends": "one-end", "index": "set-up"}


@dataclass(frozen=True)
class Pair:
    kind: str
    slow: str
    fast: str
    lines: tuple[int, ...]
    """Those of the slow one that may be blamed."""
    part: int = 4
    suffix: str = ".py"


SWAP = """
def neighbors_among(word_list):
    known = set(word_list)

    def neighbors(word):
        for i in range(len(word)):
            for letter in "abcdefghijklmnopqrstuvwxyz":
                other = word[:i] + letter + word[i + 1 :]
                if other in known:
                    yield other

    return neighbors
"""
BUCKETS = """
def neighbors_among(word_list):
    buckets = {}
    for word in word_list:
        for i in range(len(word)):
            buckets.setdefault((word[:i], word[i + 1 :]), []).append(word)

    def neighbors(word):
        for i in range(len(word)):
            yield from buckets.get((word[:i], word[i + 1 :]), ())

    return neighbors
"""
SCAN = """
def neighbors_among(word_list):
    def neighbors(word):
        for other in word_list:
            if sum(a != b for a, b in zip(word, other)) == 1:
                yield other

    return neighbors
"""
ONE_END = """
def ladder_length(begin_word, end_word, word_list):
    neighbors = neighbors_among(word_list)
    queue, lengths = [begin_word], {begin_word: 1}
    for current in queue:
        for near in neighbors(current):
            if near == end_word:
                return lengths[current] + 1
            if near not in lengths:
                lengths[near] = lengths[current] + 1
                queue.append(near)
    return 0
"""
TWO_ENDS = """
def ladder_length(begin_word, end_word, word_list):
    if end_word not in word_list:
        return 0
    neighbors = neighbors_among(word_list)
    here, there, seen, length = {begin_word}, {end_word}, {begin_word, end_word}, 2
    while here:
        level = {near for current in here for near in neighbors(current)}
        if level & there:
            return length
        level -= seen
        seen |= level
        here, there = sorted((level, there), key=len)
        length += 1
    return 0
"""


# Part 8, in which a move may also insert or delete a letter.
EDITS = """
def neighbors_among(word_list):
    known = set(word_list)

    def neighbors(word):
        for i in range(len(word) + 1):
            head, tail = word[:i], word[i:]
            for piece in ["", *"abcdefghijklmnopqrstuvwxyz"]:
                for other in (head + piece + tail, head + piece + tail[1:]):
                    if other in known:
                        yield other

    return neighbors
"""
EDIT_BUCKETS = """
def patterns(word):
    return [(word[:i], word[i + gap :]) for gap in (0, 1) for i in range(len(word) + 1 - gap)]

def neighbors_among(word_list):
    buckets = {}
    for word in word_list:
        for pattern in patterns(word):
            buckets.setdefault(pattern, []).append(word)

    def neighbors(word):
        for pattern in patterns(word):
            yield from buckets.get(pattern, ())

    return neighbors
"""
EDIT_SCAN = """
def is_move(one, other):
    at = next((i for i, (a, b) in enumerate(zip(one, other)) if a != b), min(len(one), len(other)))
    return one[at + (len(one) >= len(other)) :] == other[at + (len(other) >= len(one)) :]
""" + SCAN.replace("sum(a != b for a, b in zip(word, other)) == 1", "is_move(word, other)")

JAVA = """import java.util.*;
class Solution {
%s
%s
}
"""
JAVA_SWAP = """
    Collection<String> known;
    void prepare(List<String> wordList) {
        known = new HashSet<>(wordList);
    }
    List<String> neighbors(String word) {
        List<String> found = new ArrayList<>();
        for (int i = 0; i < word.length(); i++) {
            for (char letter = 'a'; letter <= 'z'; letter++) {
                String other = word.substring(0, i) + letter + word.substring(i + 1);
                if (known.contains(other)) found.add(other);
            }
        }
        return found;
    }"""
JAVA_BUCKETS = """
    Map<String, List<String>> buckets;
    void prepare(List<String> wordList) {
        buckets = new HashMap<>();
        for (String word : wordList) {
            for (int i = 0; i < word.length(); i++) {
                String pattern = word.substring(0, i) + '*' + word.substring(i + 1);
                buckets.computeIfAbsent(pattern, key -> new ArrayList<>()).add(word);
            }
        }
    }
    List<String> neighbors(String word) {
        List<String> found = new ArrayList<>();
        for (int i = 0; i < word.length(); i++) {
            String pattern = word.substring(0, i) + '*' + word.substring(i + 1);
            found.addAll(buckets.getOrDefault(pattern, List.of()));
        }
        return found;
    }"""
JAVA_SCAN = """
    List<String> all;
    void prepare(List<String> wordList) {
        all = wordList;
    }
    List<String> neighbors(String word) {
        List<String> found = new ArrayList<>();
        for (String other : all) {
            int changed = 0;
            for (int i = 0; i < word.length(); i++) {
                if (word.charAt(i) != other.charAt(i)) changed++;
            }
            if (changed == 1) found.add(other);
        }
        return found;
    }"""
JAVA_ONE_END = """
    public int ladderLength(String beginWord, String endWord, List<String> wordList) {
        prepare(wordList);
        Deque<String> queue = new ArrayDeque<>(List.of(beginWord));
        Map<String, Integer> lengths = new HashMap<>(Map.of(beginWord, 1));
        while (!queue.isEmpty()) {
            String current = queue.poll();
            for (String near : neighbors(current)) {
                if (near.equals(endWord)) return lengths.get(current) + 1;
                if (lengths.putIfAbsent(near, lengths.get(current) + 1) == null) queue.add(near);
            }
        }
        return 0;
    }"""
JAVA_TWO_ENDS = """
    public int ladderLength(String beginWord, String endWord, List<String> wordList) {
        if (!wordList.contains(endWord)) return 0;
        prepare(wordList);
        Set<String> here = Set.of(beginWord), there = Set.of(endWord);
        Set<String> seen = new HashSet<>(List.of(beginWord, endWord));
        for (int length = 2; !here.isEmpty(); length++) {
            Set<String> level = new HashSet<>();
            for (String current : here) {
                for (String near : neighbors(current)) {
                    if (there.contains(near)) return length;
                    if (seen.add(near)) level.add(near);
                }
            }
            here = level.size() <= there.size() ? level : there;
            there = here == level ? there : level;
        }
        return 0;
    }"""


def _pairs(label, join, finders, searches, blamed, **where):
    """Return the four pairs that `join` makes of a finder and a search, by name."""
    (swap, buckets, scan), (one_end, two_ends) = finders, searches
    listed = swap.replace("set(", "list(").replace("HashSet", "ArrayList")
    sides = {
        "a list for a set": ("list", join(listed, one_end), join(swap, one_end)),
        "a scan for buckets": ("scan", join(scan, one_end), join(buckets, one_end)),
        "one end for two": ("ends", join(swap, one_end), join(swap, two_ends)),
        "an index that is not repaid": ("index", join(buckets, one_end), join(swap, one_end)),
    }
    return {
        name + label: Pair(kind, slow, fast, (slow.partition(text)[0].count("\n") + 1,), **where)
        for (name, (kind, slow, fast)), text in zip(sides.items(), blamed, strict=True)
    }


def _for_part_8(finder, search):
    return finder + search.replace("def ladder_length", "def edit_ladder_length")


_BLAMED = ("in known", "for other in word_list", "for current in", "for word in")
PAIRS = {
    **_pairs("", str.__add__, (SWAP, BUCKETS, SCAN), (ONE_END, TWO_ENDS), _BLAMED),
    **_pairs(
        " in part 8",
        _for_part_8,
        (EDITS, EDIT_BUCKETS, EDIT_SCAN),
        (ONE_END, TWO_ENDS),
        _BLAMED,
        part=8,
    ),
    **_pairs(
        " in Java",
        lambda *pieces: JAVA % pieces,
        (JAVA_SWAP, JAVA_BUCKETS, JAVA_SCAN),
        (JAVA_ONE_END, JAVA_TWO_ENDS),
        ("known.contains", "String other : all", "queue.poll", "String word : wordList"),
        suffix=".java",
    ),
}
