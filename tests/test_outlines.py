"""Tests of what the parser finds in each language, and of what a hostile file can cost."""

import os
import random
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context

import psutil
import pytest

from graders import grade
from graders.languages.built.helpers import files_to_keep
from graders.languages.catalog import language_of
from graders.sandbox import channel, meter, policy, process
from graders.syntax import outline, parser
from graders.syntax.normalizing import normalized_functions
from tests.conftest import ENVIRONMENT, eventually, is_gone, needs_sandbox, with_toolchain
from tests.specimens.languages import SPECIMENS, answer


def outline_of(suffix, code):
    return outline.outline_of(code, language_of(f"a.{suffix}").grammar)


def functions_in(suffix, code):
    """Return the path and the number of parameters of each function, as in "A.f/1 g/0"."""
    return " ".join(f"{f.path}/{len(f.parameters)}" for f in outline_of(suffix, code).functions)


@pytest.mark.parametrize(
    ("suffix", "code", "found"),
    [
        ("js", "var f = function(a, b) {}\nlet g = async a =>\n a", "f/2 g/1"),
        (
            "js",
            "const r = /[{(]/\nfunction* f(a) { return `}${`{`}` }\nf(1)\nclass A { g() {} }",
            "f/1 A.g/0",
        ),
        ("js", "module.exports = { f(a) {}, x: 1, g: (a, b) => {} }", "exports.f/1 exports.g/2"),
        ("js", "A.prototype.f = function () {}; exports.g = () => {}", "A.f/0 exports.g/0"),
        (
            "js",
            "module.exports = function f(a) {}; export default function (a) {}",
            "f/1 default/1",
        ),
        ("js", "export default function f(a) {}\nconst A = class { g = () => 1 }", "f/1 A.g/0"),
        ("js", "if (x) { function no() {} }\ntest('a', () => {})\nfunction f() {} // no()", "f/0"),
        ("ts", "const f: F = (a: Map<A, B>, b = 1): number => {}", "f/2"),
        ("ts", "export function f<T>(a: T): { b: T } { }\ninterface I { no(): void }", "f/1"),
        ("ts", "namespace N { export const o = { f(a) {} } as const }", "N.o.f/1"),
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
        ("java", "enum E { A; static Set<T> no = of(); int f() {} }", "E.f/0"),
        (
            "cpp",
            "namespace a::b { struct S { public: auto f(int a) const -> int {} }; }",
            "a.b.S.f/1",
        ),
        ("cpp", "#if 0\nint no() {\n#endif\ntemplate <class T> int S<T>::f(T a) { 1'0; }", "S.f/1"),
        ("cpp", 'auto s = R"x(")})x"; int no(int); struct N* f(int a) {}', "f/1"),
        ("cpp", "#ifdef A\nint f(int a)\n#endif\n{}\nauto g = [](int é) {};", "f/1 g/1"),
        ("cpp", "FAST_IO\nclass A { int f() {} };", "A.f/0"),
        (
            "go",
            "import (\n)\nfunc (s *S[T]) f(a, b int) map[int]struct{} {\n}\nvar g = func() {}",
            "S.f/2 g/0",
        ),
        ("go", "type T struct{ a int }\nfunc f[K any](a K) (int, error) { _ = '}' }", "f/1"),
        ("cs", "namespace N; class A { [T(1)] (int, int) F(int a) => 1; int P => 2; }", "A.F/1"),
        ("cs", 'class A(int x) { string s = @"\\"; T F<T>(T a) where T : class {} }', "A.F/1"),
        ("py", "class A:\n  @d\n  def f(a): ...\nif x:\n  async def g(): ...", "A.f/1 g/0"),
    ],
)
def test_the_functions_of_a_file(suffix, code, found):
    assert not outline_of(suffix, code).has_errors
    assert functions_in(suffix, code) == found


