"""TypeScript as a `Language`."""

from ..built.base import BuiltLanguage
from ..language import Language


class TypeScript(BuiltLanguage):
    id = "typescript"
    name = "TypeScript"
    suffixes: tuple[str, ...] = (".ts", ".mts", ".cts")
    sample_command = "esbuild test_samples.ts --bundle --platform=node | node"
    signs = r"\(\w+: string, \w+: string"


LANGUAGE: Language = TypeScript()
