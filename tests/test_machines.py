"""Tests of the kit on other kinds of machine, and on machines that are short of a resource.

Most of the machines are simulated by patching.
"""

import errno
import os
import resource
import signal
import struct
import subprocess
import sys
import threading
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

from graders import cli as entry_point
from graders.errors import InputError
from graders.languages.built import toolchain
from graders.languages.catalog import all_languages
from graders.languages.python import language
from graders.practice.keyboard import UP, windows_key
from graders.practice.watch import Watcher
from graders.report.saving import save
from graders.sandbox import calibration, channel, fork_client, meter, policy, process
from graders.sandbox.policy import why_unconfined
from tests.conftest import ENVIRONMENT, lacks_toolchain, needs_sandbox, start
from tests.specimens import SPECIMENS, answer, grade_code

ONE = answer("one_edit_swap")


@pytest.fixture
def new_policy():
    language._policy.cache_clear()
    yield
    language._policy.cache_clear()
    toolchain._policy.cache_clear()


def failing(number):
    """Return a function that always raises OSError with the error code `number`."""

    def call(*_, **__):
        raise OSError(number, os.strerror(number))

    return call


@needs_sandbox
def test_a_worker_is_confined_without_memfd(new_policy, monkeypatch):
    monkeypatch.delattr(os, "memfd_create", raising=False)
    assert why_unconfined() is None
    assert grade_code(f"open('/etc/passwd')\n{ONE}", 1).notes[-1].startswith("The sandbox refused")


@needs_sandbox
@pytest.mark.parametrize(
    ("number", "advice"),
    [(errno.ENOSYS, "Linux 5.13"), (errno.EOPNOTSUPP, "lsm="), (errno.EPERM, "seccomp profile")],
)
@pytest.mark.thorough
def test_the_doctor_says_why_there_is_no_landlock(number, advice, new_policy, monkeypatch, cli):
    monkeypatch.setattr(policy, "landlock_version", failing(number))
    ran = cli("doctor")
    assert ran.status == 0
    assert "lacks  Confinement" in ran.out
    assert advice in " ".join(ran.out.split())


@needs_sandbox
@pytest.mark.thorough
def test_the_doctor_finds_nothing_lacking_here(cli):
    out = cli("doctor").out
    here = [each.name for each in all_languages()[1:] if not lacks_toolchain(each.id)]
    assert [line.split()[1] for line in out.splitlines() if line.startswith("ok")] == [
        *("Python", *here, "Confinement", "Calibration", "Limits")
    ]


@pytest.mark.quick
@needs_sandbox
def test_an_architecture_that_the_filter_does_not_fit_is_not_confined(new_policy, monkeypatch):
    monkeypatch.setattr(os, "uname", lambda: os.uname_result(("", "", "", "", "s390x")))
    assert "s390" in why_unconfined().reason
    language._policy.cache_clear()
    monkeypatch.setattr(struct, "calcsize", lambda _: 4)
    assert "32-bit" in why_unconfined().reason


@pytest.mark.quick
def test_a_coarse_cpu_clock_is_not_used_to_calibrate(monkeypatch):
    monkeypatch.setattr(time, "thread_time", lambda: 0.01)
    monkeypatch.setattr(time, "perf_counter", iter(range(0, 600, 3)).__next__)
    assert calibration.Calibration().seconds(1) == 3


@pytest.mark.quick
def test_memory_is_watched_where_the_system_keeps_no_peak(tmp_path):
    linux_meter = meter.LinuxMeter(os.getpid())
    linux_meter._folder = tmp_path
    for kilobytes in (700, 5):
        (tmp_path / "status").write_text(f"Name:\tx\nVmRSS:\t{kilobytes} kB\n")
        assert linux_meter.peak_bytes() == 700 * 1024


def test_the_worker_is_the_judges_own_python(monkeypatch):
    monkeypatch.setattr(sys, "_base_executable", "/bin/false")
    assert grade_code(ONE, 1).verdict == "accepted"


def test_total_sleep_over_all_calls_is_limited(monkeypatch):
    monkeypatch.setattr(process, "MAX_TOTAL_SLEEP", 0.5)
    report = grade_code(ONE.replace("    stack =", "    time.sleep(0.25)\n    stack ="), 1)
    assert (report.verdict, report.message[:14]) == ("time-limit", "The code slept")


