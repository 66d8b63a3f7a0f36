"""Starts compilers and non-Python workers under resource limits and confinement."""

import marshal
import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from math import ceil
from pathlib import Path

from ..errors import JudgeError
from .context import RunContext
from .policy import KIT_FOLDER, Policy
from .scratch import scratch_folder

BOOT = (
    "import sys; kit = sys.modules['_kit'] = type(sys)('_kit'); kit.__path__ = [sys.argv[1]]; "
    "from _kit.sandbox.launcher import main; main()"
)
OPEN_FILES = 1024
"""The most files that a compiler or a non-Python worker may have open at once.

The limit is higher than Python's, because other runtimes keep their libraries open.
"""
TOOL_LIMIT = 10_000
"""The most CPU time for each process of a compiler or other tool, in calibration workloads."""
TOOL_FILE_BYTES = 64 * 2**20
"""The size of the largest file that a compiler or other tool may write, in bytes."""
MAX_OUTPUT = 2**19
"""The most bytes of a compiler's or other tool's output that the judge reads."""
OUTPUT_FILE = "output.log"


@dataclass(frozen=True)
class Command:
    """A program to run, with its arguments, its environment variables and its confinement."""

    arguments: Sequence[str]
    environment: Mapping[str, str]
    policy: Policy | None
    """What the program may access besides its working directory, which it can always read.

    With None, the program runs unconfined, under resource limits only.
    """


def confined(command: Command, greeting: bytes = b"", **limits: int) -> list[str]:
    """Return the command line that runs `command` under its policy and the resource `limits`.

    Run the command line in a temporary folder, because the program may read its working directory.
    `greeting` is written to standard output just before the program starts.
    """
    policy = command.policy and replace(
        command.policy,
        readable=[*command.policy.readable, "."],
        listable=[*command.policy.listable, "."],
    )
    plan = (
        os.getpid(),
        list(command.arguments),
        {**launcher_environment(), **command.environment},
        {"NOFILE": OPEN_FILES, **limits},
        vars(policy) if policy else None,
        greeting,
    )
    graders = os.path.join(KIT_FOLDER, "graders")
    return [sys.executable, "-I", "-S", "-c", BOOT, graders, marshal.dumps(plan).hex()]


def launcher_environment() -> dict[str, str]:
    """Return the only environment variables of the user's that compilers and workers inherit."""
    return {name: os.environ[name] for name in ("LD_LIBRARY_PATH",) if name in os.environ}


@dataclass(frozen=True)
class ToolRun:
    """The result of running a compiler or other tool: its exit status, its output and its files."""

    status: int
    output: str
    made: dict[str, bytes]
    """The contents of the output files that the caller asked for, by relative path."""

    @property
    def broke_a_limit(self) -> bool:
        """Return whether the tool was killed, as happens when it exceeds a resource limit."""
        return -self.status in (signal.SIGXCPU, signal.SIGXFSZ, signal.SIGKILL)


def run_tool(
    commands: Sequence[Command], files: Mapping[str, bytes], wanted: str, context: RunContext
) -> ToolRun:
    """Run `commands` in order in a temporary folder holding `files`, stopping at the first failure.

    If every command succeeds, the result includes the files that match the glob pattern `wanted`.
    Raises JudgeError if the machine is at fault.
    """
    seconds, status = ceil(context.calibration.seconds(TOOL_LIMIT)), 0
    with scratch_folder({**files, OUTPUT_FILE: b""}) as folder:
        for command in commands:
            policy = command.policy and replace(command.policy, writable=(".",))
            arguments = confined(
                replace(command, policy=policy), CPU=seconds, FSIZE=TOOL_FILE_BYTES
            )
            if status := _run(arguments, folder, 10 * seconds, context):
                break
        if status and shutil.disk_usage(folder).free < TOOL_FILE_BYTES:
            raise JudgeError(f"the disk of {folder.parent} is full. Free some space, or set TMPDIR")
        with (folder / OUTPUT_FILE).open("rb") as log:
            output = log.read(MAX_OUTPUT).decode(errors="replace")
        paths = [] if status else filter(Path.is_file, folder.glob(wanted))
        made = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    return ToolRun(status, output, made)


def _run(arguments: list[str], folder: Path, timeout: float, context: RunContext) -> int:
    """Run the command line `arguments` in `folder`, log its output, and return its exit status.

    Raises JudgeError if the command cannot start, or is still running after `timeout` seconds.
    """
    try:
        with (folder / OUTPUT_FILE).open("ab") as log:
            process = subprocess.Popen(
                arguments,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env=launcher_environment(),
                cwd=folder,
                start_new_session=True,
            )
    except OSError as error:
        raise JudgeError(f"the compiler could not be started: {error}") from error
    try:
        deadline = time.monotonic() + timeout
        while process.poll() is None:
            context.check_cancelled()
            if time.monotonic() > deadline:
                raise JudgeError("the machine is too busy to give the compiler enough CPU time")
            time.sleep(0.004)
        return process.returncode
    finally:
        if process.returncode != 0:
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
