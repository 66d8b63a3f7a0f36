"""The `Inspector` of the built languages, which builds and runs rewritten copies of a program."""

import re
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property

from problems.part import Case

from ....sandbox.context import RunContext
from ....sandbox.failure import Failure, FailureKind
from ....sandbox.process import OUT_OF_TIME
from ....syntax.tree import tree_of
from ...inspector import NO_EDIT, NO_WORDS, Clues, Counted, Edit, Inspector
from ...profiles import Place, Profile, Visit
from ...protocol import Outcome, own_frames, read_outcome
from ...record import Record
from ...runner import Runner
from ..building import Builder
from ..job import BuiltProgram, CompilerError
from ..toolchain import Toolchain
from .hooks import MAX_HOOKS, Hook, Hooks, Level, Purpose
from .log import MAX_RECORDED, Log, Narrator, record_of
from .proposals import Proposal, batches, proposals
from .schemata import origins, with_copies
from .shapes import SPLICED
from .source import Source

MIN_TIME, STEPS_PER_WORKLOAD = 500, 300
"""The CPU time for a probed call in calibration workloads, and the steps that earn one more."""
MAX_TIME = 4000
"""The CPU time for all probed calls, after which each counts as a restart, so that a search ends.

Only code whose single steps are very slow gets there.
"""
MAX_LOGGED_STEPS, MAX_TRACED_STEPS, MAX_PROFILED_STEPS = 25_000, 300_000, 30_000_000
MAX_ROUNDS, MAX_SCRIPT_ROUNDS = 6, 20
"""How often a build is tried, each time without the code that was rejected.

A script's runtime reports only one error at a time, but does so quickly.
"""
_COUNTING, _LOGGING = Purpose(), Purpose(logs=True)
_NOT_BUILT = Outcome(failure=Failure(FailureKind.SYNTAX, "the edited code does not compile"))


@dataclass(frozen=True)
class _Probed:
    """A running build of rewritten code."""

    runner: Runner
    hooks: Sequence[Hook]
    edits: frozenset[Proposal]
    """The edits that the build can switch on."""


