"""Records the top-level statements that failed and were skipped while a submission loaded.

If a function later fails because a skipped statement never defined a name, the statement's error is
reported as the cause.
"""

from __future__ import annotations

import ast
import re

from . import cells, names
from .errors import describe_error

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .errors import Message


class SkippedStatement:
    """A top-level statement, or a notebook cell, that failed and was skipped during loading."""

    def __init__(self, failure: Message, note: str, binds: set[str], node: ast.stmt | None) -> None:
        self.failure = {**failure, "at_load": True}
        """The `failed` reply for the original error that caused the statement to be skipped."""
        self.note = note
        """The sentence that tells the submission's author why the statement was skipped."""
        self.binds = binds
        """The names that the skipped statement would have defined."""
        self.node = node
        """The statement's syntax tree, or None for a notebook cell with a syntax error."""


def _missing_name(error: BaseException) -> str | None:
    """Return the name that a NameError, AttributeError or ImportError says is missing, or None."""
    if isinstance(error, ImportError):
        match = re.match(r"cannot import name '(\w+)'", str(error))
        return match[1] if match else None
    return error.name if type(error) is NameError or type(error) is AttributeError else None


def _skip_note(where: str, reason: str) -> str:
    return f"{where[0].upper()}{where[1:]} was skipped: {reason}"


class Failures:
    """The record of every statement that was skipped during one load of a submission."""

    def __init__(self, files: dict[str, str]) -> None:
        self._files = files
        self.passed_over: list[SkippedStatement] = []

    def add_error(self, file: str, node: ast.stmt, error: BaseException) -> None:
        """Record that the statement `node` in `file` was skipped because it raised `error`."""
        failure = describe_error(error, self._files)
        failure["frames"] = failure["frames"] or [(file, node.lineno, "<module>")]
        # If the statement failed because a name was missing, it is not the cause of that absence.
        binds = names.bound_by(node) - {_missing_name(error)}
        note = _skip_note(cells.place(file, self._files[file], node.lineno), failure["text"])
        cause = self.cause_of(error) or failure
        self.passed_over.append(SkippedStatement(cause, note, binds, node))

    def add_stopped(self, file: str, node: ast.stmt, skip: Message) -> None:
        """Record that the statement `node` in `file` was skipped on the judge's `skip` request.

        The judge sends that request for a statement that crashed an earlier worker or exceeded a
        limit there.
        """
        failure = {**describe_error(Exception(), self._files), "kind": skip["kind"], "type": ""}
        failure |= {"text": skip["text"], "frames": [(file, node.lineno, "<module>")]}
        note = _skip_note(cells.place(file, self._files[file], node.lineno), skip["text"])
        self.passed_over.append(SkippedStatement(failure, note, names.bound_by(node), node))

    def add_broken_cell(self, file: str, error: SyntaxError, code: str) -> None:
        """Record that the cell `code` of the notebook `file` was skipped for the syntax `error`."""
        failure = describe_error(error, self._files)
        defined = re.findall(r"\b(?:de?f|class|import|as) +(\w+)|^(\w+) *=", code, re.MULTILINE)
        binds = {"".join(groups) for groups in defined}
        cell = cells.place(file, self._files[file], error.lineno or 1).partition(" of ")[2]
        note = _skip_note(cell, failure["text"])
        self.passed_over.append(SkippedStatement(failure, note, binds, None))

    def cause_of(self, error: BaseException) -> Message | None:
        """Return the failure of the skipped statement that would have defined a missing name.

        Returns None unless `error` reports a missing name that a skipped statement binds.
        """
        if (name := _missing_name(error)) is None:
            return None
        binding = [entry for entry in self.passed_over if name in entry.binds]
        if not binding and type(error) is NameError:
            binding = [entry for entry in self.passed_over if "*" in entry.binds]
        return binding[0].failure if binding else None
