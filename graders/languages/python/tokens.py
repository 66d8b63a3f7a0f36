"""Python functions as tokens, without what a copier changes first.

It takes time in proportion to the text, and reads code that does not parse.
"""

import keyword
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from ..language import Function, Token

_TOKEN = re.compile(
    r"""(?P<skip>[^\S\n]+|\#[^\n]*|\\\n)|(?P<newline>\n)
    |(?P<string>[rRbBfFuU]{0,2}(?:"{3}(?:\\.|[^\\])*?(?:"{3}|\\?\Z)|'{3}(?:\\.|[^\\])*?(?:'{3}|\\?\Z)
        |"(?:\\.|[^\\"\n])*"?|'(?:\\.|[^\\'\n])*'?))
    |(?P<number>\d[\w.]*)|(?P<name>\w+)|[-+*/%&|^<>=!:]=|->|\*\*|//|.""",
    re.VERBOSE | re.DOTALL,
)
_BLOCKS = {"if", "elif", "else", "for", "while", "try", "except", "finally", "with", "def", "class"}
_IGNORED = {"import", "from", "print", "pass", "global", "nonlocal", "assert", "logging", "@", "'"}
_LIBRARY = """abs all any ascii_lowercase bool chr combinations Counter defaultdict deque dict
    enumerate frozenset heappop heappush int len list logging map max min ord print range reversed
    set sorted str sum tuple zip"""
_METHODS = """add append appendleft clear copy discard extend get items join keys pop popleft remove
    reverse setdefault update values"""
_KEYWORDS, _FIXED, _FIXED_AFTER_DOT = (
    set(keyword.kwlist),
    set(_LIBRARY.split()),
    set(_METHODS.split()),
)
_MIRRORED = {">": "<", ">=": "<="}
_OPENING, _CLOSING = ("(", "[", "{"), (")", "]", "}")
END = "end of block"


@dataclass
class _Statement:
    tokens: list[Token]
    indent: float
    body: list["_Statement"] = field(default_factory=list)

    @property
    def first(self) -> str:
        return self.tokens[0].text


def functions(text: str) -> list[Function]:
    """Every function and method, a nested one apart from the one around it."""
    statements = list(_statements(text))
    _settle_names(statements)
    uses = Counter(token.text for each in statements for token in each.tokens if token.is_name)
    found: list[Function] = []
    _collect(_nested(statements), "", uses, found)
    return found


def _statements(text: str) -> Iterator[_Statement]:
    """Each on its own, however it is spread over lines or shares one."""
    line, start, depth = 1, 0, 0
    current = _Statement([], -1)
    for match in _TOKEN.finditer(f"{text}\n"):
        kind, word = match.lastgroup, match[0]
        ends_header = word == ":" and not depth and current.tokens and current.first in _BLOCKS
        if (kind == "newline" or word == ";" or ends_header) and not depth:
            if current.tokens:
                yield current
            indent = current.indent + 0.5 if ends_header else current.indent
            current = _Statement([], -1 if kind == "newline" else indent)
        elif kind not in ("skip", "newline"):
            if current.indent < 0:
                current.indent = len(text[start : match.start()][:400].expandtabs())
            depth = max(0, depth + (word in _OPENING) - (word in _CLOSING))
            # A string counts as a name, since it is so easily given one.
            is_name = kind in ("name", "string") and word not in _KEYWORDS
            current.tokens.append(Token("'" if kind == "string" else word, line, is_name))
        line += word.count("\n")
        start = match.end() if kind == "newline" else start


