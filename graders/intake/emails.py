"""Reads the attachments, the text and the sender of a saved email (an .eml file)."""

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
"""The file name under which an email's own text is listed beside its attachments."""
_FORWARDED = re.compile(r"\s*(fwd?|wg|tr|rv|enc)\s*:", re.IGNORECASE)
_AUTOMATIC = re.compile(r"no-?t?[-_]?reply|notification", re.IGNORECASE)


def email_tree(name: str, data: bytes) -> Tree:
    """Return the files in the email `data`: each attachment, and the text as email.txt.

    Raise InputError, naming the email as `name`, if the email is unreadable or too large.
    """
    files: dict[str, bytes] = {}
    for part in _parts(name, data):
        content = part.get_payload(decode=True)
        if not isinstance(content, bytes):
            continue
        if attached := _file_name(part):
            files[_unused_name(attached, files)] = content
        elif part.get_content_type() == "text/plain":
            text, _ = decode(content, part.get_content_charset())
            files[_unused_name(BODY, files)] = text.encode()
    return {path: partial(_first_bytes, content) for path, content in files.items()}


def sender(head: bytes) -> tuple[str, str] | None:
    """Return the name and address of an email's sender, given the email's first bytes.

    Return None if the email was forwarded or sent automatically, or has no sender's address.
    """
    message = message_from_bytes(re.split(rb"\n\r?\n", head, maxsplit=1)[0])
    with suppress(RecursionError):
        # Split off the address before decoding the name, because the name may hold a comma.
        name, address = parseaddr(_raw_header(message, "from")[:500])
        forwarded = _FORWARDED.match(_decoded_header(_raw_header(message, "subject")[:500]))
        if "@" in address and not (forwarded or _AUTOMATIC.search(address)):
            return _decoded_header(name) or address, address
    return None


def _parts(name: str, data: bytes) -> list[Message]:
    """Return the MIME parts of the email `data`. Raise InputError if too large or unreadable."""
    if len(data) > MAX_MEGABYTES * 2**20 or data.lower().count(b"\ncontent-type:") > MAX_PARTS:
        raise InputError(
            f"{name} is over {MAX_MEGABYTES} MB or {MAX_PARTS} parts. Give the attached files."
        )
    unreadable = InputError(f"{name} is not a readable email. Give the attached files instead.")
    # Python's email package takes quadratic time over a header with many parameters.
    headers = re.findall(rb"(?im)^content-(?:type|disposition):.*(?:\n[ \t].*)*", data)
    if sum(map(len, headers)) > MAX_HEADER_BYTES:
        raise unreadable
    try:
        return list(message_from_bytes(data.removeprefix(b"\xef\xbb\xbf")).walk())
    except (MessageError, ValueError, RecursionError):
        raise unreadable from None


def _raw_header(message: Message, header: str) -> str:
    """Return the value of `header` on one line, leaving `=?charset?...?=` words encoded."""
    value = next((value for key, value in message.raw_items() if key.lower() == header), "")
    return " ".join(decode(value.encode("utf-8", "surrogateescape"))[0].split())


def _file_name(part: Message) -> str:
    """Return the file name of an attachment without any folders, or "" if `part` has none."""
    readable = Message()  # A file name may be in UTF-8 without the header saying so.
    for header in ("content-disposition", "content-type"):
        readable[header] = _raw_header(part, header)
    name = _decoded_header(readable.get_filename(""))
    return unicodedata.normalize("NFC", re.split(r"[/\\]", name)[-1].strip(". "))


def _decoded_header(header: str) -> str:
    """Return the value of a header with its `=?charset?...?=` words decoded."""
    with suppress(MessageError, UnicodeError):
        pieces = decode_header(header)
        return "".join(p if isinstance(p, str) else decode(p, charset)[0] for p, charset in pieces)
    return header


def _unused_name(name: str, files: dict[str, bytes]) -> str:
    """Return `name`, or a numbered form such as "a (1).py" if `files` already has that name."""
    path = PurePosixPath(name)
    numbered = (f"{path.stem} ({number}){path.suffix}" for number in count(1))
    return next(each for each in numbered if each not in files) if name in files else name


def _first_bytes(content: bytes, most: int) -> bytes:
    return content[:most]
