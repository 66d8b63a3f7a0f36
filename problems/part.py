"""A part, which is one interview question, with its groups of test cases and its guide."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from .answers import Fault, type_fault
from .problem import Problem
from .rubric import RUBRIC, TWO_LETTERS, Point
from .signature import Signature

Generator = Callable[[str], Iterable[Any]]
"""A function that takes a seed and gives test inputs. Their answers come from the oracle."""


@dataclass(frozen=True)
class Group:
    """Test cases that are scored together: the group's weight is earned only if they all pass."""

    name: str
    weight: float
    limit: int
    """The group's limit on CPU time, as a multiple of the judge's calibration workload."""
    generators: tuple[Generator, ...]
    large: bool = False
    """Whether each case gets the whole limit, and runs only if all earlier groups passed."""


@dataclass(frozen=True)
class Question:
    """A further question for an interviewer to ask once a part is solved, with a good answer."""

    question: str
    answer: str


@dataclass(frozen=True)
class Guide:
    """The teaching texts of a part, from its guide.toml: hints, costs and interviewer's notes."""

    posing: str
    """Advice to an interviewer on how to put the question."""
    hints: tuple[str, ...]
    questions: tuple[Question, ...]
    common_mistakes: tuple[str, ...]
    approach: str
    """The method of a good answer, described for the interviewer."""
    time: str
    """The time complexity of a good answer, in words."""
    memory: str
    """The space complexity of a good answer, in words."""
    rubric: tuple[Point, ...] = ()
    """A private part's own rubric, which replaces the kit's."""


@dataclass(frozen=True, eq=False)
class Part:
    """One interview question: its function, its test cases, and the folder of its texts."""

    number: int
    id: str
    signature: Signature
    problem: Problem[Any, Any]
    groups: tuple[Group, ...]
    folder: Path
    stretch: Group | None = None

    @property
    def title(self) -> str:
        """The part's short name, such as "Part 4", for the head of a column."""
        return f"Part {self.number}"

    @property
    def label(self) -> str:
        return f"{self.title}: {self.id}"

    @property
    def option(self) -> str:
        """The value of the `--part` option that selects this part."""
        return str(self.number)

    @property
    def stem(self) -> str:
        """The name of a learner's file for this part, without its suffix. It can be imported."""
        return f"part{self.number}_{self.id.replace('-', '_')}"

    @property
    def reference(self) -> Path | None:
        """The file with a private part's model answer, or None for one of the kit's own parts."""
        return None

    @property
    def stub(self) -> Path:
        return self.folder / "stub.py"

    def statement(self) -> str:
        """Return the part's problem statement, as Markdown."""
        return (self.folder / "statement.md").read_text(encoding="utf-8")

    @cached_property
    def guide(self) -> Guide:
        import tomllib

        data = tomllib.loads((self.folder / "guide.toml").read_text(encoding="utf-8"))
        questions = tuple(Question(**pair) for pair in data["questions"])
        hints, common = tuple(data["hints"]), tuple(data["common_mistakes"])
        costs = data["time"], data["memory"]
        return Guide(data["posing"], hints, questions, common, data["approach"], *costs)

    @property
    def rubric(self) -> tuple[Point, ...]:
        """What to listen for in a candidate's reasoning on this part."""
        letters = self.problem.vocabulary().get("alphabet", "ab")
        has_two_letter_moves = self.number and self.problem.is_move(letters[0] * 2, letters[1] * 2)
        usual = tuple(point for point in RUBRIC if has_two_letter_moves or point is not TWO_LETTERS)
        return self.guide.rubric or usual

    def cases(self, group: Group, seed: str) -> Iterator["Case"]:
        """Yield the test cases of `group` for `seed`, generating them only as they are needed."""
        for generator in group.generators:
            yield from _generated(self, generator, seed)

    def typed_case(self, text: str) -> "Case":
        """Return the case that a person typed as `text`, or raise ValueError with advice."""
        given = self.problem.parse(text)
        if objection := self.problem.objection(given):
            raise ValueError(f"Your input breaks the rules of {self.title.lower()}: {objection}.")
        return Case(self, given)

    def case_limit(self, group: Group, case: "Case") -> float:
        """Return the time limit for one `case` of `group`, in calibration workloads.

        A small case gets far less than its whole group, so that an endless loop shows at once.
        """
        return group.limit if group.large else self.problem.case_limit(case.input)


@dataclass(frozen=True)
class Case:
    """One test input to a part, whose right answer is worked out when it is first needed."""

    part: Part
    input: Any

    @property
    def arguments(self) -> dict[str, object]:
        """The graded function's arguments for this case, by parameter name and in order."""
        values = map(as_lists, self.part.problem.arguments(self.input))
        return dict(zip(self.part.signature.parameters, values, strict=True))

    @property
    def size(self) -> int:
        return self.part.problem.size(self.input)

    @cached_property
    def solution(self) -> Any:
        """The oracle's solution to this case, which is false if there is no ladder to find."""
        return self.part.problem.solve(self.input)

    @property
    def expected(self) -> object:
        return self.part.problem.expected(self.solution)

    def check(self, got: object) -> Fault | None:
        """Return what is wrong with the answer `got`, or None if it is right.

        Raises CaseError if `got` is better than the oracle's answer.
        """
        wanted = self.part.signature.returns
        if not wanted.matches(got):
            return type_fault(self.expected, got, wanted)
        return self.part.problem.check(self.input, self.solution, got)


@lru_cache(maxsize=256)  # Room for every generator of one seed: a round solves each case once.
def _generated(part: Part, generator: Generator, seed: str) -> tuple[Case, ...]:
    return tuple(Case(part, given) for given in generator(seed))


def as_lists(value: object) -> object:
    """Return an argument as a function receives it, with lists in place of its tuples."""
    if not isinstance(value, tuple):
        return value
    return list(map(as_lists, value)) if value and isinstance(value[0], tuple) else list(value)
