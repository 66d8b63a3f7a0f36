"""The code cells of a notebook, as one Python file."""

import json
import re

_OTHER_LANGUAGE = re.compile(r"\s*%%(bash|sh|html|javascript|js|markdown|latex|sql|script)\b")
_IPYTHON_LINE = re.compile(
    r"^([ \t]*)((?:\w+ *= *)?(?:%%?[a-z]\w*\b|![^=\n]).*|[\w.]+\?\??|pip install .*)$", re.MULTILINE
)


def _as_python(cell: str) -> str:
    if _OTHER_LANGUAGE.match(cell):
        return re.sub(r"(?m)^", "# ", cell)
    return _IPYTHON_LINE.sub(r"\1pass  # \2", cell)


def code_cells(text: str) -> str | None:
    """None if the text is not a notebook."""
    try:
        cells = [cell for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]
        code = "\n\n".join(_as_python("".join(cell["source"])) for cell in cells)
    except (ValueError, TypeError, KeyError, RecursionError):
        return None
    # A cell that writes a module stands in this file already, so there is nothing to import.
    for module in set(re.findall(r"# %%writefile +(\w+)\.py", code)[:20]):
        code = re.sub(rf"(?m)^from {module} import [\w, *]+$", r"# \g<0>", code)
    return code
