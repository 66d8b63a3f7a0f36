"""The `Inspector` of the built languages, which builds and runs rewritten copies of a program."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from problems.part import Case

from ....sandbox.context import RunContext
from ....sandbox.failure import Failure, FailureKind
from ....sandbox.process import OUT_OF_TIME
from ....syntax.tree import tree_of
from ...inspector import NO_EDIT, Clues, Counted, Edit, Inspector
from ...profiles import Place, Profile, Visit
from ...protocol import Outcome, own_frames, read_outcome
from ...record import Record
from ...runner import Runner
from ..building import Builder
from ..job import BuiltProgram, CompilerError
from ..toolchain import Toolchain
from .expression_edits import expression_edits
from .hooks import MAX_HOOKS, Hook, Hooks, Level
from .log import Log, Narrator, record_of
from .schemata import origins, region_of, with_copies
from .shapes import BLOCKS, FUNCTIONS, SPLICED, name_of
from .source import Change, Source, statements_in
from .statement_edits import opening_edits, statement_edits

MIN_TIME, STEPS_PER_WORKLOAD = 500, 300
"""The CPU time for a probed call in calibration workloads, and the steps that earn one more."""
MAX_TIME = 4000
"""The CPU time for all probed calls, after which each counts as a restart, so that a search ends.

Only code whose single steps are very slow gets there.
"""
MAX_LOGGED_STEPS, MAX_TRACED_STEPS, MAX_PROFILED_STEPS = 25_000, 300_000, 30_000_000
MAX_LINES = 400
"""The most lines of code for which edits are proposed."""
MAX_EDITS, FIRST_BATCH = 400, 40
"""The most edits that are listed, and how many of the likeliest get a quick build of their own."""
MAX_BATCH_LENGTH = 30_000
"""The most characters, apart from spaces, that one build copies. Java limits a method's size."""
MAX_OWN_BUILDS = 5
"""The most edits outside functions that are tried. Each needs a build of its own."""
MAX_ROUNDS = 5
"""How often a build is tried, each time without the code that the compiler has rejected."""
_NOT_BUILT = Outcome(failure=Failure(FailureKind.SYNTAX, "the edited code does not compile"))


@dataclass(frozen=True)
class _Probed:
    """A running build of rewritten code."""

    runner: Runner
    hooks: Sequence[Hook]
    edits: frozenset[int] = frozenset()
    """The numbers of the edits that the build can switch on."""


