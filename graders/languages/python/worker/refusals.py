"""Describes in words the actions that the sandbox blocks, such as opening a socket.

The kernel does the blocking. This module only reports the attempts.
"""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from types import FrameType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_CHANGES = ("remove", "rename", "rmdir", "mkdir", "chmod", "chown", "link", "symlink", "truncate")
ACTIONS = {
    **{f"os.{call}": "change a file" for call in (*_CHANGES, "utime", "setxattr")},
    **{f"os.{call}": "start a process" for call in ("system", "fork", "exec", "posix_spawn")},
    "subprocess.Popen": "start a process",
    "os.kill": "send a signal",
    "os.killpg": "send a signal",
    "socket.getaddrinfo": "use the network",
    "socket.gethostbyname": "use the network",
}
"""The description of each blocked action, by the name of the Python audit event that signals it."""
AF_UNIX = 1


def _is_import_scan(caller: FrameType) -> bool:
    """Return whether the frame `caller` is Python's import system listing a folder.

    Python lists every folder that code adds to sys.path, and the submission is not to blame for the
    listing.
    """
    return caller.f_code.co_name == "_fill_cache"


def report_refusals(readable: list[str], report: Callable[[str], None]) -> None:
    """Install an audit hook that calls `report` once for each kind of blocked action attempted.

    `readable` lists the paths that the sandbox allows the submission to read.
    """
    own = (*readable, *sys.path, os.devnull)
    reported: set[str] = set()

    def action_of(event: str, arguments: tuple[Any, ...]) -> str | None:
        if event == "socket.__new__":  # asyncio makes a local pair, which is allowed.
            return None if arguments[1] == AF_UNIX else "open a socket"
        if event not in ("open", "os.listdir", "os.scandir"):
            return ACTIONS.get(event)
        path = arguments[0]
        if isinstance(path, int) or path == os.devnull:
            return None
        if event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR | os.O_TRUNC):
            return "change a file"
        path = os.fsdecode(path or ".")
        outside = os.path.exists(path) and not os.path.abspath(path).startswith(own)
        return "read outside the standard library" if outside else None

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        action = action_of(event, arguments)
        if action and action not in reported and not _is_import_scan(sys._getframe(1)):
            reported.add(action)
            report(action)

    sys.addaudithook(hook)
