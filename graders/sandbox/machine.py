"""Tells a shortage of the machine's from a fault of the submission's."""

import sys
from threading import Event, Thread

ENOUGH_THREADS = 32
ENOUGH_ADDRESS_SPACE = 2**30


def lacks_threads() -> bool:
    """Whether the judge itself cannot start a modest number of threads just now."""
    done = Event()
    try:
        for _ in range(ENOUGH_THREADS):
            Thread(target=done.wait, daemon=True).start()
    except RuntimeError:
        return True
    finally:
        done.set()
    return False


def lacks_memory() -> bool:
    """Whether workers inherit a limit, such as `ulimit -v`, that leaves them too little."""
    if sys.platform == "win32":
        return False
    import resource

    limits = (
        resource.getrlimit(resource.RLIMIT_AS)[1],
        resource.getrlimit(resource.RLIMIT_DATA)[0],
    )
    return any(0 <= limit < ENOUGH_ADDRESS_SPACE for limit in limits)
