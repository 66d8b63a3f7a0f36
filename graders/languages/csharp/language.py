"""C# as a `Language`."""

from problems.part import Part

from ..built.base import BuiltLanguage
from ..language import Language


class CSharp(BuiltLanguage):
    id = "csharp"
    name = "C#"
    suffixes: tuple[str, ...] = (".cs",)
    sample_command = "dotnet run"
    signs = r"\b(I?List|I?Set|HashSet)<string> \w+|^using System\b"

    def function_name(self, part: Part) -> str:
        name = super().function_name(part)
        return name[0].upper() + name[1:]


LANGUAGE: Language = CSharp()
