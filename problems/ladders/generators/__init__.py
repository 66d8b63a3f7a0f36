"""Case generators, each named for what it covers or defeats.

A generator takes a `SeededRandom` and the rules, and yields puzzles. The oracle gives the answers.
"""
