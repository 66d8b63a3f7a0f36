"""The shapes that the grammars of all built languages share: statements, calls and variables."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from ....syntax.tree import Node


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


SPLICED = _names("statement_list for_clause range_clause expression_list else_clause argument")
"""The nodes that only some grammars have. Without them, the trees have the same shapes."""
BLOCKS = _names("block compound_statement statement_block")
FUNCTIONS = _names("""method_declaration function_definition function_declaration method_definition
    function_expression arrow_function lambda_expression func_literal local_function_statement
    generator_function generator_function_declaration constructor_declaration""")
LOOPS = _names("""for_statement enhanced_for_statement for_range_loop for_in_statement
    foreach_statement while_statement do_statement""")
DECLARATIONS = _names("""local_variable_declaration declaration lexical_declaration
    variable_declaration short_var_declaration var_declaration local_declaration_statement""")
SIMPLE = DECLARATIONS | _names(
    "expression_statement assignment_statement inc_statement dec_statement"
)
"""The statements that hold no other statement, and after which the next statement runs."""
JUMPS = _names("return_statement break_statement continue_statement throw_statement")
ASSIGNMENTS = _names("assignment_expression augmented_assignment_expression assignment_statement")
CALLS = _names("method_invocation call_expression invocation_expression")
INDEXES = _names("array_access subscript_expression index_expression element_access_expression")
MEMBERS = _names("""field_access field_expression member_expression selector_expression
    member_access_expression""")
_OTHER_STATEMENTS = _names("if_statement labeled_statement yield_statement try_statement")
_STATEMENTS = SIMPLE | JUMPS | LOOPS | _OTHER_STATEMENTS
_CLASS_BODIES = _names("class_body field_declaration_list declaration_list")
_SCOPES = BLOCKS | LOOPS | FUNCTIONS | _CLASS_BODIES
_PATTERNS = _names("""array_pattern object_pattern tuple_pattern reference_declarator
    pointer_declarator structured_binding_declarator parenthesized_variable_designation""")
_DECLARING = _names("""variable_declarator.name init_declarator.declarator declaration.declarator
    field_declaration.declarator var_spec.name const_spec.name short_var_declaration.left
    declaration_expression.name declaration_expression. enhanced_for_statement.name
    for_range_loop.declarator for_in_statement.left foreach_statement.left for_statement.left
    formal_parameter.name formal_parameters. inferred_parameters. parameter.name
    parameter_declaration.name parameter_declaration.declarator required_parameter.pattern
    optional_parameter.pattern assignment_pattern.left arrow_function.parameter
    lambda_expression.parameters""")
"""The places at which a name is declared, each as its parent's type and its own role."""
_NAMES = _names(
    "identifier field_identifier implicit_parameter shorthand_property_identifier_pattern"
)


class Kind(StrEnum):
    """What a variable seems to hold, by its declaration."""

    SET = "set"
    MAP = "map"
    LETTERS = "letters"
    LIST = "list"
    NUMBER = "number"
    LETTER = "letter"
    OTHER = "other"
    WORD = "word"


CONTAINERS = (Kind.SET, Kind.MAP, Kind.LIST)
_TAKES_AN_ITEM = r"(?i:shift|pop|poll|peek|front|back|top|dequeue|get|at)\w*\("
_KINDS = {
    Kind.SET: r"[sS]et\b|map\[\w+\](bool|struct)",
    Kind.MAP: r"[mM]ap\b|Dictionary|Record<|= \{\}|Object\.create",
    Kind.LETTERS: r"char\[\]|\[\](byte|rune)|StringBu|\w+\.(split\(..\)|[tT]oCharArray)",
    Kind.LIST: rf"(?i:queue|deque|list|vector|stack|array)\b[<(.](?!{_TAKES_AN_ITEM})"
    r"|(\w*\[\]|= \[\]?+)(?!byte|rune)",
    Kind.NUMBER: r"\b(int|long|size_t|Integer|unsigned|number)\b|= (-?\d|len\(|Infinity)"
    r"|= [\w.]+\.(length|size|Length|Count)\b",
    Kind.LETTER: r"\b(char|byte|rune)\b|= '.'",
    Kind.OTHER: r"\bbool|= (true|false)|\b(pair|tuple|Pair)<|^(?!String)[A-Z]\w+ ",
    Kind.WORD: r"\b[sS]tring\b",
}


