"""The syntax of the LLVM dialect's types, over xDSL's classes for them."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from xdsl.dialects import llvm
from xdsl.dialects.builtin import ArrayAttr, IntAttr, NoneAttr, StringAttr
from xdsl.ir import Attribute

from tdgen.asm.attribute_printer import attribute_text, quoted
from tdgen.ir.opaque import opaque
from tdgen.runtime.symbols import make

if TYPE_CHECKING:
    from tdgen.asm.attribute_parser import AttributeParser

# Inside an LLVM type these are written without `!llvm.`.
_KEYWORDS = {
    *("array", "func", "ptr", "struct", "void"),
    *("label", "metadata", "ppc_fp128", "target", "token", "x86_amx"),
}
_NOT_ELEMENTS = {"void", "label", "metadata", "func", "token"}


def parse_type(parser: "AttributeParser", mnemonic: str) -> Attribute:
    """What follows `!llvm.<mnemonic>`."""
    match mnemonic:
        case "ptr":
            return _pointer(parser)
        case "struct":
            return _struct(parser)
        case "func":
            return _function(parser)
        case "void":
            return llvm.LLVMVoidType()
        case "array":
            with parser.in_angle_brackets():
                size = parser.parse_integer(allow_boolean=False, allow_negative=False)
                parser.parse_shape_delimiter()
                return llvm.LLVMArrayType(IntAttr(size), _element(parser, "array"))
    return parser.parse_defined_body("llvm", mnemonic, is_type=True)


def type_body(type: Attribute, text: Callable[[Attribute], str]) -> str | None:
    """What follows `!llvm.`, for the types that hold other types."""

    def nested(inner: Attribute) -> str:
        return text(inner).removeprefix("!llvm.")

    if isinstance(type, llvm.LLVMArrayType):
        return f"array<{type.size.data} x {nested(type.type)}>"
    if isinstance(type, llvm.LLVMStructType):
        name = text(type.struct_name) + ", " if type.struct_name.data else ""
        return f"struct<{name}({', '.join(map(nested, type.types))})>"
    if isinstance(type, llvm.LLVMFunctionType):
        inputs = [*map(nested, type.inputs), *["..."] * type.is_variadic]
        return f"func<{nested(type.output)} ({', '.join(inputs)})>"
    return None


def _nested(parser: "AttributeParser") -> Attribute:
    if keyword := parser.parse_optional_keyword_in(_KEYWORDS):
        return parse_type(parser, keyword)
    return parser.parse_type()


def _element(parser: "AttributeParser", container: str) -> Attribute:
    start = parser.pos
    element = _nested(parser)
    name = getattr(element, "attr_name", StringAttr(element.name)).data
    if name.startswith("llvm.") and name.removeprefix("llvm.") in _NOT_ELEMENTS:
        shown = attribute_text(element)
        parser.raise_error(f"invalid {container} element type: '{shown}'", start)
    return element


def _pointer(parser: "AttributeParser") -> Attribute:
    space = 0
    if parser.parse_optional_punctuation("<"):
        start = parser.pos
        space = parser.parse_integer(allow_boolean=False, allow_negative=False)
        if space >> 32:
            parser.raise_error("integer value too large", start)
        parser.parse_punctuation(">")
    return llvm.LLVMPointerType(IntAttr(space) if space else NoneAttr())


def _struct(parser: "AttributeParser") -> Attribute:
    parser.parse_punctuation("<")
    name = parser.parse_optional_str_literal()
    label = "" if name is None else quoted(name.encode())
    if label and parser.parse_optional_punctuation(">"):
        return opaque("llvm", f"struct<{label}>", True)
    if label:
        label += parser.parse_punctuation(",") + " "
        if parser.parse_optional_keyword("opaque"):
            parser.parse_punctuation(">")
            return opaque("llvm", f"struct<{label}opaque>", True)
    packed = "packed " if parser.parse_optional_keyword("packed") else ""
    fields = parser.parse_comma_separated_list(
        parser.Delimiter.PAREN, lambda: _element(parser, "LLVM structure")
    )
    parser.parse_punctuation(">")
    if packed or name == "":
        texts = (attribute_text(field).removeprefix("!llvm.") for field in fields)
        struct = opaque("llvm", f"struct<{label}{packed}({', '.join(texts)})>", True)
        # Ops that index into the struct need its fields as types.
        vars(struct)["members"] = tuple(fields)
        return struct
    return llvm.LLVMStructType(StringAttr(name or ""), ArrayAttr(fields))


def _function(parser: "AttributeParser") -> Attribute:
    inputs: list[Attribute] = []
    variadic = False

    def parameter() -> None:
        nonlocal variadic
        if variadic:
            parser.raise_error("expected ')' after '...'")
        variadic = parser.parse_optional_punctuation("...") is not None
        if not variadic:
            inputs.append(_nested(parser))

    with parser.in_angle_brackets():
        output = _nested(parser)
        parser.parse_comma_separated_list(parser.Delimiter.PAREN, parameter)
    function: Attribute = make("!llvm.func", output, inputs, variadic)
    return function
