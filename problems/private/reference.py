"""The interviewer's own function, which gives a private part's expected answers."""

from collections.abc import Callable, Sequence

from ..answers import CaseError, PartError, shown
from ..part import as_lists
from ..signature import Signature
from .script import Script

FILE = "reference.py"
MAX_BITS = 13_000
"""The most bits in an int that a reference may return, since a worker can return no larger one."""


def function_in(reference: Script, name: str) -> Callable[..., object]:
    """Return the function called `name` in the `reference`. Raises PartError."""
    function: Callable[..., object] | None = reference.names.get(name)
    if not callable(function):
        raise PartError(
            f"{reference.path} has no function {name}. Use the name that part.toml gives."
        )
    return function


def answer_of(reference: Script, signature: Signature, arguments: Sequence[object]) -> object:
    """Return the reference's answer to the `arguments`, or raise CaseError if it gives none."""

    def on() -> str:
        return f"on {shown(tuple(map(as_lists, arguments)), 100)}"

    value = reference.call(function_in(reference, signature.name), *arguments)
    if isinstance(value, int) and value.bit_length() > MAX_BITS:
        raise CaseError(f"{reference.path} returns over {MAX_BITS:,} bits {on()}. Lower the sizes")
    if not signature.returns.matches(value):
        raise CaseError(
            f"{reference.path} returns {shown(value, 60)} {on()}, which is not "
            f"{signature.returns.description}. Fix that, or `returns` in part.toml"
        )
    return value
