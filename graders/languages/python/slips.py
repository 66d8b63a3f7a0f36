"""Puts one slip of the kind that people make into a working answer of the kit's own."""

import re
from collections.abc import Iterator

from ..language import Slip

# What to find in a line, what to make of it, and the mistakes that the kit may then name.
_RULES = (
    (r"popleft\(\)", "pop()", "not-shortest wrong-end-of-queue"),
    (r"\(begin_word, 1\)", "(begin_word, 0)", "counts-moves-not-words off-by-one"),
    (r"(length = |begin_word: )1\b", r"\g<1>0", "counts-moves-not-words off-by-one"),
    (r"return length \+ 1", "return length", "counts-moves-not-words off-by-one"),
    (r"return length$", "return length + 1", "counts-one-too-many off-by-one"),
    (r"\((start|start_gene), 0\)", r"(\1, 1)", "counts-words-not-moves off-by-one"),
    (r"(mutations|turns) = 0", r"\1 = 1", "counts-words-not-moves off-by-one"),
    (r"^    return 0$", "    return -1", "wrong-value-for-no-ladder wrong-constant"),
    (r"^    return -1$", "    return 0", "wrong-value-for-no-ladder wrong-constant"),
    (r"^    return (False|\[\])$", "    return None", "wrong-value-for-no-ladder missing-return"),
    (r"\{\*words, target\}", "set(words)", "requires-target-in-dictionary item-left-out"),
    (r"\[\*words, target\]", "words", "requires-target-in-dictionary item-left-out"),
    (r"\[\*words, start\]", "words", "requires-start-in-dictionary item-left-out"),
    (r"set\((word_list)\)", r"{*\1, end_word}", "end-word-not-required needless-item"),
    (r"set\((bank)\)", r"{*\1, end_gene}", "end-word-not-required needless-item"),
    (r"range\(len\((\w+)\)\)", r"range(len(\1) - 1)", "skips-a-position off-by-one"),
    (r"range\(len\((\w+)\)\)", r"range(1, len(\1))", "skips-a-position off-by-one"),
    (r"range\(len\((\w+)\) \+ 1\)", r"range(len(\1))", "never-inserts-at-the-end off-by-one"),
    (r"\[i \+ 1 :\]", "[i:]", "wrong-slice off-by-one"),
    (
        r"(\w+)\[:i\] \+ letter \+ \1\[i \+ 1 :\]",
        r"\1.replace(\1[i], letter)",
        "replaces-by-letter",
    ),
    (r"pqrstu", "prstu", "missing-letter"),
    (r"in ascii_lowercase", "in ascii_lowercase[:25]", "missing-letter wrong-slice"),
    (r"(in \(1, 2\)|<= 2)", "== 2", "exactly-two-letters wrong-comparison"),
    (r"(in \(1, 2\)|<= 2)", "< 2", "two-single-moves wrong-comparison"),
    (r"\) == 1$", ") >= 1", "too-many-letters wrong-comparison"),
    (r"(\w+\[i\]) != ", r"\1 == ", "inverted-condition wrong-comparison"),
    (r"(if \w+) == (target|end_word|end_gene):", r"\1 is \2:", "is-for-equals"),
    (r"(path|way)\[::-1\]", r"\1", "path-reversed wrong-slice"),
    (r"\b(seen|done)\.add\(other\)", "pass", "endless-loop exponential-time missing-statement"),
    (r"\[\*way, word\]", "[word, *way]", "path-reversed wrong-order"),
    (
        r"parents.setdefault\(other, \[\]\).append\(word\)",
        "parents[other] = [word]",
        "loses-ladders",
    ),
    (r"append\(other\)", "append(word)", "wrong-variable"),
    (r"\[other\] = word", "[word] = other", "wrong-variable wrong-order"),
    (r"\bcontinue$", "break", "stops-too-soon wrong-keyword"),
    (r" and (?=\w+\()", " or ", "wrong-operator"),
    (r"^(    return (False|0|-1|\[\]))$", r"    \1", "indented-too-far returns-too-soon"),
    (r"^( {8}length \+= 1)$", r"    \1", "indented-too-far"),
    (r"^    ( {4}\w+ \+= 1)$", r"\1", "not-indented-enough"),
    (r" % 10", "", "wheel-does-not-wrap"),
    (r"\(1, -1\)", "(1,)", "wheel-turns-one-way item-left-out"),
    (r"if start in deadends", "if target in deadends", "dead-start wrong-variable"),
    (r" - closed, ", ", ", "dead-start"),
    (r"parents\[other\]\.append\(word\)", "parents[other] = [word]", "loses-ladders"),
    (r"abs\(ord.*?\) - ord.*?\)\)", "1", "counts-instead-of-costs"),
    (r" or total < best\[other\]", "", "keeps-the-first-cost missing-check"),
)
_COMMENTS = re.compile(r'(?m)^ *(#.*|""".*""")\n|  # .*')


def slips(text: str) -> Iterator[Slip]:
    """Some may change nothing that matters, so each has to be tried."""
    lines = _COMMENTS.sub("", text).lstrip("\n").split("\n")
    for at, line in enumerate(lines):
        for pattern, replacement, mistakes in _RULES:
            changed = re.sub(pattern, replacement, line, count=1)
            if changed != line and _fits_in(
                changed, line, lines[at - 1], "".join(lines[at + 1 :][:1])
            ):
                spoilt = "\n".join([*lines[:at], changed, *lines[at + 1 :]])
                yield Slip(spoilt, at + 1, changed, line, frozenset(mistakes.split()))


def _fits_in(changed: str, line: str, before: str, after: str) -> bool:
    """Whether a line whose indentation has changed still leaves code that loads."""
    new, old, above, below = (len(x) - len(x.lstrip()) for x in (changed, line, before, after))
    return new == old or below <= new <= above
