"""Finding functions in the languages with braces, which needs no toolchain."""

import random

import pytest

from graders.languages.built.helpers import with_helpers
from graders.languages.catalog import language_of
from tests.specimens.languages import SPECIMENS


@pytest.mark.parametrize(
    ("suffix", "code", "found"),
    [
        ("js", "var f = function(a, b) {}\nlet g = async (a) =>\n a", "f/2 g/1"),
        (
            "js",
            "const r = /[{(]/\nfunction* f(a) { return `}` }\nf(1)\nclass A { g() {} }",
            "f/1 A.g/0",
        ),
        ("js", "module.exports = { f(a) {}, x: 1, g: (a, b) => {} }", "exports.f/1 exports.g/2"),
        ("js", "A.prototype.f = function () {}; exports.g = () => {}", "A.f/0 exports.g/0"),
        (
            "js",
            "module.exports = function f(a) {}; export default function (a) {}",
            "f/1 default/1",
        ),
        ("js", "if (x) { function no() {} }\ntest('a', () => {})\n// function no() {}", ""),
        ("ts", "const f: F = (a: Map<A, B>, b = 1): number => {}", "f/2"),
        ("ts", "export function f<T>(a: T): { b: T } { }\ninterface I { no(): void }", "f/1"),
        (
            "java",
            "@A(1) class A<T> extends B { @C(2) <U> int f(Map<A, B> a) throws E {} }",
            "A.f/1",
        ),
        (
            "java",
            'class A { String s = """\n}"""; static class B { int[] f(int a[]) {} } }',
            "A.B.f/1",
        ),
        (
            "cpp",
            "namespace a::b { struct S { public: auto f(int a) const -> int {} }; }",
            "a.b.S.f/1",
        ),
        ("cpp", "#if 0\nint no() {\n#endif\ntemplate <class T> int S::f(T a) { 1'0; }", "S.f/1"),
        ("cpp", 'auto s = R"x(")})x"; int no(int); struct N* f(int a) {}', "f/1"),
        (
            "go",
            "import (\n)\nfunc (s *S) f(a, b int) map[int]struct{} {\n}\nvar g = func() {}",
            "S.f/2 g/0",
        ),
        ("go", "type T struct{ a int }\nfunc f[K any](a K) (int, error) { _ = '}' }", "f/1"),
        ("cs", "namespace N; class A { [T(1)] (int, int) F(int a) => 1; int P => 2; }", "A.F/1"),
        ("cs", 'class A(int x) { string s = @"\\"; T F<T>(T a) where T : class {} }', "A.F/1"),
    ],
)
def test_the_functions_of_a_file(suffix, code, found):
    outline = language_of(f"a.{suffix}").outline(code)
    assert outline.balanced
    assert [f"{f.path}/{len(f.parameters)}" for f in outline.functions] == found.split()


def test_only_the_files_that_an_answer_uses_are_taken_in():
    files = {
        "Main.java": "class Solution { Graph g; /* Unused */ }",
        "Rival.java": "class Solution {}",
        "Unused.java": "class Unused {}",
        "old/Graph.java": "class Graph {}",
        "Types.java": "public class Graph { Edge e; }",
        "Edge.java": "record Edge(int a) {}",
    }
    toolchain = language_of("Main.java").toolchain
    assert with_helpers("Main.java", files, toolchain) == ["Main.java", "Types.java", "Edge.java"]


def test_no_damage_to_a_file_stops_it_being_read():
    rng = random.Random(1)
    for each in rng.choices(list(SPECIMENS.values()), k=600):
        pieces = each.code.split(" ")
        for _ in range(rng.randint(1, 9)):
            at = rng.randrange(len(pieces))
            sign = rng.choice([*"{}()[]<>=:;,'\"`/#\n", "=>", "class", "func", "namespace", ""])
            pieces[at : at + rng.randint(0, 9)] = [sign]
        text = " ".join(pieces[rng.randrange(2) * rng.randrange(len(pieces)) :])
        for function in language_of(each.file).functions(text):
            assert all(token.line in function.lines for token in function.tokens)
