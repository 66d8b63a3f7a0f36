"""Reads the files that people submit, without running or parsing the code in them.

This package knows no programming language: a caller describes each with a `SourceFormat`.
"""
