"""Calls a submission's function, in a new worker whenever the last one has had to be ended."""

from collections.abc import Callable
from dataclasses import replace
from typing import Self

from problems.puzzle import Puzzle

from ..intake.program import Program
from ..report import Verdict
from .bench import Bench
from .budget import Budget
from .outcome import Outcome
from .process import WorkerProcess

LOAD_LIMIT = 1200


class Runner:
    def __init__(self, program: Program, bench: Bench) -> None:
        self.program = program
        self.bench = bench
        self.history: list[Puzzle] = []
        """The calls since the submission was last loaded."""
        self._notes: list[str] = []
        self._start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._worker.kill()

    def _start(self) -> None:
        """Does not wait: the worker boots while the judge does something else."""
        self._worker = WorkerProcess(self.program.files, self.bench.check_cancelled)
        self._loaded: Outcome | None = None
        self.history = []
        try:
            policy = self.bench.policy
            message = {"policy": policy and vars(policy), "program": self.program.message()}
            self._worker.channel.send(message)
        except BaseException:
            self._worker.kill()
            raise

    def load(self) -> Outcome:
        if not self._worker.alive:
            self._notes = list(self.notes)
            self._start()
        if self._loaded is None:
            budget = self.bench.budget(LOAD_LIMIT)
            self._worker.await_ready()
            self._loaded = self._worker.ask({"load": True}, budget, lambda: None)
            if self._loaded.failure is Verdict.RUNTIME_ERROR:
                self._loaded = replace(self._loaded, failure=Verdict.LOAD_ERROR)
            if isinstance(self._loaded.value, list):
                self._notes += [note[:500] for note in self._loaded.value[:8]]
        return self._loaded

    def call(
        self,
        puzzle: Puzzle,
        budget: Budget,
        *,
        fresh: bool = False,
        meanwhile: Callable[[], object] = lambda: None,
    ) -> Outcome:
        """`fresh` runs the top level again first, which forgets what earlier calls left behind."""
        if (loaded := self.load()).failure:
            return loaded
        reload = fresh and bool(self.history)
        if reload:
            self.history = []
            budget.cpu -= loaded.seconds  # Loading has a limit of its own.
        self.history.append(puzzle)
        request = {"call": [puzzle.start, puzzle.target, puzzle.words], "reload": reload}
        return self._worker.ask(request, budget, meanwhile)

    @property
    def alive(self) -> bool:
        return self._worker.alive

    def peak_bytes(self) -> int:
        return self._worker.gauge.peak_bytes()

    @property
    def notes(self) -> tuple[str, ...]:
        refusals = tuple(self._worker.channel.refusals)
        refused = [f"The sandbox refused its attempt to {action}." for action in refusals]
        return tuple(dict.fromkeys(self._notes + refused))
