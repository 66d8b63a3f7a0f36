"""Recognises Python 2 by the way that it fails under Python 3."""

import re

_ERRORS = re.compile(
    r"NameError: name '(xrange|raw_input|unicode|basestring|long|unichr|cmp)' is not defined"
    r"|AttributeError: .* has no attribute "
    r"'(iteritems|iterkeys|itervalues|has_key|maxint|lowercase|letters|izip|imap|ifilter)'"
    r"|ImportError: cannot import name '(lowercase|letters|izip|imap|ifilter|maxint)'"
    r"|ModuleNotFoundError: No module named '(Queue|sets|StringIO|cStringIO|cPickle)'"
    r"|SyntaxError: Missing parentheses in call to '(print|exec)'"
    r"|SyntaxError: (multiple exception types|(Lambda expression|Function) parameters cannot be)"
)
_SYNTAX = re.compile(r"""^print\s+[^\s(=]|\w\s*<>\s*\w|^raise \w+\s*,|\b\d+L\b""")


def is_python_2(error: str, code: str) -> bool:
    """`code` is the line at which the error arose."""
    return bool(_ERRORS.match(error) or (error.startswith("SyntaxError") and _SYNTAX.search(code)))