@dataclass(eq=False)
class Variable:
    """A declared variable, parameter or field."""

    node: Node
    """The variable's name where it is declared."""
    holder: Node
    """The node that declares the variable, with any value."""

    @cached_property
    def name(self) -> str:
        return self.node.text

    @cached_property
    def scope(self) -> Node:
        *inner, root = self.node.ancestors()
        for each in inner:
            in_heading = self.holder.role == "initializer" and each is self.holder.parent
            if each.type in _SCOPES or in_heading:
                return each
        return root

    @property
    def is_parameter(self) -> bool:
        return self.scope.type in FUNCTIONS

    @property
    def is_local(self) -> bool:
        return bool(self.scope.parent) and self.scope.type not in _CLASS_BODIES

    @property
    def is_unset(self) -> bool:
        """Whether the variable's declaration gives it no value."""
        if self.holder.type == "declaration":  # In C++, a container starts empty.
            return self.kind not in CONTAINERS
        return self.holder.type == "variable_declarator" and "=" not in self.holder.text

    @cached_property
    def value(self) -> Node | None:
        """The expression that gives the variable its first value, if it has one of its own."""
        parts = self.holder.parts
        if rights := [part for part in parts if part.role == "right"]:
            pairs = zip([part for part in parts if part.role == "left"], rights, strict=False)
            is_own = self.holder.type == "short_var_declaration"
            return next((right for left, right in pairs if left is self.node and is_own), None)
        has_value = any(child.type == "=" for child in self.holder.children)
        is_alone = self.node.parent is self.holder or "&" in self.holder.text.partition("=")[0]
        return parts[-1] if has_value and is_alone else None

    @cached_property
    def kind(self) -> Kind:
        """The kind that the variable's type shows, or else its first value or its uses."""
        types = (each.part("type") for each in (self.holder, self.holder.parent) if each)
        written = next(filter(None, types), None) if self.node.parent is self.holder else None
        if not written and self.node.parent and self.node.parent.type == "reference_declarator":
            written = self.holder.part("type") or (self.holder.parent or self.holder).part("type")
        text = f"{written.text if written else ''} = {self.value.text if self.value else ''}"
        found = {k: m.start() for k, regex in _KINDS.items() if (m := re.search(regex, text[:200]))}
        if found:
            return min(found, key=found.__getitem__)
        uses = {
            Kind.NUMBER: r"\b{0}(\+\+| ?[-+] ?1\b| [<>]=? )|Math\.\w+\({0}\b",
            Kind.SET: r"\b{0}\.(has|add)\(",
            Kind.LIST: r"\b{0}\.(push|includes|shift|filter)\(|(of |Set\(){0}\)",
            Kind.OTHER: r"\b{0} = new ",
        }
        if self.name in ("i", "j", "k"):
            return Kind.NUMBER
        name, scope = re.escape(self.name), self.scope.text
        return next((k for k, use in uses.items() if re.search(use.format(name), scope)), Kind.WORD)


def variables_in(root: Node) -> list[Variable]:
    """Return the variables that are declared under `root`, other than those that hold functions."""
    found = []
    for node in (each for each in root.walk() if each.type in _NAMES and each.text != "_"):
        named = node
        while named.parent and (named.parent.type in _PATTERNS or _is_misread(named.parent)):
            named = named.parent
        if named.parent and f"{named.parent.type}.{named.role}" in _DECLARING:
            found.append(Variable(node, named.parent))
    return [each for each in found if not (each.value and each.value.type in FUNCTIONS)]


def _is_misread(node: Node) -> bool:
    """Return whether `node` is C++'s `set<string> seen(words)`, which looks like a function."""
    return node.type == "function_declarator" and bool(node.parent and is_statement(node.parent))


def is_statement(node: Node) -> bool:
    """Return whether `node` is a statement of a function, with room for another before it."""
    parent = node.parent
    if node.type not in _STATEMENTS or not parent:
        return False
    if parent.type in BLOCKS:
        return not (parent.parent and parent.parent.type == "switch_statement")
    return is_branch(node)


