"""Confines itself, and then becomes a program that knows nothing of confinement.

It is a process of its own, and starts before every compiler and worker, so it imports little.
"""

import _signal  # type: ignore[import-not-found]
import marshal
import os
import sys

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
        # Python ignores two, and a shell's background job the two that ask a runtime where it is.
        for ignored in (_signal.SIGPIPE, _signal.SIGXFSZ, _signal.SIGINT, _signal.SIGQUIT):
            _signal.signal(ignored, _signal.SIG_DFL)
        _signal.pthread_sigmask(_signal.SIG_SETMASK, ())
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