@pytest.mark.thorough
def test_a_machine_without_threads_is_the_judges_error(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    code = 'def has_path_one_edit(*_): raise RuntimeError("can\'t start new thread")'
    # A submission cannot get a judge-error merely by raising this error itself.
    assert grade_code(code, 1).verdict == "runtime-error"
    monkeypatch.setattr(process, "lacks_threads", lambda: True)
    assert grade_code(code, 1).verdict == "judge-error"
    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert grade_code(ONE, 1).verdict == "accepted"
    monkeypatch.setattr(fork_client.ForkServer, "fork", failing(errno.EAGAIN))
    assert grade_code(ONE, 1).verdict == "accepted"
    monkeypatch.setattr(subprocess, "Popen", failing(errno.EAGAIN))
    assert grade_code(ONE, 1).verdict == "judge-error"


def test_the_pipes_that_windows_needs(monkeypatch):
    monkeypatch.setattr(channel, "Pipes", channel._ThreadedPipes)
    assert SPECIMENS["ladder-two-ends"].grade(1).verdict == "accepted"
    assert SPECIMENS["calls-os-exit"].grade(1, explain=False).verdict == "runtime-error"


def test_a_low_memory_limit_is_the_judges_error(write):
    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (400 * 2**20,) * 2)

    path = write("a.py", ONE.replace("    stack =", "    bytearray(450 * 2**20)\n    stack ="))
    assert b"judge-error" in start("grade", path, preexec_fn=limit).communicate()[0]


def test_a_full_disk_leaves_no_empty_stub(tmp_path):
    def limit():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    ran = start("practice", cwd=tmp_path, preexec_fn=limit)
    assert b"cannot be a practice folder" in ran.communicate()[1]
    assert list((tmp_path / "practice").iterdir()) == []


def test_ctrl_c_while_the_command_starts_gives_no_traceback():
    code = """
import sys
class Interrupt:
    def find_spec(self, name, *_):
        if name in ("click", "dataclasses"):
            raise KeyboardInterrupt
sys.meta_path.insert(0, Interrupt())
from graders.cli import main
main()
"""
    ran = subprocess.run([sys.executable, "-c", code], env=ENVIRONMENT, capture_output=True)
    assert (ran.returncode, ran.stderr) == (130, b"")


def test_junit_has_no_count_of_skips_at_its_top(cli, write):
    root = ElementTree.fromstring(cli("grade", write("a.py", ONE), "--junit", "-").out)
    assert root.attrib.keys() == {"name", "tests", "failures", "errors", "time"}


@pytest.mark.quick
@pytest.mark.parametrize(("typed", "key"), [("\xe0H", UP), ("\x00Q", ""), ("h", "h")])
def test_on_windows_a_special_key_is_read_whole(typed, key):
    keys = iter(typed)
    assert (windows_key(keys.__next__), list(keys)) == (key, [])


@pytest.mark.quick
def test_on_windows_a_watched_file_is_not_opened(write, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    watcher = Watcher(tmp_path, (".py",))
    os.utime(write("a.py", "one"), ns=(0, time.time_ns() // 10**7 * 10**7 + 100))
    monkeypatch.setattr(Path, "open", failing(errno.EACCES))
    assert [watcher.saved() for _ in range(2)] == [set(), {"a.py"}]


@pytest.mark.quick
def test_on_windows_the_user_is_told_to_close_a_locked_file(write, monkeypatch):
    path = write("results.csv", "old")
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(Path, "replace", failing(errno.EACCES))
    with pytest.raises(InputError, match="close it"):
        save(path, ["new"])
    assert path.read_text() == "old"


@pytest.mark.quick
def test_on_windows_wildcards_are_expanded(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b.py", "a.py"):
        write(name, "")
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(sys, "argv", ["wordladder", "compare", "*.py", "*.txt"])
    assert entry_point._arguments() == ["compare", "a.py", "b.py", "*.txt"]


class ColdMeter(meter.LinuxMeter):
    """Measures a worker as on a machine whose kernel takes 5 s to supply each GB of new memory."""

    def _extra(self):
        return 5 * max(0, self.peak_bytes() - 40 * 2**20) / 2**30

    def cpu_seconds(self):
        return super().cpu_seconds() + self._extra()

    def kernel_seconds(self):
        return super().kernel_seconds() + self._extra()


@pytest.mark.skipif(sys.platform != "linux", reason="the cold machine is made from Linux's meter")
@pytest.mark.parametrize(("megabytes", "verdict"), [(600, "memory-limit"), (300, "accepted")])
def test_time_that_cold_memory_costs_is_not_charged(megabytes, verdict, monkeypatch):
    monkeypatch.setattr(process, "meter_for", ColdMeter)
    hoard = f"    HOARD.extend(b'x' * 2**20 for _ in range({megabytes} - len(HOARD)))\n    stack ="
    code = "HOARD = []\n" + ONE.replace("    stack =", hoard)
    assert grade_code(code, 1, explain=False).verdict == verdict
