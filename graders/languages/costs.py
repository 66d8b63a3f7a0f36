"""The one table of what a built-in's work costs in steps, for every language.

A confined Python worker imports this module, so it imports nothing.
"""

SEARCH, READ, SHIFT, ROUND = "search", "read", "shift", "round"
"""Kinds of work on a container: looking for an item, reading or copying all items, moving them all
up, and running code on each."""
ITEMS_PER_STEP = {SEARCH: 4, READ: 8, SHIFT: 500, ROUND: 1}
"""For each kind of work, about how many items take as long as one Python statement."""