class BuiltInspector(Inspector):
    """Inspects a built program. If a rewritten copy does not build, it finds nothing."""

    steps_per_edit, speed = 22_000, 10

    def __init__(self, program: BuiltProgram, toolchain: Toolchain, context: RunContext) -> None:
        self._program, self._toolchain, self._context = program, toolchain, context
        self._proposals: dict[int, Proposal] = {}
        """The listed edits, by the `id` of each `Edit`."""
        self._batches = batches([])
        self._builds: dict[tuple[tuple[Proposal, ...], Purpose], _Probed | None] = {}
        self._others: dict[int, BuiltInspector] = {}
        self._loaded = NO_EDIT

    def close(self) -> None:
        for probed in filter(None, self._builds.values()):
            probed.runner.close()
        for other in self._others.values():
            other.close()

    @cached_property
    def _sources(self) -> dict[str, Source]:
        """The files that can be rewritten, by alias. One that is misread could be spoilt."""
        job, toolchain = self._program.job, self._toolchain
        trees = {
            alias: tree_of(text, toolchain.grammar, SPLICED) for alias, text in job.sources.items()
        }
        return {
            alias: Source(job.names[alias], root, toolchain.dialect)
            for alias, root in trees.items()
            if root and not toolchain.outline(root.source).has_errors
        }

    def _probed(
        self, batch: tuple[Proposal, ...] = (), purpose: Purpose = _COUNTING
    ) -> _Probed | None:
        """Return the build that has the edits in `batch`, and hooks that serve the `purpose`."""
        if (batch, purpose) not in self._builds:
            self._builds[batch, purpose] = self._build(batch, purpose)
        return self._builds[batch, purpose]

    def _build(self, edits: Sequence[Proposal], purpose: Purpose) -> _Probed | None:
        """Build and start a rewritten copy, without the edits and hooks that do not compile."""
        plain = frozenset[Place]()
        rounds = MAX_SCRIPT_ROUNDS if self._toolchain.runs_statements else MAX_ROUNDS
        for left in reversed(range(rounds if self._sources else 0)):
            hooks, texts = Hooks(purpose, plain), {}
            for alias, source in self._sources.items():
                own = {each.number: each.change for each in edits if each.source is source}
                texts[alias] = with_copies(source, hooks.wraps(source), own)
            if len(hooks.numbered) > MAX_HOOKS:
                break
            if isinstance(started := self._started(texts), Runner):
                return _Probed(started, hooks.numbered, frozenset(edits))
            rejected, spoilt = self._blamed(started, texts)
            if rejected and left > 1:
                edits = [each for each in edits if each.number not in rejected]
            elif spoilt - plain and not rejected:
                plain |= spoilt
            elif edits:
                edits, plain = (), frozenset()
            else:
                break
        return None

    def _blamed(
        self, errors: Sequence[CompilerError], texts: Mapping[str, str]
    ) -> tuple[set[int], set[Place]]:
        """Return the edits and the original lines in which the rewritten `texts` have `errors`."""
        edits, places = set[int](), set[Place]()
        for alias, text in texts.items():
            lines = {error.line for error in errors if error.file == alias}
            for number, (edit, line) in enumerate(origins(text), 1):
                if number in lines and edit:
                    edits.add(edit)
                elif number in lines:
                    places.add(Place(self._sources[alias].file, line))
        return edits, places

    def _started(self, texts: Mapping[str, str]) -> Runner | Sequence[CompilerError]:
        """Build and load the program with the rewritten `texts`, or return the errors in them."""
        job = self._toolchain.with_probe(self._program.job, texts)
        builder = Builder(self._toolchain, self._context, self._program.runs)
        program, errors = builder.exactly(replace(self._program, job=job), sanitized=True)
        if errors:
            return errors
        files = {job.names[alias]: text for alias, text in job.sources.items()}
        runner = Runner(replace(program, files=files, inspected=True, quiet=True), self._context)
        with runner.closed_on_error():
            failure = runner.load()
        frames = failure.frames[-1:] if failure else ()
        return (
            [CompilerError(job.aliases[f.file], f.line, "") for f in frames] if failure else runner
        )

    def _call(
        self, probed: _Probed, case: Case, settings: tuple[int, Level, int], reset: bool = True
    ) -> tuple[Outcome, Log]:
        """Call the function with the probe's `settings`: its step limit, its level and an edit."""
        runner, max_steps = probed.runner, settings[0]
        request = {
            "request": "call",
            "arguments": case.part.problem.arguments(case.input),
            "reset": reset,
            "probe": " ".join(f"{number:d}" for number in settings),
        }
        reply = runner.ask(request, MIN_TIME + max_steps / STEPS_PER_WORKLOAD)
        spent = sum(each.runner.seconds_asked for each in self._builds.values() if each)
        self.restarts += not runner.alive or spent > self._context.calibration.seconds(MAX_TIME)
        log = Log(str(reply.get("log", "")) if isinstance(reply, dict) else "", probed.hooks)
        outcome = read_outcome(reply, {})
        if (log.steps or 0) > max_steps:
            return Outcome(failure=OUT_OF_TIME), log
        if outcome.failure:
            # The rewritten code has other line numbers, so the probe gives the line.
            frames = own_frames([[*log.last, ""]] if log.last else [], self._program.files)
            return Outcome(failure=replace(outcome.failure, frames=frames)), log
        return outcome, log

    def _edited(self, edit: Edit) -> "BuiltInspector":
        if id(edit) not in self._others:
            self._others[id(edit)] = BuiltInspector(
                edit.of(self._program), self._toolchain, self._context
            )
        return self._others[id(edit)]

    def run(self, case: Case, max_steps: int, edit: Edit | None = NO_EDIT) -> Counted:
        self._loaded = chosen = edit or self._loaded
        proposal = self._proposals.get(id(chosen))
        batch = next((each for each in self._batches if proposal in (None, *each)), None)
        if batch is None:
            return self._edited(chosen).run(case, max_steps, edit and NO_EDIT)
        if not (probed := self._probed(batch)) or proposal not in (None, *probed.edits):
            return Counted(_NOT_BUILT, 0)
        number = proposal.number if proposal else 0
        outcome, log = self._call(probed, case, (max_steps, Level.COUNTS, number), bool(edit))
        steps = max_steps if log.steps is None else log.steps
        for place, there in () if number else log.hottest():
            [hottest] = own_frames([[*place, ""]], self._program.files)
            return Counted(outcome, steps, hottest, there)
        return Counted(outcome, steps)

    def profile(
        self,
        case: Case,
        limit: float,
        watched: Sequence[str] | None = (),
        words: Set[str] = NO_WORDS,
    ) -> Profile | None:
        purpose = Purpose(watched=None if watched is None else tuple(watched))
        if not (probed := self._probed(self._batches[0], purpose)):
            return None
        outcome, log = self._call(probed, case, (MAX_PROFILED_STEPS, Level.COUNTS, 0))
        is_counted = log.steps and (not outcome.failure or log.steps > MAX_PROFILED_STEPS)
        return log.profile(words) if is_counted else None

    def edits(
        self, calls: Sequence[Case], examples: Sequence[Case], clues: Clues
    ) -> tuple[list[Edit], int, int]:
        listed = proposals(self._sources.values(), self._program.called, clues)
        self._proposals, self._batches = {id(each.edit): each for each in listed}, batches(listed)
        if not self._probed(self._batches[0]):
            return [], 0, 0
        for number, case in enumerate(calls):
            counted = self.run(case, MAX_TRACED_STEPS * self.speed, None if number else NO_EDIT)
        on_examples = sum(self.run(case, MAX_TRACED_STEPS).steps for case in examples)
        return [each.edit for each in listed], counted.steps, on_examples

    def watch(self, case: Case, word: str, max_steps: int) -> tuple[Outcome, list[Visit]]:
        if not (probed := self._probed(purpose=_LOGGING)):
            return _NOT_BUILT, []
        outcome, log = self._call(
            probed, case, (min(max_steps, MAX_LOGGED_STEPS), Level.BINDINGS, 0)
        )
        return outcome, Narrator(re.compile(word).fullmatch, not outcome.failure).events(log)

    def record(self, calls: Sequence[Case], edit: Edit | None = None) -> Record:
        if edit:
            return self._edited(edit).record(calls)
        if not (probed := self._probed(purpose=_LOGGING)):
            return Record()
        # An overflow of the stack can end the worker before the log is sent.
        for limit in (MAX_TRACED_STEPS, MAX_RECORDED):
            for number, case in enumerate(calls):
                outcome, log = self._call(probed, case, (limit, Level.VALUES, 0), not number)
            if log.steps is not None:
                break
        kind = outcome.failure.kind if outcome.failure else None
        ending = f"fails: {outcome.failure.error_type}" if outcome.failure else ""
        ending = "the kit stopped the run here" if kind is FailureKind.TIME else ending
        return record_of(log, ending, kind in (FailureKind.TIME, FailureKind.STACK_OVERFLOW))
