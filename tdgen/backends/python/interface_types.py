"""The Python annotation for a C++ type in the signature of an interface's method."""

from functools import cache

from tdgen.cpp import api, numbers
from tdgen.cpp.bodies import SEQUENCES, type_node
from tdgen.cpp.syntax import Name

_PLAIN = {
    **dict.fromkeys(numbers.INTEGERS, "int"),
    **dict.fromkeys(("bool", "LogicalResult"), "bool"),
    **dict.fromkeys(("float", "double", "APFloat"), "float"),
    **dict.fromkeys(("StringRef", "string", "StringLiteral"), "str"),
    **dict.fromkeys(
        ("ValueRange", "OperandRange", "ResultRange", "operand_range", "result_range"),
        "Sequence[rt.SSAValue]",
    ),
    "TypeRange": "Sequence[rt.Attribute]",
    "APInt": "int",
    "Location": "rt.Location",
}
# C++ has a null of each of these.
_HANDLES = {
    **dict.fromkeys(
        ("Value", "TypedValue", "BlockArgument", "OpResult"), "rt.SSAValue"
    ),
    "Operation": "rt.Operation",
    "Region": "rt.Body",
    "Block": "rt.Block",
}


@cache
def annotation(cpp_type: str, may_be_null: bool = False) -> str:
    """`Any` for a type that has no counterpart."""
    node = type_node(cpp_type)
    if node.text == "void":
        return "Any" if "*" in cpp_type else "None"
    handle = _handle(node)
    if handle and may_be_null and "&" not in cpp_type:
        return f"{handle} | None"
    return _annotation(node)


def _handle(node: Name) -> str | None:
    if node.text in ("Type", "TypeAttr") or node.text not in api.CLASSES:
        is_attribute = node.text.endswith(("Type", "Attr"))
        return _HANDLES.get(node.text) or ("rt.Attribute" if is_attribute else None)
    return api.CLASSES[node.text]


def _annotation(node: Name) -> str:
    if known := _PLAIN.get(node.text) or _handle(node):
        return known
    inner = [_annotation(template) for template in node.templates]
    if inner and node.text in SEQUENCES:
        return f"Sequence[{inner[0]}]"
    if inner and node.text in ("optional", "FailureOr") and inner[0] != "Any":
        return f"{inner[0].removesuffix(' | None')} | None"
    if inner and node.text in ("pair", "tuple"):
        return f"tuple[{', '.join(inner)}]"
    return "Any"
