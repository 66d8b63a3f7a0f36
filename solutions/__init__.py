"""Reference answers, and a fast ladder finder for real use. Uses only the standard library.

Each of the modules `dfs`, `bfs` and `bidirectional_bfs` answers parts 1 to 4.
"""

from .fastest import find_ladder

__all__ = ["find_ladder"]