def is_branch(node: Node) -> bool:
    """Return whether `node` is the body of a loop, or one side of an `if`."""
    is_owned = bool(
        node.parent and (node.parent.type in LOOPS or node.parent.type == "if_statement")
    )
    return is_owned and node.role in ("body", "consequence", "alternative")


def statements_of(body: Node | None) -> list[Node]:
    """Return the statements of a block, or the one statement that stands in place of a block."""
    return [] if body is None else body.parts if body.type in BLOCKS else [body]


def heading(node: Node) -> Iterator[Node]:
    """Yield the nodes of a statement, without those of the statements and functions inside it."""
    for child in node.children:
        if not (is_branch(child) or child.type in FUNCTIONS | BLOCKS | LOOPS):
            yield from child.walk(FUNCTIONS | BLOCKS)


def condition_of(node: Node) -> Node | None:
    """Return the condition of an `if` or a loop, without its brackets."""
    found = node.part("condition") or (node.part("") if node.type == "for_statement" else None)
    if found and found.type in ("parenthesized_expression", "condition_clause"):
        return found.parts[-1]
    return found if found and found.text != ";" else None


def function_of(node: Node) -> Node | None:
    return next((each for each in node.ancestors() if each.type in FUNCTIONS), None)


def loop_of(node: Node) -> Node | None:
    """Return the innermost loop around `node` in the same function, if there is one."""
    found = next((each for each in node.ancestors() if each.type in LOOPS | FUNCTIONS), None)
    return found if found and found.type in LOOPS else None


def owner_of(statement: Node) -> Node | None:
    """Return the `if` or the loop that has `statement` directly inside it, if there is one."""
    parent = statement.parent
    owner = parent.parent if parent and parent.type in BLOCKS else parent
    return owner if owner and owner.type in LOOPS | {"if_statement"} else None


def siblings_of(statement: Node) -> list[Node]:
    """Return the statements of the block that holds `statement`, itself included."""
    parent = statement.parent
    return parent.parts if parent and parent.type in BLOCKS else [statement]


def is_recursive(node: Node) -> bool:
    """Return whether `node` is in a function that calls itself."""
    function = function_of(node)
    return bool(function and f"{name_of(function).text}(" in (function.part("body") or node).text)


def name_of(function: Node) -> Node:
    """Return the name of `function`, or of the variable that holds it, or else the function."""
    for owner in (function, function.parent or function):
        if found := owner.part("name", "declarator", "left", "key"):
            names = [n for n in found.walk(_names("parameter_list")) if "identifier" in n.type]
            if names:
                return names[-1]
    return function


def operator_of(node: Node) -> Node | None:
    """Return the sign of a binary expression or an assignment."""
    is_infix = node.type == "binary_expression" or node.type in ASSIGNMENTS
    signs = (child for child in node.children if not child.is_named and child.type != ",")
    return next(signs, None) if is_infix else None


class Call(NamedTuple):
    """A call of a function or a method."""

    owner: Node | None
    name: Node
    arguments: list[Node]


def call_of(node: Node) -> Call | None:
    """Return the parts of `node` if it is a call."""
    called, listed = node.part("name", "function"), node.part("arguments")
    if node.type not in CALLS or not called or not listed:
        return None
    if called.type in MEMBERS:
        return Call(called.parts[0] if called.parts[1:] else None, called.parts[-1], listed.parts)
    name = called.parts[-1] if called.type == "qualified_identifier" else called
    return Call(node.part("object"), name, listed.parts)


def is_variable(node: Node) -> bool:
    """Return whether `node` is a name that may be a variable's, and is not a member's."""
    is_member = bool(node.parent and node.parent.type in MEMBERS and node is node.parent.parts[-1])
    is_called = bool(node.parent and node.parent.type in CALLS and node.role != "object")
    return node.type in _NAMES and not is_member and not is_called


def targets_of(statement: Node) -> list[Node]:
    """Return what the heading of `statement` assigns to or counts up, such as `n` or `word[i]`."""
    found = list[Node]()
    for node in (statement, *heading(statement)):
        if node.type in ASSIGNMENTS:
            found += (part for part in node.parts if part.role == "left")
        elif any(child.type in ("++", "--") for child in node.children):
            found += node.parts[:1]
    return found
