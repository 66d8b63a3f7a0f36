"""Looks into a submission: counts its steps, traces it, and proposes edits.

A worker imports this only if its `setup` asks for it.
"""
