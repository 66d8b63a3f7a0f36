"""Draws up what a confined worker may read and do, or says why this system cannot confine one."""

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
"""A worker that may read this has to follow the link itself, to reach its own."""


@dataclass(frozen=True)
class Policy:
    readable: list[str]
    listable: list[str]
    filter: str
    """A seccomp program, in hexadecimal."""
    executable: tuple[str, ...] = ()
    writable: tuple[str, ...] = ()


@dataclass(frozen=True)
class Unavailable:
    reason: str
    remedy: str


ELSEWHERE = "Grade strangers' code in a virtual machine with 64-bit Linux"
NO_LANDLOCK = {
    errno.ENOSYS: Unavailable(
        "this kernel does not offer Landlock",
        "Use Linux 5.13 or later, built with Landlock. gVisor and Docker Desktop may lack it",
    ),
    errno.EOPNOTSUPP: Unavailable(
        "Landlock is turned off at boot",
        "Add landlock to the kernel's lsm= parameter, and restart",
    ),
    errno.EPERM: Unavailable(
        "the container that this runs in refuses Landlock",
        "Allow the three landlock_ system calls in its seccomp profile, or update its runtime",
    ),
}


def why_unconfined() -> Unavailable | None:
    """Why this machine cannot confine a worker, or None if it can."""
    if sys.platform != "linux":
        return Unavailable("confinement needs Linux", ELSEWHERE)
    if architecture := unsupported_architecture():
        return Unavailable(f"confinement is not written for {architecture}", ELSEWHERE)
    try:
        landlock_version()
    except OSError as error:
        return NO_LANDLOCK.get(error.errno or 0, NO_LANDLOCK[errno.ENOSYS])
    except ImportError:
        return Unavailable("this Python has no ctypes module", "Install the kit in another Python")
    try:
        compile_filter(())
        _library_folders()
    except (ImportError, OSError, RuntimeError, AttributeError) as error:
        remedy = "Install your distribution's libseccomp. On Alpine it cannot be found even then"
        return Unavailable(f"libseccomp cannot be used ({error})", remedy)
    return None


def policy_for(runtime: Sequence[str], calls: Sequence[str] = ()) -> Policy | None:
    """A worker may read the `runtime` files and folders, and the system's C libraries.

    It may not read the kit, nor any installed Python package that lies within those folders.
    `calls` are the system calls that it needs beyond the usual ones. None if `why_unconfined`.
    """
    if why_unconfined():
        return None
    seccomp_filter, libraries = compile_filter(tuple(calls)), _library_folders()
    roots = [path if path == OWN_MAPS else os.path.realpath(path) for path in runtime]
    hidden = _hidden(roots + libraries)
    readable = [path for root in roots + libraries for path in _without(root, hidden)]
    listable = list(filter(os.path.isdir, roots))
    return Policy([*dict.fromkeys(readable), "/etc/ld.so.cache"], listable, seccomp_filter.hex())


@cache
def _library_folders() -> list[str]:
    """Where the C libraries are that modules such as `hashlib` and `decimal` load on import."""
    with open(OWN_MAPS, errors="surrogateescape") as maps:
        mapped = {line.split(maxsplit=5)[-1].strip() for line in maps}
    system = ("libc.", "libc-", "ld-musl", "libffi", "libz.")
    return sorted({os.path.dirname(p) for p in mapped if os.path.basename(p).startswith(system)})


def _hidden(roots: list[str]) -> list[str]:
    """The reference solutions may be among the installed packages."""
    homes = [*roots, *(path for root in roots for path in _named(root, "python", ""))]
    installed = [path for home in homes for path in _named(home, "", "-packages")]
    kit = [os.path.join(KIT_FOLDER, name) for name in ("problems", "solutions", "graders")]
    return [os.path.realpath(path) for path in installed + kit]


def _named(folder: str, start: str, end: str) -> list[str]:
    """As `glob` would find `start*end`, but sooner."""
    try:
        names = os.listdir(folder)
    except OSError:
        return []
    return [f"{folder}/{name}" for name in names if name.startswith(start) and name.endswith(end)]


def _without(path: str, hidden: list[str]) -> Iterator[str]:
    """Paths that cover `path` but nothing hidden. Landlock can allow a folder only as a whole."""
    if any(f"{path}/".startswith(f"{secret}/") for secret in hidden):
        return
    if not any(secret.startswith(f"{path}/") for secret in hidden):
        yield path
        return
    for entry in os.scandir(path):
        if not entry.is_symlink():
            yield from _without(entry.path, hidden)
