"""The top-level statements that were passed over, and whether a function needed one."""

from __future__ import annotations

import ast
import re

from . import cells, names
from .errors import describe_error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    Message = dict[str, Any]


class PassedOver:
    def __init__(self, failure: Message, note: str, binds: set[str], node: ast.stmt | None) -> None:
        self.failure = failure
        """A `failed` reply, for the first error that led to this."""
        self.note = note
        self.binds = binds
        self.node = node


def _missing_name(error: BaseException) -> str | None:
    if isinstance(error, ImportError):
        match = re.match(r"cannot import name '(\w+)'", str(error))
        return match[1] if match else None
    return error.name if type(error) is NameError or type(error) is AttributeError else None


class Failures:
    def __init__(self, files: dict[str, str]) -> None:
        self._files = files
        self.passed_over: list[PassedOver] = []

    def add_error(self, file: str, node: ast.stmt, error: BaseException) -> None:
        own = describe_error(error, self._files)
        own["frames"] = own["frames"] or [(file, node.lineno, "<module>")]
        # A statement that failed for want of a name is not why that name is missing.
        binds = names.bound_by(node) - {_missing_name(error)}
        self._add(self.cause_of(error) or own, own["text"], (file, node.lineno), binds, node)

    def add_stopped(self, file: str, node: ast.stmt, skip: Message) -> None:
        """A statement that the judge has had to stop in an earlier worker."""
        failure = {**describe_error(Exception(), self._files), "kind": skip["kind"], "type": ""}
        failure |= {"text": skip["text"], "frames": [(file, node.lineno, "<module>")]}
        self._add(failure, skip["text"], (file, node.lineno), names.bound_by(node), node)

    def add_broken_cell(self, file: str, error: SyntaxError, code: str) -> None:
        failure = describe_error(error, self._files)
        defined = re.findall(r"\b(?:de?f|class|import|as) +(\w+)|^(\w+) *=", code, re.MULTILINE)
        binds = {"".join(groups) for groups in defined}
        self._add(failure, failure["text"], (file, error.lineno or 1), binds, None)

    def _add(
        self,
        failure: Message,
        why: str,
        at: tuple[str, int],
        binds: set[str],
        node: ast.stmt | None,
    ) -> None:
        where = cells.place(at[0], self._files[at[0]], at[1])
        where = where if node else where.partition(" of ")[2]
        note = f"{where[0].upper()}{where[1:]} was passed over: {why}"
        self.passed_over.append(PassedOver({**failure, "at_load": True}, note, binds, node))

    def cause_of(self, error: BaseException) -> Message | None:
        """If the error is a missing name: the failure of the statement that was to bind it."""
        if (name := _missing_name(error)) is None:
            return None
        binding = [entry for entry in self.passed_over if name in entry.binds]
        if not binding and type(error) is NameError:
            binding = [entry for entry in self.passed_over if "*" in entry.binds]
        return binding[0].failure if binding else None
