"""Lets the harness reach a C# local function, which may use the variables around it."""

from collections.abc import Iterable, Sequence

from ...syntax.outline import Outline, Span


def handed_out(text: str, outline: Outline, names: Iterable[str]) -> str:
    """Return `text` with a statement that throws its local functions `names` out to the harness.

    The statement goes after the variables that the functions use have got their values, and before
    the author's own demo. No line changes its number.
    """
    statements = sorted(outline.captures.get("statement", ()), key=lambda s: (s[0], -s[1]))
    local = {
        token.text: _innermost(span, statements)
        for span in outline.captures.get("local", ())[:100]
        for token in outline.tokens_in([span])
    }
    if not (wanted := [name for name in names if name in local]):
        return text
    siblings = _siblings(local[wanted[0]], statements)
    functions = {name: span for name, span in local.items() if span in siblings}
    wanted = [name for name in dict.fromkeys(wanted) if name in functions]
    needed, place = _free_names(wanted, functions, outline), siblings[0][0] if siblings else 0
    needed &= {token.text for token in outline.tokens_in(outline.captures.get("declared", ()))}
    for span in siblings:
        words = {token.text for token in outline.tokens_in([span])}
        if span in functions.values():
            is_lambda = any(functions.get(name) == span for name in needed)
            place = span[1] if is_lambda else place
        elif not words.isdisjoint(wanted):
            break
        elif not words.isdisjoint(needed):
            place = span[1]
    offers = ", ".join(f'["{name}"] = (System.Delegate){name}' for name in wanted)
    return f"{text[:place]} throw new System.Exception {{ Data = {{ {offers} }} }}; {text[place:]}"


def _free_names(wanted: Sequence[str], functions: dict[str, Span], outline: Outline) -> set[str]:
    """Return the names that the `wanted` functions, and those that they call, do not declare."""
    declared = [*outline.captures.get("declared", ()), *outline.captures.get("parameter", ())]
    free, waiting = set(wanted), list(wanted)
    for span in (functions[name] for name in waiting):
        own = {token.text for token in outline.tokens_in(d for d in declared if _holds(span, d))}
        new = {token.text for token in outline.tokens_in([span])} - own - free
        free |= new
        waiting += new & functions.keys()
    return free


def _holds(outer: Span, inner: Span) -> bool:
    return outer != inner and outer[0] <= inner[0] and inner[1] <= outer[1]


def _innermost(inner: Span, statements: Sequence[Span]) -> Span:
    """Return the smallest of the sorted `statements` around `inner`, or else the whole file."""
    return next((span for span in reversed(statements) if _holds(span, inner)), (0, 2**31))


def _siblings(statement: Span, statements: Sequence[Span]) -> list[Span]:
    """Return the sorted `statements` that are directly in the same block as `statement`."""
    block, siblings = _innermost(statement, statements), list[Span]()
    for span in statements:
        if _holds(block, span) and not (siblings and span[0] < siblings[-1][1]):
            siblings.append(span)
    return siblings
