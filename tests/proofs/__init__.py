"""Commands that prove the cases and the limits. docs/measurements.md has their results."""
