"""A saved email: its attachments, its text and its sender."""

import re
import unicodedata
from contextlib import suppress
from email import message_from_bytes
from email.errors import MessageError
from email.header import decode_header
from email.message import Message
from email.utils import parseaddr
from functools import partial
from itertools import count
from pathlib import PurePosixPath

from ..errors import InputError
from .text import decode
from .tree import Tree

MAX_MEGABYTES, MAX_PARTS, MAX_HEADER_BYTES = 40, 100, 2**16
BODY = "email.txt"
_FORWARDED = re.compile(r"\s*(fwd?|wg|tr|rv|enc)\s*:", re.IGNORECASE)
_AUTOMATIC = re.compile(r"no-?t?[-_]?reply|notification", re.IGNORECASE)


def email_tree(name: str, data: bytes) -> Tree:
    """The attachments under their names, and the text as `BODY`. Raises InputError."""
    files: dict[str, bytes] = {}
    for part in _parts(name, data):
        content = part.get_payload(decode=True)
        if not isinstance(content, bytes):
            continue
        if attached := _file_name(part):
            files[_unused(attached, files)] = content
        elif part.get_content_type() == "text/plain":
            files[_unused(BODY, files)] = decode(content, part.get_content_charset())[0].encode()
    return {path: partial(_first, content) for path, content in files.items()}


def sender(head: bytes) -> tuple[str, str] | None:
    """The name and the address, from the start of an email. None if another passed it on."""
    message = message_from_bytes(re.split(rb"\n\r?\n", head, maxsplit=1)[0])
    with suppress(RecursionError):
        # The address is split off first: a decoded name may hold a comma.
        name, address = parseaddr(_raw(message, "from")[:500])
        forwarded = _FORWARDED.match(_words(_raw(message, "subject")[:500]))
        if "@" in address and not (forwarded or _AUTOMATIC.search(address)):
            return _words(name) or address, address
    return None


def _parts(name: str, data: bytes) -> list[Message]:
    if len(data) > MAX_MEGABYTES * 2**20 or data.lower().count(b"\ncontent-type:") > MAX_PARTS:
        raise InputError(
            f"{name} is over {MAX_MEGABYTES} MB or {MAX_PARTS} parts. Save its attachments."
        )
    unreadable = InputError(f"{name} is not a readable email. Save its attachments.")
    # The library takes quadratic time over a header with many parameters.
    headers = re.findall(rb"(?im)^content-(?:type|disposition):.*(?:\n[ \t].*)*", data)
    if sum(map(len, headers)) > MAX_HEADER_BYTES:
        raise unreadable
    try:
        return list(message_from_bytes(data.removeprefix(b"\xef\xbb\xbf")).walk())
    except (MessageError, ValueError, RecursionError):
        raise unreadable from None


def _raw(message: Message, header: str) -> str:
    value = next((value for key, value in message.raw_items() if key.lower() == header), "")
    return " ".join(decode(value.encode("utf-8", "surrogateescape"))[0].split())


def _file_name(part: Message) -> str:
    """Only the last part of a path counts."""
    readable = Message()  # A name may be in UTF-8 without saying so.
    for header in ("content-disposition", "content-type"):
        readable[header] = _raw(part, header)
    name = _words(readable.get_filename(""))
    return unicodedata.normalize("NFC", re.split(r"[/\\]", name)[-1].strip(". "))


def _words(header: str) -> str:
    with suppress(MessageError, UnicodeError):
        pieces = decode_header(header)
        return "".join(p if isinstance(p, str) else decode(p, code)[0] for p, code in pieces)
    return header


def _unused(name: str, files: dict[str, bytes]) -> str:
    """As a mail program would save a second file of one name."""
    path = PurePosixPath(name)
    numbered = (f"{path.stem} ({number}){path.suffix}" for number in count(1))
    return next(each for each in numbered if each not in files) if name in files else name


def _first(content: bytes, most: int) -> bytes:
    return content[:most]
