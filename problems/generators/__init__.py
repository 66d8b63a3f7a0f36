"""Case generators, each named for what it covers or defeats.

A generator takes dice and rules and yields puzzles. It never states an answer: the oracle does.
"""
