"""Commands that prove the cases and the limits. docs/verdicts.md has their results."""
