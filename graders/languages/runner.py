"""Calls a submission's function in a worker, and starts a new worker when the last has ended."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from typing import Self

from problems.part import Case

from ..sandbox.calibration import Budget
from ..sandbox.channel import Message
from ..sandbox.context import RunContext
from ..sandbox.failure import Failure, FailureKind
from ..sandbox.process import WorkerProcess
from .program import Program
from .protocol import READY, Outcome, read_failure, read_notes, read_outcome

STATEMENT_LIMIT, LOAD_LIMIT = 1200, 3600
"""The most CPU time for one top-level statement, and for all, in calibration workloads."""
MAX_AT_A_TIME = 32
"""The most test cases that are sent to a worker in one request."""
MAX_STOPPED = 8
"""How many top-level statements may each end a worker before the program counts as not loading."""


class Runner:
    """Runs one program in a worker."""

    def __init__(self, program: Program, context: RunContext, start: bool = True) -> None:
        """With `start`, the first worker starts at once, and boots while the judge works on."""
        self.program = program
        self.context = context
        self.history: list[Case] = []
        """The test cases that were called since the submission was last loaded."""
        self.callees: list[str] = []
        """The ways to call the function, as code, if the worker listed any when it loaded."""
        self.seconds_asked = 0.0
        """The CPU time that all the requests made through `ask` have taken."""
        self._notes: list[str] = []
        self._refusals: list[str] = []
        self._process: WorkerProcess | None = None
        self._loaded = Outcome(failure=program.failure) if program.failure else None
        if start and not program.failure:
            self._start()

    @property
    def _worker(self) -> WorkerProcess:
        assert self._process
        return self._process

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """End the worker process. A later call starts a new worker."""
        if self._process:
            self._process.kill()

    @contextmanager
    def closed_on_error(self) -> Iterator[None]:
        """End the worker process if the `with` block raises, and otherwise leave it running."""
        try:
            yield
        except BaseException:
            self.close()
            raise

    def _start(self) -> None:
        launch = self.program.language.launch(self.program, self.context)
        self._process = WorkerProcess(launch, self.context)
        self._loaded, self._warm_up, self.history = None, launch.warm_up, []
        self._ahead: Sequence[Case] = ()
        """The test cases that the worker is already running, and whose replies are still unread."""
        with self.closed_on_error():
            self._worker.channel.send({"request": "setup", **launch.setup})

    def load(self) -> Failure | None:
        """Run the submission's top-level code, once per worker. Return its failure, or None."""
        while self._loaded is None or not (self.alive or self._loaded.failure):
            if not self.alive:
                self._refusals = self.refusals
                self._start()
            self._loaded = self._try_loading()
        return self._loaded.failure

    def _try_loading(self) -> Outcome | None:
        """Load the program in the current worker, and return the outcome.

        Returns None if a statement ended the worker, and a new worker should skip that statement.
        """
        budget, stopped = self.context.budget(LOAD_LIMIT), self.program.stopped
        self._worker.await_reply(READY)
        request: Message = {"request": "load"}
        running: tuple[str, int] | None = None
        while True:
            budget.begin_case(STATEMENT_LIMIT)
            match reply := self._worker.ask(request, budget):
                case {"reply": "statement", "file": str(file), "index": int(index)}:
                    running = (file, index)
                    request = _run_or_skip(stopped.get(running))
                case {"reply": "loaded", "notes": list(notes), **more}:
                    self._notes = read_notes(notes)
                    callees = more.get("callees")
                    self.callees = read_notes(callees) if isinstance(callees, list) else []
                    return Outcome(seconds=budget.cpu)
                case Failure() if running and "skip" not in request.values():
                    if len(stopped) >= MAX_STOPPED:
                        return self._failed_to_load(reply)
                    stopped[running] = reply
                    return None
                case _:
                    return self._failed_to_load(reply)

    def _failed_to_load(self, reply: Message | Failure) -> Outcome:
        failure = read_failure(reply, self.program.files)
        self._handle_failure(failure)
        self.close()
        return Outcome(failure=replace(failure, at_load=True))

    def ask(self, request: Message, limit: float = STATEMENT_LIMIT) -> Message | Failure:
        """Load the program, send the worker `request`, and return its reply or the failure.

        `limit` is the most CPU time for the request, in calibration workloads.
        """
        budget = self.context.budget(limit)
        reply = self.load() or self._worker.ask(request, budget)
        self.seconds_asked += budget.cpu
        return reply

    def call(
        self,
        case: Case,
        budget: Budget,
        *,
        fresh: bool = False,
        literal: bool = False,
        meanwhile: Callable[[], object] = lambda: None,
        ahead: Sequence[Case] = (),
    ) -> Outcome:
        """Call the function on `case`, charge its CPU time to `budget`, and return the outcome.

        `fresh` first makes the worker forget what earlier calls left behind. `literal` passes the
        arguments as if they were written in code. `meanwhile` runs while the worker works.
        The worker may go on to the cases `ahead`, so call them next and in order, or call `close`.
        """
        if failure := self.load():
            return Outcome(failure=failure)
        assert self._loaded
        if reset := fresh and bool(self.history):
            self.history = []
            budget.cpu -= self._loaded.seconds  # Loading has a limit of its own.
        self.history.append(case)
        budget.extend(self._warm_up)
        self._warm_up = 0
        spent = budget.cpu
        if self._ahead:
            ahead = self._ahead[1:]
            reply = self._worker.next_reply(budget, more=bool(ahead))
        else:
            request = {
                "request": "call",
                "entry": self.program.entry,
                "arguments": case.part.problem.arguments(case.input),
                "ahead": [case.part.problem.arguments(each.input) for each in ahead],
                "any_sequence": case.part.signature.any_sequence,
                "reset": reset,
                "literal": literal,
            }
            reply = self._worker.ask(request, budget, meanwhile)
        self._ahead = ahead if isinstance(reply, dict) and reply.get("more") is True else ()
        outcome = read_outcome(reply, self.program.files)
        if outcome.failure:
            self._handle_failure(outcome.failure)
        prints = self._worker.channel.prints
        return Outcome(outcome.value, outcome.failure, budget.cpu - spent, prints)

    def timed_call(self, case: Case, budget: Budget) -> Outcome:
        """Call the function on `case`, with a CPU time that is exact even below a millisecond."""
        if failure := self.load():
            return Outcome(failure=failure)
        before = self._worker.settled_cpu_seconds()
        outcome = self.call(case, budget)
        if outcome.failure:
            return outcome
        return replace(outcome, seconds=self._worker.settled_cpu_seconds() - before)

    def _handle_failure(self, failure: Failure) -> None:
        """Record a refusal or end the worker, as `failure` requires. Raises JudgeError."""
        self._worker.check_machine(failure)
        if failure.kind is FailureKind.REFUSED and not self.refusals:
            self._refusals.append("use a file or the operating system")
        if failure.kind in (FailureKind.INTERFERENCE, FailureKind.MEMORY):
            self.close()

    @property
    def alive(self) -> bool:
        return bool(self._process and self._process.alive)

    @property
    def load_seconds(self) -> float:
        """The CPU time that the submission's top-level code took, in seconds."""
        return self._loaded.seconds if self._loaded else 0

    def peak_bytes(self) -> int:
        """Return the peak resident memory of the current worker, in bytes."""
        return self._worker.meter.peak_bytes()

    @property
    def refusals(self) -> list[str]:
        """The actions that the sandbox has refused the submission, such as "change a file"."""
        latest = self._process.channel.refusals if self._process else ()
        return list(dict.fromkeys([*self._refusals, *latest]))

    @property
    def notes(self) -> tuple[str, ...]:
        """Sentences for the report about loading the program and about refused actions."""
        refused = (f"The sandbox refused its attempt to {action}." for action in self.refusals)
        return (*self._notes, *refused)


def with_those_ahead(cases: Iterator[Case], wanted: bool) -> Iterator[tuple[Case, list[Case]]]:
    """Yield each of `cases` with the following cases that a worker may run ahead, if `wanted`."""
    while batch := list(islice(cases, MAX_AT_A_TIME if wanted else 1)):
        yield from ((case, batch[index + 1 :]) for index, case in enumerate(batch))


def _run_or_skip(failure: Failure | None) -> Message:
    """Return the request to skip a statement that has had this `failure`, or to run it if None."""
    if failure is None:
        return {"request": "run"}
    return {"request": "skip", "kind": failure.kind, "text": failure.text}
