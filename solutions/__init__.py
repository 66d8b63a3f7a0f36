"""Reference answers, and a fast ladder finder for real use. Standard library only.

`dfs`, `bfs` and `bidirectional_bfs` each answer all four parts.
"""

from .fastest import find_ladder

__all__ = ["find_ladder"]
