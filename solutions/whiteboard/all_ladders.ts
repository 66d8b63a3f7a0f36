// Part 5: all-ladders. Find each word's parents level by level, then walk back from the end.

function isMove(one: string, other: string): boolean {
  let differences = 0;
  for (let i = 0; i < one.length; i++) {
    if (one[i] !== other[i]) {
      differences++;
    }
  }
  return differences === 1;
}

function findLadders(beginWord: string, endWord: string, wordList: string[]): string[][] {
  const unseen = new Set(wordList);
  const parents = new Map<string, string[]>();
  let level = [beginWord];
  while (level.length > 0 && !level.includes(endWord)) {
    // Handle a whole level at once, so that a word can have several parents.
    for (const word of level) {
      unseen.delete(word);
    }
    const following: string[] = [];
    for (const other of unseen) {
      const found = level.filter((word) => isMove(word, other));
      if (found.length > 0) {
        parents.set(other, found);
        following.push(other);
      }
    }
    level = following;
  }

  // Walking backwards meets no dead ends: every parent leads to the first word.
  function laddersTo(word: string): string[][] {
    if (word === beginWord) {
      return [[word]];
    }
    const ways = (parents.get(word) ?? []).flatMap((parent) => laddersTo(parent));
    return ways.map((way) => [...way, word]);
  }

  return laddersTo(endWord);
}
