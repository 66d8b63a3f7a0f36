"""The facts that a language supplies so that its files can be parsed.

Most facts are patterns in a tree-sitter query, which uses these capture names:

    @function    A function that has a body. Its pattern also captures @name, @parameters and @body.
    @class, @enum, @namespace, @object
                 A scope, which holds other declarations. Its pattern also captures @name and @body.
    @bases       The clauses that name a class's bases, in the same pattern as the @class.
    @name        The declared name. Several captures, or a qualified name, give its owners first.
    @declared    The name of any other declaration, such as a variable or a type.
    @local       The name of a function that is declared inside another, or among statements.
    @parameter   The name of a function's parameter.
    @group       A node whose children count as declarations of the scope around the node.
    @string      A string or character literal, which counts as one token.
    @statement   A statement inside a function.
    @noise       Code that does not change the algorithm, such as a type, a comma or a print.
    @library     A name from the standard library, which someone who copies code cannot change.
    @alias       The name that an import defines. Its pattern also captures the @original name.
    @provided    A name that other files can use, besides the top-level functions and scopes.
    @required    A name that the file declares and expects another file to define.

If two patterns match the same declaration, the earlier pattern counts.
"""

from pathlib import Path
from typing import NamedTuple


class Grammar(NamedTuple):
    """A tree-sitter grammar, and the query that finds declarations in its trees."""

    loader: str
    """The function that returns the grammar, as in "tree_sitter_go.language"."""
    query: str
    """The text of the tree-sitter query, whose captures this module's docstring lists."""
    ignored: str = "(?!)"
    """A regular expression for text that the parser must not see, such as an `#if 0` block."""


def query_beside(module_file: str) -> str:
    """Return the text of the `syntax.scm` that is in the same folder as `module_file`."""
    return Path(module_file).with_name("syntax.scm").read_text(encoding="utf-8")
