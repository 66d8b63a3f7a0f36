"""Sets the costs that a learner claims for their code beside the model answer and a measurement."""

import re
from math import inf

from ..explain.scans import StepGrowth

_NAMED = {"exponential": inf, "cubic": 3, "quadratic": 2, "linear": 1, "constant": 0}
_GROWTH = {0: "does not grow with N", 1: "grows as N", inf: "grows exponentially"}
TOLERANCE = 0.5
"""How far a measured exponent may lie from a claimed one, and still agree with it."""


def exponent_of(claim: str) -> float | None:
    """Return the k for which the first cost in `claim` grows as N^k, or None if that is unclear.

    N is taken to be the number of words. Other factors, such as a word's length, are ignored.
    """
    text = claim.lower().replace("**", "^").replace("²", "^2").replace("³", "^3")
    if not (found := re.search(r"\bo ?\(((?:[^()]|\([^()]*\))*)\)", text)):
        named = [power for name, power in _NAMED.items() if name in text]
        if named or not re.fullmatch(r"[nlmk\d\s^*]+", text):
            return named[0] if len(named) == 1 else None
    cost = re.sub(r"log ?(\([^()]*\)|\w)", "", found[1] if found else text).replace(" ", "")
    if re.search(r"\^\(?n|n!", cost):
        return inf
    if re.search(r"[a-z]{4}|\)\^|[ve]", cost) or ("n" not in cost and cost != "1"):
        return None  # The claim counts something other than words, such as edges.
    terms = (re.findall(r"n(?:\^(\d))?", term) for term in cost.split("+"))
    return max(sum(int(power or 1) for power in powers) for powers in terms)


def _in_words(exponent: float) -> str:
    return _GROWTH.get(exponent, f"grows as N^{exponent:g}")


def on_time(reply: str, model: str, measured: StepGrowth | None) -> tuple[str, ...]:
    """Return sentences on the `measured` growth of the learner's code, and on their `reply`."""
    if not measured:
        return on_cost(reply, model)
    (small, few), (large, many) = measured.steps.items()
    found = (
        f"Measured: your code takes {few:,} steps on {small:,} words and {many:,} on {large:,}, "
        f"so it grows as N^{measured.exponent:z.1f} for N words."
    )
    if (claimed := exponent_of(reply)) is None:
        return (found,)
    claim = f"Your answer {_in_words(claimed)}"
    if claimed < measured.exponent - TOLERANCE:
        return found, f"{claim}, so it is too low."
    if claimed > measured.exponent + TOLERANCE:
        return found, f"{claim}, which is more than was measured."
    return found, f"{claim}, which agrees."


def on_cost(reply: str, model: str) -> tuple[str, ...]:
    """Return a sentence on how the cost in `reply` compares with those in the `model` answer."""
    claimed = exponent_of(reply)
    allowed = {exponent_of(cost) for cost in re.findall(r"O\((?:[^()]|\([^()]*\))*\)", model)}
    if claimed is None or not (known := {each for each in allowed if each is not None}):
        return ()
    likeness = "as the model answer does" if claimed in known else "unlike the model answer"
    return (f"For N words, your answer {_in_words(claimed)}, {likeness}.",)
