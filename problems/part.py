"""A part, its groups of cases, and its teaching texts."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from .answers import Fault, type_fault
from .problem import Problem
from .signature import Signature

Generator = Callable[[str], Iterable[Any]]
"""Takes a seed and gives inputs. It never states an answer: the oracle does."""


@dataclass(frozen=True)
class Group:
    """Cases that are scored together."""

    name: str
    weight: float
    limit: int
    """CPU time, as a multiple of the judge's calibration workload."""
    generators: tuple[Generator, ...]
    large: bool = False
    """Large cases have the limit each, and run only after every earlier group has passed."""


@dataclass(frozen=True)
class Question:
    question: str
    answer: str


@dataclass(frozen=True)
class Guide:
    """What a coach would say about a part."""

    posing: str
    hints: tuple[str, ...]
    questions: tuple[Question, ...]
    common_mistakes: tuple[str, ...]
    approach: str
    """Why the model answer is as it is."""
    time: str
    memory: str
    """What a good answer costs."""


@dataclass(frozen=True, eq=False)
class Part:
    number: int
    id: str
    signature: Signature
    problem: Problem[Any, Any]
    groups: tuple[Group, ...]
    folder: Path
    stretch: Group | None = None

    @property
    def title(self) -> str:
        """For the head of a column."""
        return f"Part {self.number}"

    @property
    def label(self) -> str:
        return f"{self.title}: {self.id}"

    @property
    def option(self) -> str:
        """What to give to `--part`."""
        return str(self.number)

    @property
    def stem(self) -> str:
        """Of a learner's file. One part can import another by it."""
        return f"part{self.number}_{self.id.replace('-', '_')}"

    @property
    def reference(self) -> Path | None:
        """A model answer that comes with the part. Those of the kit's own are in `solutions`."""
        return None

    @property
    def stub(self) -> Path:
        return self.folder / "stub.py"

    def statement(self) -> str:
        """The statement, as Markdown."""
        return (self.folder / "statement.md").read_text(encoding="utf-8")

    @cached_property
    def guide(self) -> Guide:
        import tomllib

        data = tomllib.loads((self.folder / "guide.toml").read_text(encoding="utf-8"))
        questions = tuple(Question(**pair) for pair in data["questions"])
        hints, common = tuple(data["hints"]), tuple(data["common_mistakes"])
        costs = data["time"], data["memory"]
        return Guide(data["posing"], hints, questions, common, data["approach"], *costs)

    def cases(self, group: Group, seed: str) -> Iterator["Case"]:
        """The group's cases for this seed, generated as they are needed."""
        for generator in group.generators:
            yield from _generated(self, generator, seed)

    def case_limit(self, group: Group, case: "Case") -> float:
        """The most that one case may take, so that an endless loop on a tiny one shows at once."""
        return group.limit if group.large else self.problem.case_limit(case.input)


@dataclass(frozen=True)
class Case:
    """One input to a part. Its answer is worked out when it is first needed."""

    part: Part
    input: Any

    @property
    def arguments(self) -> dict[str, object]:
        """Each parameter's name and value, in order."""
        values = map(_as_lists, self.part.problem.arguments(self.input))
        return dict(zip(self.part.signature.parameters, values, strict=True))

    @property
    def size(self) -> int:
        return self.part.problem.size(self.input)

    @cached_property
    def solution(self) -> Any:
        """The oracle's result. It is false where there is nothing to find."""
        return self.part.problem.solve(self.input)

    @property
    def expected(self) -> object:
        return self.part.problem.expected(self.solution)

    def check(self, got: object) -> Fault | None:
        """What is wrong with a returned value, or None. Raises CaseError if it beats the oracle."""
        wanted = self.part.signature.returns
        if not wanted.matches(got):
            return type_fault(self.expected, got, wanted)
        return self.part.problem.check(self.input, self.solution, got)


@lru_cache(maxsize=256)  # Room for every generator of one seed: a round solves each case once.
def _generated(part: Part, generator: Generator, seed: str) -> tuple[Case, ...]:
    return tuple(Case(part, given) for given in generator(seed))


def _as_lists(value: object) -> object:
    if not isinstance(value, tuple):
        return value
    return list(map(_as_lists, value)) if value and isinstance(value[0], tuple) else list(value)
