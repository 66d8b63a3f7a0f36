"""Escapes untrusted text, so that the text cannot control the terminal or page that shows it."""

import re

# Control codes, text direction overrides, and characters that XML or UTF-8 cannot hold.
_UNSAFE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def plain(text: str) -> str:
    """Return `text` with control codes and other unsafe characters written as Python escapes.

    Line breaks and tabs are kept.
    """
    return _UNSAFE.sub(lambda match: ascii(match[0])[1:-1], text)


def one_line(text: str) -> str:
    """Return `text` on one line, with line breaks, tabs and unsafe characters escaped."""
    return plain(text).replace("\n", "\\n").replace("\t", "\\t")
