"""The launcher: a process that confines itself, then executes a compiler or a worker program.

The executed program inherits the confinement and needs no code for it. A launcher starts before
every compiler and non-Python worker, so this module imports as little as possible.
"""

import _signal  # type: ignore[import-not-found]
import marshal
import os
import sys

from . import lockdown

FAILURE_STATUS = 125


def main() -> None:
    """Apply limits and confinement to this process, then replace it with the requested program.

    `sys.argv[2]` holds the command and its limits, as encoded by `programs.confined`.
    """
    judge_pid, command, environment, limits, policy, greeting = marshal.loads(
        bytes.fromhex(sys.argv[2])
    )
    try:
        lockdown.die_with_parent()
        if os.getppid() != judge_pid:
            os._exit(FAILURE_STATUS)
        # Ignored signals stay ignored across exec. Python ignores SIGPIPE and SIGXFSZ. A shell's
        # background job ignores SIGINT and SIGQUIT, which the judge sends to get a stack dump.
        for ignored in (_signal.SIGPIPE, _signal.SIGXFSZ, _signal.SIGINT, _signal.SIGQUIT):
            _signal.signal(ignored, _signal.SIG_DFL)
        _signal.pthread_sigmask(_signal.SIG_SETMASK, ())
        if not os.access(command[0], os.X_OK):
            raise OSError(f"cannot run {command[0]}. Set TMPDIR to a folder not mounted noexec")
        lockdown.limit_resources(**limits)
        if policy:
            lockdown.confine(policy)
        os.write(1, greeting)
        os.execve(command[0], command, environment)
    except OSError as error:
        print(error, flush=True)
        os._exit(FAILURE_STATUS)
