"""One file of a submission: its variables, and the ways to change it in its own layout."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from problems.signature import ListOf, Scalar, Signature

from ....syntax.tree import Node
from ...inspector import Edit
from ..dialect import Dialect
from .shapes import (
    BLOCKS,
    CONTAINERS,
    FUNCTIONS,
    Kind,
    Variable,
    heading,
    is_variable,
    name_of,
    variables_in,
)

MAX_NAMED_COST = 3.3
"""The highest cost of an edit that names its mistake. A farther guess may work only by luck."""


class Splice(NamedTuple):
    """The text to put between two offsets."""

    start: int
    end: int
    text: str


def replaced(node: Node, text: str) -> Splice:
    return Splice(node.start, node.end, text)


@dataclass(frozen=True, eq=False)
class Change:
    """A candidate fix, as splices in the text of one file. `Edit` describes the other fields."""

    cost: float
    mistake: str
    node: Node
    """The node to point the author to."""
    splices: tuple[Splice, ...]

    @property
    def is_real(self) -> bool:
        """Whether the splices change the text, and do not overlap."""
        text = self.node.source
        is_apart = all(one.end <= two.start for one, two in pairwise(self.splices))
        return is_apart and any(text[start:end] != new for start, end, new in self.splices)


def change(cost: float, mistake: str, node: Node, *new: str | Splice) -> Change:
    """Return a change that makes the splices `new`. A string among them replaces `node`."""
    splices = (replaced(node, each) if isinstance(each, str) else each for each in new)
    return Change(cost, mistake, node, tuple(sorted(splices)))


@dataclass(eq=False)
class Source:
    """A parsed file."""

    file: str
    """The file's path in the submission."""
    root: Node
    dialect: Dialect

    @property
    def text(self) -> str:
        return self.root.source

    @cached_property
    def variables(self) -> list[Variable]:
        return variables_in(self.root)

    @cached_property
    def functions(self) -> list[Node]:
        return [node for node in self.root.walk() if node.type in FUNCTIONS]

    @cached_property
    def name_counts(self) -> Counter[str]:
        """How often each name stands in the file."""
        return Counter(re.findall(r"\w+", self.text))

    def new_name(self, *names: str) -> str:
        """Return the first of the `names` that the file does not use, or else one like the last."""
        taken = {each.name for each in self.variables}
        return next((name for name in names if name not in taken), f"{names[-1]}2")

    def needed_by(self, names: Iterable[str]) -> list[Node]:
        """Return the functions with the `names`, and all that they mention, directly or not."""
        wanted, found = set(names), list[Node]()
        while new := [f for f in self.functions if name_of(f).text in wanted and f not in found]:
            found += new
            wanted.update(name for function in new for name in re.findall(r"\w+", function.text))
        return [f for f in found if not any(outer in found for outer in f.ancestors())]

    def tell_kinds(self, function: Node, signature: Signature) -> None:
        """Correct the kinds that were guessed for the parameters of `function`."""
        parameters = (each for each in self.variables if each.scope is function)
        for each, kind in zip(parameters, signature.parameters.values(), strict=False):
            if kind is Scalar.WORD:
                each.kind = Kind.WORD
            elif isinstance(kind, ListOf) and each.kind not in CONTAINERS:
                each.kind = Kind.LIST

    def visible(self, node: Node, *kinds: Kind, after: bool = False) -> list[Variable]:
        """Return the variables in scope at `node`, or just `after` it, with the nearest first."""
        at = node.end if after else node.start
        found: dict[str, Variable] = {}
        for each in sorted(self.variables, key=lambda each: -each.scope.start):
            is_open = each.scope.holds(node) and not (after and each.scope is node)
            declared = each.node if each.scope is each.holder else each.holder
            if is_open and (declared.end <= at or not each.is_local):
                found.setdefault(each.name, each)
        return [each for each in found.values() if not kinds or each.kind in kinds]

    def variable_at(self, node: Node) -> Variable | None:
        """Return the variable that the name `node` refers to, if it refers to any."""
        if not is_variable(node):
            return None
        return next((each for each in self.visible(node) if each.name == node.text), None)

    def kind_at(self, node: Node) -> Kind | None:
        return variable.kind if (variable := self.variable_at(node)) else None

    def mentioned(self, statement: Node, place: Node, *, after: bool = False) -> list[Variable]:
        """Return the variables in the heading of `statement` that are in scope at `place`."""
        visible = {each.name: each for each in self.visible(place, after=after)}
        names = dict.fromkeys(node.text for node in heading(statement) if is_variable(node))
        return [visible[name] for name in names if name in visible]

    # Changes in the author's own layout.

    def indent(self, node: Node) -> str:
        """Return the white space at the start of the line on which `node` starts."""
        line = self.text[self.text.rfind("\n", 0, node.start) + 1 : node.start]
        return line[: len(line) - len(line.lstrip())]

    @cached_property
    def tab(self) -> str:
        """One level of the file's indentation."""
        return min(re.findall(r"(?m)^(\t| {2,})[^\s*]", self.text), key=len, default="    ")

    @cached_property
    def semicolon(self) -> str:
        """The sign with which the author ends a statement, which may be none."""
        ends = [node.text[-1:] for node in self.root.walk() if node.type == "return_statement"]
        return ";" if 2 * ends.count(";") >= len(ends) else ""

    def statement(self, template: str, *values: str) -> str:
        return template.format(*values) + self.semicolon

    def guard(self, condition: str, jump: str) -> str:
        """Return an `if` statement that makes the `jump` on the `condition`."""
        test, jump = self.dialect.test.format(condition), jump + self.semicolon
        return f"{test} {{\n{self.tab}{jump}\n}}" if self.dialect.needs_braces else f"{test} {jump}"

    def lines_of(self, node: Node) -> str:
        """Return the text of `node` without the indentation of its first line."""
        return node.text.replace(f"\n{self.indent(node)}", "\n")

    def placed(self, node: Node, code: str) -> str:
        """Return `code` with its later lines indented like `node`."""
        return code.replace("\n", f"\n{self.indent(node)}")

    def before(self, statement: Node, code: str) -> Splice:
        """Return the splice that puts `code` before `statement`, with braces if they are needed."""
        if not (statement.parent and statement.parent.type in BLOCKS):
            return self._braced(statement, f"{code}\n{self.lines_of(statement)}")
        at = statement.start
        return Splice(at, at, self._joined(statement, f"{code}\n"))

    def after(self, statement: Node, code: str) -> Splice:
        """Return the splice that puts `code` after `statement` and after any comment on it."""
        if not (statement.parent and statement.parent.type in BLOCKS):
            return self._braced(statement, f"{self.lines_of(statement)}\n{code}")
        comment = re.compile(r"[ \t]*//.*|").match(self.text, statement.end)
        at = comment.end() if comment else statement.end
        return Splice(at, at, self._joined(statement, f"\n{code}"))

    def _joined(self, statement: Node, code: str) -> str:
        is_first = self.text[: statement.start].rpartition("\n")[2].isspace()
        is_inline = not is_first and self.semicolon and "//" not in code
        return re.sub(r"\n\s*", " ", code) if is_inline else self.placed(statement, code)

    def _braced(self, branch: Node, code: str) -> Splice:
        owner = branch.parent or branch
        before = owner.children[owner.children.index(branch) - 1]
        opening = "\n{" if re.search(r"\n\s+\{\s*\n", self.text) else " {"
        inside = f"\n{code}".replace("\n", f"\n{self.tab}")
        return Splice(before.end, branch.end, self.placed(owner, f"{opening}{inside}\n}}"))

    def as_edit(self, made: Change) -> Edit:
        """Return `made` as whole lines to replace. A line that it leaves empty is removed."""
        first = self.text.rfind("\n", 0, made.splices[0].start) + 1
        last = f"{self.text}\n".find("\n", max(each.end for each in made.splices))
        text = self.text[:last]
        for start, end, new in reversed(made.splices):
            text = text[:start] + (new or "\0") + text[end:]
        lines = (line for line in text[first:].split("\n") if line.strip() != "\0")
        new_lines = [re.sub(r"\0 ?", "", line) for line in lines]
        hunk = [self.text.count("\n", 0, first), self.text.count("\n", first, last) + 1, new_lines]
        mistake = made.mistake if made.cost <= MAX_NAMED_COST else ""
        return Edit(self.file, made.node.line, mistake, [hunk], made.cost)
