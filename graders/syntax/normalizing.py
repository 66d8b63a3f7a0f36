"""Puts functions in a normal form that ignores names, layout and order, so that copies match."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby, pairwise

from .grammar import Grammar
from .outline import Declaration, Outline, Token, TokenKind, outline_of

_SYNONYMS = {">": "<", ">=": "<=", "===": "==", "!==": "!=", ":=": "=", "->": "."}
_DOTS = (".", "->")


def normalized_functions(text: str, grammar: Grammar) -> list[Declaration]:
    """Return the functions in `text`, each with a body in normal form.

    In normal form a token's kind is NAME only if the author chose its text, and so could change it.
    """
    outline = outline_of(text, grammar)
    normalizer = _Normalizer(text, outline)
    return [replace(each, body=list(normalizer.body(each.body))) for each in outline.functions]


class _Normalizer:
    """Puts the function bodies of one file into normal form."""

    def __init__(self, text: str, outline: Outline) -> None:
        # A block in braces is no statement here, because braces are easily added and dropped.
        spans = outline.captures.get("statement", ())
        self._statements = {(start, end) for start, end in spans if text[start : start + 1] != "{"}
        self._cuts = sorted({offset for span in self._statements for offset in span})
        nested = pairwise(sorted(self._statements))
        self._compound_ends = Counter(end for (_, end), (start, _) in nested if start < end)
        self._uses = Counter(token.text for token in outline.tokens)
        imported = dict(zip(*map(outline.captured, ("alias", "original")), strict=False))
        kept = list(_without_noise(outline.tokens, imported))
        # A name that is capitalised like a type, or appears only after a dot, is a library's.
        bare = (token.text for token in kept if token.kind is TokenKind.NAME)
        own = {name for name in bare if name.isupper() or not name[0].isupper()}
        own |= {each.name for each in outline.declarations}
        self._normal = {token.start: _respelled(token, own, imported) for token in kept}

    def body(self, tokens: Sequence[Token]) -> Iterator[Token]:
        """Yield `tokens` in normal form, with each run of simple statements in sorted order."""
        for is_simple, run in groupby(self._pieces(tokens), key=lambda piece: piece[0]):
            pieces = [piece for _, piece in run]
            if is_simple:
                pieces.sort(key=lambda p: ["" if t.kind is TokenKind.NAME else t.text for t in p])
            yield from (token for piece in pieces for token in piece)

    def _pieces(self, tokens: Sequence[Token]) -> list[tuple[bool, list[Token]]]:
        """Split `tokens` where statements start and end, and return the pieces in normal form.

        Each piece comes with whether it is a whole simple statement. An empty token is added at the
        end of each compound statement, and a compound statement that holds only noise is dropped.
        """
        pieces: list[tuple[bool, list[Token]]] = []
        passed = 0
        for cut, group in groupby(tokens, key=lambda token: bisect_right(self._cuts, token.start)):
            for _ in range(sum(self._compound_ends[at] for at in self._cuts[passed or cut : cut])):
                if pieces and (pieces[-1][0] or not pieces[-1][1][-1].text):
                    end = pieces[-1][1][-1]._replace(text="", kind=TokenKind.OTHER)
                    pieces.append((False, [end]))
                else:
                    del pieces[-1:]
            passed = cut
            if piece := self._cleaned(list(group)):
                pieces.append((tuple(self._cuts[cut - 1 : cut + 1]) in self._statements, piece))
        return pieces

    def _cleaned(self, piece: list[Token]) -> list[Token]:
        """Return `piece` without noise, and with one spelling for things that mean the same."""
        piece = [self._normal[token.start] for token in piece if token.start in self._normal]
        texts = [token.text for token in piece]
        if texts[1:2] == ["="] and self._uses[texts[0]] == 1:  # The variable is never read.
            return []
        if texts[1:4] in [["=", *texts[:1], sign] for sign in "+-"]:
            return [piece[0], piece[3]._replace(text=f"{texts[3]}="), *piece[4:]]
        return piece


def _respelled(token: Token, own: Container[str], imported: Mapping[str, str]) -> Token:
    """Return `token` in its normal spelling, with the kind NAME only if `own` has its text."""
    if token.kind is TokenKind.STRING:  # A string counts as a name: a constant may replace it.
        return Token("'", TokenKind.NAME, token.line, token.start)
    text = imported.get(token.text) or _SYNONYMS.get(token.text, token.text)
    kind = TokenKind.NAME if text in own else TokenKind.OTHER
    return Token(text, kind, token.line, token.start)


def _without_noise(tokens: Sequence[Token], imported: Container[str]) -> Iterator[Token]:
    """Yield `tokens` without noise, and without the `module.` before a name that is `imported`.

    The name of a member, such as `pop` in `queue.pop`, is yielded with the kind OTHER.
    """
    before = owner = Token("", TokenKind.NOISE, 0, 0)
    for token, after in pairwise([*tokens, before]):
        is_qualifier = token.text in imported and after.text in _DOTS
        if is_qualifier or (token.text in _DOTS and before.kind is TokenKind.NOISE):
            token = token._replace(kind=TokenKind.NOISE)
        elif before.text in _DOTS and owner.kind is not TokenKind.NOISE:
            token = token._replace(kind=TokenKind.OTHER) if token.kind is TokenKind.NAME else token
        if token.kind is not TokenKind.NOISE:
            yield token
        owner, before = before, token
