"""The names and file suffixes by which the kit knows C#."""

from ..built.base import BuiltLanguage


class CSharp(BuiltLanguage):
    id = "csharp"
    name = "C#"
    suffixes = (".cs",)
    sample_command = "dotnet run"
    code_regex = r"\b(I?List|I?Set|HashSet)<string> \w+|^using System\b"


LANGUAGE = CSharp()
