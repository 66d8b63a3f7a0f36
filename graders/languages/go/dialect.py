"""Go's facts and idioms for the shared rewrites of source code."""

from ..built.dialect import Dialect, Idiom

IDIOMS = (
    Idiom(1.2, "", r"(\w+ := make\(\[\]\w+, )0, (len\(\w+\)\))", r"\1\2"),
    Idiom(
        1.6,
        "missing-check",
        r"if _, ok := (\w+\[\w+\]); !ok( \{\s+\1 = ([^\n]+).*)",
        r"if old, ok := \1; !ok || \3 < old\2",
    ),
    Idiom(
        1.3,
        "slice-shares-array",
        r"append\((\w+(?:\[[^\[\]]*\])?), (.+)\)",
        r"append(slices.Clone(\1), \2)",
    ),
    Idiom(
        1.4,
        "slice-shares-array",
        r"append\((\w+), (?P<list>\w+)\)",
        r"append(\1, slices.Clone(\2))",
    ),
    Idiom(
        1.6, "slice-shares-array", r"(\w+ :?= )(?P<letters>\w+)(?:\[:\])?", r"\1slices.Clone(\2)"
    ),
    Idiom(1.7, "slice-shares-array", r"(\w+ :?= )(?P<list>\w+)(?:\[:\])?", r"\1slices.Clone(\2)"),
    Idiom(1.1, "slice-shares-array", r"(\w+) = \w+\[:0\]", r"\1 = nil"),
    Idiom(1.1, "slice-shares-array", r"(\w+) := (\w+)\[:0\]", r"\1 := \2[:0:0]"),
    Idiom(1.2, "shadowed-variable", r"(?P<known>\w+) := (.*)", r"\1 = \2"),
    Idiom(1.2, "shadowed-variable", r"(\w+), (?P<known>\w+) := (@), (.*)", "\\1 := \\3\n\\2 = \\4"),
    Idiom(1.3, "shadowed-variable", r"(?P<known>\w+)(, \w+) := (.*)", r"\1\2 = \3"),
    Idiom(1.2, "unsigned-wraps", r"int\((@) - (@)\)", r"(int(\1) - int(\2))"),
    Idiom(1.5, "missing-argument", r"(make\(\[\]\w+, )([^,]+)\)", r"\g<1>0, \2)"),
    Idiom(
        1.5,
        "zero-for-missing",
        r"(if )(?P<map>\w+)\[(\w+)\] == 0( \{.*)",
        r"\1_, ok := \2[\3]; !ok\4",
    ),
    Idiom(
        1.5,
        "zero-for-missing",
        r"(if )(?P<map>\w+)\[(\w+)\] (?:>|!=) 0( \{.*)",
        r"\1_, ok := \2[\3]; ok\4",
    ),
    Idiom(
        1.6,
        "zero-for-missing",
        r"(if )(.+? [<>]=?) (?P<map>\w+)\[(\w+)\]( \{.*)",
        r"\1old, ok := \3[\4]; !ok || \2 old\5",
    ),
    Idiom(1.6, "wrong-function", r"(\w+)\[(\w+)\] = false", r"delete(\1, \2)"),
    Idiom(1, "uninitialised", r"var (\w+) (map\[\w+\].+)", r"\1 := \2{}"),
    Idiom(1.5, "letter-as-number", r"string\(((?!'0')[^()]+ % 10)\)", r"string(rune('0' + \1))"),
    Idiom(1.8, "letter-as-number", r"int\((\w+\[\w+\])\)", r"int(\1 - '0')"),
    Idiom(
        1.5,
        "replaces-by-letter",
        r"strings\.Replace\w*\((\w+), string\(\1\[(\w+)\]\), (@|\".\").*\)",
        r"\1[:\2] + \3 + \1[\2+1:]",
    ),
    Idiom(1.4, "wrong-function", r"(\w+)\.(Push|Pop)\((.+)\)", r"heap.\2(\1, \3)"),
    Idiom(1.5, "overflows", r"math\.MaxInt(?:64)?", r"math.MaxInt32"),
    Idiom(
        1.2,
        "range-is-fixed",
        r"for _, (\w+) := range (\w+) \{(\s+)(.*\2 = append\(\2\b.*)",
        r"for at := 0; at < len(\2); at++ {\3\1 := \2[at]\3\4",
    ),
    Idiom(1.6, "copy-for-reference", r"(func \(\w+\s)(\w+\).*\.\w+ (?:=|\+\+|\+=).*)", r"\1*\2"),
    Idiom(1.8, "copy-for-reference", r"(\w+ := )(\w+\[\w+\])", r"\1&\2"),
)

DIALECT = Dialect(
    probe="wordladder.",
    is_capitalised=True,
    declaration="{} := {}",
    contains={"set": "{}[{}]", "map": "({}[{}] != 0)", "list": "slices.Contains({}, {})"},
    add={"set": "{}[{}] = true", "list": "{0} = append({0}, {1})"},
    remove="delete({}, {})",
    put="{}[{}] = {}",
    is_empty="len({}) == 0",
    clear="{} = nil",
    new_set="{} := map[string]bool{{}}",
    reverse="slices.Reverse({})",
    pop="{0} = {0}[:len({0})-1]",
    absolute="max(int({0})-int({1}), int({1})-int({0}))",
    empty_list="nil",
    test="if {}",
    needs_braces=True,
    dead_end="panic(0)",
    confusable=(
        ("wrong-end-of-queue", "PushFront PushBack"),
        ("wrong-end-of-queue", "Front Back"),
        ("wrong-function", "min max"),
    ),
    idioms=IDIOMS,
)
