"""Supports `wordladder solve`, which finds a ladder between two words of a word list."""
