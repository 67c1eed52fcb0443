"""The pieces of C++ that `.td` files hold, each read by itself."""

import re
from functools import cache
from typing import NamedTuple

from tdgen.cpp.source import tree
from tdgen.cpp.source.nodes import Node, bare

Path = tuple[str, ...]

# Without knowing which names are types, `(f(x)) && (y)` reads as a cast. So brackets that
# only group become a call of this name.
GROUP = "_$group"
_BRACKET = re.compile(
    r"""("(?:[^"\\]|\\.)*"|//.*)|(?:(?<=[-+*/%&|^!~=<(,?:{])|(?<=\s>\s)|(?<=\breturn))\s*(?=\()"""
    r"(?!\((?:u?int\d*(?:_t)?|unsigned|size_t|bool|float|double)\))"
)
# An empty `cppNamespace` leaves two `::` in a row.
_COLONS = re.compile(r'("(?:[^"\\]|\\.)*")|::(?:\s*::)+')


class CppSyntaxError(Exception):
    """The text is no C++, or of a kind that a snippet may not be."""


class Name(NamedTuple):
    """`::llvm::isa<A, B>` has the path `("llvm", "isa")` and two template arguments."""

    path: Path = ()
    templates: tuple["Name", ...] = ()

    @property
    def text(self) -> str:
        return self.path[-1] if self.path else ""


def name_of(node: Node) -> Name:
    """What a name, a type or the member of an object is called; else nothing."""
    node = bare(node)
    if node.kind not in ("name", "member"):
        return Name()
    parts = node.children[node.kind == "member" :]
    templates = (name_of(argument) for part in parts for argument in part.children)
    return Name(tuple(part.text for part in parts), tuple(templates))


def _parsed(before: str, code: str, after: str, field: str) -> tree.Raw:
    """That field of the one declaration that the three make."""
    code = _COLONS.sub(lambda found: found[1] or "::", code)
    root = tree.parse(f"{before}{code}\n{after}".encode(errors="surrogateescape"))
    declared = tree.parts(root)
    found = declared[0].child_by_field_name(field) if len(declared) == 1 else None
    if found is None or root.has_error:
        raise CppSyntaxError
    return found


@cache
def parse_body(code: str) -> Node:
    """Statements, as one block."""
    code = _BRACKET.sub(lambda found: found[1] or f" {GROUP}", code)
    return tree.statement(_parsed("void f() {", code, "}", "body"))


@cache
def parse_expression(code: str) -> Node:
    first, *rest = parse_body(f"return {code}\n;").children
    if not first.children or any(statement.children for statement in rest):
        raise CppSyntaxError
    return first.children[0]


@cache
def parse_type(code: str) -> Name:
    """Without its `const`, `&` and `*`."""
    if not (
        found := name_of(tree.type_of(_parsed("using T = ", code, ";", "type")))
    ).path:
        raise CppSyntaxError
    return found


@cache
def parameter_names(code: str) -> tuple[str, ...]:
    """Those of `(int a, Value b = {})`."""
    declared = _parsed("void f", code, ";", "declarator")
    return tuple(parameter.text for parameter in tree.parameters(declared))


def searched_for_twins(test: Node) -> Node | None:
    """The `a` of `adjacent_find(begin(a), end(a)) == end(a)`, or of its opposite."""
    match test:
        case Node(_, "==" | "!=", (Node("call", _, (search, begin, stop)), end)):
            if search.last == "adjacent_find" and stop == end:
                items = _range_of(begin, "begin")
                return items if items == _range_of(end, "end") else None
    return None


def _range_of(iterator: Node, name: str) -> Node | None:
    if iterator.kind != "call" or iterator.children[0].last != name:
        return None
    callee, *given = iterator.children
    return callee.children[0] if callee.kind == "member" else next(iter(given), None)


def initial(declaration: Node) -> Node:
    """What a variable starts with. `T x(a)` starts with `T(a)`."""
    type_, value = declaration.children
    if value.kind == "arguments":
        return Node("call", "", (bare(type_), *value.children))
    return value
