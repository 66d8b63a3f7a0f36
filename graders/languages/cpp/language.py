"""The names and file suffixes by which the kit knows C++."""

from ..built.base import BuiltLanguage


class Cpp(BuiltLanguage):
    id = "cpp"
    name = "C++"
    suffixes = (".cpp", ".cc", ".cxx", ".hpp", ".hh", ".hxx", ".h", ".ipp", ".tpp", ".inl")
    build_files = r"CMakeLists\.txt"
    sample_command = "g++ -std=c++17 -O2 test_samples.cpp -o samples && ./samples"
    code_regex = r"\b(vector|set)<(std::)?string>"


LANGUAGE = Cpp()
