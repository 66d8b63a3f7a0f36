/**
 * @param {string} beginWord
 * @param {string} endWord
 * @param {string[]} wordList
 * @return {number}
 */
var ladderLength = function(beginWord, endWord, wordList) {
    const words = new Set(wordList);
    const seen = new Set();
    seen.add(beginWord);
    const queue = [[beginWord, 1]];
    for (let head = 0; head < queue.length; head++) {
        const [word, length] = queue[head];
        if (word === endWord) return length;
        for (let i = 0; i < word.length; i++) {
            for (const letter of "abcdefghijklmnopqrstuvwxyz") {
                const other = word.slice(0, i) + letter + word.slice(i + 1);
                if (words.has(other) && !seen.has(other)) {
                    seen.add(other);
                    queue.push([other, length + 1]);
                }
            }
        }
    }
    return 0;
};
