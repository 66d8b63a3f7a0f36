"""Runs tree-sitter in a confined process, because it is C code that reads a stranger's text.

The process is kept for later files, and ends when the judge closes its pipe or exits.
"""

import os
import sys
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import TypeVar

from ..errors import JudgeError
from ..sandbox.channel import Message
from ..sandbox.context import RunContext
from ..sandbox.failure import Failure
from ..sandbox.interpreter import GRADERS, python_command, python_environment
from ..sandbox.policy import policy_for
from ..sandbox.process import INTERFERED, Launch, WorkerProcess
from .grammar import Grammar

T = TypeVar("T")
BASE_LIMIT, LIMIT_PER_CHARACTER = 1000, 0.02
"""The CPU time allowed for parsing one file, in calibration workloads."""
BOOT = "sys.path += sys.argv[2:]; from _kit.syntax.worker import serve; serve()"


class _Parser:
    """One parser process for one grammar. Only one thread at a time may use it."""

    def __init__(self, grammar: Grammar) -> None:
        command = python_command(BOOT, *filter(os.path.isabs, sys.path))
        environment = python_environment()
        self.is_used, self._context = False, RunContext()
        launch = Launch(command, environment, GRADERS, None, lambda line: True, lambda lines: ())
        self._process = WorkerProcess(launch, self._context)
        policy = policy_for([])
        self._process.channel.send({**grammar._asdict(), "policy": policy and vars(policy)})

    def ask(
        self, request: Message, read: Callable[[Message], T], idle: list["_Parser"]
    ) -> T | Failure:
        """Return what `read` makes of the reply to `request`, and add this parser to `idle`.

        After a Failure or an exception, the process is ended instead, so no stale reply is read.
        """
        with ExitStack() as unless_reusable:
            unless_reusable.callback(self._process.kill)
            budget = self._context.budget(BASE_LIMIT + LIMIT_PER_CHARACTER * len(request["text"]))
            if not self.is_used:
                self._process.await_reply({"reply": "ready"})
            self.is_used = True
            if isinstance(reply := self._process.ask(request, budget), Failure):
                return reply
            try:
                result = read(reply)
            except (AttributeError, LookupError, TypeError, ValueError):  # A reply is not trusted.
                return INTERFERED
            unless_reusable.pop_all()
        idle.append(self)
        return result


_idle: dict[tuple[int, Grammar], list[_Parser]] = defaultdict(list)
"""The parsers that no thread is using, by grammar and by the id of the process that owns them."""


def start_parser(grammar: Grammar) -> None:
    """Start a parser for `grammar` unless one is idle, and return while it is still booting."""
    if not (idle := _idle[os.getpid(), grammar]):
        with suppress(JudgeError):  # `parse` will try again, and raise.
            idle.append(_Parser(grammar))


def parse(
    text: str, grammar: Grammar, read: Callable[[Message], T], whole_tree: bool = False
) -> T | Failure:
    """Parse `text`, and return what `read` makes of the parser's reply, or how the parser failed.

    The reply is an outline, or with `whole_tree`, a list of all the nodes.
    Only a new parser's failure is held against the text: a used parser may have been killed, or
    harmed by an earlier file. Raises JudgeError if the machine cannot run a parser.
    """
    idle, request = _idle[os.getpid(), grammar], {"text": text, "tree": whole_tree}
    with suppress(IndexError, JudgeError):
        parser = idle.pop()
        was_used = parser.is_used
        if not isinstance(result := parser.ask(request, read, idle), Failure) or not was_used:
            return result
    return _Parser(grammar).ask(request, read, idle)
