"""Runs a process under time and memory limits, confined from files and the network.

Nothing in this package depends on a programming language or on a problem.
"""
