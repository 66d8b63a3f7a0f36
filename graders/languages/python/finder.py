"""Picks the Python file that answers a part by searching its text, and has a worker load it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum

from problems.catalog import follow_up_functions, main_parts
from problems.part import Part

from ...intake.submission import Submission
from ...sandbox.context import RunContext
from ..language import Found, Language, Missing, OtherFunctions, Program, Unnamed, likeliest
from ..protocol import read_failure, read_notes
from ..ranking import count_side_words, is_named_for, plain_name
from ..runner import Runner

MAX_LOADS = 12
"""How many of a submission's files are loaded in the search for one part's function."""


class Claim(IntEnum):
    """How a file's text uses a function's name, from the strongest evidence to the weakest."""

    DEFINES = 0
    ASSIGNS = 1
    MENTIONS = 2


@dataclass(frozen=True, order=True)
class _Rank:
    """A sort key, lowest for the file likeliest to be the answer. Equal ranks leave a guess."""

    only_mentions: bool
    side_words: int
    not_named_for_part: bool
    claim: Claim


@dataclass(frozen=True)
class _Survey:
    """The functions that a worker found in one file, besides the function that it was asked for."""

    unnamed: list[Unnamed]
    helpers: frozenset[str]
    """The names that the file's answers to any part use."""
    others: list[str]
    """The names of the functions that are neither answers nor their helpers."""
    named: frozenset[str] = frozenset()
    """The names of the functions that have the name of some part."""


def _claim(text: str, names: Sequence[str]) -> Claim | None:
    """Return the strongest way in which `text` uses any of `names`, or None if it uses none."""
    text = text.lower().replace("_", "")
    plain = (plain_name(name.rpartition(".")[2]) for name in names)
    if not (present := [re.escape(name) for name in plain if name in text]):
        return None
    name = f"(?:{'|'.join(present)})"
    if re.search(rf"\bdef\s{{1,9}}{name}\b", text):
        return Claim.DEFINES
    if re.search(rf"\b{name}[ \t]*(:[^=\n]{{1,99}})?=(?!=)|\bas {name}\b", text):
        return Claim.ASSIGNS
    return Claim.MENTIONS if re.search(rf"\b{name}\b", text) else None


