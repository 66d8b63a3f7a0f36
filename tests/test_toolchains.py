"""Tests that an odd or faulty machine is mended unasked, and is never blamed on a submission."""

import json
import os
import shutil
import tempfile
import time
from pathlib import Path

import pytest

from graders import grade
from graders.errors import JudgeError
from graders.languages.built import cache, trusted
from graders.languages.built.cache import Installed
from graders.languages.catalog import choose_languages
from graders.languages.cpp import compilers
from tests.conftest import ENVIRONMENT, each_language, start, with_toolchain
from tests.specimens.forms import FORMS
from tests.specimens.languages import SPECIMENS, answer, plain_answer
from tests.terminal import Terminal

NAME = "tool-0123456789ab"


@pytest.fixture
def homes(tmp_path, monkeypatch):
    """The usual cache folder and the spare one, both inside the test's own folder."""
    (tmp_path / "tmp").mkdir()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "tmp"))
    return tmp_path / "cache" / "wordladder", tmp_path / "tmp" / f"wordladder_cache_{os.getuid()}"


def prepare(folder):
    (folder / "harness").write_text("whole")
    return Installed("1", {})


def harness_in(installed):
    return Path(installed.cache, "harness")


@pytest.mark.quick
@pytest.mark.parametrize(
    "damage",
    [
        Path.unlink,
        lambda path: path.write_text(""),
        lambda path: (path.write_text("WHOLE"), os.utime(path, (1, 1))),
        lambda path: path.with_name(cache.RECORD).write_text("[1"),
        lambda path: shutil.rmtree(path.parent),
    ],
)
def test_a_damaged_cache_is_prepared_again(damage, homes):
    damage(harness_in(cache.cached(NAME, "tool", prepare)))
    assert harness_in(cache.cached(NAME, "tool", prepare)).read_text() == "whole"
    assert cache.cached(NAME, "tool", lambda _: pytest.fail("the cache was intact")).version == "1"


@pytest.mark.quick
def test_a_full_cache_gives_way_to_a_private_temporary_one(homes):
    def fails_in_the_usual_home(folder):
        if folder.parent == homes[0]:
            raise JudgeError("tool does not work: error writing: No space left on device")
        return prepare(folder)

    assert Path(cache.cached(NAME, "tool", fails_in_the_usual_home).cache).parent == homes[1]
    assert not (homes[0] / NAME).exists()
    homes[1].chmod(0o777)  # Anyone could now have changed the programs in it.
    with pytest.raises(JudgeError, match=r"the disk is full.*Set XDG_CACHE_HOME"):
        cache.cached(NAME, "tool", fails_in_the_usual_home)


@pytest.mark.quick
def test_preparing_prunes_only_the_kits_folders_that_have_gone_unused(homes):
    names = ("old-00000000000a", "used-00000000000b", "notes")
    for name in names:
        cache.cached(name, "tool", prepare)
    for name in names:
        os.utime(homes[0] / name, (1, time.time() - 2 * cache.MAX_UNUSED_SECONDS))
    cache.cached(names[1], "tool", prepare)
    cache.cached(NAME, "tool", prepare)
    assert [(homes[0] / name).exists() for name in names] == [False, True, True]


def graded_by_command(path, folder=None, **variables):
    variables = {**ENVIRONMENT, **{name: str(value) for name, value in variables.items()}}
    judge = start("grade", path, "--part", "4", "--json", "-", env=variables, cwd=folder)
    return json.loads(judge.communicate()[0])["parts"][0]


@pytest.mark.parametrize("name", each_language(thorough=True))
def test_accents_spaces_and_an_unwritable_home_change_nothing(name, write, tmp_path):
    crash = next(s for n, s in SPECIMENS.items() if n == f"{name}-throws")
    odd = write(f"Zoë's wörk (1), ß/{crash.file}", crash.code)
    home = write("a file, so that no folder can be made in it", "")
    variables = {"TMPDIR": odd.parent, "HOME": home, "XDG_CACHE_HOME": "", "LC_ALL": "C"}
    part = graded_by_command(odd, **variables)
    assert part["verdict"] == "runtime-error", part["message"]
    assert crash.line in part["traceback"][-1]["code"]
    [folder] = odd.parent.glob("wordladder_cache_*/*/")
    max((path for path in folder.rglob("*.*") if path.is_file()), key=os.path.getsize).unlink()
    odd.write_text(answer(name))
    if name not in ("cpp", "go"):  # These take half a minute to prepare again.
        assert graded_by_command(odd, **variables)["verdict"] == "accepted"


def program(write, name, script):
    path = write(f"bin/{name}", f"#!/bin/sh\n{script}\n")
    path.chmod(0o755)
    return path


