// Part 4: ladder-length. Breadth-first search that looks neighbours up in a set.

function ladderLength(beginWord, endWord, wordList) {
  const unseen = new Set(wordList); // An unlisted end word is never reached.
  unseen.delete(beginWord);
  const queue = [[beginWord, 1]]; // Count words, not moves.
  while (queue.length > 0) {
    const [word, length] = queue.shift();
    if (word === endWord) {
      return length;
    }
    // Trying at most 260 strings beats scanning 5,000 words.
    for (let i = 0; i < word.length; i++) {
      for (const letter of "abcdefghijklmnopqrstuvwxyz") {
        const other = word.slice(0, i) + letter + word.slice(i + 1);
        if (unseen.has(other)) {
          unseen.delete(other); // Mark the word now, to queue it only once.
          queue.push([other, length + 1]);
        }
      }
    }
  }
  return 0;
}