@pytest.mark.parametrize(
    ("suffix", "code", "found"),
    [
        ("cpp", "struct A { int f() { rep(i, 3) if } INLINE vector<T> g(T a) {} };", "A.f/0 A.g/1"),
        ("java", "class A { void demo() { class = if ( ) } int f(int a) {} }", "A.demo/0 A.f/1"),
        ("js", "function demo() { let = = class }\nfunction f(a) {}", "demo/0 f/1"),
        ("go", "func demo() { for if := }\nfunc f(a int) {}", "demo/0 f/1"),
        ("cs", "class A { void Demo() { class ( new ) } int F(int a) {} }", "A.Demo/0 A.F/1"),
    ],
)
def test_an_error_in_one_function_hides_no_other(suffix, code, found):
    assert outline_of(suffix, code).has_errors
    assert functions_in(suffix, code) == found


def test_offsets_and_lines_count_characters_beyond_ascii():
    code = '/* 😀 */ class É {\n String s = "é";\n int f() {} }'
    [function] = outline_of("java", code).functions
    assert (function.path, function.lines) == ("É.f", range(3, 4))
    assert code[slice(*function.span)] == "int f() {}"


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
    assert files_to_keep("Main.java", files, toolchain) == ["Main.java", "Types.java", "Edge.java"]


def test_a_damaged_file_still_yields_its_functions():
    rng, still_found = random.Random(1), 0
    for each in rng.choices([s for s in SPECIMENS.values() if s.kind == "right"], k=200):
        grammar, pieces = language_of(each.file).grammar, each.code.split(" ")
        for _ in range(rng.randint(1, 4)):
            at = rng.randrange(len(pieces) // 2, len(pieces))
            sign = rng.choice([*"{}()[]<>=:;,'\"`/#\n", "=>", "class", "func", "namespace", ""])
            pieces[at : at + rng.randint(0, 9)] = [sign]
        functions = normalized_functions(" ".join(pieces), grammar)
        assert all(token.line in f.lines for f in functions for token in f.body)
        still_found += any(function.body for function in functions)
    assert still_found >= 190


@pytest.fixture
def new_parsers(monkeypatch):
    """Make the test start its own parsers, and yield a function that lists their processes."""
    others = set(psutil.Process().children())
    monkeypatch.setattr(parser, "_idle", type(parser._idle)(list))

    def started():
        new = set(psutil.Process().children()) - others
        return [each for each in new if not is_gone(each) and "syntax" in str(each.cmdline())]

    yield started
    for each in started():
        each.kill()


def sabotage(monkeypatch, statement):
    """Make each new parser run `statement`, with `source` in scope, before it reads a text."""
    code = f"import os\ndef read(source, *rest, real=w._read):\n    {statement}\n"
    code += "    return real(source, *rest)\nw._read = read"
    hook = f"from _kit.syntax import worker as w; exec({code!r}); serve()"
    monkeypatch.setattr(parser, "BOOT", parser.BOOT.replace("; serve()", f"; {hook}"))


FINE = "function f(a) {}"


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("__import__('ctypes').string_at(0)", "crashed"),
        ("sum(range(10**15))", "ran out of time"),
        ("[b'x' * 2**20 for _ in range(3000)]", "ran out of memory"),
        ("print('{\"mask\": 1}', flush=True)", "crashed"),
    ],
)
@pytest.mark.thorough
def test_a_parser_that_fails_costs_only_that_file(fault, cause, new_parsers, monkeypatch):
    sabotage(monkeypatch, f"b'HOSTILE' in source and {fault}")
    monkeypatch.setattr(process, "MEMORY_LIMIT_MB", 60)
    monkeypatch.setattr(parser, "BASE_LIMIT", 200 if "time" in cause else 100_000)
    assert functions_in("js", FINE) == "f/1"
    hostile = outline_of("js", f"{FINE} HOSTILE")
    assert (cause in hostile.failure, hostile.declarations) == (True, ())
    assert functions_in("js", "function g() {}") == "g/0"


