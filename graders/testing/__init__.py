"""The judge under pytest, for `pytest graders` and for a practice folder."""
