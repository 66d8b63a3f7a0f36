"""Confines itself, and then becomes a program that knows nothing of confinement.

It is a process of its own, and starts before every compiler and worker, so it imports little.
"""

import marshal
import os
import sys
from _signal import SIG_DFL, SIGPIPE, SIGXFSZ, signal  # type: ignore[import-not-found]

from . import lockdown

FAILED = 125


def main() -> None:
    """The one argument is what `programs.confined` drew up."""
    judge, command, environment, limits, policy, greeting = marshal.loads(
        bytes.fromhex(sys.argv[2])
    )
    try:
        lockdown.die_with_parent()
        if os.getppid() != judge:
            os._exit(FAILED)
        for ignored_by_python in (SIGPIPE, SIGXFSZ):
            signal(ignored_by_python, SIG_DFL)
        if not os.access(command[0], os.X_OK):
            raise OSError(f"{command[0]} cannot be run. If TMPDIR is mounted noexec, set another")
        lockdown.limit_resources(**limits)
        if policy:
            lockdown.confine(policy)
        os.write(1, greeting)
        os.execve(command[0], command, environment)
    except OSError as error:
        print(error, flush=True)
        os._exit(FAILED)
