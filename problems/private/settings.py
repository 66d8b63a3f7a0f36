"""Reads part.toml. docs/private-parts.md describes it."""

import keyword
import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from ..answers import PartError
from ..ladders.problem import LadderProblem
from ..part import Part
from ..signature import ListOf, Scalar, Signature, Type
from ..variants import answers
from ..variants.problem import VariantProblem
from ..variants.rules import Move, Variant

FILE, FORMAT = "part.toml", 1
LONGEST_WORD, LONGEST_LIST, MAX_SETTINGS = 20, 5000, 20_000
COMPARISONS: dict[str, answers.Check] = {
    "equal": answers.equal,
    "any-order": answers.any_order,
    "any-ladder": answers.any_ladder,
}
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
)


@dataclass(frozen=True)
class Settings:
    like: Part
    signature: Signature
    compare: str
    variant: Variant
    examples: tuple[str, ...] = ()

    @classmethod
    def of(cls, part: Part) -> "Settings":
        """Those that describe one of the kit's parts."""
        problem, returns = part.problem, part.signature.returns
        signature = replace(part.signature, names=(part.signature.name,))
        if isinstance(problem, VariantProblem):
            [compare] = (name for name, check in COMPARISONS.items() if check is problem.compare)
            return cls(part, signature, compare, problem.variant)
        assert isinstance(problem, LadderProblem)
        rules = problem.rules
        variant = Variant(
            sizes=(1, 5000) if rules.distinct else (0, 230),
            moves=frozenset((Move.REPLACE, Move.REPLACE_TWO)[: rules.edits]),
            needs_target=rules.needs_target,
            distinct=rules.distinct,
        )
        return cls(
            part, signature, "any-ladder" if isinstance(returns, ListOf) else "equal", variant
        )


def read_text(path: Path) -> str:
    """As editors save it. Raises PartError."""
    try:
        data = path.read_bytes()
    except OSError as error:
        raise PartError(
            f"{path} cannot be read: {error.strerror}. `wordladder new DIR` writes one to copy."
        ) from None
    try:
        text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except UnicodeError:
        text = data.decode("cp1252", "replace")
    return re.sub("\r\n?", "\n", text)


def read_settings(path: Path, find_part: Callable[[str], Part]) -> Settings:
    """A key that is left out has its value in the part that it is like. Raises PartError."""
    try:
        data = tomllib.loads(read_text(path))
        return _settings(data, find_part)
    except tomllib.TOMLDecodeError as error:
        raise PartError(f'{path} is not TOML: {error}. Write lines such as key = "text".') from None
    except (ValueError, LookupError) as error:
        raise PartError(f"{path}: {error}") from None


def _settings(data: dict[str, Any], find_part: Callable[[str], Part]) -> Settings:
    if data.get("format", FORMAT) != FORMAT:
        raise ValueError(f"this kit reads format = {FORMAT}. Upgrade it, or mend that line.")
    for key in data.keys() - set(_KEYS):
        raise ValueError(
            f"{key} is no setting. Use {' or '.join(get_close_matches(key, _KEYS, 1) or _KEYS)}."
        )
    usual = Settings.of(find_part(str(data.get("like", 4))))
    name = _text(data, "function", usual.signature.name)
    if not (name.isascii() and name.isidentifier()) or keyword.iskeyword(name):
        raise ValueError('function must be a name, such as "count_ladders".')
    returns = _type(_text(data, "returns", usual.signature.returns.written))
    same_answer = returns == usual.signature.returns
    compare = _text(data, "compare", usual.compare if same_answer else "equal")
    fits = {"any-order": isinstance(returns, ListOf), "any-ladder": returns == ListOf(Scalar.WORD)}
    if compare not in COMPARISONS or not fits.get(compare, True):
        raise ValueError(
            'compare must be "equal", "any-order" for a list, or "any-ladder" for a list[str].'
        )
    examples = data.get("examples", [])
    if not (isinstance(examples, list) and all(isinstance(each, str) for each in examples)):
        raise ValueError('examples must be a list such as ["hit cog hot dot dog cog"].')
    signature = replace(usual.signature, names=(name,), returns=returns)
    return Settings(usual.like, signature, compare, _variant(data, usual.variant), tuple(examples))


def _text(data: dict[str, Any], key: str, usual: str) -> str:
    if not isinstance(value := data.get(key, usual), str):
        raise ValueError(f'{key} must be text in quotes, such as "{usual}".')
    return value


def _type(text: str) -> Type:
    kinds: list[Type] = list(Scalar)
    for _ in range(3):
        kinds += [ListOf(kind) for kind in kinds[-len(Scalar) :]]
    if found := [kind for kind in kinds if kind.written == text.replace(" ", "").lower()]:
        return found[0]
    raise ValueError('returns must be "bool", "int", "str" or a list of them, as "list[str]" is.')


def _bounds(
    data: dict[str, Any], key: str, usual: tuple[int, int], least: int, most: int
) -> tuple[int, int]:
    match data.get(key, list(usual)):
        case [int(low), int(high)] | (int(low) as high) if least <= low <= high <= most:
            return low, high
    raise ValueError(f"{key} must be the least and the most, within [{least}, {most}].")


def _variant(data: dict[str, Any], usual: Variant) -> Variant:
    alphabet = _text(data, "alphabet", usual.alphabet)
    if not (alphabet.isalnum() and 2 <= len(alphabet) == len(set(alphabet)) <= 64):
        raise ValueError('alphabet must spell out 2 to 64 different letters or digits, as "ACGT".')
    listed = data.get("moves", sorted(usual.moves))
    if not (isinstance(listed, list) and listed and all(each in list(Move) for each in listed)):
        raise ValueError(f"moves must be a list of some of these, in quotes: {', '.join(Move)}.")
    moves = frozenset(map(Move, listed))
    if moves & {Move.REPLACE_TWO, Move.INSERT_DELETE} and Move.REPLACE not in moves:
        raise ValueError('those moves need "replace" in the list too.')
    lengths = _bounds(data, "lengths", usual.lengths, 1, LONGEST_WORD)
    sizes = _bounds(data, "sizes", usual.sizes, 0, LONGEST_LIST)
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
