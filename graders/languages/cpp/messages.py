"""Reads the errors of GCC, Clang and the linker, and words AddressSanitizer's findings plainly."""

import re
from itertools import takewhile

from ..built.job import CompilerError

_ERROR = re.compile(
    r":\d+: +(?:fatal )?[Ee]rror: (.*)"
    r"|((?:undefined reference|multiple definition|relocation truncated|duplicate symbol).*"
    r"|Undefined symbols.*|hidden symbol .* isn't defined)"
)
_PLACE = re.compile(r"(?:^|[ /])(f\d+\.cpp|call\d+):(\d*)")
_KITS_FILE = re.compile(r"\b(harness|prelude|probe)\.h:")
_QUOTED_CODE = re.compile(r" *\d* \| ")
_FINDINGS = {
    "heap-use-after-free": "The code uses memory that has been freed, perhaps through a reference "
    "or an iterator to an item that was since removed or moved",
    "heap-buffer-overflow": "The code goes past an end of a container or an allocated array",
    "container-overflow": "The code goes past the last item of a container",
    "buffer-(over|under)flow": "The code goes past an end of an array",
    "stack-use-after": "The code uses a local variable or a temporary value that no longer exists",
    "double-free": "The code frees the same memory twice",
    "mismatch|not malloc": "The code frees memory in a way that does not match how it got it",
    "": "The code uses memory wrongly",
}


def errors_in(output: str) -> list[CompilerError]:
    """Return the errors in a compiler's `output`. One in a library gets the line that used it."""
    lines = [line for line in output.split("\n") if not _QUOTED_CODE.match(line)]
    errors, place = [], ("f0.cpp", 0)
    for number, line in enumerate(lines):
        if not (found := _ERROR.search(line)):
            continue
        # GCC says before an error how the code got there, and Clang says so after it.
        before, after = (
            list(takewhile(lambda other: not _ERROR.search(other), around))
            for around in (lines[:number][::-1], lines[number + 1 :])
        )
        context = [line, *(other for other in after if "requested here" in other), *before]
        places = [(m[1], int(m[2] or 0)) for m in map(_PLACE.search, context) if m]
        # The linker and the assembler may name no line, and GCC names a template's use only once.
        unplaced = ("", 0) if _KITS_FILE.search(line) else place
        place = next(iter(places), unplaced)
        errors.append(CompilerError(*place, found[1] or found[2]))
    return errors


def explain_finding(error: str) -> str:
    """Return a plain sentence for AddressSanitizer's `error`. Any other error is left as it is."""
    if not (found := re.match(r"AddressSanitizer: (?:attempting )?([\w-]+)", error)):
        return error
    sentence = next(text for kind, text in _FINDINGS.items() if re.search(kind, error))
    return f"{sentence} (AddressSanitizer: {found[1]})"
