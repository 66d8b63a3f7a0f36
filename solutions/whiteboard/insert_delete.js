// Part 8: insert-delete. Wildcard buckets, where a star can also go between letters.

// The star may stand for no letter, so that c*t fits both cat and ct.
function patterns(word) {
  const found = [word + "*"];
  for (let i = 0; i < word.length; i++) {
    found.push(word.slice(0, i) + "*" + word.slice(i + 1));
    found.push(word.slice(0, i) + "*" + word.slice(i));
  }
  return found;
}

function editLadderLength(beginWord, endWord, wordList) {
  const buckets = new Map();
  for (const word of wordList) {
    for (const pattern of patterns(word)) {
      const bucket = buckets.get(pattern) ?? [];
      bucket.push(word);
      buckets.set(pattern, bucket);
    }
  }
  const length = new Map([[beginWord, 1]]);
  const queue = [beginWord];
  while (queue.length > 0) {
    const word = queue.shift();
    for (const pattern of patterns(word)) {
      for (const other of buckets.get(pattern) ?? []) {
        if (!length.has(other)) {
          length.set(other, length.get(word) + 1);
          queue.push(other);
        }
      }
      buckets.delete(pattern); // Each bucket needs only one visit.
    }
  }
  return length.get(endWord) ?? 0;
}
