"""A file's tokens, and the declarations that stand outside its functions.

The compiler decides whether code is valid. An outline is made for invalid code too.
"""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property, partial
from typing import NamedTuple

from ..sandbox.channel import Message
from ..sandbox.failure import Failure, FailureKind
from .grammar import Grammar
from .parser import parse

Span = tuple[int, int]
"""The offsets at which a piece of text starts and ends."""
_CAUSES = {FailureKind.TIME: "ran out of time", FailureKind.MEMORY: "ran out of memory"}


class TokenKind(StrEnum):
    """What a token is. The values are the letters of the parser's token mask."""

    NAME = "n"
    STRING = "s"
    NOISE = "x"
    OTHER = "o"


class Token(NamedTuple):
    """A name, keyword, literal or sign. It is a tuple because a round makes millions of tokens."""

    text: str
    kind: TokenKind
    line: int
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)


@dataclass(frozen=True, eq=False)
class Declaration:
    """A class, a function, or any other statement that stands outside all functions."""

    tokens: Sequence[Token]
    name: str = ""
    owners: tuple[str, ...] = ()
    """The names of the classes and namespaces around the declaration, outermost first."""
    parameters: tuple[tuple[str, ...], ...] | None = None
    """The token texts of each parameter, or None unless this is a function with a body."""
    heading: tuple[str, ...] = ()
    """The token texts before a function's body, without those of its parameters."""
    body: Sequence[Token] = ()
    """The tokens of a function's body, without the braces around it."""
    scope: str = ""
    """The kind of scope that this declares: class, enum, namespace or object. Otherwise empty."""
    bases: Sequence[Token] = ()
    """The tokens of the clause that names a class's base classes and interfaces."""
    in_class: bool = False
    """Whether the declaration is a member of a class, an enum or an object."""

    @property
    def path(self) -> str:
        """The qualified name, as in `Solution.solve`."""
        return ".".join(filter(None, (*self.owners, self.name)))

    @property
    def lines(self) -> range:
        return range(self.tokens[0].line, self.tokens[-1].line + 1)

    @property
    def span(self) -> Span:
        return self.tokens[0].start, self.tokens[-1].end

    @cached_property
    def texts(self) -> list[str]:
        """The text of each token in the declaration."""
        return [token.text for token in self.tokens]

    @property
    def is_stub(self) -> bool:
        """Whether the function's body is empty, or only throws an exception."""
        texts = [token.text for token in self.body]
        return not texts or (texts[0] in ("throw", "panic") and ";" not in texts[:-1])


@dataclass(frozen=True)
class Outline:
    """What the parser found in one file."""

    tokens: Sequence[Token] = ()
    """All the file's tokens in order, without comments."""
    declarations: Sequence[Declaration] = ()
    captures: Mapping[str, Sequence[Span]] = field(default_factory=dict)
    """The spans of those of the query's captures that the parser reports, by capture name."""
    has_errors: bool = False
    """Whether the grammar rejects any of the file. A compiler may accept the file all the same."""
    failure: str = ""
    """Why the file could not be parsed at all. An outline with a failure is otherwise empty."""

    @property
    def functions(self) -> list[Declaration]:
        return [each for each in self.declarations if each.parameters is not None]

    @cached_property
    def is_balanced(self) -> bool:
        """Whether every bracket has a partner. If not, declarations may end in the wrong places."""
        counts = Counter(token.text for token in self.tokens if self.has_errors)
        return all(counts[opening] == counts[closing] for opening, closing in ("()", "[]", "{}"))

    def tokens_in(self, spans: Iterable[Span]) -> list[Token]:
        """Return the tokens that start within each of `spans`, one span after the other."""
        bounds = ([bisect_left(self.tokens, at, key=lambda t: t.start) for at in s] for s in spans)
        return [token for first, last in bounds for token in self.tokens[first:last]]

    def captured(self, name: str) -> list[str]:
        """Return the text of each token that the query captures as `name`."""
        return [token.text for token in self.tokens_in(self.captures.get(name, ()))]


def outline_of(text: str, grammar: Grammar) -> Outline:
    """Return the outline of `text`. Raises JudgeError if the machine cannot run a parser."""
    result = parse(text, grammar, partial(_read_reply, text))
    if isinstance(result, Failure):
        return Outline(failure=f"the parser {_CAUSES.get(result.kind, 'crashed')} on this file")
    return result


def _read_reply(text: str, reply: Message) -> Outline:
    """Return the outline of `text` that the offsets in the parser's `reply` describe."""
    captures = {name: [(int(a), int(b)) for a, b in s] for name, s in reply["spans"].items()}
    outline = Outline(list(_tokens(text, reply["mask"])), (), captures, bool(reply["errors"]))
    return replace(outline, declarations=list(_declarations(reply["declarations"], outline)))


def _tokens(text: str, mask: str) -> Iterator[Token]:
    """Yield the tokens of `text`. In `mask`, each is the letter of its kind followed by dashes."""
    kinds, line, before = {kind.value: kind for kind in TokenKind}, 1, 0
    for match in re.finditer(r"\w-*", mask[: len(text)]):
        start, end = match.span()
        line, before = line + text.count("\n", before, start), start
        yield Token(text[start:end], kinds[mask[start]], line, start)


def _declarations(records: Iterable[Message], outline: Outline) -> Iterator[Declaration]:
    """Yield a declaration for each of the parser's `records`, except the data in an object."""
    around = [Declaration((), scope="namespace")]
    for record in records:
        del around[record["depth"] + 1 :]
        around.append(found := _declaration(record, around[-1], outline))
        if found.tokens and (around[-2].scope != "object" or "body" in record):
            yield found


def _declaration(record: Message, parent: Declaration, outline: Outline) -> Declaration:
    """Return the declaration whose spans are in `record`, as a member of the scope `parent`."""
    tokens, named, parameters, body = (
        outline.tokens_in(record.get(key, ())) for key in ("all", "name", "parameters", "body")
    )
    named = named or outline.tokens_in(record.get("declared", ()))
    name_text = " ".join(token.text for token in named if token.kind is not TokenKind.NOISE)
    *qualifiers, name = re.findall(r"[\w$]+", name_text) or [""]
    owners = (*parent.owners, *filter(None, [parent.name]), *qualifiers)
    found = Declaration(tokens, name, owners, in_class=parent.scope != "namespace")
    if record["kind"] != "function":
        bases = outline.tokens_in(record.get("bases", ()))
        return replace(found, scope=str(record["kind"]) if "body" in record else "", bases=bases)
    heading = set(outline.tokens_in([(record["all"][0][0], record["body"][0][0])])) - {*parameters}
    return replace(
        found,
        parameters=_split_at_commas(_unwrapped(parameters, "(")),
        heading=tuple(token.text for token in tokens if token in heading),
        body=_unwrapped(body, "{"),
        in_class=found.in_class or bool(qualifiers),
    )


def _unwrapped(tokens: list[Token], bracket: str) -> list[Token]:
    """Return `tokens` without the first and the last, if the first is the opening `bracket`."""
    return tokens[1:-1] if tokens and tokens[0].text == bracket else tokens


def _split_at_commas(tokens: Sequence[Token]) -> tuple[tuple[str, ...], ...]:
    """Return the texts of `tokens` in groups, split at each comma that is outside all brackets."""
    groups: list[list[str]] = [[]]
    depth = 0
    for token in tokens:
        depth += (token.text in "<([{") - (token.text in ">)]}")
        if token.text == "," and depth <= 0:
            groups.append([])
        else:
            groups[-1].append(token.text)
    return tuple(map(tuple, filter(None, groups)))
