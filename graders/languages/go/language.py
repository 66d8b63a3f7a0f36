"""Go as a `Language`."""

from ..built.base import BuiltLanguage
from ..language import Language


class Go(BuiltLanguage):
    id = "go"
    name = "Go"
    suffixes: tuple[str, ...] = (".go",)
    sample_command = "go test *.go"
    signs = r"^func \w+\(\w+( (\[\])?string)?, \w+"


LANGUAGE: Language = Go()
