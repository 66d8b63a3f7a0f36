"""Detects a machine that is short of threads or memory, so that no submission is blamed for it."""

import sys
from threading import Event, Thread

MIN_THREADS = 32
"""The number of threads that a machine must be able to start for grading to be fair."""
MIN_ADDRESS_SPACE = 2**30
"""The virtual memory that a worker must be allowed for grading to be fair, in bytes."""


def lacks_threads() -> bool:
    """Return whether the judge's own process is unable to start MIN_THREADS threads right now."""
    done = Event()
    try:
        for _ in range(MIN_THREADS):
            Thread(target=done.wait, daemon=True).start()
    except RuntimeError:
        return True
    finally:
        done.set()
    return False


def limits_address_space() -> bool:
    """Return whether `ulimit` forbids the terabytes of addresses that AddressSanitizer reserves."""
    import resource

    limits = resource.getrlimit(resource.RLIMIT_AS)[1], resource.getrlimit(resource.RLIMIT_DATA)[0]
    return limits != (resource.RLIM_INFINITY, resource.RLIM_INFINITY)


def lacks_memory() -> bool:
    """Return whether workers would inherit too low a memory limit, as set by `ulimit -v`
    or `-d`.
    """
    if sys.platform == "win32":
        return False
    import resource

    limits = (
        resource.getrlimit(resource.RLIMIT_AS)[1],
        resource.getrlimit(resource.RLIMIT_DATA)[0],
    )
    return any(0 <= limit < MIN_ADDRESS_SPACE for limit in limits)
