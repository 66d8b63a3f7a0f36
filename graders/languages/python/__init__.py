"""Support for Python answers. A submission is parsed only in a worker, never in the judge."""
