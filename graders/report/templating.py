"""Jinja, set up so that no value can become markup and no page can load anything."""

import base64
import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from problems.answers import shown
from problems.catalog import find_part

from .plain import plain

TEMPLATES = Path(__file__).with_name("templates")


def _as_text(value: object) -> object:
    return plain(value) if isinstance(value, str) and not isinstance(value, Markup) else value


@cache
def _environment(folder: Path) -> Environment:
    environment = Environment(
        loader=FileSystemLoader([folder, TEMPLATES]),
        autoescape=True,
        finalize=_as_text,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(find_part=find_part, shown=shown)
    return environment


def render_text(template: Path, **values: object) -> str:
    """For a file that is no page, and holds only the kit's own words. Nothing is escaped."""
    environment = Environment(
        undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True
    )
    environment.filters["repr"] = repr
    return environment.from_string(template.read_text(encoding="utf-8")).render(values)


def render(template: Path, script: str | None = None, **values: object) -> Iterator[str]:
    """The page, in pieces. It may extend and include the templates that all pages share.

    `script` names a file among the templates. The page's policy allows that one, and no other.
    """
    found = (folder / script for folder in (template.parent, TEMPLATES) if script)
    code = next((path.read_text(encoding="utf-8") for path in found if path.exists()), "")
    digest = base64.b64encode(hashlib.sha256(code.encode()).digest()).decode()
    page = _environment(template.parent).get_template(template.name)
    return page.generate(script=Markup(code), script_hash=digest, **values)
