"""Grades a round of candidates into a folder of results that survives being interrupted."""
