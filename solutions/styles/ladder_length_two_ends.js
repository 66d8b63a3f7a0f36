function ladderLength(beginWord, endWord, wordList) {
  const unseen = new Set(wordList);
  if (!unseen.has(endWord)) {
    return 0;
  }
  unseen.delete(beginWord);
  unseen.delete(endWord);
  let near = new Set([beginWord]);
  let far = new Set([endWord]);
  let length = 1;
  while (near.size > 0) {
    if (near.size > far.size) {
      [near, far] = [far, near];
    }
    const following = new Set();
    for (const word of near) {
      for (let i = 0; i < word.length; i++) {
        for (const letter of "abcdefghijklmnopqrstuvwxyz") {
          const other = word.slice(0, i) + letter + word.slice(i + 1);
          if (far.has(other)) {
            return length + 1;
          }
          if (unseen.has(other)) {
            unseen.delete(other);
            following.add(other);
          }
        }
      }
    }
    near = following;
    length++;
  }
  return 0;
}
