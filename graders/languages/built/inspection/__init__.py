"""Counts, watches and edits code in the built languages, by rewriting a copy of its source.

Everything here works on the shapes that all the grammars share. A language adds its `Dialect`.
"""
