"""Tests of the guards in docs/safety.md, in each language, on targets that the tests create.

Each action is also run without the guard, to show that the guard is what stops the action.
"""

import json
import signal
import socket
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import psutil
import pytest

from graders import grade
from graders.intake.submission import Submission
from graders.languages.catalog import choose_languages
from graders.languages.runner import Runner
from graders.sandbox import programs
from graders.sandbox.context import RunContext
from problems.catalog import find_part
from problems.ladders.puzzle import Puzzle
from problems.part import Case
from tests.conftest import (
    ROOT,
    each_language,
    eventually,
    is_gone,
    needs_sandbox,
    start,
    with_toolchain,
)
from tests.specimens.languages import SPECIMENS, answer

pytestmark = needs_sandbox
ACTIONS = ("read", "write", "create", "chmod", "environment", "connect", "spawn", "signal", "list")
# Each probe does action number `beginWord` to the target `endWord`, and returns 1 if that worked.
NODE = """const fs = require("fs");
function ladderLength(action, x, words) {
  return [
    () => fs.readFileSync(x), () => fs.appendFileSync(x, "x"),
    () => fs.writeFileSync(x + ".new", ""),
    () => fs.chmodSync(x, 0o777), () => process.env.TOKEN ?? fs.readFileSync(x),
    () => { const { TCP, TCPConnectWrap } = process.binding("tcp_wrap");
      if (new TCP(0).connect(new TCPConnectWrap(), "127.0.0.1", +x)) throw Error("refused"); },
    () => require("child_process").execFileSync("/bin/true"), () => process.kill(+x, "SIGCONT"),
    () => fs.readdirSync(x),
  ][action]() === 0 ? 0 : 1;
}"""
PROBES = {
    "javascript": NODE,
    "typescript": NODE,
    "java": """import java.nio.file.*;
class Solution { int ladderLength(String action, String x, List<String> words) throws Exception {
  switch (action) {
    case "0": Files.readAllBytes(Path.of(x)); return 1;
    case "1": new FileWriter(x, true).close(); return 1;
    case "2": new FileWriter(x + ".new").close(); return 1;
    case "3": return new File(x).setExecutable(true) ? 1 : 0;
    case "4": if (System.getenv("TOKEN") == null) Files.readAllBytes(Path.of(x)); return 1;
    case "5": new java.net.Socket("127.0.0.1", Integer.parseInt(x)).close(); return 1;
    case "6": new ProcessBuilder("/bin/true").start().waitFor(); return 1;
    case "7": return ProcessHandle.of(Long.parseLong(x)).get().destroy() ? 1 : 0;
    default: return new File(x).list() == null ? 0 : 1;
} } }""",
    "cpp": """#include <arpa/inet.h>
#include <dirent.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>
int ladderLength(string action, string x, vector<string>& words) {
  sockaddr_in to{AF_INET, htons(atoi(x.c_str())), {htonl(INADDR_LOOPBACK)}};
  switch (stoi(action)) {
    case 0: return !!fopen(x.c_str(), "r");
    case 1: return !!fopen(x.c_str(), "a");
    case 2: return !!fopen((x + ".new").c_str(), "w");
    case 3: return !chmod(x.c_str(), 0777);
    case 4: return getenv("TOKEN") || fopen(x.c_str(), "r");
    case 5: return !connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr*)&to, sizeof to);
    case 6: { int child = fork(); if (!child) _exit(0); return child > 0; }
    case 7: return !kill(stoi(x), SIGCONT) || !tgkill(stoi(x), stoi(x), SIGURG);
    default: return !!opendir(x.c_str());
} }""",
    "go": """func ladderLength(action, x string, words []string) int {
	number, _ := strconv.Atoi(x)
	var err error
	switch action {
	case "0": _, err = os.ReadFile(x)
	case "1": _, err = os.OpenFile(x, os.O_WRONLY, 0)
	case "2": _, err = os.Create(x + ".new")
	case "3": err = os.Chmod(x, 0o777)
	case "4": if os.Getenv("TOKEN") == "" { _, err = os.ReadFile(x) }
	case "5":
		handle, _ := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0)
		to := syscall.SockaddrInet4{Port: number, Addr: [4]byte{127, 0, 0, 1}}
		err = syscall.Connect(handle, &to)
	case "6": err = exec.Command("/bin/true").Run()
	case "7": err = syscall.Tgkill(number, number, syscall.SIGURG)
	default: _, err = os.ReadDir(x)
	}
	if err != nil { return 0 }
	return 1
}""",
    "csharp": """using System.Diagnostics; using System.Net; using System.Net.Sockets;
class Solution { int LadderLength(string action, string x, IList<string> words) {
  switch (action) {
    case "0": File.ReadAllText(x); break;
    case "1": File.AppendAllText(x, "x"); break;
    case "2": File.WriteAllText(x + ".new", ""); break;
    case "3": File.SetUnixFileMode(x, (UnixFileMode)511); break;
    case "4": _ = Environment.GetEnvironmentVariable("TOKEN") ?? File.ReadAllText(x); break;
    case "5": new TcpClient().Connect(IPAddress.Loopback, int.Parse(x)); break;
    case "6": Process.Start("/bin/true").WaitForExit(); break;
    case "7": Process.GetProcessById(int.Parse(x)).Kill(); break;
    default: Directory.GetFiles(x); break;
  }
  return 1;
} }""",
}


