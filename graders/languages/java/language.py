"""The names and file suffixes by which the kit knows Java."""

from ..built.base import BuiltLanguage


class Java(BuiltLanguage):
    id = "java"
    name = "Java"
    suffixes = (".java",)
    sample_command = "javac -d classes *.java && java -cp classes TestSamples"
    code_regex = r"\((List<String>|String(\[\])?) \w+, String \w+"


LANGUAGE = Java()
