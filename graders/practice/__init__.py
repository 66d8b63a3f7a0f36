"""The practice loop and the mock interview."""