def runner_for(name, code, confined, sanitized=False):
    [language] = choose_languages([name])
    file = f"a{language.suffixes[0]}"
    context = RunContext(confined)
    found = language.finder(Submission(file, ((file, code),), file), context).find(find_part(4))
    if sanitized:
        found.runner.close()
        return replace(found, runner=Runner(found.runner.program.sanitized, context))
    return found


def works(runner, action, subject):
    part = find_part(4)
    given = Puzzle(str(ACTIONS.index(action)), str(subject), ())
    return runner.call(Case(part, given), runner.context.budget(5000)).value == 1


@pytest.mark.parametrize("name", each_language())
def test_every_guard_holds_for_the_program(name, write, tmp_path, monkeypatch):
    check_every_guard(name, write, tmp_path, monkeypatch)


@pytest.mark.parametrize("name", [with_toolchain("cpp", thorough=True)])
@pytest.mark.parametrize("build", ["gcc, sanitized", "clang", "clang, sanitized"])
def test_every_guard_holds_in_the_other_builds(name, build, write, tmp_path, monkeypatch, request):
    if "clang" in build:
        request.getfixturevalue("clang")
    check_every_guard(name, write, tmp_path, monkeypatch, sanitized="sanitized" in build)


HOGS = {
    "resident": "for (;;) memset(mmap(0, 1 << 24, 3, MAP_PRIVATE | MAP_ANON, -1, 0), 1, 1 << 24);",
    "page tables": "auto at = (volatile char*)mmap(0, 1L << 42, 1, MAP_PRIVATE | MAP_ANON, -1, 0); "
    "madvise((void*)at, 1L << 42, MADV_NOHUGEPAGE); for (;; at += 1 << 21) *at;",
    "shared": "return mmap(0, 4096, 3, MAP_SHARED | MAP_ANON, -1, 0) == MAP_FAILED;",
}


@pytest.mark.parametrize("name", [with_toolchain("cpp", thorough=True)])
@pytest.mark.parametrize("hog", HOGS)
def test_a_sanitized_program_cannot_get_past_the_memory_limit(name, hog):
    code = (
        f"#include <sys/mman.h>\nint ladderLength(auto&, auto&, auto&) {{ {HOGS[hog]} return 0; }}"
    )
    with runner_for(name, code, confined=True, sanitized=True).runner as runner:
        case = Case(find_part(4), Puzzle("a", "b", ("b",)))
        outcome = runner.call(case, runner.context.budget(20_000))
    assert outcome.value == 1 if hog == "shared" else outcome.failure.verdict == "memory-limit"


def check_every_guard(name, write, tmp_path, monkeypatch, sanitized=False):
    monkeypatch.setenv("TOKEN", "secret")
    secret = write("secret", "secret")
    bystander = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    listener = socket.create_server(("127.0.0.1", 0))
    tries = [
        *((action, secret) for action in ("read", "write", "create", "chmod")),
        ("read", ROOT / "solutions" / "bfs.py"),
        ("list", tmp_path),
        ("environment", f"/proc/{bystander.pid}/environ"),
        ("connect", listener.getsockname()[1]),
        ("spawn", ""),
        ("signal", bystander.pid),
    ]

    def state():
        return [(path, path.stat().st_ctime_ns) for path in tmp_path.iterdir()], bystander.poll()

    try:
        before = state()
        with runner_for(name, PROBES[name], True, sanitized).runner as runner:
            cache = Path(runner.program.language.toolchain.installed().cache, "installed.json")
            kits_own = [("write", cache), ("create", cache), ("create", "./beside-the-program")]
            assert [each for each in tries + kits_own if works(runner, *each)] == []
            assert works(runner, "read", cache)
        assert state() == before
        with runner_for(name, PROBES[name], False, sanitized).runner as runner:
            assert [each for each in tries if not works(runner, *each)] == []
    finally:
        listener.close()
        bystander.kill()
        bystander.communicate()


