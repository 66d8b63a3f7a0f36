"""Grades a round of candidates into a results folder. An interrupted round can be resumed."""
