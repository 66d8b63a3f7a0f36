"""Reads the dates that course sites write into file names, in whichever order they come."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime

_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_DAY, _GAP = r"\d\d?(?:st|nd|rd|th|er)?", r"(?:[ ,._-]{1,2}| de )"
_YEAR, _MONTH = r"20\d\d", r"(?:\d\d?|[^\W\d_]{3,10})"
DATE = (
    rf"(?<!\d)(?:{_YEAR}{_GAP}{_MONTH}{_GAP}{_DAY}|(?:{_MONTH}{_GAP}{_DAY}|{_DAY}{_GAP}{_MONTH}){_GAP}{_YEAR})"
    r"(?:[ ,_T-]{1,2}\d\d?[ _:.h-]{0,3}\d\d(?:[_:.-]\d\d)?(?: ?[AaPp]\.? ?[Mm]\.?)?)?(?!\d)"
)
"""A regular expression for a date with its year, and any time after it."""


def readings(dates: Iterable[str]) -> list[dict[str, datetime]]:
    """Return the time of each of the `dates`, once for each order of day and month that fits.

    The result is empty if some date cannot be read, as when a month has a foreign name.
    """
    found, dates = [], set(dates)
    for is_day_first in (True, False):
        with suppress(ValueError):
            found.append({text: _read(text, is_day_first) for text in dates})
    return found


def _read(text: str, is_day_first: bool) -> datetime:
    """Return the time that `text` gives. Raises ValueError."""
    text = text.lower()
    named = [n for n, name in enumerate(_MONTHS, 1) if re.search(rf"(?<![a-z]){name}", text)]
    numbers, count = re.findall(r"\d+", text), 2 if named else 3
    if not named and re.search(r"[^\W\d_]{3}", text):
        raise ValueError(f"the month in {text} is not known")
    (year,) = (int(number) for number in numbers[:count] if len(number) == 4)
    others = [int(number) for number in numbers[:count] if len(number) < 4]
    if named:
        (month,), (day,) = named, others
    else:
        month, day = others[::-1] if is_day_first and len(numbers[0]) < 4 else others
    clock = numbers[count:] or ["0", "0"]
    clock = [clock[0][:-2], clock[0][-2:], *clock[1:]] if len(clock[0]) > 2 else clock
    hour, minute, *second = map(int, clock)
    if half := re.search(r"(?<![a-z])([ap])\.? ?m\.?$", text):
        hour = hour % 12 + (12 if half[1] == "p" else 0)
    return datetime(year, month, day, hour, minute, sum(second))
