"""The interview questions: a folder for each part, and the one engine that makes their cases.

Nothing here is public API. docs/architecture.md says how to add a part.
"""
