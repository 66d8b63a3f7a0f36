"""JavaScript as a `Language`."""

from ..built.base import BuiltLanguage
from ..language import Language


class JavaScript(BuiltLanguage):
    id = "javascript"
    name = "JavaScript"
    suffixes: tuple[str, ...] = (".js", ".mjs", ".cjs")
    sample_command = "node test_samples.js"
    signs = r"\bfunction ?\w{0,99}\([\w, ]{0,99}\) ?\{|\b(const|let) \w+ = \([\w, ]{0,99}\) =>"


LANGUAGE: Language = JavaScript()
