"""C++'s facts and idioms for the shared rewrites of source code."""

from ..built.dialect import Dialect, Idiom

_CONTAINER = r"(?:std::)?(?:unordered_)?(?:set|map|vector|queue|deque)<.*>"
_UNSIGNED = r"(?:(?:std::)?size_t|unsigned(?: int)?|auto)"
IDIOMS = (
    Idiom(1.3, "copy-for-reference", rf"({_CONTAINER}) (\w+)", r"\1& \2"),
    Idiom(2.5, "copy-for-reference", r"(int|bool|(?:std::)?string)\s+(\w+)", r"\1& \2"),
    Idiom(
        1.4, "copy-for-reference", r"(for \((?:auto|char|(?:std::)?string))\s+(\w+ :.*)", r"\1& \2"
    ),
    Idiom(1.8, "copy-for-reference", rf"(auto|{_CONTAINER})\s+(\w+ = (?:@|.*\?.*);)", r"\1& \2"),
    Idiom(
        1.2,
        "reference-for-copy",
        r"(?:const )?([\w:]+(?:<.*>)?) &&? ((?:\w+|\[[\w\s,]+\]) = .*;)",
        r"\1 \2",
    ),
    Idiom(
        2.3, "reference-for-copy", r"(?:const )?((?:std::)?(?:string|vector<.*>)) & (\w+)", r"\1 \2"
    ),
    Idiom(1.5, "reference-for-copy", r"(?:std::)?string_view(\s+\w+ = .*;)", r"string\1"),
    Idiom(1.8, "reference-for-copy", r"\[&\]( \(.*)", r"[=]\1"),
    Idiom(1.3, "copy-for-reference", r"\[=\]( \(.*\)) (?:mutable)?(.*)", r"[&]\1 \2"),
    Idiom(1.7, "index-inserts", r"(?P<map>\w+)\[(\w+)\]", r"(\1.count(\2) ? \1[\2] : 0)"),
    Idiom(1.5, "index-inserts", r"(?P<map>\w+)\[(\w+)\] == 0", r"!\1.count(\2)"),
    Idiom(1.5, "index-inserts", r"!(?P<map>\w+)\[(\w+)\]", r"!\1.count(\2)"),
    Idiom(
        1.6, "index-inserts", r"(?P<map>\w+)\[(\w+)\] ([<>]=? .+)", r"(!\1.count(\2) || \1[\2] \3)"
    ),
    Idiom(
        1.6, "index-inserts", r"(.+ [<>]=?) (?P<map>\w+)\[(\w+)\]", r"(!\2.count(\3) || \1 \2[\3])"
    ),
    Idiom(1, "unsigned-wraps", rf"(for \(){_UNSIGNED}(\s+\w+ = [^;]*; \w+ >= 0;.*)", r"\1int\2"),
    Idiom(2.2, "unsigned-wraps", rf"{_UNSIGNED}(\s+\w+ = .*-.*;)", r"int\1"),
    Idiom(2, "unsigned-wraps", r"(\w+\.(?:size|length)\(\)) - (\w+)", r"(int)\1 - \2"),
    Idiom(1.5, "unsigned-wraps", r"(\w+\.(?:size|length)\(\)) - (@(?<=\)))", r"(int)\1 - (int)\2"),
    Idiom(1.3, "missing-argument", r"(@\.erase\(\w+)\)", r"\1, 1)"),
    Idiom(1.8, "wrong-slice", r"(\w+\.substr\()(\w+), \2 \+ 1\)", r"\1\2, 1)"),
    Idiom(
        1.3,
        "wrong-heap-order",
        r"((?:std::)?priority_queue<)(\w+|[\w:]+<[^<>]*>)>",
        r"\1\2, vector<\2>, greater<>>",
    ),
    Idiom(1.5, "wrong-heap-order", r"((?:std::)?)less(<.*>)", r"\1greater\2"),
    Idiom(
        1.5,
        "changed-while-looping",
        r"(for \([^:;]+ : )(\w+)(\).*\2\.(?:erase|insert|push_back)\(.*)",
        r"\1decay_t<decltype(\2)>(\2)\3",
    ),
    Idiom(1.5, "state-between-calls", r"static (?!const)(.*;)", r"\1"),
    Idiom(1.5, "overflows", r"INT_MAX|(?:std::)?numeric_limits<int>::max\(\)", r"INT_MAX / 2"),
    Idiom(1.2, "uninitialised", r"(int|bool)\s+(\w+);", r"\1 \2 = 0;"),
    Idiom(1.3, "uninitialised", r"(int)\s+(\w+);", r"\1 \2 = 1;"),
    Idiom(1.2, "uninitialised", r"((?:int|bool)\s+\w+\[\w+\]);", r"\1 = {};"),
    Idiom(1.5, "letter-as-number", r"(?:std::)?to_string\((\w+)\)", r"string(1, \1)"),
    Idiom(2, "letter-as-number", r"(\w+\[\w+\]) ([-+]) (\w+)", r"\1 - '0' \2 \3"),
    Idiom(2.2, "letter-as-number", r"(\w+\[\w+\] = )(.+ % 10)", r"\1'0' + \2"),
    Idiom(2, "missing-default", r"(?P<map>\w+)\.at\((~)\)", r"\1[\2]"),
    Idiom(
        1, "counts-bytes", r"memset\((\w+), (-?\w+), (?!sizeof).*\)", r"memset(\1, \2, sizeof(\1))"
    ),
    Idiom(1.2, "wrong-brackets", r"(vector<\w+> \w+)\{(~,~)\};", r"\1(\2);"),
    Idiom(1.2, "used-after-move", r"(?:std::)?move\((@)\)", r"\1"),
    Idiom(
        1.5,
        "insert-keeps-old",
        r"(?P<map>\w+)\.(?:insert\(\{|emplace\()(\w+), ([^{}]+?)\}?\)",
        r"\1[\2] = \3",
    ),
    Idiom(
        1.3,
        "changed-while-looping",
        r"for \(([^:;]+?)&? (\w+) : (\w+)\) \{(.*\3\.(?:push|emplace)_back.*)",
        r"for (size_t at = 0; at < \3.size(); at++) { auto \2 = \3[at];\4",
    ),
    Idiom(1.5, "missing-conversion", r"(\"\w*\") \+ (\w+)", r"string(\1) + \2"),
    Idiom(1.1, "unsigned-wraps", r"(\w+) <= (\w+\.(?:size|length)\(\)) - 1", r"\1 < \2"),
    Idiom(1.5, "overflows", r"(\d+) << (.+)", r"\1LL << \2"),
    Idiom(
        1.1,
        "counts-bytes",
        r"memset\((\w+), ([1-9]\d*|[A-Za-z]\w*), .*\)",
        r"fill(begin(\1), end(\1), \2)",
    ),
    Idiom(1, "wrong-order", r"((?:std::)?string\()(@), 1\)", r"\g<1>1, \2)"),
    Idiom(1.6, "index-inserts", r"(?P<map>\w+)\[(\w+)\] == -?\d", r"\1.count(\2) && \g<0>"),
)

DIALECT = Dialect(
    probe="::wordladder::",
    declaration="auto {} = {}",
    contains={
        "set": "{}.count({})",
        "map": "{}.count({})",
        "list": "count({0}.begin(), {0}.end(), {1})",
    },
    add={"set": "{}.insert({})", "list": "{}.push_back({})"},
    remove="{}.erase({})",
    put="{}[{}] = {}",
    is_empty="{}.empty()",
    clear="{}.clear()",
    new_set="unordered_set<string> {}",
    reverse="reverse({0}.begin(), {0}.end())",
    pop="{}.pop_back()",
    absolute="abs({} - {})",
    empty_list="{}",
    confusable=(
        ("wrong-end-of-queue", "front back"),
        ("wrong-end-of-queue", "push_front push_back"),
        ("wrong-end-of-queue", "pop_front pop_back"),
        ("wrong-function", "min max"),
    ),
    idioms=IDIOMS,
)
