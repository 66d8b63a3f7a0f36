"""All that knows about Python. The judge never parses a submission: only `worker` does."""
