"""The bugs that drills put into answers in the built languages. `slips.Rule` describes a rule."""

COMMENTS = r"(?m)^\s*//.*\n| +// .*"
RULES = (
    (r"(length :?= |beginWord(?:, |: |\] = ))1\b", r"\g<1>0", "counts-moves-not-words off-by-one"),
    (r"return 0(;?)$", r"return -1\1", "wrong-value-for-no-ladder wrong-constant"),
    (r"return -1(;?)$", r"return 0\1", "wrong-value-for-no-ladder wrong-constant"),
    (r"return false(;?)$", r"return true\1", "wrong-constant"),
    (r"\b(i :?= )0;", r"\g<1>1;", "skips-a-position off-by-one"),
    (r"; (i < [^;]+);", r"; \1 - 1;", "skips-a-position off-by-one"),
    (r"<= 'z'", "< 'z'", "missing-letter off-by-one"),
    (r"= 'a'", "= 'b'", "missing-letter"),
    (r"(\(i|\[i) \+ 1(\)|:\])", r"\1\2", "wrong-slice off-by-one"),
    (r"===? 1\b", ">= 1", "too-many-letters wrong-comparison"),
    (r"(\[i\]|\(i\)) !=", r"\1 ==", "inverted-condition wrong-comparison"),
    (r"(\w+)\.equals\((\w+)\)", r"\1 == \2", "compares-references"),
    (r"(\.(?:add|push|push_back|Add|Enqueue)\()other\)", r"\1word)", "wrong-variable"),
    (r"(append\(\w+, )other\)", r"\1word)", "wrong-variable"),
    (r" && ", " || ", "wrong-operator"),
)
