"""Answers to part 4 in less usual forms, and whole projects, in the languages other than Python.

Each table in a language's TOML file here is one submission, which is graded as a folder:

    code      the text of its only file; or
    files     the text of each file, by its path
    verdict   its verdict; "accepted" if left out
    says      text that the message or a note must hold; if left out, it must have no note
    marked    true if the report must be marked for review

In any text, SEARCH stands for the statements of the language's plain right answer, which use
beginWord, endWord and wordList.
"""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from tests.specimens.languages import LANGUAGES, answer, plain_answer, verdicts


@dataclass(frozen=True)
class Form:
    language: str
    files: dict
    verdict: str = "accepted"
    says: str = ""
    marked: bool = False

    def grade(self, folder):
        for name, text in self.files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text, encoding="utf-8")
        return verdicts(folder, 4, "1")

    def check(self, folder):
        report = self.grade(folder)
        [part] = report.parts
        said = " ".join([part.message, *part.notes])
        assert part.verdict == self.verdict, said
        assert self.says in said if self.says else not said, said
        assert bool(report.review) == self.marked, report.review


def search_in(language):
    """Return the statements in the body of the language's plain answer."""
    after_heading = answer(language).rpartition("adderLength")[2].partition("{\n")[2]
    braces = 2 if "class Solution" in answer(language) else 1
    return after_heading.rsplit("}", braces)[0].strip()


def _load():
    for language in LANGUAGES:
        text = Path(__file__).with_name(f"{language}.toml").read_text(encoding="utf-8")
        for name, table in tomllib.loads(text).items():
            files = table.pop("files", None) or {plain_answer(language).name: table.pop("code")}
            files = {
                path: text.replace("SEARCH", search_in(language)) for path, text in files.items()
            }
            yield f"{language}-{name}", Form(language, files, **table)


FORMS = dict(_load())
