"""Proposes the changes of one token that may let a file compile. Each costs a whole build."""

import difflib
import re
from collections import Counter
from collections.abc import Iterator

from ....syntax.grammar import Grammar
from ....syntax.tree import tree_of
from ...inspector import Edit

_SIZES = (".length", ".length()", ".size()", ".size", ".Length", ".Count")


def token_edits(file: str, text: str, line: int, grammar: Grammar) -> Iterator[Edit]:
    """Yield a few edits for the file `text`, about which the compiler complains on `line`."""
    lines, root = text.split("\n"), tree_of(text, grammar)

    def edit(number: int, mistake: str, new: str) -> Edit:
        return Edit(file, number, mistake, [[number - 1, 1, [new]]], 1)

    if root is None or not 0 < line <= len(lines):
        return
    missing = [node for node in root.walk() if re.fullmatch(r"MISSING [;)\]}]", node.type)]
    for node in missing[:1]:
        at, sign = len(text[: node.start].rstrip()), node.type[-1]
        number, column = text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at) - 1
        old, mistake = (
            lines[number - 1],
            "missing-semicolon" if sign == ";" else "unmatched-bracket",
        )
        yield edit(number, mistake, old[:column] + "\n" * (sign == "}") + sign + old[column:])
    if missing or any(node.type == "ERROR" for node in root.walk()):
        for number in (line, line - 1):
            old = lines[number - 1].rstrip()
            if number and re.search(r"[\w)\]+]$", old):
                yield edit(number, "missing-semicolon", f"{old};")
        return
    old, uses = lines[line - 1], Counter(re.findall(r"[A-Za-z_]\w*", text))
    for name in (name for name in re.findall(r"[A-Za-z_]\w*", old) if uses[name] == 1):
        for near in difflib.get_close_matches(name, uses.keys() - {name}, 1, 0.8):
            yield edit(line, "misspelt-name", re.sub(rf"\b{name}\b", near, old))
    if found := re.search(r"\.(?i:length|size|count)\b(\(\))?", old):
        for other in (
            x for x in _SIZES if x != found[0] and x[1].isupper() == found[0][1].isupper()
        ):
            yield edit(line, "wrong-function", old.replace(found[0], other, 1))
