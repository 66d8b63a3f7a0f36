"""Tells whether a candidate sent tests of their own, beyond the samples that the pack holds."""

import re
from collections.abc import Container, Sequence
from functools import cache
from pathlib import PurePosixPath

from problems.catalog import main_parts
from problems.part import Part

from ..intake.submission import format_of
from ..languages.catalog import all_languages, language_of
from ..languages.language import Language
from ..languages.ranking import plain_name
from ..report.model import SentFile
from .names import WORD

_TEST_WORDS = {"test", "tests", "spec", "specs"}
_CHECK = re.compile(r"\b(assert|expect\()|^>>> ", re.IGNORECASE)
_COMMENT = ("#", "//", "/*", "*", '"""')


def has_own_tests(
    files: Sequence[SentFile], parts: tuple[Part, ...], graded: Container[str]
) -> bool:
    """Return whether `files` hold a test file with lines of the candidate's, or a checked call.

    A file whose name is among the `graded` is an answer, whatever it is called.
    """
    functions = [plain_name(name) for part in parts for name in part.signature.names]
    for file in (each for each in files if format_of(each.path, all_languages())):
        given, name = _given_lines(language_of(file.path), parts), PurePosixPath(file.path).name
        lines = (line.strip() for line in (file.text or "").splitlines())
        own = [line for line in lines if line not in given and not line.startswith(_COMMENT)]
        is_test_file = not _TEST_WORDS.isdisjoint(map(str.lower, WORD.findall(name)))
        checks = (plain_name(line) for line in own if _CHECK.search(line))
        if own and is_test_file and name not in graded:
            return True
        if any(function in line for line in checks for function in functions):
            return True
    return False


@cache
def _given_lines(language: Language, parts: tuple[Part, ...]) -> set[str]:
    """Return every line of the stubs and the sample tests that a pack in `language` may hold."""
    files = {part: part.stem + language.suffixes[0] for part in (*main_parts(), *parts)}
    texts = [*map(language.stub, files), *language.sample_tests(files).values()]
    return {"", *(line.strip() for text in texts for line in text.splitlines())}
