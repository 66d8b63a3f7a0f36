"""The exceptions that the kit raises on purpose."""


class InputError(Exception):
    """The kit cannot use a file or an argument. The one-line message gives the cause and fix."""


class JudgeError(Exception):
    """The kit or the machine failed. This error never counts against a submission."""


class Cancelled(Exception):
    """Grading was stopped, because the caller no longer needs the result."""
