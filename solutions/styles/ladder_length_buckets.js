function ladderLength(beginWord, endWord, wordList) {
  const buckets = new Map();
  for (const word of wordList) {
    for (let i = 0; i < word.length; i++) {
      const pattern = word.slice(0, i) + "*" + word.slice(i + 1);
      if (!buckets.has(pattern)) {
        buckets.set(pattern, []);
      }
      buckets.get(pattern).push(word);
    }
  }

  const seen = new Set([beginWord]);
  const queue = [beginWord];
  let length = 1;
  while (queue.length > 0) {
    const size = queue.length;
    for (let count = 0; count < size; count++) {
      const word = queue.shift();
      if (word === endWord) {
        return length;
      }
      for (let i = 0; i < word.length; i++) {
        const pattern = word.slice(0, i) + "*" + word.slice(i + 1);
        for (const other of buckets.get(pattern) ?? []) {
          if (!seen.has(other)) {
            seen.add(other);
            queue.push(other);
          }
        }
      }
    }
    length++;
  }
  return 0;
}
