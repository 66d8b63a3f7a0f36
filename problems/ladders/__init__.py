"""The one engine behind every part: searches over words, under any alphabet, moves and answer."""
