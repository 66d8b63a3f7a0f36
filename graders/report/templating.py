"""Renders Jinja templates, so that no value can become markup and no page can load a resource."""

import base64
import hashlib
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup, escape

from problems.answers import shown
from problems.catalog import find_part

from .inside import MARK_LABELS, line_numbers, repair_effect, repair_heading
from .plain import plain
from .terminal import failed_example, tally

TEMPLATES = Path(__file__).with_name("templates")


def _escape_controls(value: object) -> object:
    """Return `value` with its control characters escaped, if it is a string and not markup."""
    return plain(value) if isinstance(value, str) and not isinstance(value, Markup) else value


@cache
def _environment(folder: Path) -> Environment:
    """Return the Jinja environment for the pages in `folder`, with the shared templates too."""
    environment = Environment(
        loader=FileSystemLoader([folder, TEMPLATES]),
        autoescape=True,
        finalize=_escape_controls,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {f.__name__: f for f in (find_part, line_numbers, repair_effect, shown)}
    environment.globals |= {f.__name__: f for f in (repair_heading, failed_example, tally)}
    environment.globals["mark_labels"] = MARK_LABELS
    environment.filters["with_code"] = _with_code
    environment.filters["quoted_words"] = _quoted_words
    return environment


def render_text(template: Path, **values: object) -> str:
    """Return `template` filled in with `values`, for a text file that is not an HTML page.

    Nothing is escaped, so `values` must not hold untrusted text.
    """
    environment = Environment(
        undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True
    )
    environment.filters["repr"] = repr
    return environment.from_string(template.read_text(encoding="utf-8")).render(values)


def render(template: Path, script: str | None = None, **values: object) -> Iterator[str]:
    """Return the HTML page that `template` makes from `values`, as successive pieces of text.

    The template may extend and include the templates that all pages share. `script` names a
    JavaScript file among the templates, the only script that the page's security policy allows.
    """
    found = (folder / script for folder in (template.parent, TEMPLATES) if script)
    code = next((path.read_text(encoding="utf-8") for path in found if path.exists()), "")
    digest = base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()
    page = _environment(template.parent).get_template(template.name)
    return page.generate(script=Markup(code), script_hash=digest, **values)


def _with_code(text: str) -> Markup:
    """Return `text` as HTML, with each piece between backticks set as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", escape(plain(text))))


def _quoted_words(text: str) -> str:
    """Return the words that stand in quotes in `text`, with spaces between them."""
    return " ".join(re.findall(r"""["'](\w+)["']""", text))
