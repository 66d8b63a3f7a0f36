"""The names and file suffixes by which the kit knows TypeScript."""

from ..built.base import BuiltLanguage


class TypeScript(BuiltLanguage):
    id = "typescript"
    name = "TypeScript"
    suffixes = (".ts", ".mts", ".cts")
    build_files = r"(package|base|[jt]sconfig.*)\.json"
    sample_command = "esbuild test_samples.ts --bundle --platform=node | node"
    code_regex = r"\(\w+: string, \w+: string"


LANGUAGE = TypeScript()