def _settle_names(statements: Sequence[_Statement]) -> None:
    """Undoes `import ... as`, drops `self.` and `module.`, and tells Python's names from theirs."""
    originals: dict[str, str] = {}
    qualifiers, own = {"self", "cls", "collections", "string"}, set()
    for statement in statements:
        texts = [token.text for token in statement.tokens]
        for before, text, after in zip(["", *texts], texts, [*texts[1:], ""], strict=False):
            if text == "as" and statement.first in ("import", "from"):
                originals[after] = before
            elif before in ("def", "for") or (after == "=" and before != "."):
                own.add(text)
        qualifiers |= set(texts[1:]) - {",", "."} if statement.first == "import" else set()
    for statement in statements:
        settled: list[Token] = []
        for token in statement.tokens:
            text, dotted = originals.get(token.text, token.text), False
            if settled and settled[-1].text == ".":
                dotted = len(settled) < 2 or settled[-2].text not in qualifiers
                del settled[-1 if dotted else -2 :]
            fixed = text in _FIXED_AFTER_DOT if dotted else text in _FIXED and text not in own
            settled.append(Token(text, token.line, token.is_name and not fixed))
        statement.tokens = settled


def _nested(statements: Sequence[_Statement]) -> list[_Statement]:
    top = _Statement([], -1)
    around = [top]
    for statement in statements:
        while around[-1].indent >= statement.indent:
            around.pop()
        around[-1].body.append(statement)
        if statement.first in _BLOCKS and len(around) < 50:
            around.append(statement)
    return top.body


def _collect(
    block: Sequence[_Statement], owner: str, uses: Counter[str], found: list[Function]
) -> None:
    for statement in block:
        name = statement.tokens[1].text if len(statement.tokens) > 1 else ""
        if statement.first == "def":
            lines = range(statement.tokens[0].line, _last_line(statement) + 1)
            found.append(Function(name, owner, lines, tuple(_flat(statement.body, uses))))
        _collect(statement.body, name if statement.first == "class" else "", uses, found)


def _last_line(statement: _Statement) -> int:
    return _last_line(statement.body[-1]) if statement.body else statement.tokens[-1].line


def _flat(block: Sequence[_Statement], uses: Counter[str]) -> Iterator[Token]:
    """Plain statements that follow one another are sorted, so that their order does not count."""
    kept = [each for each in block if each.first not in ("def", "class") and _matters(each, uses)]
    for is_block, run in groupby(kept, key=lambda statement: statement.first in _BLOCKS):
        cleaned = [(list(_cleaned(statement.tokens)), statement) for statement in run]
        if not is_block:
            cleaned.sort(key=lambda pair: ["" if t.is_name else t.text for t in pair[0]])
        for tokens, statement in cleaned:
            body = list(_flat(statement.body, uses))
            if body or not is_block:
                yield from (*tokens, *body)
            if body:
                yield Token(END, body[-1].line, False)


def _matters(statement: _Statement, uses: Counter[str]) -> bool:
    """Not a docstring, an import or a print, nor an assignment to a name that stands only there."""
    first, *rest = statement.tokens
    unused = first.is_name and uses[first.text] == 1 and rest and rest[0].text in ("=", ":")
    return statement.first not in _IGNORED and not unused


def _cleaned(tokens: list[Token]) -> Iterator[Token]:
    """Without an annotation, commas or brackets that only group, and with `+=` where it fits."""
    texts = [token.text for token in tokens]
    if texts[1:2] == [":"] and tokens[0].is_name:
        tokens = tokens[:1] + tokens[texts.index("=") :] if "=" in texts else []
    if texts[1:4] in ([["=", texts[0], sign] for sign in "+-"]):
        tokens = [tokens[0], tokens[3]._replace(text=f"{texts[3]}="), *tokens[4:]]
    calls: list[bool] = []
    for before, token in zip([Token("", 0, False), *tokens], tokens, strict=False):
        if token.text == "(":
            named = before.text.isidentifier() and before.text not in _KEYWORDS
            calls.append(named or before.text in _CLOSING)
        if token.text in ("(", ")"):
            if calls and (calls[-1] if token.text == "(" else calls.pop()):
                yield token
        elif token.text != ",":
            yield token._replace(text=_MIRRORED.get(token.text, token.text))
