"""Turns an untrusted source file into lines of HTML, with syntax colouring where that is quick."""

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

MAX_LINES, MAX_LINE_LENGTH = 2000, 1000
"""The most lines of a file, and the most characters of a line, that a page shows."""
MAX_COLOURED_LENGTH, MAX_SECONDS = 50_000, 0.5
"""The most characters, and CPU seconds, for colouring one file. Past either, it is shown plain.

Some texts take a Pygments lexer quadratic time or worse.
"""
# Lexers are fetched by name: a look-up by suffix would search every installed package for plug-ins.
_LEXERS = {
    **dict.fromkeys((".py", ".pyw", ".py3", ".ipynb"), "python"),
    **dict.fromkeys((".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp"), "cpp"),
    **dict.fromkeys((".cjs", ".mjs"), "js"),
    **dict.fromkeys((".cts", ".mts"), "ts"),
    **{f".{name}": name for name in ("cs", "go", "ini", "java", "js", "json", "md", "rb", "rs")},
    **{f".{name}": name for name in ("rst", "sh", "toml", "ts", "yaml")},
    ".yml": "yaml",
}
_CSS_CLASSES = {
    **dict.fromkeys((Keyword, Generic.Heading, Generic.Subheading), "k"),
    **dict.fromkeys((Name.Function, Name.Class, Name.Builtin, Name.Tag), "nf"),
    Comment: "c",
    String: "s",
    Number: "m",
}


@lru_cache(maxsize=32)  # A file appears on two pages, and beside each of its possible copies.
def highlighted(path: str, text: str) -> list[Markup]:
    """Return the first `MAX_LINES` lines of `text` as HTML, coloured by the suffix of `path`."""
    lines = [plain(line[:MAX_LINE_LENGTH]) for line in text.rstrip().split("\n")[:MAX_LINES]]
    lexer, text = _LEXERS.get(PurePosixPath(path).suffix.lower()), "\n".join(lines)
    if lexer and len(text) <= MAX_COLOURED_LENGTH:
        tokens = get_lexer_by_name(lexer, stripnl=False).get_tokens(text)
        with suppress(TimeoutError, RecursionError), _cpu_time_limit(MAX_SECONDS):
            return _html_lines(tokens)[: len(lines)]
    return list(map(escape, lines))


def _html_lines(tokens: Iterator[tuple[_TokenType, str]]) -> list[Markup]:
    """Return Pygments' `tokens` as lines of escaped HTML, with no element spanning two lines."""
    pieces = []
    for kind, text in tokens:
        name, escaped = _css_class(kind), str(escape(text))
        opening = f'<i class="{name}">'
        coloured = opening + escaped.replace("\n", f"</i>\n{opening}") + "</i>"
        pieces.append(coloured if name else escaped)
    return list(map(Markup, "".join(pieces).split("\n")))


@lru_cache
def _css_class(kind: _TokenType) -> str | None:
    """Return the CSS class that colours a `kind` of token, or None if it is not coloured."""
    return next((name for parent, name in _CSS_CLASSES.items() if parent in kind.split()), None)


@contextmanager
def _cpu_time_limit(seconds: float) -> Iterator[None]:
    """Raise TimeoutError in the `with` block once the block has used `seconds` of CPU time.

    There is no limit on Windows or outside the main thread, where the timer is not available.
    """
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
