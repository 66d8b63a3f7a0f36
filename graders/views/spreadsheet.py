"""A round's ranking as CSV that Excel opens cleanly."""

import csv
import io
from collections.abc import Sequence

from ..batch.ranking import Row
from .plain import one_line

BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel reads UTF-8 as the local code page.


def _text(text: str | None) -> str:
    """A leading apostrophe keeps a spreadsheet from running the cell as a formula."""
    # Where Excel splits on semicolons, what follows one would begin a cell of its own.
    text = one_line(text or "").replace(";", ",")
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def results_csv(rows: Sequence[Row], parts: Sequence[str]) -> str:
    out = io.StringIO()
    writer = csv.writer(out)
    per_part = [f"{p} {what}" for p in parts for what in ("verdict", "score", "seconds", "mistake")]
    writer.writerow(["rank", "submission", "score", *per_part, "confined", "review"])
    for row in rows:
        cells = [value for c in row.cells for value in (c.verdict, c.score, c.seconds, c.mistake)]
        confined = "yes" if row.sandboxed else "no"
        writer.writerow([row.rank, _text(row.name), row.score, *cells, confined, _text(row.review)])
    return BYTE_ORDER_MARK + out.getvalue()