@pytest.mark.thorough
@pytest.mark.parametrize("suffix", ["js", "ts", "java", "cpp", "go", "cs", "py"])
@pytest.mark.parametrize(
    "hostile",
    [
        "(" * 2**20,
        "{" * 2**19 + "}" * 2**19,
        "a<" * 2**17,
        "class A {" * 50_000,
        "x ? `${" * 30_000,
    ],
    ids=["open", "nested", "ambiguous", "classes", "templates"],
)
def test_a_hostile_text_gives_an_outline_or_a_reason(suffix, hostile, new_parsers, monkeypatch):
    monkeypatch.setattr(parser, "LIMIT_PER_CHARACTER", 0)
    found = outline_of(suffix, hostile)
    assert found.tokens or found.failure.startswith("the parser ")
    assert outline_of(suffix, "a").tokens[0].text == "a"


@pytest.mark.thorough
def test_the_largest_ordinary_file_is_within_the_limits():
    table = ",".join(["1"] * 500_000)
    assert functions_in("js", f"const table = [{table}];\n{FINE}") == "f/1"


@pytest.mark.parametrize("name", [with_toolchain("javascript")])
def test_a_file_that_breaks_the_parser_fails_alone(name, write, new_parsers, monkeypatch):
    sabotage(monkeypatch, "b'HOSTILE' in source and os._exit(1)")
    write("both/ladder.js", answer(name))
    hostile = write("both/other.js", f"{answer(name)} HOSTILE")
    assert grade(hostile.parent, 4, "1").parts[0].verdict == "accepted"
    [alone] = grade(hostile, 4, "1").parts
    assert alone.verdict == "load-error"
    assert "the parser crashed on this file" in alone.message


def test_a_parser_that_cannot_start_is_the_judges_error(write, new_parsers, monkeypatch):
    monkeypatch.setattr(parser, "BOOT", "raise OSError('out of order')")
    write("b.java", "class Helper {}")
    [report] = grade(write("a.java", f"{answer('java')} // Not cached."), 4).parts
    assert (report.verdict, "out of order" in report.message) == ("judge-error", True)


def test_one_process_reads_many_files_and_is_replaced_if_killed(new_parsers):
    assert {functions_in("js", f"{FINE} // {number}") for number in range(20)} == {"f/1"}
    [only] = new_parsers()
    only.send_signal(signal.SIGKILL)
    assert functions_in("js", FINE) == "f/1"


@needs_sandbox
def test_the_parser_is_confined(write, new_parsers, monkeypatch):
    secret = write("secret", "secret")
    sabotage(monkeypatch, f"open({str(secret)!r}).close()")
    assert outline_of("js", FINE).failure
    monkeypatch.setattr(parser, "policy_for", lambda runtime: None)
    assert functions_in("js", FINE) == "f/1"


def test_it_works_without_confinement_and_with_what_windows_has(new_parsers, monkeypatch):
    monkeypatch.setattr(policy, "why_unconfined", lambda: policy.Unavailable("", ""))
    monkeypatch.setattr(channel, "Pipes", channel._ThreadedPipes)
    monkeypatch.setattr(process, "meter_for", meter.PortableMeter)
    monkeypatch.setattr(
        parser, "BOOT", f"import sys; sys.modules['resource'] = None; {parser.BOOT}"
    )
    assert [functions_in("js", FINE) for _ in range(2)] == ["f/1"] * 2


@pytest.mark.parametrize("pool", ["threads", "fork", "spawn"])
def test_threads_and_processes_each_get_their_own_replies(pool, new_parsers):
    assert functions_in("js", FINE) == "f/1"
    codes = [f"function f{number}() {{}}" for number in range(40)]
    threads = pool == "threads"
    with ThreadPoolExecutor(3) if threads else ProcessPoolExecutor(2, get_context(pool)) as workers:
        found = list(workers.map(functions_in, ["js"] * 40, codes))
    assert found == [f"f{number}/0" for number in range(40)]
    assert functions_in("js", FINE) == "f/1"


def test_the_parser_ends_with_its_judge():
    code = "from tests.test_outlines import *; print(functions_in('js', FINE), flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], env=ENVIRONMENT, **pipes) as judge:
        assert judge.stdout.readline() == b"f/1" + os.linesep.encode()
        [child] = psutil.Process(judge.pid).children()
        judge.kill()
    eventually(lambda: is_gone(child))
