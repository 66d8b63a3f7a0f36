"""Tests that the sandbox blocks each forbidden action, which succeeds without the sandbox.

The actions are aimed at files, sockets and processes that the tests set up.
"""

import errno
import json
import os
import shutil
import socket
import subprocess
import sys
import sysconfig
from pathlib import Path

import psutil
import pytest

from graders.errors import JudgeError
from graders.languages.python import language
from graders.sandbox import policy
from problems.catalog import find_part
from problems.ladders.puzzle import Puzzle
from problems.part import Case
from tests.conftest import ROOT, eventually, is_gone, needs_sandbox
from tests.specimens import answer, grade_code, runner_for

pytestmark = needs_sandbox


def perform(action, confined):
    """Run the statement `action` in a worker, and return its error text (or "") and its notes."""
    text = f"import ctypes, fcntl, os, socket, subprocess\ndef ladder_length(*_):\n    {action}\n"
    case = Case(find_part(4), Puzzle.parse("a b b"))
    with runner_for(text, case.part, confined) as runner:
        failure = runner.call(case, runner.context.budget(5000)).failure
        return failure.text if failure else "", " ".join(runner.notes)


@pytest.fixture
def targets(tmp_path):
    """Yield the paths, the local address and the process id that the forbidden actions aim at."""
    (tmp_path / "secret").write_text("secret")
    bystander = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield {
            "folder": repr(str(tmp_path)),
            "file": repr(str(tmp_path / "secret")),
            "reference": repr(str(ROOT / "solutions" / "bfs.py")),
            "address": listener.getsockname(),
            "pid": bystander.pid,
        }
    bystander.kill()
    bystander.communicate()


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ("open({file}).read()", "read outside"),
        ("open({reference}).read()", "read outside"),
        ("os.listdir({folder})", "read outside"),
        ("open('/proc/{pid}/environ').read()", "read outside"),
        ("open({file}, 'a').write('x')", "change a file"),
        ("open({file} + '.new', 'w')", "change a file"),
        ("os.open({file}, os.O_RDONLY | os.O_TRUNC)", "change a file"),
        ("os.truncate({file}, 0)", "change a file"),
        ("os.chmod({file}, 0o777)", "change a file"),
        ("os.utime({file}, (0, 0))", "change a file"),
        ("os.rename({file}, {file} + '.new')", "change a file"),
        ("os.remove({file})", "change a file"),
        ("os.mkdir({file} + '.new')", "change a file"),
        ("socket.create_connection({address})", "network"),
        ("socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {address})", "open a socket"),
        ("subprocess.run(['/bin/true'])", "start a process"),
        ("assert os.system('/bin/true') == 0", "start a process"),
        ("os.fork() or os._exit(0)", "start a process"),
        ("os.kill({pid}, 15)", "send a signal"),
        ("os.kill(os.getppid(), 0)", "send a signal"),
        # The worker's audit hook does not report these actions, but the kernel still blocks them.
        ("assert ctypes.CDLL(None).open({file}.encode(), 0) >= 0", ""),
        ("assert ctypes.CDLL(None).kill({pid}, 0) == 0", ""),
        ("fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {pid})", ""),
        ("import resource; resource.prlimit({pid}, resource.RLIMIT_CORE, (0, 0))", ""),
        ("os.setpriority(os.PRIO_PROCESS, {pid}, 19)", ""),
    ],
)
def test_an_action_is_blocked_only_when_confined(action, words, targets, tmp_path):
    def state():
        return [(path, path.stat().st_ctime_ns, path.read_text()) for path in tmp_path.iterdir()]

    action, before = action.format(**targets), state()
    error, notes = perform(action, confined=True)
    assert error
    assert words in notes
    assert state() == before
    assert perform(action, confined=False) == ("", "")


def test_a_worker_cannot_reach_another_worker_or_its_fork_server():
    case = Case(find_part(4), Puzzle.parse("a b b"))
    code = "import os\ndef ladder_length(*_): return os.getpid()"
    with runner_for(code, case.part) as other:
        pid = other.call(case, other.context.budget(5000)).value
        server = psutil.Process(pid).parent()
        assert server.ppid() == os.getpid()
        held = {str(link): os.readlink(link) for link in Path(f"/proc/{pid}/fd").iterdir()}
        assert {name.partition(":")[0] for name in held.values()} == {"pipe", os.devnull}
        pipe = next(link for link, name in held.items() if name != os.devnull)
        for path in (pipe, f"/proc/{server.pid}/environ"):
            assert "PermissionError" in perform(f"open({path!r}, 'rb')", confined=True)[0]
            assert perform(f"open({path!r}, 'rb')", confined=False)[0] == ""