class PythonFinder:
    """The `Finder` for Python."""

    def __init__(self, language: Language, submission: Submission, context: RunContext) -> None:
        self._submission = submission
        self._context = context
        self._program = Program(
            language,
            dict(submission.files),
            "",
            root=submission.root,
            data=dict(submission.data),
            crlf=frozenset(submission.crlf),
        )
        self._surveys: dict[tuple[str, int], _Survey | Found] = {}

    def may_hold(self, part: Part, entry: str | None = None) -> bool:
        return bool(self._ranked_files(part, entry))

    def defines(self, name: str) -> bool:
        return any(_claim(text, [name]) is Claim.DEFINES for text in self._program.files.values())

    def find(self, part: Part, entry: str | None = None) -> Found | Missing:
        ranks, stubs = self._ranked_files(part, entry), []
        for attempt in self._attempts(part, entry, ranks):
            if isinstance(attempt, Found):
                with attempt.runner.closed_on_error():
                    return self._with_rivals(attempt, part, entry, ranks)
            stubs.append(attempt)
        return next(iter(stubs), Missing(f"No function is named {entry or part.signature.name}."))

    def _ranked_files(self, part: Part, entry: str | None) -> dict[str, _Rank]:
        """Return the rank of each file that may hold the function for `part`, best file first."""
        names = [entry] if entry else part.signature.names
        claims = {path: _claim(text, names) for path, text in self._program.files.items()}
        if main := self._submission.main:  # `import *` may bring the function from another file.
            used = [claim for claim in claims.values() if claim is not None]
            claims = {main: min(used)} if used else {}
        ranks = {
            path: _Rank(
                c is Claim.MENTIONS, count_side_words(path), not is_named_for(part, path), c
            )
            for path, c in claims.items()
            if c is not None
        }
        order = sorted(ranks, key=lambda path: (ranks[path], path.count("/"), path.lower()))
        return {path: ranks[path] for path in order}

    def _attempts(
        self, part: Part, entry: str | None, ranks: dict[str, _Rank]
    ) -> Iterator[Found | Missing]:
        """Load each file in `ranks`, and yield its function for `part`, or Missing for a stub."""
        for path in list(ranks)[:MAX_LOADS]:
            attempt = self._look_in(path, part, entry)
            # A test or a script that only mentions the function and fails to load is no attempt.
            aside = ranks[path].only_mentions and len(ranks) > 1
            if attempt and not (aside and isinstance(attempt, Found) and attempt.failure):
                yield attempt

    def _with_rivals(
        self, found: Found, part: Part, entry: str | None, ranks: dict[str, _Rank]
    ) -> Found:
        """Return the likeliest of `found` and the functions in other files that rank as high."""
        main = found.runner.program.main
        later = list(ranks)[list(ranks).index(main) + 1 :]
        defining = {path: ranks[path] for path in later if ranks[path].claim is Claim.DEFINES}
        loaded = {main: found}
        for rival in self._attempts(part, entry, defining):
            if isinstance(rival, Found):
                rival.runner.close()
                loaded[rival.runner.program.main] = rival
        tied = {path: each for path, each in loaded.items() if ranks[path] == ranks[main]}
        return likeliest(tied, [path for path in loaded if path not in tied])

    def _look_in(self, path: str, part: Part, entry: str | None) -> Found | Missing | None:
        """Load the file `path` and return its function for `part`, or None if it has none."""
        runner = Runner(replace(self._program, main=path), self._context)
        with runner.closed_on_error():
            survey = not all(map(self.may_hold, main_parts()))
            result = self._ask(runner, part, entry, survey)
        if not isinstance(result, Found):
            runner.close()
        return result

    def _ask(
        self, runner: Runner, part: Part, entry: str | None, survey: bool
    ) -> Found | Missing | None:
        """Ask the worker of `runner` for the function for `part`. Return None if it has none.

        With `survey`, the file's other functions are recorded too, which takes longer.
        """
        program, arity = runner.program, len(part.signature.parameters)
        taken = [name for other in (*main_parts(), part) for name in other.signature.names]
        taken += follow_up_functions()
        request = {"names": part.signature.names, "entry": entry, "arity": arity}
        reply = runner.ask({"request": "find", **request, "taken": taken if survey else None})
        match reply:
            case {
                "unnamed": list(unnamed),
                "helpers": list(helpers),
                "others": list(others),
                "named": list(named),
            }:
                self._surveys[program.main, arity] = _Survey(
                    list(_read_unnamed(unnamed, program)),
                    _names(helpers),
                    read_notes(others),
                    _names(named),
                )
        match reply:
            case {"reply": "functions", "found": found}:
                return _read_found(found, runner, part)
        failure = replace(read_failure(reply, program.files), at_load=True)
        self._surveys[program.main, arity] = unloaded = Found(runner, failure)
        return unloaded

    def other_functions(self, part: Part) -> OtherFunctions:
        seen = dict(self._survey_all(part))
        surveys = [survey for survey in seen.values() if isinstance(survey, _Survey)]
        helpers = {name for survey in surveys for name in survey.helpers}
        # A function that one file imports from another is still one function.
        distinct = {(f.name, f.calls): f for survey in surveys[::-1] for f in survey.unnamed}
        return OtherFunctions(
            names=list(dict.fromkeys(name for survey in surveys for name in survey.others)),
            candidates=[function for function in distinct.values() if function.name not in helpers],
            found=self._found_after_all(part, seen),
        )

    def _found_after_all(self, part: Part, seen: dict[str, _Survey | Found]) -> Found | None:
        """Return the load failure of the only file, or a function whose name is made at run time.

        Returns None if the surveys in `seen` show neither.
        """
        wanted = set(map(plain_name, part.signature.names))
        for path, survey in seen.items():
            if isinstance(survey, Found):
                if self._submission.main:
                    return survey
            elif wanted & set(map(plain_name, survey.named)) and not self.may_hold(part):
                found = self._look_in(path, part, None)
                return found if isinstance(found, Found) else None
        return None

    def _survey_all(self, part: Part) -> Iterator[tuple[str, _Survey | Found]]:
        """Yield the path of each file with its survey, or with its failure if it does not load."""
        files, arity = self._program.files, len(part.signature.parameters)
        with_code = [path for path in files if self._program.language.recognises(files[path])]
        with_code.sort(key=count_side_words)
        for path in [self._submission.main] if self._submission.main else with_code[:MAX_LOADS]:
            if (path, arity) not in self._surveys:
                with Runner(replace(self._program, main=path), self._context) as runner:
                    self._ask(runner, part, None, survey=True)
            yield path, self._surveys.get((path, arity), _Survey([], frozenset(), []))


def _names(items: list[object]) -> frozenset[str]:
    return frozenset(item for item in items if isinstance(item, str))


def _read_unnamed(items: list[object], program: Program) -> Iterator[Unnamed]:
    for item in items[:MAX_LOADS]:
        match item:
            case {"entry": str(entry), "name": str(name), "calls": list(calls)}:
                yield Unnamed(replace(program, entry=entry[:200]), name[:200], _names(calls))


def _read_found(found: object, runner: Runner, part: Part) -> Found | Missing | None:
    """Return what the field `found` of a worker's reply says about the function for `part`."""
    program = runner.program
    match found:
        case None:
            return None
        case {"stub": str(name)}:
            return Missing(f"Write {name[:200]} in {program.main}.", program.main)
        case {"entry": str(entry), "fits": bool(fits), "notes": list(notes), "needs": needs}:
            runner.program = replace(program, entry=entry[:200])
            wanted = ", ".join(part.signature.parameters)
            return Found(
                runner,
                notes=tuple(read_notes(notes)),
                doubt=None if fits else f"{entry[:200]} cannot be called with ({wanted}).",
                needs=read_failure(needs, program.files) if needs else None,
            )
    return Found(runner, replace(read_failure(found, program.files), at_load=True))
