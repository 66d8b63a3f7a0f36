"""Go answers: built and run by Go's own tools."""
