"""Finds ladders in a user's word list."""
