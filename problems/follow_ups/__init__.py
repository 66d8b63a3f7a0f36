"""Parts that are graded only when they are asked for. A folder each, as for parts 1-4."""
