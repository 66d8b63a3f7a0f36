"""Grades whole submissions: the judge gives each verdict, and explain/ accounts for a failure."""
