"""The names and file suffixes by which the kit knows JavaScript."""

from ..built.base import BuiltLanguage


class JavaScript(BuiltLanguage):
    id = "javascript"
    name = "JavaScript"
    suffixes = (".js", ".mjs", ".cjs")
    build_files = r"(package|base|[jt]sconfig.*)\.json"
    sample_command = "node test_samples.js"
    code_regex = r"\bfunction ?\w{0,99}\([\w, ]{0,99}\) ?\{|\b(const|let) \w+ = \([\w, ]{0,99}\) =>"


LANGUAGE = JavaScript()
