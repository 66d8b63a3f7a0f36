"""Reads part.toml, the settings of a private part, which docs/private-parts.md describes."""

import keyword
import tomllib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from ..answers import PartError
from ..ladders.comparisons import Compare
from ..ladders.generators.graphs import MAX_DEPTH
from ..ladders.problem import LadderProblem
from ..ladders.variant import MAX_WORDS, Move, Variant
from ..part import Part
from ..signature import ListOf, Scalar, Signature, Type, parse_type

FILE, FORMAT = "part.toml", 1
MAX_LENGTH, MAX_SETTINGS = 20, 20_000
_KEYS = (
    "format",
    "like",
    "function",
    "returns",
    "compare",
    "alphabet",
    "lengths",
    "moves",
    "sizes",
    "examples",
    "parameters",
)


@dataclass(frozen=True)
class Settings:
    """The contents of a private part's part.toml, with a value for every key."""

    like: Part
    """The part of the kit's own whose parameters and default settings the private part has."""
    signature: Signature
    compare: Compare
    variant: Variant
    examples: tuple[str, ...] = ()
    parameters: dict[str, Any] = field(default_factory=dict)
    """The table `parameters`, which says what values the reference's further parameters take."""

    @classmethod
    def of(cls, part: Part) -> "Settings":
        """Return the settings that describe `part`, which is one of the kit's own."""
        assert isinstance(part.problem, LadderProblem)
        variant, signature = part.problem.variant, part.signature
        # In parts 1-3 only the stretch group has long lists, and a private part has no such group.
        variant = replace(variant, sizes=(0, MAX_DEPTH)) if part.stretch else variant
        signature = replace(signature, names=(signature.name,))
        return cls(part, signature, part.problem.answer.compare, variant)


def read_settings(
    path: Path,
    text: str,
    find_part: Callable[[str], Part],
    return_type: Callable[[str], Type | None],
) -> Settings:
    """Return the settings in `text`, the contents of the part.toml at `path`. Raises PartError.

    A key that is left out gets its value from the part that the key `like` names. `return_type`
    takes the function's name, and gives the type that the reference says it returns, if any.
    """
    with errors_in(path):
        return _settings(tomllib.loads(text), find_part, return_type)


@contextmanager
def errors_in(path: Path) -> Iterator[None]:
    """Turn an error in reading the TOML file at `path` into a PartError that names the file."""
    try:
        yield
    except tomllib.TOMLDecodeError as error:
        raise PartError(f'{path} is not TOML: {error}. Write lines such as key = "text".') from None
    except (ValueError, LookupError) as error:
        raise PartError(f"{path}: {error}") from None


def refuse_other_keys(data: dict[str, Any], keys: Sequence[str]) -> None:
    """Raise ValueError, with the likeliest of the `keys`, if `data` has any other key."""
    for key in sorted(data.keys() - set(keys)):
        raise ValueError(
            f"{key} is not a setting. Use {' or '.join(get_close_matches(key, keys, 1) or keys)}."
        )


def _settings(
    data: dict[str, Any],
    find_part: Callable[[str], Part],
    return_type: Callable[[str], Type | None],
) -> Settings:
    if data.get("format", FORMAT) != FORMAT:
        raise ValueError(f"this kit reads format = {FORMAT}. Upgrade the kit, or fix that line.")
    refuse_other_keys(data, _KEYS)
    usual = Settings.of(find_part(str(data.get("like", 4))))
    variant = _variant(data, usual.variant)
    name = _text(data, "function", usual.signature.name)
    if not (name.isascii() and name.isidentifier()) or keyword.iskeyword(name):
        raise ValueError('function must be a name, such as "count_ladders".')
    annotated = return_type(name) or usual.signature.returns
    if not (returns := parse_type(_text(data, "returns", annotated.written))):
        raise ValueError('returns must be "bool", "int", "str" or a list type such as "list[str]".')
    same_answer = returns == usual.signature.returns
    compare = _text(data, "compare", usual.compare if same_answer else "equal")
    fits = {"any-order": isinstance(returns, ListOf), "any-ladder": returns == ListOf(Scalar.WORD)}
    if compare not in list(Compare) or not fits.get(compare, True):
        raise ValueError(
            'compare must be "equal", "any-order" for a list, or "any-ladder" for a list[str].'
        )
    examples = data.get("examples", [])
    if not (isinstance(examples, list) and all(isinstance(each, str) for each in examples)):
        raise ValueError('examples must be a list such as ["hit cog hot dot dog cog"].')
    signature = replace(usual.signature, names=(name,), returns=returns)
    if not isinstance(parameters := data.get("parameters", {}), dict):
        raise ValueError("parameters must be a table, with lines such as k.range = [0, 3].")
    return Settings(usual.like, signature, Compare(compare), variant, tuple(examples), parameters)


def _text(data: dict[str, Any], key: str, usual: str) -> str:
    if not isinstance(value := data.get(key, usual), str):
        raise ValueError(f'{key} must be text in quotes, such as "{usual}".')
    return value


def read_bounds(
    data: dict[str, Any], key: str, usual: tuple[int, int], least: int, most: int
) -> tuple[int, int]:
    """Return the lowest and the highest value under `key`, or else `usual`. Raises ValueError."""
    match data.get(key, list(usual)):
        case [int(low), int(high)] | (int(low) as high) if least <= low <= high <= most:
            return low, high
    raise ValueError(f"{key} must be [lowest, highest], both from {least} to {most}.")


def _variant(data: dict[str, Any], usual: Variant) -> Variant:
    alphabet = _text(data, "alphabet", usual.alphabet)
    if not (alphabet.isalnum() and 2 <= len(alphabet) == len(set(alphabet)) <= 64):
        raise ValueError('alphabet must spell out 2 to 64 different letters or digits: "ACGT".')
    listed = data.get("moves", sorted(usual.moves))
    if not (isinstance(listed, list) and listed and all(each in list(Move) for each in listed)):
        raise ValueError(f"moves must be a list of some of these, in quotes: {', '.join(Move)}.")
    moves = frozenset(map(Move, listed))
    if moves & {Move.REPLACE_TWO, Move.INSERT_DELETE} and Move.REPLACE not in moves:
        raise ValueError('moves must include "replace" beside "replace-two" or "insert-delete".')
    lengths = read_bounds(data, "lengths", usual.lengths, 1, MAX_LENGTH)
    sizes = read_bounds(data, "sizes", usual.sizes, 0, MAX_WORDS)
    if sizes[0] > 1 or sizes[1] < 5:
        raise ValueError("sizes must begin at 0 or 1 and reach 5, so that a failure can be shrunk.")
    if usual.dead_ends and (
        len(alphabet) ** lengths[1] > MAX_SETTINGS or Move.INSERT_DELETE in moves
    ):
        raise ValueError(
            f"a lock has at most {MAX_SETTINGS:,} settings, of one length. Use fewer letters, "
            'shorter lengths, and no "insert-delete".'
        )
    return replace(usual, alphabet=alphabet, lengths=lengths, sizes=sizes, moves=moves)
