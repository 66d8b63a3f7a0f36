"""Applies the limits and the confinement that the judge has drawn up. There is no way back.

This runs inside the worker, so it uses only the standard library.
"""

from __future__ import annotations

import os
import struct
import sys
from contextlib import suppress

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

ADDRESS_SPACE = 4 * 2**30
"""A backstop only. The memory limit is on resident memory, and the judge watches that."""
CPU_SECONDS = 600
OPEN_FILES = 64
STACK_BYTES = 120 * 2**20
"""For deep recursion. Linux keeps 128 MB free below the main stack, whatever its limit was."""

# From linux/prctl.h and linux/landlock.h. The three calls have one number on every architecture.
SET_PDEATHSIG, SET_SECCOMP, SET_NO_NEW_PRIVS, SECCOMP_MODE_FILTER = 1, 22, 38, 2
CREATE_RULESET, ADD_RULE, RESTRICT_SELF, PATH_BENEATH = 444, 445, 446, 1
EXECUTE, WRITE_FILE, READ_FILE, READ_DIR = 1, 1 << 1, 1 << 2, 1 << 3
REMOVE_DIR, REMOVE_FILE, MAKE_DIR, MAKE_FILE = 1 << 4, 1 << 5, 1 << 7, 1 << 8
FIRST_VERSION_RIGHTS = (1 << 13) - 1  # What later versions added, the seccomp filter refuses.
OWN_PROCESS = 0x7FFF_FFF1
"""Stands in a filter for the id of the process that applies it. No process has so high an id."""


def _libc(function: str, *arguments: int | bytes) -> int:
    import ctypes

    call = getattr(ctypes.CDLL(None, use_errno=True), function)
    result: int = call(*(ctypes.c_long(a) if isinstance(a, int) else a for a in arguments))
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def landlock_version() -> int:
    """Raises OSError where the kernel has no Landlock."""
    return _libc("syscall", CREATE_RULESET, 0, 0, 1)


def die_with_parent() -> bool:
    """Ask the kernel to end this process when its parent ends. Returns whether it will."""
    if sys.platform == "linux":
        with suppress(ImportError, OSError):
            return _libc("prctl", SET_PDEATHSIG, 9, 0, 0, 0) == 0
    return False


def limit_resources(**others: int) -> None:
    """Set those resource limits that this system has. `others` are named as in `RLIMIT_CPU`."""
    try:
        import resource
    except ImportError:  # Windows.
        return
    limits = {"AS": ADDRESS_SPACE, "CPU": CPU_SECONDS, "NOFILE": OPEN_FILES, "CORE": 0, **others}
    stack = limits.pop("STACK", STACK_BYTES)
    for name, most in limits.items():
        with suppress(ValueError, OSError):  # macOS refuses RLIMIT_AS.
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (most, most))
    with suppress(ValueError, OSError):  # The hard limit stays, as answers often raise this one.
        resource.setrlimit(
            resource.RLIMIT_STACK, (stack, resource.getrlimit(resource.RLIMIT_STACK)[1])
        )


_rulesets: dict[tuple[tuple[str, int], ...], int] = {}


def prepare(policy: dict[str, Any]) -> int:
    """Landlock's rules for a `Policy`'s fields. They bind nobody yet, and a fork inherits them."""
    rights = {
        "readable": READ_FILE,
        "listable": READ_DIR,
        "executable": READ_FILE | EXECUTE,
        "writable": WRITE_FILE | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_FILE,
    }
    listed = ((path, right) for name, right in rights.items() for path in policy[name])
    granted = (*listed, (os.devnull, READ_FILE | WRITE_FILE))
    if granted not in _rulesets:
        _rulesets[granted] = _ruleset(granted)
    return _rulesets[granted]


def confine(policy: dict[str, Any]) -> None:
    """Takes a `Policy`'s fields. Only this thread and its offspring are bound."""
    _libc("prctl", SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    # Each process for itself: two that were bound before a fork could open each other's pipes.
    _libc("syscall", RESTRICT_SELF, prepare(policy), 0)
    while _rulesets:
        os.close(_rulesets.popitem()[1])
    placeholder, own = (struct.pack("I", number) for number in (OWN_PROCESS, os.getpid()))
    _restrict_calls(bytes.fromhex(policy["filter"]).replace(placeholder, own))


def _ruleset(rights: tuple[tuple[str, int], ...]) -> int:
    ruleset = _libc("syscall", CREATE_RULESET, struct.pack("=Q", FIRST_VERSION_RIGHTS), 8, 0)
    for path, allowed in rights:
        with suppress(FileNotFoundError, PermissionError):
            handle = os.open(path, os.O_PATH)
            rule = struct.pack("=Qi", allowed, handle)
            _libc("syscall", ADD_RULE, ruleset, PATH_BENEATH, rule, 0)
            os.close(handle)
    return ruleset


def _restrict_calls(seccomp_filter: bytes) -> None:
    import ctypes

    instructions = ctypes.create_string_buffer(seccomp_filter)
    program = struct.pack("HP", len(seccomp_filter) // 8, ctypes.addressof(instructions))
    _libc("prctl", SET_SECCOMP, SECCOMP_MODE_FILTER, program, 0, 0)
