"""Runs the grader as pytest tests, both for `pytest graders` and in a learner's practice folder."""