@pytest.mark.parametrize("name", [with_toolchain("javascript")])
@pytest.mark.thorough
def test_a_shim_runs_where_its_version_is_pinned_and_a_switch_is_noticed(name, write, tmp_path):
    script = "read version <.node-version || exit 1\n"
    script += f'[ "$version" = 20 ] && exec {shutil.which("node")} "$@"'
    shim = program(write, "node", f'{script}\necho "$version.0.0 /old/node"')
    path = write("work/a.js", SPECIMENS["javascript-counts-moves"].code)
    variables = {"PATH": f"{shim.parent}:{os.environ['PATH']}", "XDG_CACHE_HOME": tmp_path}
    write("work/.node-version", "20\n")
    assert graded_by_command(path, path.parent, **variables)["verdict"] == "wrong-answer"
    write("work/.node-version", "12\n")
    assert "12.0.0 is too old" in graded_by_command(path, path.parent, **variables)["message"]


@pytest.mark.parametrize(("pin", "is_used"), [("nodejs 20.1.0", True), ("nodejs path:./x", False)])
def test_a_pin_that_names_a_program_by_its_path_is_not_used(pin, is_used, write, monkeypatch):
    write("stranger/.tool-versions", pin)
    monkeypatch.chdir(folder := write("stranger/src/a.js", "").parent)
    assert (trusted.run_trusted(program(write, "node", "pwd")) == str(folder)) == is_used


@pytest.mark.parametrize("name", [with_toolchain("java", thorough=True)])
def test_preparing_a_toolchain_shows_its_progress(name, tmp_path):
    command = ("grade", plain_answer(name), "--part", "4")
    with Terminal(*command, environment={"XDG_CACHE_HOME": str(tmp_path)}) as terminal:
        terminal.expect("Preparing javac, once for this machine: ")
        terminal.expect("accepted")
        assert "Preparing" not in terminal.text


@pytest.mark.quick
def test_a_compiler_with_its_version_in_its_name_is_found(write, monkeypatch):
    found = [program(write, name, "") for name in ("g++-15", "g++-12", "g++-mp")]
    monkeypatch.setenv("PATH", str(found[0].parent))
    toolchain = choose_languages(["cpp"])[0].toolchain
    assert [each["g++"] for each in toolchain.installations()] == list(map(str, found[:2]))


@pytest.mark.quick
def test_a_missing_ldd_is_the_machines_fault(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr("sys.platform", "linux")
    with pytest.raises(JudgeError, match="ldd is not on the PATH"):
        trusted.libraries_of("program")


@pytest.mark.parametrize("name", [with_toolchain("cpp", thorough=True)])
def test_clang_builds_with_gccs_library_too(name, clang_as_gcc, monkeypatch, tmp_path):
    toolchain = choose_languages([name])[0].toolchain
    monkeypatch.setattr(toolchain, "installations", lambda: [{"g++": shutil.which("clang++")}])
    FORMS["cpp-inherited"].check(tmp_path)
    assert toolchain.installed().version.startswith("by Clang")


WITH_CLANG = (
    *("inherited", "quoted-system-header", "globals-named-as-c-functions", "cmake-project"),
    *("versions-under-ifdef", "third-party-header", "unclosed-brace", "dangling-reference"),
)


@pytest.mark.thorough
@pytest.mark.parametrize("name", WITH_CLANG)
def test_clang_with_libcxx_grades_as_gcc_does(name, clang, tmp_path):
    FORMS[f"cpp-{name}"].check(tmp_path)
    assert choose_languages(["cpp"])[0].version().startswith("by Clang")


@pytest.mark.thorough
@pytest.mark.parametrize(
    "name", ["undefined-name", "index-out-of-range", "throws", "spins", "recurses", "hoards-memory"]
)
def test_clang_names_the_line_of_a_failure(name, clang):
    specimen = SPECIMENS[f"cpp-{name}"]
    assert list(specimen.complaints(specimen.grade("1"))) == []


@pytest.mark.parametrize("name", [with_toolchain("cpp", thorough=True)])
def test_without_a_symbolizer_or_a_sanitizer_cpp_is_still_graded(name, homes, write, monkeypatch):
    monkeypatch.setattr(compilers, "_symbolizer", lambda _: {})
    monkeypatch.setitem(compilers.MODES, compilers.SANITIZED, ["-fsanitize=absent"])
    [part] = grade(write("a.cpp", SPECIMENS["cpp-throws"].code), 4, "1").parts
    assert (part.verdict, part.traceback) == ("runtime-error", ())
    assert "AddressSanitizer" in choose_languages([name])[0].shortcoming()


@pytest.mark.parametrize("name", [with_toolchain("cpp", thorough=True)])
def test_an_error_in_the_kits_own_code_is_the_judges(name, write, monkeypatch):
    toolchain = choose_languages([name])[0].toolchain
    monkeypatch.setattr(toolchain.macros, "harness", lambda _: '\n#line 1 "harness.h"\nint a = ;')
    [part] = grade(write("a.cpp", answer(name)), 4, "1").parts
    assert part.verdict == "judge-error"
