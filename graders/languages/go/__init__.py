"""Support for answers in Go, which are built and run with Go's own tools."""
