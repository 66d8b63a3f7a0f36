"""The generators of test cases, each named for what it covers or defeats.

A generator yields puzzles and never states an answer: the oracle does. Those in `general.py` work
under any variant. The others are classic: they build on the words and moves of parts 1-4.
"""
