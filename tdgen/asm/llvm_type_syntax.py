"""The syntax of the LLVM dialect's types, inside which `!llvm.` goes unwritten."""

from collections.abc import Callable
from typing import Any

from xdsl.ir import Attribute

from tdgen.asm.token_parser import TokenParser
from tdgen.runtime import mlir
from tdgen.runtime.attributes.by_name import make, symbol_of
from tdgen.runtime.llvm import llvm_types
from tdgen.runtime.llvm.llvm_classes import struct_head, struct_text


def parse_type(parser: TokenParser, mnemonic: str) -> Attribute:
    """What follows `!llvm.<mnemonic>`."""
    if mnemonic not in llvm_types.MNEMONICS:
        parser.raise_error(f"unknown LLVM type: {mnemonic}", parser.pos - 1)
    if mnemonic not in _READERS:
        return parser.parse_defined_body("llvm", mnemonic, is_type=True)
    made: Attribute = make("!llvm." + mnemonic, *_READERS[mnemonic](parser))
    return made


def type_body(type: Any, text: Callable[[Attribute], str]) -> str | None:
    """What follows `!llvm.`, for the types that hold other types."""

    def nested(inner: Attribute) -> str:
        # As in MLIR, these two kinds keep their prefix.
        if mlir.is_a(inner, "!llvm.ppc_fp128") or not llvm_types.is_compatible(inner):
            return text(inner)
        return text(inner).removeprefix("!llvm.")

    match symbol_of(type):
        case "!llvm.array":
            return f"array<{type.size.data} x {nested(type.type)}>"
        case "!llvm.struct":
            return "struct" + struct_text(type, nested)
        case "!llvm.func":
            inputs = [*map(nested, type.inputs), *["..."] * type.is_variadic]
            return f"func<{nested(type.output)} ({', '.join(inputs)})>"
    return None


def _nested(parser: TokenParser, invalid: tuple[str, ...], role: str) -> Any:
    start = parser.pos
    keyword = parser.parse_optional_keyword_in(llvm_types.MNEMONICS)
    found = parse_type(parser, keyword) if keyword else parser.parse_type()
    if mlir.is_a(found, *invalid):
        parser.raise_error(f"invalid {role} type: '{found}'", start)
    return found


def _unsigned(parser: TokenParser, bits: int) -> int:
    start = parser.pos
    number = parser.parse_integer(allow_boolean=False, allow_negative=False)
    if number >> bits:
        parser.raise_error("integer value too large", start)
    return number


def _array(parser: TokenParser) -> tuple[Any, ...]:
    with parser.in_angle_brackets():
        size = _unsigned(parser, 64)
        parser.parse_shape_delimiter()
        return _nested(parser, llvm_types.UNSIZED, "array element"), size


def _pointer(parser: TokenParser) -> tuple[Any, ...]:
    if not parser.parse_optional_punctuation("<"):
        return ()
    space = _unsigned(parser, 32)
    parser.parse_punctuation(">")
    return (space,)


def _struct(parser: TokenParser) -> tuple[Any, ...]:
    start = parser.pos
    with parser.in_angle_brackets():
        name = parser.parse_optional_str_literal()
        if name is not None and not parser.parse_optional_punctuation(","):
            return (), name, "self"
        if parser.parse_optional_keyword("opaque"):
            if name is None:
                parser.raise_error("only identified structs can be opaque", start)
            return (), name, "opaque"
        form = parser.parse_optional_keyword("packed") or ""
        members = parser.parse_comma_separated_list(
            parser.Delimiter.PAREN,
            lambda: _nested(parser, llvm_types.UNSIZED, "LLVM structure element"),
        )
    if name is not None and any(_redefines(member, name) for member in members):
        parser.raise_error("identifier already used for an enclosing struct", start)
    return members, name, form


def _redefines(member: Attribute, name: str) -> bool:
    if mlir.is_a(member, "!llvm.struct"):
        inner, form = struct_head(member)
        if inner == name and form != "self":
            return True
    return any(_redefines(part, name) for part in llvm_types.parts(member))


def _function(parser: TokenParser) -> tuple[Any, ...]:
    inputs: list[Attribute] = []
    variadic = False

    def parameter() -> None:
        nonlocal variadic
        if variadic:
            parser.raise_error("expected ')' after '...'")
        variadic = parser.parse_optional_punctuation("...") is not None
        if not variadic:
            invalid = ("!llvm.void", "!llvm.func")
            inputs.append(_nested(parser, invalid, "function argument"))

    with parser.in_angle_brackets():
        invalid = ("!llvm.func", "!llvm.metadata", "!llvm.label")
        output = _nested(parser, invalid, "function result")
        parser.parse_comma_separated_list(parser.Delimiter.PAREN, parameter)
    return output, inputs, variadic


_READERS: dict[str, Callable[[TokenParser], tuple[Any, ...]]] = {
    "array": _array,
    "func": _function,
    "ptr": _pointer,
    "struct": _struct,
    "void": lambda parser: (),
}
