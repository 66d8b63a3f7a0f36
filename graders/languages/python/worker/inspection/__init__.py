"""Inspects a submission inside its worker: counts steps, traces a call, and proposes edits.

A worker imports this package only if its `setup` request says `inspected`.
"""
