"""A stranger's file as lines of markup, coloured by Pygments where that is quick."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import PurePosixPath

from markupsafe import Markup, escape
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Generic, Keyword, Name, Number, String, _TokenType

from .plain import plain

MAX_LINES, LONGEST_LINE = 2000, 1000
MAX_COLOURED, MAX_SECONDS = 50_000, 0.5
"""Some texts take a lexer quadratic time or worse."""
# By name: looking one up by suffix would search every installed package for plug-ins.
_LEXERS = {
    **dict.fromkeys((".py", ".pyw", ".py3", ".ipynb"), "python"),
    **dict.fromkeys((".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp"), "cpp"),
    **dict.fromkeys((".cjs", ".mjs"), "js"),
    **dict.fromkeys((".cts", ".mts"), "ts"),
    **{f".{name}": name for name in ("cs", "go", "ini", "java", "js", "json", "md", "rb", "rs")},
    **{f".{name}": name for name in ("rst", "sh", "toml", "ts", "yaml")},
    ".yml": "yaml",
}
_CLASSES = {
    **dict.fromkeys((Keyword, Generic.Heading, Generic.Subheading), "k"),
    **dict.fromkeys((Name.Function, Name.Class, Name.Builtin, Name.Tag), "nf"),
    Comment: "c",
    String: "s",
    Number: "m",
}


@lru_cache(maxsize=32)  # A file stands on two pages, and beside each of its copies.
def highlighted(path: str, text: str) -> list[Markup]:
    """The first `MAX_LINES` lines, with the kind of file taken from its path."""
    lines = [plain(line[:LONGEST_LINE]) for line in text.rstrip().split("\n")[:MAX_LINES]]
    lexer, text = _LEXERS.get(PurePosixPath(path).suffix.lower()), "\n".join(lines)
    if lexer and len(text) <= MAX_COLOURED:
        tokens = get_lexer_by_name(lexer, stripnl=False).get_tokens(text)
        with suppress(TimeoutError, RecursionError), _within(MAX_SECONDS):
            return _marked_up(tokens)[: len(lines)]
    return list(map(escape, lines))


def _marked_up(tokens: Iterator[tuple[_TokenType, str]]) -> list[Markup]:
    pieces = []
    for kind, text in tokens:
        name, escaped = _class_of(kind), str(escape(text))
        opening = f'<i class="{name}">'
        pieces.append(
            opening + escaped.replace("\n", f"</i>\n{opening}") + "</i>" if name else escaped
        )
    return list(map(Markup, "".join(pieces).split("\n")))


@lru_cache
def _class_of(kind: _TokenType) -> str | None:
    return next((name for parent, name in _CLASSES.items() if parent in kind.split()), None)


@contextmanager
def _within(seconds: float) -> Iterator[None]:
    """Raises TimeoutError after so much CPU time, where the system has a timer for it."""
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return

    def stop(*_: object) -> None:
        raise TimeoutError

    before = signal.signal(signal.SIGVTALRM, stop)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)
