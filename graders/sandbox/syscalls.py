"""Lists the system calls that a confined process may make. All other calls fail with EPERM."""

import errno
import os
import struct
from functools import cache
from typing import IO

from .lockdown import OWN_PID

# Each architecture has only some of these calls. `compile_filter` skips the missing ones.
ALWAYS_ALLOWED = """
    read readv pread64 write writev lseek close dup dup2 dup3 pipe pipe2 getdents getdents64
    stat lstat fstat newfstatat statx access faccessat faccessat2
    readlink readlinkat getcwd chdir
    brk mmap munmap mremap mprotect
    futex set_robust_list rseq set_tid_address sched_yield sched_getaffinity getcpu
    exit exit_group restart_syscall
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack alarm setitimer getitimer pause
    clock_gettime clock_getres gettimeofday time times getrusage getrlimit
    nanosleep clock_nanosleep select pselect6 poll ppoll
    epoll_create1 epoll_ctl epoll_wait epoll_pwait getsockname recvfrom
    getpid getppid gettid getuid geteuid getgid getegid uname sysinfo getrandom
"""
TO_START_A_PROGRAM = "execve arch_prctl eventfd2 epoll_pwait2 tgkill"
TO_COMPILE = "ftruncate fallocate pwrite64 unlink unlinkat mkdir mkdirat umask flock"
TO_START_PROCESSES = "clone fork vfork wait4"
PRIVATE_MEMORY_ONLY = "no_shared_mmap"
"""Among a filter's extra calls, this name forbids shared memory, which a process can keep without
its being resident. A process that has no limit on its address space must not have any."""
OWN_SIGNALS = (3, 6, 11, 12, 23, 34)
"""The signals that a process may send to its own threads: QUIT, ABRT, SEGV, USR2, URG and RTMIN.

Language runtimes use these signals to stop their own threads.
"""
CLONE_THREAD = 0x10000
MAP_SHARED = 1
RLIMIT_STACK = 3
UNIX_FAMILY, STREAM, SOCKET_TYPE_MASK = 1, 1, 0xF
FIRST_PRIVILEGED_ADVICE = 100
# The fcntl commands that duplicate a descriptor, or get and set its flags. F_SETOWN is left out,
# because it can be used to signal another process.
DESCRIPTOR_COMMANDS = (0, 1, 2, 3, 4, 1030)
DESCRIPTOR_IOCTLS = (0x541B, 0x5421, 0x5450, 0x5451)  # FIONREAD, FIONBIO, FIONCLEX, FIOCLEX


def unsupported_architecture() -> str | None:
    """Return this machine's architecture name if the seccomp filter does not support it,
    else None.
    """
    if struct.calcsize("P") < 8:  # 32-bit systems use different system calls, such as fcntl64.
        return "32-bit systems"
    # On s390, the first two arguments of clone are swapped.
    return "s390" if os.uname().machine.startswith("s390") else None


def _scratch_file() -> IO[bytes]:
    # Python builds for old systems, such as conda's, lack memfd_create.
    if hasattr(os, "memfd_create"):
        return open(os.memfd_create("filter"), "w+b")
    import tempfile

    return tempfile.TemporaryFile()


@cache
def compile_filter(extra_calls: tuple[str, ...]) -> bytes:
    """Return a seccomp BPF program that allows the default system calls and `extra_calls`.

    The judge compiles the filter so that workers need not load libseccomp. If `tgkill` or
    `sched_setaffinity` is among `extra_calls`, a process may use the call only on itself.
    """
    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))

    def allow(call: str, *conditions: object) -> None:
        rules.add_rule(seccomp.ALLOW, call, *conditions)

    def equals(argument: int, value: int) -> object:
        return seccomp.Arg(argument, seccomp.EQ, value)

    def masked(argument: int, mask: int, value: int) -> object:
        return seccomp.Arg(argument, seccomp.MASKED_EQ, mask, value)

    own: dict[str, list[tuple[object, ...]]] = {
        "tgkill": [(equals(0, OWN_PID), equals(2, number)) for number in OWN_SIGNALS],
        "sched_setaffinity": [(equals(0, 0),)],
        "mmap": [(masked(3, MAP_SHARED, 0),) if PRIVATE_MEMORY_ONLY in extra_calls else ()],
    }
    for call in (*ALWAYS_ALLOWED.split(), *extra_calls):
        if seccomp.resolve_syscall(seccomp.Arch.NATIVE, call) != -1:
            for conditions in own.get(call, [()]):
                allow(call, *conditions)
    # Landlock decides which files can be opened, but before Linux 6.2 Landlock let a read-only open
    # truncate a file.
    for call, flags in (("open", 1), ("openat", 2)):
        allow(call, masked(flags, os.O_TRUNC, 0))
        for mode in (os.O_WRONLY, os.O_RDWR):
            allow(call, masked(flags, os.O_TRUNC | os.O_ACCMODE, os.O_TRUNC | mode))
    # Allow new threads but not new processes. A filter cannot read clone3's flags, so clone3 fails
    # with ENOSYS, which makes libc fall back to clone.
    allow("clone", masked(0, CLONE_THREAD, CLONE_THREAD))
    rules.add_rule(seccomp.ERRNO(errno.ENOSYS), "clone3")
    # A process may read its own limits, and set its stack limit, as recursive solutions often do.
    allow("prlimit64", equals(0, 0), equals(2, 0))
    allow("prlimit64", equals(0, 0), equals(1, RLIMIT_STACK))
    # asyncio wakes itself through a connected socket pair, which cannot reach another process.
    allow("socketpair", equals(0, UNIX_FAMILY), masked(1, SOCKET_TYPE_MASK, STREAM))
    allow("sendto", equals(4, 0))
    allow("madvise", seccomp.Arg(2, seccomp.LT, FIRST_PRIVILEGED_ADVICE))
    for command in DESCRIPTOR_COMMANDS:
        allow("fcntl", equals(1, command))
    for request in DESCRIPTOR_IOCTLS:
        allow("ioctl", equals(1, request))

    with _scratch_file() as exported:
        rules.export_bpf(exported)
        exported.seek(0)
        return exported.read()
