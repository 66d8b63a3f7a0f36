"""Finds GCC or Clang, learns what it needs and can do, and builds the harness with it."""

import glob
import os
import re
import shutil
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from ...errors import JudgeError
from ..built.cache import Installed
from ..built.trusted import libraries_of, run_trusted

MIN_VERSIONS = {"gcc": 11, "clang": 14}
WANTED = f"GCC {MIN_VERSIONS['gcc']} or Clang {MIN_VERSIONS['clang']}, or later"
FLAGS = [
    *("-std=gnu++2b", "-gdwarf-4", "-g1", "-pthread", "-w"),
    "-fno-access-control",  # The function may be private.
    # Undefined behaviour should stop the program where it happens, not give an arbitrary answer.
    *("-D_GLIBCXX_ASSERTIONS", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE"),
    *("-fsanitize=return", "-fsanitize-undefined-trap-on-error"),
    # These optimisations would make a stack trace name the wrong line, or end an endless loop.
    *("-fno-optimize-sibling-calls", "-fno-finite-loops"),
]
FAMILY_FLAGS = {
    "gcc": ["-fpermissive", "-fmax-errors=200", "-fno-crossjumping", "-fno-tree-tail-merge"],
    "clang": ["-Wno-c++11-narrowing", "-Wno-register", "-ferror-limit=200"],
}
OPTIMISED, SANITIZED = "optimised", "sanitized"
MODES = {OPTIMISED: ["-O2"], SANITIZED: ["-O0", "-fsanitize=address"]}
"""The two ways in which a submission is built. Each has a folder of that name in the cache."""
CLEAN_ENV = dict.fromkeys(("CPATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"), "")
"""The environment in which a compiler lists the folders that it reads, so none is the user's."""


def on_path(name: str) -> Iterator[str]:
    """Yield the program `name` from the PATH, then those like `name-15`, the newest first."""
    if plain := shutil.which(name):
        yield plain
    patterns = (f"{glob.escape(os.path.join(f, name))}-[0-9][0-9]" for f in os.get_exec_path())
    found = (path for pattern in patterns for path in glob.glob(pattern))
    yield from sorted(filter(shutil.which, found), key=lambda path: path[-2:], reverse=True)


def describe(compiler: str) -> str:
    """Return what `compiler` says about itself, its settings and its folders."""
    return run_trusted(compiler, "-v", "-E", "-x", "c++", os.devnull, env=CLEAN_ENV)


def prepare(compiler: str, harness: Path, cache: Path) -> Installed:
    """Build the `harness` into `cache` with `compiler`, and return the commands for submissions.

    The result's options hold a command line for each mode that works, and the header folders.
    """
    said = describe(compiler)
    family, version = next(iter(re.findall(r"(gcc|clang) version (\d[\d.]*)", said)), ("gcc", "0"))
    if int(version.partition(".")[0]) < MIN_VERSIONS[family]:
        raise JudgeError(f"{compiler} is too old for the kit. Install {WANTED}")
    driver, *settings = _clang_driver(said) if family == "clang" else [_gcc_driver(said)]

    def ask(option: str) -> str:
        return run_trusted(driver, *settings, option, env=CLEAN_ENV)

    names = ("cc1plus", "as", "ld") if family == "gcc" else ("ld",)
    tools = [shutil.which(ask(f"-print-prog-name={name}")) or name for name in names]
    # A confined compiler has no PATH on which to find the linker.
    command = [driver, *settings, "-B", os.path.dirname(tools[-1]), *FLAGS, *FAMILY_FLAGS[family]]
    command += ["-idirafter", str(cache / "portable")]
    shutil.copytree(harness / "portable", cache / "portable")
    modes = _working_modes(command, harness, cache)
    programs = {"compiler": driver, **_symbolizer(driver)}
    headers = [
        os.path.normpath(path) for path in re.findall(r"(?m)^ (/.*)$", said.split("<...>")[-1])
    ]
    folders = ":".join(re.findall("(?:LIBRARY|COMPILER)_PATH=(.*)", said)).split(":")
    if family == "clang":
        folders = re.findall(r"libraries: =(.*)", ask("-print-search-dirs"))[0].split(":")
        folders += re.findall("Configuration file: (.*)", said)
    runs = [*programs.values(), *tools]
    loaded = [library for program in runs for library in libraries_of(program)]
    reads = set(map(os.path.realpath, filter(None, (*runs, *loaded, *folders, *headers))))
    return Installed(
        f"by {'g++' if family == 'gcc' else 'Clang'} {version}",
        programs,
        executable=[str(cache / mode / "example") for mode in modes],
        compiler_reads=sorted(reads),
        options={**modes, "headers": headers},
    )


def _gcc_driver(said: str) -> str:
    """Return the path of the GCC that has `said` this about itself, behind any wrapper."""
    return os.path.realpath(shutil.which(re.findall("COLLECT_GCC=(.*)", said)[0]) or "")


def _clang_driver(said: str) -> list[str]:
    """Return the path of the Clang that has `said` this, and the options that a wrapper gave it."""
    binary = re.findall(r'"(.*?)" -cc1', said)[0]
    sysroot = re.findall(r' -isysroot (?:"([^"]*)"|(\S+))', said)[:1]
    named = os.path.join(os.path.dirname(binary), "clang++")  # The name selects the settings file.
    return [
        *([named] if os.path.exists(named) else [binary, "--driver-mode=g++"]),
        *(["-stdlib=libc++"] if "/c++/v1" in said else []),
        *(["-isysroot", "".join(sysroot[0])] if sysroot else []),
    ]


def _symbolizer(driver: str) -> dict[str, str]:
    """Return, under the key "symbolizer", a program that turns addresses into lines, if any."""
    beside = shutil.which("llvm-addr2line", path=os.path.dirname(driver))
    names = ("atos", "addr2line", "llvm-addr2line")
    found = [*(path for name in names for path in on_path(name)), *filter(None, [beside])]
    return {"symbolizer": found[0]} if found else {}


def _working_modes(command: Sequence[str], harness: Path, cache: Path) -> dict[str, list[str]]:
    """Build the harness in each mode, and return the command line of each mode that works."""
    with ThreadPoolExecutor() as pool:
        jobs = {
            mode: pool.submit(_build_harness, [*command, *flags], harness, cache / mode)
            for mode, flags in MODES.items()
        }
    modes = {OPTIMISED: jobs[OPTIMISED].result()}
    with suppress(JudgeError):  # The toolchain may lack AddressSanitizer.
        modes[SANITIZED] = jobs[SANITIZED].result()
    if SANITIZED not in modes:
        shutil.rmtree(cache / SANITIZED)
    return modes


def _build_harness(command: Sequence[str], harness: Path, folder: Path) -> list[str]:
    """Build and try the harness in `folder`, and return the command line that links a program."""
    shutil.copytree(harness, folder)
    library = str(folder / "harness.so")
    # A fixed address lets a stack trace be read, and hidden symbols cannot replace the C library's.
    for_program = [*command, "-fno-pie", "-fvisibility=hidden"]
    defines = ["-DSANITIZED"] if folder.name == SANITIZED else []
    for step in (
        [*command, *defines, "-fPIC", "-shared", "harness.cpp", "-o", library],
        [*for_program, "-x", "c++-header", "prelude.h", "-o", "prelude.h.gch"],
        [*for_program, "-c", "start.cpp"],
        [*for_program, "-no-pie", "start.o", library, "-o", "example"],
        [str(folder / "example")],
    ):
        run_trusted(*step, cwd=folder, env=CLEAN_ENV)
    return [*for_program, "-no-pie", "-pipe"]
