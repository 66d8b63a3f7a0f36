"""Lets a submission read the data files that came with it, which exist only in memory."""

from __future__ import annotations

import builtins
import io
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def serve_data_files(files: dict[str, str]) -> None:
    """Patch `open` and `os.stat` so that the submission can read `files`, a dict of path to text.

    A requested path matches the data file with which it shares the most trailing path components.
    """
    real_open, real_stat = io.open, os.stat

    def find(path: object) -> str | None:
        if not isinstance(path, str | os.PathLike):
            return None
        asked = os.fsdecode(path).replace("\\", "/").split("/")
        endings = ("/" + "/".join(asked[first:]) for first in range(len(asked)))  # Longest first.
        return next((files[n] for end in endings for n in files if f"/{n}".endswith(end)), None)

    def open_data(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
        if set(mode) <= set("rtb") and (text := find(file)) is not None:
            return io.BytesIO(text.encode()) if "b" in mode else io.StringIO(text)
        return real_open(file, mode, *arguments, **options)

    def stat_data(path: Any, **options: Any) -> os.stat_result:
        # Stat a file that certainly exists, so that `os.path.exists` is true for a data file.
        return real_stat(path if find(path) is None else os.__file__, **options)

    builtins.open = io.open = open_data
    os.stat = stat_data
