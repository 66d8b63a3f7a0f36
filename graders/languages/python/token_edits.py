"""Proposes the edits of one token that may let a Python file load. The text is never parsed."""

import re
import sys
from collections.abc import Iterator
from difflib import get_close_matches

from ..inspector import Edit

LINES_BEFORE = 2
"""How many lines of code above a reported error may hold its cause."""
MAX_LINE_LENGTH = 300
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_HEADING = re.compile(r"\s*(if|elif|else|for|while|def|class|try|except|finally|with)\b")
_SUBSTITUTIONS = (
    ("wrong-operator", r"(?<![=!<>+\-*/:|&])=(?!=)", "=="),
    ("wrong-operator", "===", "=="),
    ("wrong-operator", "!==|<>", "!="),
    ("wrong-operator", "=>", ">="),
    ("wrong-operator", "=<", "<="),
    ("wrong-operator", r"\s*&&\s*", " and "),
    ("wrong-operator", r"\s*\|\|\s*", " or "),
    ("wrong-operator", "!(?!=)", "not "),
    ("wrong-operator", r"\+\+$", " += 1"),
    ("wrong-operator", "--$", " -= 1"),
    ("wrong-keyword", r"\b(else if|elseif|elsif)\b", "elif"),
    ("wrong-keyword", r"\b(is )?not in\b|\bis in\b", "not in"),
    ("wrong-keyword", r"\bis in\b", "in"),
    ("wrong-keyword", r"\bof\b", "in"),
    ("missing-punctuation", r";$", ":"),
    (
        "missing-punctuation",
        r"""(?<=[\w)\]"'])(?<!\bprint) (?=[\w"'])(?!(?:in|is|if|or|and|not|for|else)\b)""",
        ", ",
    ),
)
"""A mistake's id, a regex for a faulty token, and the token that the author may have meant."""


def token_edits(file: str, text: str, line: int) -> Iterator[Edit]:
    """Yield the edits to `text` that may remove an error reported on `line`, likeliest first."""
    lines = text.split("\n")
    with_code = [
        at for at in range(min(line, len(lines))) if lines[at].strip()[:1] not in ("", "#")
    ]
    suspects = [
        at for at in with_code[: -LINES_BEFORE - 2 : -1] if len(lines[at]) < MAX_LINE_LENGTH
    ]
    for propose in (_punctuated, _other_tokens):
        for at in suspects:
            code, comment = re.findall(r"""(?s)^(.*?)(\s*(?:#[^"']*)?)$""", lines[at])[0]
            for mistake, new in propose(code):
                yield Edit(file, at + 1, mistake, [[at, 1, [new + comment]]])
        if propose is _punctuated:
            yield from (edit for at in suspects[:2] for edit in _reindented(file, lines, at))


def _punctuated(code: str) -> Iterator[tuple[str, str]]:
    """Yield the line `code` with a colon, a bracket or a quote added, changed or removed."""
    if _HEADING.match(code) and not code.endswith(":"):
        yield "missing-punctuation", f"{code}:"
    ends = [
        m.start() for m in re.finditer(r":$|$|[,)\]}]| (?:for|if|in|and|or|[=!<>]=|[+<>])", code)
    ]
    for opener, closer in _CLOSERS.items():
        places = [at for at, letter in enumerate(code) if letter == closer]
        if code.count(opener) > len(places):
            for at in reversed(ends[: -1 if code.endswith(":") else None]):
                yield "unmatched-bracket", f"{code[:at]}{closer}{code[at:]}"
                if code[at : at + 1] in (*_CLOSERS.values(),) and code[at] != closer:
                    yield "unmatched-bracket", f"{code[:at]}{closer}{code[at + 1 :]}"
        elif code.count(opener) < len(places):
            yield from (("unmatched-bracket", code[:at] + code[at + 1 :]) for at in places[::-1])
    for quote in (each for each in "\"'" if code.count(each) % 2):
        yield from (("missing-punctuation", f"{code[:at]}{quote}{code[at:]}") for at in ends)


def _other_tokens(code: str) -> Iterator[tuple[str, str]]:
    """Yield the line `code` with one operator, keyword or module's name changed."""
    for mistake, pattern, new in _SUBSTITUTIONS:
        for found in re.finditer(pattern, code):
            yield mistake, code[: found.start()] + new + code[found.end() :]
    if module := re.match(r"\s*(?:from|import) (\w+)", code):
        for name in get_close_matches(module[1].lower(), sorted(sys.stdlib_module_names), 2):
            yield "misspelt-name", code.replace(module[1], name, 1)
        yield (
            "misspelt-name",
            re.sub(r"import (deque|defaultdict)", r"from collections \g<0>", code),
        )
        yield "misspelt-name", re.sub(r"\b(dequeue|Deque|dequee|deqeue)\b", "deque", code)
    if first := re.match(r"\s*([a-zA-Z]+) ", code):
        for keyword in get_close_matches(
            first[1].lower(), ("return", "while", "def", "import", "elif"), 1
        ):
            yield "misspelt-name", code.replace(first[1], keyword, 1)


def _reindented(file: str, lines: list[str], at: int) -> Iterator[Edit]:
    """Yield the edits that give line `at` each indentation that a line near it has."""
    indents = [line[: len(line) - len(line.lstrip())] for line in lines if line.strip()]
    unit = min(filter(None, indents), key=len, default="    ")
    own = lines[at][: len(lines[at]) - len(lines[at].lstrip())]
    options = sorted(
        {*indents, own + unit, own + "    "} - {own}, key=lambda i: (abs(len(i) - len(own)), i)
    )
    for indent in options[:5]:
        yield Edit(file, at + 1, "wrong-indentation", [[at, 1, [indent + lines[at].lstrip()]]])
