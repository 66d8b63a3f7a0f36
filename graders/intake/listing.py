"""Lists every file that a candidate sent, graded or not, for a reviewer to read."""

from collections.abc import Iterator
from contextlib import suppress

from ..errors import InputError
from ..report.model import SentFile
from .archives import archive_stem, archive_tree, is_archive
from .submission import LIMITS, MAX_ARCHIVES, MAX_NESTING, Formats, format_of
from .text import decoded, document_kind
from .tree import FOLDER_MARK, Reader, Tree, own_files

MAX_LISTED, MAX_TEXT = 250, 2**20


def sent_files(tree: Tree, formats: Formats) -> list[SentFile]:
    """Return the candidate's files in `tree`, each with its text or the reason it is not shown.

    The number of files and the total length of text are limited, so source code is listed first.
    """
    files = sorted(
        _unpacked_files(tree, 0), key=lambda file: (not format_of(file[0], formats), file[0])
    )
    listed, room = [], MAX_TEXT
    for path, read in files[:MAX_LISTED]:
        listed.append(_sent_file(path, read, formats, room))
        room -= len(listed[-1].text or "")
    if more := len(files) - len(listed):
        listed.append(SentFile(f"{more:,} more files", None, "too many to list"))
    return listed


def _unpacked_files(tree: Tree, nesting: int) -> Iterator[tuple[str, Reader]]:
    """Yield the path and reader of each of the author's files, looking inside readable archives.

    `nesting` is the number of archives that `tree` is already inside.
    """
    own = {p: read for files in own_files(tree) for p, read in files.items() if _is_file(p)}
    for path in list(filter(is_archive, own))[: MAX_ARCHIVES if nesting < MAX_NESTING else 0]:
        with suppress(InputError):
            inner = _unpacked_files(archive_tree(path, own[path], LIMITS), nesting + 1)
            yield from ((f"{archive_stem(path)}/{name}", read) for name, read in inner)
            del own[path]
    yield from own.items()


def _is_file(path: str) -> bool:
    return path.rpartition("/")[2] != FOLDER_MARK


def _sent_file(path: str, read: Reader, formats: Formats, room: int) -> SentFile:
    """Return one file of the listing, with at most `room` characters of the file's text."""
    if kind := document_kind(path):
        return SentFile(path, None, kind)
    code = format_of(path, formats)
    most = code.most_bytes(path) if code else room
    try:
        data = read(most + 1) if room else b""
    except InputError as error:
        return SentFile(path, None, str(error).partition(". ")[0])
    if not room or len(data) > most:
        return SentFile(path, None, "too long to show")
    try:
        text = code.source_text(path, data) if code else decoded(path, data)
    except InputError:
        return SentFile(path, None, "not text")
    return SentFile(path, text.replace("\r\n", "\n").replace("\r", "\n")[:room])
