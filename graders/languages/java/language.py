"""Java as a `Language`."""

from ..built.base import BuiltLanguage
from ..language import Language


class Java(BuiltLanguage):
    id = "java"
    name = "Java"
    suffixes: tuple[str, ...] = (".java",)
    sample_command = "javac -d classes *.java && java -cp classes TestSamples"
    signs = r"\((List<String>|String(\[\])?) \w+, String \w+"


LANGUAGE: Language = Java()
