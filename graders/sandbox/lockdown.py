"""Applies resource limits and confinement to the current process. Confinement cannot be undone.

This module runs inside the worker process, so it uses only the standard library.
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
"""The most virtual memory that a process may map, in bytes.

This limit is only a backstop. The real memory limit is on resident memory, which the judge watches.
"""
CPU_SECONDS = 600
OPEN_FILES = 64
STACK_BYTES = 120 * 2**20
"""The size limit of the main thread's stack, in bytes, large enough for deep recursion.

Linux keeps 128 MB free below the main stack, whatever the stack limit was when the process started.
"""

# These constants come from linux/prctl.h and linux/landlock.h. Landlock's three system calls have
# the same numbers on every architecture.
SET_PDEATHSIG, SET_SECCOMP, SET_NO_NEW_PRIVS, SECCOMP_MODE_FILTER = 1, 22, 38, 2
CREATE_RULESET, ADD_RULE, RESTRICT_SELF, PATH_BENEATH = 444, 445, 446, 1
EXECUTE, WRITE_FILE, READ_FILE, READ_DIR = 1, 1 << 1, 1 << 2, 1 << 3
REMOVE_DIR, REMOVE_FILE, MAKE_DIR, MAKE_FILE = 1 << 4, 1 << 5, 1 << 7, 1 << 8
# The seccomp filter blocks the operations that later versions of Landlock added rights for.
FIRST_VERSION_RIGHTS = (1 << 13) - 1
OWN_PID = 0x7FFF_FFF1
"""A placeholder in a seccomp filter for the id of the process that installs the filter.

No real process has an id this high.
"""


def _libc(function: str, *arguments: int | bytes) -> int:
    """Call the C library's `function` with `arguments`, and return its result or raise OSError."""
    import ctypes

    call = getattr(ctypes.CDLL(None, use_errno=True), function)
    result: int = call(*(ctypes.c_long(a) if isinstance(a, int) else a for a in arguments))
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def landlock_version() -> int:
    """Return the kernel's Landlock ABI version. Raises OSError if Landlock is unavailable."""
    return _libc("syscall", CREATE_RULESET, 0, 0, 1)


def die_with_parent() -> bool:
    """Ask the kernel to kill this process when its parent exits, and return whether it agreed."""
    if sys.platform == "linux":
        with suppress(ImportError, OSError):
            return _libc("prctl", SET_PDEATHSIG, 9, 0, 0, 0) == 0
    return False


def limit_resources(**overrides: int) -> None:
    """Set this process's resource limits, skipping any that the operating system refuses.

    `overrides` replace or add to the default limits. Each keyword is the name of an `RLIMIT_`
    constant without that prefix, as in `CPU=10`.
    """
    try:
        import resource
    except ImportError:  # Windows.
        return
    limits = {"AS": ADDRESS_SPACE, "CPU": CPU_SECONDS, "NOFILE": OPEN_FILES, "CORE": 0, **overrides}
    stack = limits.pop("STACK", STACK_BYTES)
    for name, limit in limits.items():
        with suppress(ValueError, OSError):  # macOS refuses RLIMIT_AS.
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (limit, limit))
    # Keep the hard limit, because submissions often raise their own stack limit.
    with suppress(ValueError, OSError):
        hard = resource.getrlimit(resource.RLIMIT_STACK)[1]  # On macOS it is just under 64 MB.
        resource.setrlimit(resource.RLIMIT_STACK, (hard if 0 < hard < stack else stack, hard))


_rulesets: dict[tuple[tuple[str, int], ...], int] = {}


def prepare(policy: dict[str, Any]) -> int:
    """Build and cache the Landlock ruleset for `policy`, and return the ruleset's file descriptor.

    `policy` holds the fields of a `Policy`. The ruleset restricts no process until `confine`
    applies it, and forked workers inherit the cached ruleset.
    """
    rights = {
        "readable": READ_FILE,
        "listable": READ_DIR,
        "executable": READ_FILE | EXECUTE,
        "writable": WRITE_FILE | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_FILE,
    }
    listed = ((path, right) for name, right in rights.items() for path in policy[name])
    granted = (*listed, (os.devnull, READ_FILE | WRITE_FILE))
    if granted not in _rulesets:
        _rulesets[granted] = _create_ruleset(granted)
    return _rulesets[granted]


def confine(policy: dict[str, Any]) -> None:
    """Restrict the calling thread to the files and system calls that `policy` allows.

    `policy` holds the fields of a `Policy`. Threads and processes that the calling thread starts
    later are restricted too, but threads that already exist are not.
    """
    _libc("prctl", SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    # Each worker restricts itself after the fork. Two workers that inherited one restriction from
    # the fork server could open each other's pipes.
    _libc("syscall", RESTRICT_SELF, prepare(policy), 0)
    while _rulesets:
        os.close(_rulesets.popitem()[1])
    placeholder, own = (struct.pack("I", number) for number in (OWN_PID, os.getpid()))
    _install_seccomp_filter(bytes.fromhex(policy["filter"]).replace(placeholder, own))


def _create_ruleset(rights: tuple[tuple[str, int], ...]) -> int:
    ruleset = _libc("syscall", CREATE_RULESET, struct.pack("=Q", FIRST_VERSION_RIGHTS), 8, 0)
    for path, allowed in rights:
        with suppress(FileNotFoundError, PermissionError):
            handle = os.open(path, os.O_PATH)
            rule = struct.pack("=Qi", allowed, handle)
            _libc("syscall", ADD_RULE, ruleset, PATH_BENEATH, rule, 0)
            os.close(handle)
    return ruleset


def _install_seccomp_filter(seccomp_filter: bytes) -> None:
    import ctypes

    instructions = ctypes.create_string_buffer(seccomp_filter)
    program = struct.pack("HP", len(seccomp_filter) // 8, ctypes.addressof(instructions))
    _libc("prctl", SET_SECCOMP, SECCOMP_MODE_FILTER, program, 0, 0)
