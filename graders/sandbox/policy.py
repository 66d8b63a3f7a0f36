"""Decides what a confined worker may read and do, or says why this system cannot confine
workers.
"""

import errno
import os
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from .lockdown import landlock_version
from .syscalls import compile_filter, unsupported_architecture

KIT_FOLDER = os.path.dirname(os.path.dirname(os.path.dirname(os.path.realpath(__file__))))
OWN_MAPS = "/proc/self/maps"
"""The path at which a process reads its own memory map.

A policy keeps this path unresolved, because /proc/self must resolve to the worker, not to the
judge.
"""


@dataclass(frozen=True)
class Policy:
    """The files that a confined process may access, and the system calls that it may make."""

    readable: list[str]
    """The files that the process may read. A folder stands for everything below it."""
    listable: list[str]
    """The folders whose entries the process may list."""
    filter: str
    """The seccomp filter that limits system calls: a BPF program, in hexadecimal."""
    executable: tuple[str, ...] = ()
    writable: tuple[str, ...] = ()


@dataclass(frozen=True)
class Unavailable:
    """The reason why this machine cannot confine a worker, and what the user can do about it."""

    reason: str
    remedy: str


USE_LINUX_VM = "Grade untrusted code in a virtual machine that runs 64-bit Linux"
NO_LANDLOCK = {
    errno.ENOSYS: Unavailable(
        "this Linux kernel lacks the Landlock security module",
        "Use Linux 5.13 or later with Landlock, which gVisor and Docker Desktop may lack",
    ),
    errno.EOPNOTSUPP: Unavailable(
        "the kernel's Landlock security module was turned off at boot",
        "Add landlock to the kernel's lsm= boot parameter, and reboot",
    ),
    errno.EPERM: Unavailable(
        "this container blocks the kernel's Landlock security module",
        "Update the container runtime, or allow the landlock_* calls in its seccomp profile",
    ),
}


def why_unconfined() -> Unavailable | None:
    """Return the reason why this machine cannot confine a worker, or None if it can."""
    if sys.platform != "linux":
        return Unavailable("confinement needs Linux", USE_LINUX_VM)
    if architecture := unsupported_architecture():
        return Unavailable(f"confinement does not support {architecture}", USE_LINUX_VM)
    try:
        landlock_version()
    except OSError as error:
        return NO_LANDLOCK.get(error.errno or 0, NO_LANDLOCK[errno.ENOSYS])
    except ImportError:
        return Unavailable("this Python has no ctypes module", "Use a Python that has ctypes")
    try:
        compile_filter(())
        _library_folders()
    except (ImportError, OSError, RuntimeError, AttributeError) as error:
        remedy = "Install your distribution's libseccomp package (this does not help on Alpine)"
        return Unavailable(f"libseccomp cannot be used ({error})", remedy)
    return None


def policy_for(runtime: Sequence[str], calls: Sequence[str] = ()) -> Policy | None:
    """Return a policy that lets a worker read the `runtime` paths and the system's C libraries.

    The policy hides the kit, and any installed Python packages inside the readable folders. `calls`
    names the system calls that the worker needs beyond the default set. Returns None if this
    machine cannot confine a worker.
    """
    if why_unconfined():
        return None
    seccomp_filter, libraries = compile_filter(tuple(calls)), _library_folders()
    roots = [path if path == OWN_MAPS else os.path.realpath(path) for path in runtime]
    hidden = _hidden_paths(roots + libraries)
    readable = [path for root in roots + libraries for path in _paths_excluding(root, hidden)]
    listable = list(filter(os.path.isdir, roots))
    return Policy([*dict.fromkeys(readable), "/etc/ld.so.cache"], listable, seccomp_filter.hex())


@cache
def _library_folders() -> list[str]:
    """Return the folders of the C libraries that modules like `hashlib` and `decimal` load."""
    with open(OWN_MAPS, errors="surrogateescape") as maps:
        mapped = {line.split(maxsplit=5)[-1].strip() for line in maps}
    system = ("libc.", "libc-", "ld-musl", "libffi", "libz.")
    return sorted({os.path.dirname(p) for p in mapped if os.path.basename(p).startswith(system)})


def _hidden_paths(roots: list[str]) -> list[str]:
    """Return the folders that a worker must not read: the kit, and Python packages under `roots`.

    Installed packages are hidden because the kit's reference solutions may be among them.
    """
    homes = [*roots, *(path for root in roots for path in _entries_matching(root, "python", ""))]
    installed = [path for home in homes for path in _entries_matching(home, "", "-packages")]
    kit = [os.path.join(KIT_FOLDER, name) for name in ("problems", "solutions", "graders")]
    return [os.path.realpath(path) for path in installed + kit]


def _entries_matching(folder: str, start: str, end: str) -> list[str]:
    """Return the paths in `folder` whose names begin with `start` and finish with `end`.

    This function is faster than the equivalent `glob`.
    """
    try:
        names = os.listdir(folder)
    except OSError:
        return []
    return [f"{folder}/{name}" for name in names if name.startswith(start) and name.endswith(end)]


def _paths_excluding(path: str, hidden: list[str]) -> Iterator[str]:
    """Yield paths that together cover everything under `path` except the `hidden` folders.

    Landlock can only allow a folder as a whole, so a folder that contains a hidden folder is
    replaced by its other entries.
    """
    if any(f"{path}/".startswith(f"{secret}/") for secret in hidden):
        return
    if not any(secret.startswith(f"{path}/") for secret in hidden):
        yield path
        return
    for entry in os.scandir(path):
        if not entry.is_symlink():
            yield from _paths_excluding(entry.path, hidden)
