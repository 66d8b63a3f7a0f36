"""What is asked: a folder for each part, and the interface through which the judge sees one.

Nothing here is public API. docs/architecture.md says how to add a part.
"""
