"""Speed, as ratios taken in one run. docs/measurements.md has the results."""
