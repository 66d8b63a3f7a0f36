"""JavaScript's facts and idioms for the shared rewrites of source code. TypeScript has them too."""

import re

from ..built.dialect import Dialect, Idiom

_EACH = r"(@|\(~\))\.forEach\( \(? (\w+)(?::[\w\s]+)? \)? => (\{.*\breturn\b.*\}) \);?"


def _as_a_loop(each: re.Match[str]) -> str:
    """Return the call of `forEach` that `_EACH` has matched as a `for...of` loop."""
    body = re.sub(r"(?m)\breturn(?=;|$)", "continue", each[3])
    return f"for (const {each[2]} of {each[1]}) {body}"


IDIOMS = (
    Idiom(1, "in-tests-keys", r"(@)\s+in\s+(?P<list>\w+)", r"\2.includes(\1)"),
    Idiom(1, "in-tests-keys", r"(@)\s+in\s+(?P<set>\w+)", r"\2.has(\1)"),
    Idiom(1.2, "in-tests-keys", r"(@)\s+in\s+(?P<map>\w+)", r"\2.has(\1)"),
    Idiom(1.1, "loops-over-keys", r"(for \((?:const|let|var)\s+\w+\s+)in(\s.*)", r"\1of\2"),
    Idiom(
        1.2,
        "loops-over-keys",
        r"for \((?:const|let|var)\s+(\w+)\s+in\s+(@)\)(.*)",
        r"for (let \1 = 0; \1 < \2.length; \1++)\3",
    ),
    Idiom(1, "returns-from-callback", _EACH, _as_a_loop),
    Idiom(0.8, "join-adds-commas", r"(@)\.(?:join|toString)\(\)", r"\1.join('')"),
    Idiom(1, "missing-argument", r"(@)\.split\(\)", r"\1.split('')"),
    Idiom(1.3, "missing-argument", r"(@\.splice\(\w+)\)", r"\1, 1)"),
    Idiom(1, "item-for-list", r"new (Set(?:<\w+>)?)\((?P<word>\w+)\)", r"new \1([\2])"),
    Idiom(1.5, "item-for-list", r"(\w+ = )\[(\w+, \w+)\]", r"\1[[\2]]"),
    Idiom(
        1.2,
        "string-is-immutable",
        r"(?P<word>\w+)\[(\w+)\] = (.+)",
        r"\1 = \1.slice(0, \2) + \3 + \1.slice(\2 + 1)",
    ),
    Idiom(1.4, "result-of-push", r"(@)\.push\((\w+)\)", r"[...\1, \2]"),
    Idiom(
        1,
        "shared-not-copied",
        r"(?:new )?Array\((.+)\)\.fill\((\[\]|new .+)\)",
        r"Array.from({ length: \1 }, () => \2)",
    ),
    Idiom(1.5, "shared-not-copied", r"(\w+\.push)\((?P<list>\w+)\)", r"\1([...\2])"),
    Idiom(1.4, "shared-not-copied", r"(\w+)\.(reverse|sort)\((.*)\)", r"[...\1].\2(\3)"),
    Idiom(1.8, "shared-not-copied", r"(\w+ = )(?P<list>\w+)", r"\1[...\2]"),
    Idiom(1.8, "shared-not-copied", r"(\w+ = )(?P<letters>\w+)", r"\1[...\2]"),
    Idiom(1.9, "shared-not-copied", r"(\w+)\.length = 0", r"\1 = []"),
    Idiom(1.9, "shared-not-copied", r"(\w+)\.clear\(\)", r"\1 = new Set()"),
    Idiom(1.2, "sorts-as-text", r"(@)\.sort\(\)", r"\1.sort((a, b) => a[0] - b[0])"),
    Idiom(1.3, "sorts-as-text", r"(@)\.sort\(\)", r"\1.sort((a, b) => a[1] - b[1])"),
    Idiom(1.3, "sorts-as-text", r"(@)\.sort\(\)", r"\1.sort((a, b) => a - b)"),
    Idiom(1.3, "wrong-operator", r"(\(\w+, \w+\) => @) > (@)", r"\1 - \2"),
    Idiom(1.6, "adds-as-text", r"(\w+\[\w+\]|(?P<word>\w+)) \+ (\w+)", r"Number(\1) + \3"),
    Idiom(
        1.5,
        "adds-as-text",
        r"((?:const|let) \w+ = )(\w+\[\w+\]|\w+\.charAt\(\w+\));",
        r"\1Number(\2);",
    ),
    Idiom(1.6, "missing-default", r"(?P<map>\w+)\.get\((~)\)!?", r"(\1.get(\2) ?? [])"),
    Idiom(1.8, "missing-default", r"(?P<map>\w+)\[(~)\]!?", r"(\1[\2] ?? [])"),
    Idiom(2, "missing-default", r"(?P<map>\w+)\.get\((~)\)!?", r"(\1.get(\2) ?? Infinity)"),
    Idiom(1.5, "zero-is-false", r"!(?P<map>\w+)\.get\((~)\)", r"!\1.has(\2)"),
    Idiom(1.5, "zero-is-false", r"!(?P<map>\w+)\[(~)\]", r"\1[\2] === undefined"),
    Idiom(1.5, "zero-is-false", r"(@) \|\| (-?\w+)", r"\1 ?? \2"),
    Idiom(1, "wrong-property", r"(?P<set>\w+)\.length", r"\1.size"),
    Idiom(1, "wrong-property", r"(?P<map>\w+)\.length", r"\1.size"),
    Idiom(1, "wrong-property", r"(?P<list>\w+)\.size", r"\1.length"),
    Idiom(1.2, "wrong-property", r"(?P<set>\w+)\[(\w+)\]", r"\1.has(\2)"),
    Idiom(1.9, "wrong-property", r"(?P<map>\w+)\[(\w+)\]", r"\1.get(\2)"),
    Idiom(1.6, "wrong-property", r"(?P<map>\w+)\[(\w+)\] = (.+)", r"\1.set(\2, \3)"),
    Idiom(1, "always-true-condition", r"(while \()(?P<list>\w+)(\).*)", r"\1\2.length\3"),
    Idiom(
        1.2,
        "always-true-condition",
        r"(if \()(!?)(@)\.indexOf\((\w+)\)(\).*)",
        r"\1\2\3.includes(\4)\5",
    ),
    Idiom(
        1.5,
        "replaces-by-letter",
        r"(\w+)\.replace\(\1\[(\w+)\], (@|['\"].['\"])\)",
        r"\1.slice(0, \2) + \3 + \1.slice(\2 + 1)",
    ),
    Idiom(
        1.5,
        "changed-while-looping",
        r"(for \(\w+\s+\w+\s+of\s+)(\w+)(\).*\2\.(?:splice|add|push)\(.*)",
        r"\1[...\2]\3",
    ),
    Idiom(1.6, "shared-variable", r"(for \()(?:var\s+)?(\w+ = .*)", r"\1let \2"),
    Idiom(1.8, "shared-variable", r"(for \()(\w+\s+of\s.*)", r"\1const \2"),
    Idiom(1.2, "wrong-keyword", r"const(\s+\w+ = (?:\d+|\[\w*\]|new Set\(.*\));?)", r"let\1"),
    Idiom(
        1.2,
        "missing-return",
        r"(\(?[\w\s,]+\)? =>) \{(?!\s*(?:if|for|return|const|let)\b) "
        r"([^;{}=]+|[^;{}]+ ===? [^;{}]+);? \}",
        r"\1 \2",
    ),
    Idiom(1.5, "zero-is-false", r"!(\w+)", r"\1 === undefined"),
    Idiom(1.5, "wrong-property", r"(?P<list>\w+)\.has\((~)\)", r"\1.includes(\2)"),
    Idiom(1.3, "items-not-in-a-tuple", r"(\w+\.push)\((~,~)\)", r"\1([\2])"),
    Idiom(
        1.4,
        "wrong-function",
        r"(@)\.splice\((\w+), 1\)(\.join.*)",
        r"\1.filter((_, at) => at !== \2)\3",
    ),
    Idiom(
        1.6,
        "replaces-by-letter",
        r"(\((\w+), (\w+)\) =>) (\w+)\.replace\(\2, (.+)\)",
        r"\1 \4.slice(0, \3) + \5 + \4.slice(\3 + 1)",
    ),
    Idiom(2.6, "wrong-container", r"(\w+ = )\{\}", r"\1Object.create(null)"),
    Idiom(1.2, "missing-call", r"((?:new )?Array\(~\))\.map\((.*)\)", r"\1.fill().map(\2)"),
    Idiom(0.8, "wrong-function", r"(@)\.map\(parseInt\)", r"\1.map(Number)"),
    Idiom(0.5, "missing-semicolon", r"(\w+ = [^\n]*[\w)\]])(\n\s*[\[(].*[^;])", r"\1;\2"),
    Idiom(2, "overflows", r"new (?:Ui|I)nt8Array(\(.*\))", r"new Int32Array\1"),
    Idiom(1.6, "zero-is-false", r"(while \()(\w+)(\).*)", r"\1\2 !== undefined\3"),
)

DIALECT = Dialect(
    probe="__probe.",
    declaration="const {} = {}",
    contains={"set": "{}.has({})", "map": "{}.has({})", "list": "{}.includes({})"},
    add={"set": "{}.add({})", "list": "{}.push({})"},
    remove="{}.delete({})",
    put="{}.set({}, {})",
    is_empty="[...{}].length === 0",
    clear="{}.clear()",
    new_set="const {} = new Set()",
    reverse="{}.reverse()",
    pop="{}.pop()",
    absolute="Math.abs({} - {})",
    empty_list="[]",
    equals="{} === {}",
    confusable=(
        ("wrong-end-of-queue", "pop shift"),
        ("wrong-end-of-queue", "push unshift"),
        ("wrong-function", "min max"),
        ("wrong-function", "slice splice"),
        ("wrong-function", "some every forEach"),
        ("wrong-function", "map flatMap"),
        ("wrong-function", "substr slice"),
    ),
    idioms=IDIOMS,
)
