"""C#'s facts and idioms for the shared rewrites of source code."""

from ..built.dialect import Dialect, Idiom

_QUERY = r"(?:\.(?:Where|Select|SelectMany|Distinct|Except|Intersect|Concat))"
IDIOMS = (
    Idiom(
        1.1,
        "lazy-query",
        rf"((?:var\s+)?\w+ = .*{_QUERY}\((?!.*\.To(?:List|Array|HashSet)\(\);).*\));",
        r"\1.ToList();",
    ),
    Idiom(1.4, "lazy-query", r"(foreach \(\w+\s+\w+\s+in\s+@(?<=\)))(\).*)", r"\1.ToList()\2"),
    Idiom(
        1.5,
        "changed-while-looping",
        r"(foreach \(\w+\s+\w+\s+in\s+)(\w+)(\).*\2\.(?:Remove|Add)\(.*)",
        r"\1\2.ToList()\3",
    ),
    Idiom(
        1.2,
        "result-dropped",
        r"(\w+)\.(Reverse|OrderBy|Append|Concat|Except|Distinct)\((.*)\);",
        r"\1 = \1.\2(\3).ToList();",
    ),
    Idiom(1.3, "result-dropped", r"(\w+)\.(Except|Union|Intersect)\((.*)\);", r"\1.\2With(\3);"),
    Idiom(0.8, "array-to-string", r"(\w+)\.ToString\(\)", r"new string(\1)"),
    Idiom(1.6, "missing-default", r"(?P<map>\w+)\[(~)\]", r"\1.GetValueOrDefault(\2, [])"),
    Idiom(
        2.4, "missing-default", r"(?P<map>\w+)\[(~)\]", r"\1.GetValueOrDefault(\2, int.MaxValue)"
    ),
    Idiom(1.6, "wrong-function", r"(?P<map>\w+)\.Add\((\w+), (.+)\)", r"\1[\2] = \3"),
    Idiom(1.2, "letter-as-number", r"(?:Convert\.ToInt32\((@)\)|\(int\) (@))", r"(\1\2 - '0')"),
    Idiom(1.2, "letter-as-number", r"\(('.' \+ .+|.+ \+ '.')\)", r"(char)(\1)"),
    Idiom(2, "letter-as-number", r"(\w+\[\w+\]) ([-+]) (\w+)", r"\1 - '0' \2 \3"),
    Idiom(1.5, "shared-not-copied", r"(\w+\.\w+)\((?P<list>\w+)\)", r"\1(\2.ToList())"),
    Idiom(1.8, "shared-not-copied", r"(\w+ = )(?P<list>\w+)", r"\1\2.ToList()"),
    Idiom(1.8, "shared-not-copied", r"(\w+ = )(?P<letters>\w+)", r"\1\2.ToArray()"),
    Idiom(1.9, "shared-not-copied", r"(\w+)\.Clear\(\)", r"\1 = new()"),
    Idiom(
        1.5,
        "replaces-by-letter",
        r"(\w+)\.Replace\(\1\[(\w+)\], (@|'.')\)",
        r"\1[..\2] + \3 + \1[(\2 + 1)..]",
    ),
    Idiom(1.3, "missing-argument", r"(?P<word>\w+)\.Remove\((\w+)\)", r"\1.Remove(\2, 1)"),
    Idiom(1.3, "item-for-list", r"(new HashSet<\w+>)\((?P<word>\w+)\)", r"\1 { \2 }"),
    Idiom(1.5, "compares-references", r"(\w+)\.Equals\((\w+)\)", r"\1.SequenceEqual(\2)"),
    Idiom(
        1.5,
        "state-between-calls",
        r"((?:private |public )?)static ((?:readonly )?[A-Zi].*;)",
        r"\1\2",
    ),
    Idiom(1.5, "overflows", r"int\.MaxValue", r"int.MaxValue / 2"),
    Idiom(1.5, "copy-for-reference", r"((?:\w+\s+)*)struct(\s.*)", r"\1class\2"),
    Idiom(1.8, "wrong-slice", r"(\w+\.Substring\()(\w+), \2 \+ 1\)", r"\1\2, 1)"),
    Idiom(1.5, "insert-keeps-old", r"(?P<map>\w+)\.TryAdd\((\w+), (~)\)", r"\1[\2] = \3"),
    Idiom(1.5, "", r"(\w+)(\.ToDictionary\(.*)", r"\1.Distinct()\2"),
)

DIALECT = Dialect(
    probe="WordLadderProbe.",
    is_capitalised=True,
    declaration="var {} = {}",
    contains={"set": "{}.Contains({})", "list": "{}.Contains({})", "map": "{}.ContainsKey({})"},
    add={"set": "{}.Add({})", "list": "{}.Add({})"},
    remove="{}.Remove({})",
    put="{}[{}] = {}",
    is_empty="{}.Count == 0",
    clear="{}.Clear()",
    new_set="var {} = new HashSet<string>()",
    reverse="{}.Reverse()",
    pop="{0}.RemoveAt({0}.Count - 1)",
    absolute="Math.Abs({} - {})",
    empty_list="[]",
    dead_end="throw null;",
    confusable=(
        ("wrong-end-of-queue", "AddFirst AddLast"),
        ("wrong-end-of-queue", "First Last"),
        ("wrong-function", "Peek Dequeue"),
        ("wrong-function", "Min Max"),
        ("wrong-function", "Any All"),
        ("wrong-function", "ContainsValue ContainsKey"),
    ),
    idioms=IDIOMS,
)
