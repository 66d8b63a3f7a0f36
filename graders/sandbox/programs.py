"""Starts a program that is not Python under limits and confinement: a compiler, or a worker."""

import marshal
import os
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
"""Runtimes hold their libraries open."""
TOOL_LIMIT = 10_000
"""CPU time in calibration workloads, for each of a tool's processes."""
TOOL_FILE_BYTES = 64 * 2**20
MAX_OUTPUT = 2**16
OUTPUT_FILE = "output.log"


@dataclass(frozen=True)
class Command:
    arguments: Sequence[str]
    environment: Mapping[str, str]
    policy: Policy | None
    """None runs it with limits only. It may also read the folder that it runs in."""


def confined(command: Command, greeting: bytes = b"", **limits: int) -> list[str]:
    """What to run, in a scratch folder. `greeting` is written once all is ready for the program."""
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
    """All that is passed on of the user's."""
    return {name: os.environ[name] for name in ("LD_LIBRARY_PATH",) if name in os.environ}


@dataclass(frozen=True)
class ToolRun:
    status: int
    output: str
    made: dict[str, bytes]
    """The files that were asked for."""

    @property
    def broke_a_limit(self) -> bool:
        return -self.status in (signal.SIGXCPU, signal.SIGXFSZ, signal.SIGKILL)


def run_tool(
    commands: Sequence[Command], files: Mapping[str, bytes], wanted: str, context: RunContext
) -> ToolRun:
    """Runs each in turn among the files, until one fails. `wanted` is a glob. Raises JudgeError."""
    seconds, status = ceil(context.calibration.seconds(TOOL_LIMIT)), 0
    with scratch_folder({**files, OUTPUT_FILE: b""}) as folder:
        for command in commands:
            policy = command.policy and replace(command.policy, writable=(".",))
            arguments = confined(
                replace(command, policy=policy), CPU=seconds, FSIZE=TOOL_FILE_BYTES
            )
            if status := _run(arguments, folder, 10 * seconds, context):
                break
        with (folder / OUTPUT_FILE).open("rb") as log:
            output = log.read(MAX_OUTPUT).decode(errors="replace")
        paths = [] if status else filter(Path.is_file, folder.glob(wanted))
        made = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
    return ToolRun(status, output, made)


def _run(arguments: list[str], folder: Path, patience: float, context: RunContext) -> int:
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
        deadline = time.monotonic() + patience
        while process.poll() is None:
            context.check_cancelled()
            if time.monotonic() > deadline:
                raise JudgeError("the machine is too busy to give the compiler its time")
            time.sleep(0.004)
        return process.returncode
    finally:
        if process.returncode != 0:
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