class BuiltInspector(Inspector):
    """Inspects a built program. If a rewritten copy does not build, it finds nothing."""

    steps_per_edit, speed = 22_000, 10

    def __init__(self, program: BuiltProgram, toolchain: Toolchain, context: RunContext) -> None:
        self._program, self._toolchain, self._context = program, toolchain, context
        self._changes: list[tuple[Source, Change]] = []
        self._edits: list[Edit] = []
        self._batches: list[list[int]] = [[]]
        """The numbers of the edits that share each build. Edits are numbered from 1."""
        self._builds: dict[tuple[int, ...] | None, _Probed | None] = {}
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

    def _probed(self, batch: Sequence[int] | None) -> _Probed | None:
        """Return the build that counts and has the edits in `batch`, or for None, one that logs."""
        key = None if batch is None else tuple(batch)
        if key not in self._builds:
            self._builds[key] = self._build(set(batch or ()), logs=batch is None)
        return self._builds[key]

    def _build(self, edits: set[int], logs: bool) -> _Probed | None:
        plain = frozenset[Place]()
        for _ in range(MAX_ROUNDS if self._sources else 0):
            hooks, texts = Hooks(logs, plain), {}
            for alias, source in self._sources.items():
                own = {
                    n: self._changes[n - 1][1]
                    for n in sorted(edits)
                    if self._changes[n - 1][0] is source
                }
                texts[alias] = with_copies(source, hooks.wraps(source), own)
            if len(hooks.numbered) > MAX_HOOKS:
                break
            if isinstance(started := self._started(texts), Runner):
                return _Probed(started, hooks.numbered, frozenset(edits))
            lines = {alias: origins(text) for alias, text in texts.items()}
            found = [
                (e.file, *at)
                for e in started
                for at in lines.get(e.file, [])[max(e.line, 1) - 1 : e.line]
            ]
            rejected = {edit for _, edit, _ in found if edit}
            spoilt = {
                Place(self._sources[alias].file, line) for alias, edit, line in found if not edit
            }
            if rejected:
                edits -= rejected
            elif spoilt - plain:
                plain |= spoilt
            elif edits:
                edits, plain = set(), frozenset()
            else:
                break
        return None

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
        if (
            outcome.failure
        ):  # The rewritten code has other line numbers, so the probe gives the line.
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
        number = next((n for n, each in enumerate(self._edits, 1) if each is chosen), 0)
        batch = next((each for each in self._batches if number in (0, *each)), None)
        if batch is None:
            return self._edited(chosen).run(case, max_steps, edit and NO_EDIT)
        if not (probed := self._probed(batch)) or number not in (0, *probed.edits):
            return Counted(_NOT_BUILT, 0)
        outcome, log = self._call(probed, case, (max_steps, Level.COUNTS, number), bool(edit))
        steps = max_steps if log.steps is None else log.steps
        for place, there in () if number else log.hottest():
            [hottest] = own_frames([[*place, ""]], self._program.files)
            return Counted(outcome, steps, hottest, there)
        return Counted(outcome, steps)

    def profile(self, case: Case, watched: Sequence[str] | None, limit: float) -> Profile | None:
        """Return a call's steps by line. The profile lists no visits, whatever is `watched`."""
        if not (probed := self._probed(self._batches[0])):
            return None
        outcome, log = self._call(probed, case, (MAX_PROFILED_STEPS, Level.COUNTS, 0))
        is_counted = log.steps and (not outcome.failure or log.steps > MAX_PROFILED_STEPS)
        return Profile(tuple(log.counts()), (), 0) if is_counted else None

    def edits(
        self, calls: Sequence[Case], examples: Sequence[Case], clues: Clues
    ) -> tuple[list[Edit], int, int]:
        self._edits, self._changes, self._batches, room, alone = [], [], [[]], MAX_BATCH_LENGTH, 0
        texts = set[tuple[object, ...]]()
        for source, change in sorted(
            self._proposals(clues), key=lambda pair: _rank(pair[0], pair[1], clues)
        ):
            edit, region = source.as_edit(change), region_of(change, source)
            key = (edit.file, *edit.hunks[0][:2], *edit.hunks[0][2])
            if (
                key in texts
                or len(self._edits) == MAX_EDITS
                or (not region and alone == MAX_OWN_BUILDS)
            ):
                continue
            texts.add(key)
            self._edits.append(edit)
            self._changes.append((source, change))
            alone += not region
            if region:
                length = len("".join(region.text.split()))
                if length > room or (len(self._batches), len(self._batches[0])) == (1, FIRST_BATCH):
                    self._batches.append([])
                    room = MAX_BATCH_LENGTH
                self._batches[-1].append(len(self._edits))
                room -= length
        if not self._probed(self._batches[0]):
            return [], 0, 0
        counted = [
            self.run(case, MAX_TRACED_STEPS * self.speed, None if n else NO_EDIT)
            for n, case in enumerate(calls)
        ]
        on_examples = sum(self.run(case, MAX_TRACED_STEPS).steps for case in examples)
        return self._edits, counted[-1].steps, on_examples

    def _proposals(self, clues: Clues) -> Iterator[tuple[Source, Change]]:
        """Yield the edits to the graded function, to what it uses, and to fields and constants."""
        name = self._program.called.function.name
        names = {name}
        for source in self._sources.values():
            functions = source.needed_by(names)
            names.update(word for each in functions for word in re.findall(r"\w+", each.text))
            for function in (each for each in functions if name_of(each).text == name):
                source.tell_kinds(function, self._program.called.signature)
            if sum(each.last_line - each.line for each in functions) > MAX_LINES:
                continue
            shared = [
                x.holder.parent or x.holder
                for x in source.variables
                if not x.is_local and x.name in names
            ]
            nodes = [node for each in dict.fromkeys(shared) for node in each.walk(FUNCTIONS)]
            nodes += (
                node for node in source.root.walk(BLOCKS) if node.type == "struct_declaration"
            )
            nodes += (node for function in functions for node in function.walk())
            changes = [
                x for n in nodes if n.is_named for x in expression_edits(source, n, clues.rules)
            ]
            for function in functions:
                changes += (
                    x for each in statements_in(function) for x in statement_edits(source, each)
                )
                if name_of(function).text == name:
                    changes += opening_edits(source, function, clues.rules)
            yield from ((source, change) for change in changes if change.is_real)

    def watch(self, case: Case, word: str, max_steps: int) -> tuple[Outcome, list[Visit]]:
        if not (probed := self._probed(None)):
            return _NOT_BUILT, []
        outcome, log = self._call(
            probed, case, (min(max_steps, MAX_LOGGED_STEPS), Level.BINDINGS, 0)
        )
        return outcome, Narrator(re.compile(word).fullmatch, not outcome.failure).events(log)

    def record(self, calls: Sequence[Case], edit: Edit | None = None) -> Record:
        if edit:
            return self._edited(edit).record(calls)
        if not (probed := self._probed(None)):
            return Record()
        for number, case in enumerate(calls):
            outcome, log = self._call(probed, case, (MAX_TRACED_STEPS, Level.VALUES, 0), not number)
        kind = outcome.failure.kind if outcome.failure else None
        ending = f"fails: {outcome.failure.error_type}" if outcome.failure else ""
        ending = "is stopped" if kind is FailureKind.TIME else ending
        return record_of(log, ending, kind in (FailureKind.TIME, FailureKind.STACK_OVERFLOW))


def _rank(source: Source, change: Change, clues: Clues) -> float:
    """Return the place of `change` among the edits: its cost, less what the `clues` say for it."""
    at_the_crash = clues.crash == (source.file, change.node.line)
    return change.cost - 0.8 * at_the_crash - 0.8 * (change.mistake == clues.mistake)