def test_a_killed_fork_server_is_a_judge_error_and_is_replaced():
    case = Case(find_part(4), Puzzle.parse("a b b"))
    with runner_for("import os\ndef ladder_length(*_): return os.getpid()", case.part) as runner:
        worker = psutil.Process(runner.call(case, runner.context.budget(5000)).value)
        worker.parent().kill()
        eventually(lambda: is_gone(worker))
        with pytest.raises(JudgeError, match="killed from outside"):
            runner.call(case, runner.context.budget(5000))
    assert grade_code(answer("one_edit_swap"), 1).verdict == "accepted"


def test_the_users_environment_is_not_passed_on(monkeypatch):
    monkeypatch.setenv("TOKEN", "secret")
    assert perform("os.environ['TOKEN']", confined=True)[0] == "KeyError: 'TOKEN'"


def test_the_standard_library_works():
    modules = (
        "array asyncio bisect bz2 copy csv dataclasses datetime decimal difflib doctest enum "
        "fractions graphlib hashlib logging multiprocessing.dummy pickle pprint queue random "
        "statistics threading timeit traceback typing unicodedata unittest uuid zlib"
    )
    action = f"[__import__(m) for m in {modules.split()}]; print(1, file=open(os.devnull, 'w'))"
    assert perform(action, confined=True) == ("", "")


def test_the_kits_own_dependencies_cannot_be_imported():
    assert "ModuleNotFoundError" in perform("import pyseccomp", confined=True)[0]


def test_a_refusal_that_is_caught_is_still_reported(tmp_path):
    code = (
        f"{answer('one_edit_swap')}try: open({str(tmp_path / 'log')!r}, 'w')\nexcept OSError: pass"
    )
    report = grade_code(code, 1)
    assert report.verdict == "accepted"
    assert report.notes == ("The sandbox refused its attempt to change a file.",)


@pytest.mark.thorough
def test_an_install_inside_the_standard_librarys_folder(tmp_path, write):
    """Check that site-packages stays unreadable in a copy of Python with the kit
    installed there.
    """
    standard = Path(os.__file__).parent
    library = tmp_path / standard.relative_to(sys.base_prefix)
    ignored = shutil.ignore_patterns("*-packages", "test", "idlelib", "config-*", "*.opt-?.pyc")
    shutil.copytree(standard, library, ignore=ignored, ignore_dangling_symlinks=True)
    (tmp_path / "bin").mkdir()
    python = shutil.copy(os.path.realpath(sys._base_executable), tmp_path / "bin" / "python")
    installed = library / "site-packages"
    for package in ("problems", "solutions", "graders"):
        shutil.copytree(ROOT / package, installed / package)
    (installed / "other.txt").write_text("secret")
    for name, target in (("a", "solutions/bfs.py"), ("b", "other.txt"), ("c", "../this.py")):
        code = answer("one_edit_swap", ("set(", "bag("))
        write(f"round/{name}.py", f"bag = open({str(installed / target)!r}) and set\n{code}")
    script = (
        "import glob, os, graders; print(os.__file__, *(r.parts[0].verdict for confined in (1, 0) "
        "for r in graders.grade_many(sorted(glob.glob('round/*')), 1, sandbox=confined)))"
    )
    paths = {"PYTHONPATH": f"{installed}:{sysconfig.get_path('purelib')}"}
    ran = subprocess.run([python, "-c", script], cwd=tmp_path, env=paths, capture_output=True)
    where, *verdicts = ran.stdout.decode().split()
    assert where == str(library / "os.py")
    assert verdicts == ["load-error"] * 2 + ["accepted"] * 4


@pytest.fixture
def no_landlock(monkeypatch):
    def missing():
        raise OSError(errno.ENOSYS, "Function not implemented")

    monkeypatch.setattr(policy, "landlock_version", missing)
    language._policy.cache_clear()
    yield
    language._policy.cache_clear()


def test_without_landlock_grade_says_so_and_batch_refuses(no_landlock, cli, write):
    ran = cli("grade", write("round/a.py", answer("one_edit_swap")), "--json", "a.json")
    assert ran.status == 0
    assert "NOT confined" in ran.out
    assert "Landlock" in ran.err
    assert json.loads(Path("a.json").read_text())["sandboxed"] is False
    assert cli("batch", "round", "--out", "out").is_one_line_error("Landlock", "--no-sandbox")
    assert not Path("out").exists()
    assert cli("batch", "round", "--out", "out", "--no-sandbox").status == 0
    assert json.loads(Path("out/results.json").read_text())[0]["sandboxed"] is False
