"""Grades whole submissions: asks judge/ for each verdict, and explain/ to explain each failure."""
