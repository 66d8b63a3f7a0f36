"""Java's facts and idioms for the shared rewrites of source code."""

from ..built.dialect import Dialect, Idiom

_NUMBER = r"(?!\d|null\b)"
IDIOMS = (
    Idiom(1.5, "missing-default", r"(?P<map>\w+)\.get\((~)\) \+ 1", r"\1.getOrDefault(\2, 0) + 1"),
    Idiom(1, "compares-references", r"(?P<word>\w+) == (?!null)(@|\".*\")", r"\1.equals(\2)"),
    Idiom(1, "compares-references", r"(?P<word>\w+) != (?!null)(@|\".*\")", r"!\1.equals(\2)"),
    Idiom(1.6, "compares-references", rf"(@(?<=\))|\w+\.\w+) == {_NUMBER}(@)", r"\1.equals(\2)"),
    Idiom(1.6, "compares-references", rf"(@(?<=\))|\w+\.\w+) != {_NUMBER}(@)", r"!\1.equals(\2)"),
    Idiom(1.7, "compares-references", r"(\w+) == (\w+\.get\w*\(.*\))", r"\2.equals(\1)"),
    Idiom(1.7, "compares-references", r"(\w+) != (\w+\.get\w*\(.*\))", r"!\2.equals(\1)"),
    Idiom(2.4, "compares-references", r"([a-z]\w+) == (?!null)([a-z]\w+)", r"\1.equals(\2)"),
    Idiom(2.4, "compares-references", r"([a-z]\w+) != (?!null)([a-z]\w+)", r"!\1.equals(\2)"),
    Idiom(0.8, "array-to-string", r"(\w+)\.toString\(\)", r"new String(\1)"),
    Idiom(0.8, "array-to-string", r"Arrays\.toString\((\w+)\)", r"new String(\1)"),
    Idiom(1, "array-to-string", r"(?P<letters>\w+) \+ \"\"", r"new String(\1)"),
    Idiom(1, "array-to-string", r"\"\" \+ (?P<letters>\w+)", r"new String(\1)"),
    Idiom(1, "missing-conversion", r"(@)\((?P<letters>\w+)\)", r"\1(String.valueOf(\2))"),
    Idiom(
        1,
        "missing-conversion",
        r"(?P<letters>\w+)\.equals\((@)\)",
        r"String.valueOf(\1).equals(\2)",
    ),
    Idiom(1.2, "letter-as-number", r"\(('.' \+ .+|.+ \+ '.')\)", r"(char) (\1)"),
    Idiom(1.5, "letter-as-number", r"(\w+)\.append\((.+ \+ .+)\)", r"\1.append((char) (\2))"),
    Idiom(2, "letter-as-number", r"(@) \+ (?P<number>\w+)", r"\1 + (char) \2"),
    Idiom(
        2, "letter-as-number", r"(\w+\.charAt\(\w+\)|\w+\[\w+\]) ([-+]) (\w+)", r"\1 - '0' \2 \3"
    ),
    Idiom(
        1.6,
        "removes-by-index",
        r"(?P<list>\w+)\.remove\((\w+)\)",
        r"\1.remove(Integer.valueOf(\2))",
    ),
    Idiom(1.7, "not-restored", r"(?P<list>\w+)\.remove\(\w+\)", r"\1.remove(\1.size() - 1)"),
    Idiom(
        1.5,
        "changed-while-looping",
        r"(for \(\w+ \w+ : )(\w+)(\).*\2\.(?:remove|add)\(.*)",
        r"\1new ArrayList<>(\2)\3",
    ),
    Idiom(1.5, "shared-not-copied", r"(\w+\.\w+)\((?P<list>\w+)\)", r"\1(new ArrayList<>(\2))"),
    Idiom(1.8, "shared-not-copied", r"(\w+ = )(?P<list>\w+)", r"\1new ArrayList<>(\2)"),
    Idiom(1.8, "shared-not-copied", r"(\w+ = )(?P<set>\w+)", r"\1new HashSet<>(\2)"),
    Idiom(1.8, "shared-not-copied", r"(\w+ = )(?P<letters>\w+)", r"\1\2.clone()"),
    Idiom(1.9, "shared-not-copied", r"(\w+)\.clear\(\)", r"\1 = new ArrayList<>()"),
    Idiom(1.9, "shared-not-copied", r"(\w+)\.clear\(\)", r"\1 = new HashSet<>()"),
    Idiom(
        1.8,
        "missing-default",
        r"(?P<map>\w+)\.get\((~)\)",
        r"\1.getOrDefault(\2, new ArrayList<>())",
    ),
    Idiom(
        2.6,
        "missing-default",
        r"(?P<map>\w+)\.get\((~)\)",
        r"\1.getOrDefault(\2, Integer.MAX_VALUE)",
    ),
    Idiom(2.7, "missing-default", r"(?P<map>\w+)\.get\((~)\)", r"\1.getOrDefault(\2, 0)"),
    Idiom(
        1.5,
        "replaces-by-letter",
        r"(\w+)\.replace\(\1\.charAt\((\w+)\), (@|'.')\)",
        r"\1.substring(0, \2) + \3 + \1.substring(\2 + 1)",
    ),
    Idiom(
        1.5, "state-between-calls", r"((?:private |public )?)static ((?:final )?[A-Zi].*;)", r"\1\2"
    ),
    Idiom(1.5, "overflows", r"Integer\.MAX_VALUE", r"Integer.MAX_VALUE / 2"),
    Idiom(
        2.5,
        "list-for-set",
        r"(?:Array)?List<String> (\w+) = new ArrayList<>\((.*)\);",
        r"Set<String> \1 = new HashSet<>(\2);",
    ),
)

DIALECT = Dialect(
    probe="wordladder.Probe.",
    declaration="var {} = {}",
    contains={"set": "{}.contains({})", "list": "{}.contains({})", "map": "{}.containsKey({})"},
    add={"set": "{}.add({})", "list": "{}.add({})"},
    remove="{}.remove({})",
    new_set="Set<String> {} = new HashSet<>()",
    reverse="Collections.reverse({})",
    pop="{0}.remove({0}.size() - 1)",
    absolute="Math.abs({} - {})",
    empty_list="new ArrayList<>()",
    equals="{}.equals({})",
    letter="{}.charAt({})",
    dead_end="throw new Error();",
    confusable=(
        ("wrong-end-of-queue", "push offer"),
        ("wrong-end-of-queue", "addFirst addLast"),
        ("wrong-end-of-queue", "offerFirst offerLast"),
        ("wrong-end-of-queue", "pollFirst pollLast"),
        ("wrong-end-of-queue", "removeFirst removeLast"),
        ("wrong-function", "peek poll"),
        ("wrong-function", "min max"),
        ("wrong-function", "put putIfAbsent"),
        ("wrong-function", "containsValue containsKey"),
        ("wrong-function", "removeAll retainAll"),
        ("wrong-function", "insert setCharAt"),
    ),
    idioms=IDIOMS,
)
