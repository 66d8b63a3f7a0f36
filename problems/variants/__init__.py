"""Ladders under any alphabet, moves and answer: what the follow-ups and private parts stand on."""
