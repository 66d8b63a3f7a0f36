"""The confined process in which tree-sitter runs. It answers each line of JSON with another.

A reply holds only offsets into the text that was sent and the grammar's own names for nodes.
"""

import faulthandler
import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from importlib import import_module
from itertools import islice, takewhile
from typing import Any

from tree_sitter import Language, Node, Parser, Query, QueryCursor

from ..sandbox import lockdown

MAX_DECLARATIONS = 5000
MAX_DEPTH = 8
"""The most levels of nested scopes that are read, and the most nodes around one declaration."""
MAX_SECONDS = 300
"""The wall time after which a stuck parser ends itself, in case the judge has died meanwhile."""
_SCOPES = ("class", "enum", "namespace", "object")
_REPORTED = (
    *("statement", "alias", "original", "provided", "required"),
    *("declared", "local", "parameter"),
)
Match = dict[str, list[Node]]


def serve() -> None:
    """Load the grammar that the first request names, confine this process, and parse each text."""
    requests = map(json.loads, sys.stdin.buffer)
    setup = next(requests)
    module, _, function = setup["loader"].rpartition(".")
    language = Language(getattr(import_module(module), function)())
    query = Query(language, setup["query"])
    lockdown.limit_resources()
    if setup["policy"]:
        lockdown.confine(setup["policy"])
    print('{"reply": "ready"}', flush=True)
    for request in requests:
        faulthandler.dump_traceback_later(MAX_SECONDS, exit=True)
        # With one byte for each character, tree-sitter's offsets are also Python's.
        text = re.sub(r"[^\x01-\x7f]", lambda m: "x" if m[0].isalnum() else " ", request["text"])
        source = re.sub(setup["ignored"], lambda m: " " * len(m[0]), text).encode()
        if request["tree"]:
            reply = {"nodes": list(_nodes(Parser(language).parse(source).root_node))}
        else:
            reply = _read(source, language, query)
        print(json.dumps(reply, separators=(",", ":")), flush=True)
        faulthandler.cancel_dump_traceback_later()


def _nodes(root: Node) -> Iterator[tuple[int, str, str, int, int, bool]]:
    """Yield the depth, type, role, offsets and namedness of each node but comments, in order."""
    waiting = [(0, "", root)]
    while waiting:
        depth, role, node = waiting.pop()
        kind = f"MISSING {node.type}" if node.is_missing else node.type
        yield depth, kind, role, node.start_byte, node.end_byte, node.is_named
        for at, child in reversed(list(enumerate(node.children))):
            if child.is_error or not child.is_extra:
                waiting.append((depth + 1, node.field_name_for_child(at) or "", child))


def _read(source: bytes, language: Language, query: Query) -> dict[str, Any]:
    """Parse `source`, and return a reply with the positions of its tokens and declarations."""
    tree, mask = _Tree(source, language, query), bytearray(b" " * len(source))
    tree.mark_tokens(mask)
    spans = {name: [node.byte_range for node in tree.captures[name]] for name in _REPORTED}
    if has_errors := tree.root.has_error:
        # One error can derail the parse of all that follows. So empty every pair of braces, and
        # then refill the bodies of the scopes, level by level. Function bodies stay empty.
        signs = re.finditer(b"[{}]", source)
        braces = [(m.start(), m[0]) for m in signs if mask[m.start()] in b"ox"]  # Not in strings.
        unclosed = sum(1 if brace == b"{" else -1 for _, brace in braces)
        braces += [(len(source) + extra, b"}") for extra in range(unclosed)]
        source += b"}" * unclosed
        scopes: set[int] = set()
        for _ in range(MAX_DEPTH):
            tree = _Tree(_emptied(source, braces, scopes), language, query)
            if tree.scope_bodies <= scopes:
                break
            scopes |= tree.scope_bodies
        tree.mark_tokens(mask)
    found = list(islice(tree.declarations(tree.root, 0), MAX_DECLARATIONS))
    return {"mask": mask.decode(), "declarations": found, "errors": has_errors, "spans": spans}


