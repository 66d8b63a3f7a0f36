"""The names and file suffixes by which the kit knows Go."""

from ..built.base import BuiltLanguage


class Go(BuiltLanguage):
    id = "go"
    name = "Go"
    suffixes = (".go",)
    build_files = r"go\.mod"
    sample_command = "go test *.go"
    code_regex = r"^func \w+\(\w+( (\[\])?string)?, \w+"


LANGUAGE = Go()
