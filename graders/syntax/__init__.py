"""Reads the declarations and tokens of source code with tree-sitter, and knows no language."""