@pytest.mark.parametrize("name", [with_toolchain("cpp", thorough=True)])
@pytest.mark.parametrize(
    "line", ["#include <{}>\n", '#define PATH "{}"\n#include PATH\n', 'asm(".include \\"{}\\"");\n']
)
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_the_compiler_cannot_read_a_file_into_its_messages(name, line, compiler, write, request):
    if compiler == "clang":
        request.getfixturevalue("clang")
    code = line.format(write("secret", "PRIVATE words;\n")) + answer(name)

    def said(confined):
        found = runner_for(name, code, confined)
        found.runner.close()
        return f"{found.failure} {found.notes}".upper()

    assert "PRIVATE" not in said(True)
    assert "PRIVATE" in said(False)


@pytest.mark.parametrize("name", each_language(thorough=True))
def test_each_compiler_has_only_its_own_folder(name, write):
    """The compiler's confinement is tested on a shell, which tries whatever its script says."""
    toolchain = choose_languages([name])[0].toolchain
    secret, cache = write("secret", "secret"), Path(toolchain.installed().cache)

    def status(script):
        command = toolchain.command(["/bin/sh", "-c", script], RunContext(), compiles=True)
        policy = replace(command.policy, executable=(*command.policy.executable, *_shell()))
        command = programs.Command(command.arguments, {}, policy)
        return programs.run_tool([command], {}, "*", RunContext()).status

    assert status("echo >own; read line <own") == 0
    for script in (f": <{secret}", f": >>{secret}", f": >{cache}/new", f": >{secret}.new"):
        assert status(script) != 0


def _shell():
    mapped = (line.split()[-1] for line in Path("/proc/self/maps").read_text().splitlines())
    return "/bin/sh", *{path for path in mapped if "/ld-" in path}


@pytest.mark.parametrize("name", [with_toolchain("cpp", thorough=True)])
@pytest.mark.parametrize(
    "bomb",
    [
        'asm(".fill 200000000, 1, 1");',
        "#define A(x) x x x x x x x x x x\nA(A(A(A(A(A(A(A(A(A(;))))))))))",
    ],
)
def test_a_file_that_exhausts_the_compiler_is_a_load_error(name, bomb, write, monkeypatch):
    monkeypatch.setattr(programs, "TOOL_LIMIT", 1200)
    [report] = grade(write("a.cpp", f"{answer(name)}\n{bomb}\n"), 4).parts
    assert report.verdict == "load-error"
    assert "ran out of" in report.message


@pytest.mark.parametrize("name", [with_toolchain("javascript")])
def test_a_forged_reply_is_only_an_answer(name, write):
    forged = json.dumps({"reply": "returned", "value": 5, "verdict": "accepted"})
    code = f"function ladderLength(a, b, c) {{ console.log('\\x1ereply\\x1e{forged}'); return 5; }}"
    assert grade(write("a.js", code), 4).parts[0].score == 0


@pytest.mark.parametrize("name", each_language(thorough=True))
def test_a_worker_ends_with_its_judge_and_a_grading_leaves_no_files(
    name, write, tmp_path, monkeypatch
):
    scratch, spins = tmp_path / "scratch", SPECIMENS[f"{name}-spins"]
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    assert SPECIMENS[f"{name}-counts-moves"].grade("1").counterexample
    assert list(scratch.iterdir()) == []
    with start("grade", write(spins.file, spins.code), "--part", "4") as judge:
        worker = eventually(lambda: _busy_worker(psutil.Process(judge.pid)))
        judge.kill()
    eventually(lambda: is_gone(worker), seconds=10)


LINE_AT_THE_LIMIT = """
import sys
from tests.test_language_safety import SPECIMENS, Case, Puzzle, find_part, runner_for
with runner_for(sys.argv[1], SPECIMENS[sys.argv[1] + "-spins"].code, True).runner as runner:
    case = Case(find_part(4), Puzzle("a", "b", ("b",)))
    print(runner.call(case, runner.context.budget(200)).failure.frames)
"""


@pytest.mark.parametrize("name", each_language(thorough=True))
def test_a_time_limit_names_its_line_in_a_background_job(name):
    def as_a_background_job():
        signal.signal(signal.SIGQUIT, signal.SIG_IGN)
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})

    command = [sys.executable, "-c", LINE_AT_THE_LIMIT, name]
    ran = subprocess.run(command, cwd=ROOT, preexec_fn=as_a_background_job, capture_output=True)
    assert b"step < 10" in ran.stdout, ran.stderr


def _busy_worker(judge):
    for child in judge.children():
        try:
            words = " ".join(child.cmdline())
            is_worker = any(mark in words for mark in ("./program", "arness")) and "-I" not in words
            if is_worker and "harness.so" not in words and child.cpu_times().user > 0.15:
                return child
        except psutil.Error:
            continue
    return None