def _emptied(source: bytes, braces: list[tuple[int, bytes]], kept: set[int]) -> bytes:
    """Return `source` with spaces inside each pair of `braces` that opens at no offset in `kept`.

    `braces` holds the offset and the character of each brace token in `source`.
    """
    emptied, depth, start = bytearray(source), 0, 0
    for at, brace in braces:
        if brace == b"{" and (depth or at not in kept):
            depth, start = depth + 1, start if depth else at + 1
        elif brace == b"}" and depth and not (depth := depth - 1):
            emptied[start:at] = b" " * (at - start)
    return bytes(emptied)


class _Tree:
    """A syntax tree, with what the language's query captures in it."""

    def __init__(self, source: bytes, language: Language, query: Query) -> None:
        self.root = Parser(language).parse(source).root_node
        self.captures: Match = defaultdict(list)
        self.scope_bodies: set[int] = set()
        """The offset at which the body of each scope starts."""
        self._declared: dict[Node, tuple[str, Match]] = {}
        for _, match in sorted(QueryCursor(query).matches(self.root), key=lambda each: each[0]):
            for name, nodes in match.items():
                self.captures[name] += nodes
                if name in ("function", "declared", "group", *_SCOPES):
                    self._declared.setdefault(nodes[0], (name, match))
                if name in _SCOPES:
                    self.scope_bodies.add(match["body"][0].start_byte)

    def mark_tokens(self, mask: bytearray) -> None:
        """Mark each token's place in `mask`, with the letter of its `TokenKind` and then dashes."""
        strings, library, noise = (set(self.captures[n]) for n in ("string", "library", "noise"))
        waiting = [(node, False) for node in self.root.children]
        while waiting:
            node, in_noise = waiting.pop()
            if node.is_extra and not node.is_error:  # A comment.
                continue
            in_noise = in_noise or node in noise
            if node.child_count and node not in strings:
                waiting += [(child, in_noise) for child in node.children]
            elif (node.text or b"").strip():
                is_name = node.type.endswith("identifier") and node not in library
                kind = b"x" if in_noise else b"s" if node in strings else b"n" if is_name else b"o"
                start, end = node.byte_range
                mask[start:end] = kind.ljust(end - start, b"-")

    def declarations(self, body: Node, depth: int) -> Iterator[dict[str, Any]]:
        """Yield the spans of each statement in `body`, and after a scope, those of its members."""
        for node in self._statements(body, 0):
            kind, match = self._declaration_in(node, 0) or ("", {})
            after = node.next_sibling
            last = after if after and after.type in (";", ",") else node
            spans = {name: [each.byte_range for each in nodes] for name, nodes in match.items()}
            yield {**spans, "all": [(node.start_byte, last.end_byte)], "kind": kind, "depth": depth}
            if kind in _SCOPES and depth < MAX_DEPTH:
                yield from self.declarations(match["body"][0], depth + 1)

    def _statements(self, parent: Node, depth: int) -> Iterator[Node]:
        """Yield the children of `parent`, with a group or an error replaced by its own children."""
        for node in parent.named_children:
            is_group = node.is_error or self._declared.get(node, [""])[0] == "group"
            if is_group and depth < MAX_DEPTH:
                yield from self._statements(node, depth + 1)
            elif not node.is_extra:
                yield node

    def _declaration_in(self, node: Node, depth: int) -> tuple[str, Match] | None:
        """Return the kind and the match of the first declaration in `node` outside all brackets.

        A function or a scope is preferred to a variable. Returns None if `node` declares nothing.
        """
        if node in self._declared or depth == MAX_DEPTH:
            return self._declared.get(node)
        outside = takewhile(lambda child: child.type not in ("(", "{"), node.children)
        found = filter(None, (self._declaration_in(child, depth + 1) for child in outside))
        return min(found, key=lambda each: each[0] == "declared", default=None)
