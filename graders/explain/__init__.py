"""Explains a failure: shrinks its input, names the mistake, traces the run and finds a repair."""
