"""Finds the functions in a submission whose files are in several languages."""

from collections.abc import Sequence
from dataclasses import replace

from problems.part import Part

from ..errors import JudgeError
from .language import Finder, Found, Missing, OtherFunctions, likeliest
from .ranking import count_side_words


class MixedFinder:
    """A `Finder` that asks the finder of each language, and chooses among their results."""

    def __init__(self, finders: Sequence[Finder]) -> None:
        self._finders = finders

    def may_hold(self, part: Part, entry: str | None = None) -> bool:
        return any(finder.may_hold(part, entry) for finder in self._finders)

    def defines(self, name: str) -> bool:
        return any(finder.defines(name) for finder in self._finders)

    def find(self, part: Part, entry: str | None = None) -> Found | Missing:
        """Return the likeliest answer to `part` in any language.

        A missing toolchain raises JudgeError only if no answer in another language loads.
        """
        found, missing, errors = [], [], []
        for finder in self._finders:
            try:
                attempt = finder.find(part, entry)
            except JudgeError as error:
                errors.append(error)
                continue
            if isinstance(attempt, Found):
                attempt.runner.close()
                found.append(attempt)
            else:
                missing.append(attempt)
        if errors and all(each.failure for each in found):
            raise errors[0]
        if not found:
            return min(missing, key=lambda each: not each.stub_file)
        least = min(map(_rank, found))
        tied = {each.runner.program.main: each for each in found if _rank(each) == least}
        best = likeliest(tied, [each.runner.program.main for each in found if _rank(each) > least])
        ungraded = next((f"Another answer was not graded: {e}." for e in errors), None)
        return replace(best, doubt=best.doubt or ungraded)

    def other_functions(self, part: Part) -> OtherFunctions:
        """Return the functions in all languages that might answer `part`.

        A language whose toolchain is missing is skipped. Raises JudgeError if all are skipped.
        """
        seen, errors = [], []
        for finder in self._finders:
            try:
                seen.append(finder.other_functions(part))
            except JudgeError as error:
                errors.append(error)
        if not seen:
            raise errors[0]
        return OtherFunctions(
            names=[name for each in seen for name in each.names],
            candidates=[function for each in seen for function in each.candidates],
            found=next((each.found for each in seen if each.found), None),
        )


def _rank(found: Found) -> tuple[int, bool]:
    return count_side_words(found.runner.program.main), bool(found.failure)
