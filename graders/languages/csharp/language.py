"""The names and file suffixes by which the kit knows C#."""

from ..built.base import BuiltLanguage


class CSharp(BuiltLanguage):
    id = "csharp"
    name = "C#"
    suffixes = (".cs",)
    build_files = r".*\.csproj|Directory\.Build\.props"
    sample_command = "dotnet run"
    code_regex = r"\b(I?List|I?Set|HashSet)<string> \w+|^using System\b"


LANGUAGE = CSharp()
