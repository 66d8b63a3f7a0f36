"""The errors that the kit raises on purpose."""


class InputError(Exception):
    """The kit cannot use what it was given. The message is one line with the cause and the fix."""


class JudgeError(Exception):
    """The kit or the machine has failed. It is never held against a submission."""


class Cancelled(Exception):
    """Nobody is waiting for this verdict any more."""
