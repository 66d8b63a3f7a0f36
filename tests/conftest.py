import io
import json
import os
import shutil
import subprocess
import sys
import time
import zipfile
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest

from graders.cli.commands import run
from graders.languages.catalog import all_languages, choose_languages
from graders.sandbox.policy import why_unconfined
from graders.sandbox.process import WorkerProcess

# The .NET SDK runs the sample tests, and would otherwise try to report on it.
os.environ |= {"DOTNET_CLI_TELEMETRY_OPTOUT": "1", "DOTNET_NOLOGO": "1"}
ROOT = Path(__file__).parent.parent
COMMAND = [sys.executable, "-P", "-c", "from graders.cli import main; main()"]
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(ROOT)}
KNUTH = Path(os.environ.get("WORDS_DAT", ROOT.parent / "shared" / "wordlists" / "words.dat"))

needs_knuth = pytest.mark.skipif(not KNUTH.exists(), reason="set WORDS_DAT to Knuth's words.dat")
needs_sandbox = pytest.mark.skipif(
    why_unconfined() is not None, reason="this system cannot confine a worker"
)


def lacks_toolchain(name):
    """The programs that are missing. In CI none may be, so there the test runs and fails."""
    programs = choose_languages([name])[0].toolchain.programs
    return [] if os.environ.get("CI") else [each for each in programs if not shutil.which(each)]


def with_toolchain(name, value=None, thorough=False):
    """A parameter whose test needs the language's toolchain."""
    missing = lacks_toolchain(name)
    thorough = thorough or name in ("cpp", "go")  # Their caches take 15 s or more to prepare.
    skip = pytest.mark.skipif(bool(missing), reason=f"{name} needs {' and '.join(missing)}")
    return pytest.param(value or name, marks=[skip, *[pytest.mark.thorough] * thorough])


def each_language(thorough=False):
    return [with_toolchain(each.id, thorough=thorough) for each in all_languages()[1:]]


@pytest.fixture(autouse=True)
def quick_tests_start_no_process(request, monkeypatch):
    """Keeps `pytest -m quick` quick, and able to run on a machine that has no toolchain."""

    def refuse(*arguments, **options):
        pytest.fail("a test marked quick must not start a worker or any other process")

    if request.node.get_closest_marker("quick"):
        monkeypatch.setattr(subprocess.Popen, "__init__", refuse)
        monkeypatch.setattr(WorkerProcess, "__init__", refuse)


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    """The whole suite runs on two cores. In pyproject.toml, this would slow `pytest graders`."""
    whole = config.args_source is pytest.Config.ArgsSource.TESTPATHS
    if whole and not hasattr(config, "workerinput") and config.getoption("numprocesses", 0) is None:
        config.option.numprocesses, config.option.dist = 2, "loadfile"


@dataclass
class Ran:
    status: int
    out: str
    err: str

    def is_one_line_error(self, *words):
        one_line = self.status == 2 and not self.out and self.err.count("\n") == 1
        return one_line and "kit itself" not in self.err and all(w in self.err for w in words)


@pytest.fixture
def cli(capsys, tmp_path, monkeypatch):
    """Runs the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WORDLADDER_DEBUG", "1")

    def call(*arguments):
        status = run([str(argument) for argument in arguments])
        return Ran(status, *capsys.readouterr())

    return call


@pytest.fixture
def write(tmp_path):
    def call(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return call


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def results(out="out"):
    """A round's reports, best first."""
    return json.loads(Path(out, "results.json").read_text())


def start(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": ENVIRONMENT, **options}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], **options)


def eventually(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture(scope="session")
def clang_as_gcc(tmp_path_factory):
    """A folder whose `g++` is Clang with libc++, as on a Mac."""
    if not (path := shutil.which("clang++")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("clang++ is not on the PATH")
    wrapper = tmp_path_factory.mktemp("clang") / "g++"
    wrapper.write_text(f'#!/bin/sh\nexec {path} -stdlib=libc++ "$@"\n')
    wrapper.chmod(0o755)
    return wrapper.parent


@pytest.fixture
def clang(clang_as_gcc, monkeypatch):
    monkeypatch.setenv("PATH", f"{clang_as_gcc}:{os.environ['PATH']}")


@pytest.fixture(scope="session")
def browser():
    path = shutil.which("chromium") or shutil.which("google-chrome")
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


@pytest.fixture
def page(browser):
    """Fails the test if a page asks for anything but a local file, or a script of it breaks."""
    page, trouble = browser.new_page(), []
    page.route(lambda url: not url.startswith("file:"), lambda route: route.abort())
    page.on("request", lambda r: r.is_navigation_request() or trouble.append(r.url))
    page.on("pageerror", trouble.append)
    page.on("console", lambda message: trouble.append(message.text))
    yield page
    page.close()
    assert trouble == []
