"""Says how to start a bare Python process that runs one of the kit's own worker modules."""

import os
import sys

GRADERS = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))


def python_command(code: str, *arguments: str) -> list[str]:
    """Return the command that runs `code` in a new Python, with `arguments` as `sys.argv[2:]`.

    The code imports the package `graders` under the name `_kit`, so that no folder of the kit is
    on a submission's import path.
    """
    # On Windows a venv's python.exe only launches the real Python, which would go unmeasured.
    # Elsewhere `_base_executable` is a guess, which in a `venv --copies` can be another Python.
    python = vars(sys)["_base_executable"] if sys.platform == "win32" else sys.executable
    # Not -I, which would ignore PYTHONHASHSEED and let set order change verdicts.
    options = ["-P", "-s", "-S", "-X", "utf8", "-W", "ignore"]
    kit = "import sys; kit = sys.modules['_kit'] = type(sys)('_kit'); kit.__path__ = [sys.argv[1]]"
    return [python, *options, "-c", f"{kit}; {code}", GRADERS, *arguments]


def python_environment(hash_seed: int = 0) -> dict[str, str]:
    """Return the environment for `python_command`: a hash seed, and what Python needs to run."""
    needed = {k: os.environ[k] for k in ("SYSTEMROOT", "LD_LIBRARY_PATH") if k in os.environ}
    return {"PYTHONHASHSEED": str(hash_seed), **needed}
