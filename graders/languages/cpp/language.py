"""C++ as a `Language`."""

from ..built.base import BuiltLanguage
from ..language import Language


class Cpp(BuiltLanguage):
    id = "cpp"
    name = "C++"
    suffixes: tuple[str, ...] = (".cpp", ".cc", ".cxx", ".hpp", ".hh", ".h")
    sample_command = "g++ -std=c++17 -O2 test_samples.cpp -o samples && ./samples"
    signs = r"\b(vector|set)<(std::)?string>"


LANGUAGE: Language = Cpp()
