"""What is asked: the parts, their rules, their cases and their answer checks.

Nothing here is public API. A part is a folder with a `statement.md` and a `PART`.
"""
