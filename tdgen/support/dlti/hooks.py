"""The hooks of the `dlti` dialect: lists of entries, and what a data layout may hold."""

from typing import Any

from xdsl.dialects import builtin
from xdsl.utils.exceptions import VerifyException

from tdgen import runtime as rt
from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.errors import PlainError
from tdgen.runtime.text.tokens import peek, starts_type

hooks = Hooks()

_LISTS = [
    f"#dlti.{name}"
    for name in ("dl_spec", "map", "target_system_spec", "target_device_spec")
]
_LAYOUT_KEYS = {
    f"dlti.{name}"
    for name in (
        *("endianness", "mangling_mode", "stack_alignment", "legal_int_widths"),
        *("default_memory_space", "alloca_memory_space", "program_memory_space"),
        *("global_memory_space", "function_pointer_alignment"),
    )
}
_TYPES_WITH_LAYOUT = ("!llvm.ptr", "!llvm.struct", "!llvm.array", "!ptr.ptr")


def _parse_key(parser: rt.AttrParser) -> rt.Attribute:
    if starts_type(parser):
        return parser.parse_type()
    if not peek(parser).startswith('"'):
        parser.raise_error("expected a type or a quoted string")
    return builtin.StringAttr(parser.parse_str_literal())


@hooks.parser("#dlti.dl_entry")
def parse_entry(p: rt.DefinitionParser) -> None:
    p.literal("<")
    p.values["key"] = _parse_key(p.parser)
    p.literal(",")
    p.values["value"] = p.parser.parse_attribute()
    p.literal(">")


@hooks.printer("#dlti.dl_entry")
def print_entry(p: rt.DefinitionPrinter) -> None:
    with p.printer.in_angle_brackets():
        p.printer.print_list(map(p.value, ("key", "value")), p.printer.print_attribute)


@hooks.parser(*_LISTS)
def parse_entries(p: rt.DefinitionParser) -> None:
    """`<i32 = dense<32> : vector<2xi64>, "key" = 1, #dlti.dl_entry<"other", 2>>`."""
    parser, start = p.parser, p.parser.pos

    def parse_one() -> Any:
        if starts_type(parser) or peek(parser).startswith('"'):
            key = _parse_key(parser)
            p.literal("=")
            return rt.make("#dlti.dl_entry", key, parser.parse_attribute())
        at, entry = parser.pos, parser.parse_attribute()
        if not mlir.is_a(entry, "#dlti.dl_entry"):
            parser.raise_error("failed to parse DLTI entry", at)
        return entry

    entries = parser.parse_comma_separated_list(parser.Delimiter.ANGLE, parse_one)
    if not entries and p.cls.name in (
        "dlti.target_system_spec",
        "dlti.target_device_spec",
    ):
        parser.raise_error("no DLTI entries provided", start)
    p.values["entries"] = tuple(entries)


def entries_of(listed: Any) -> list[tuple[Any, Any]]:
    """The keys and values of a layout, a map or a description of the target."""
    return [(e.values["key"], e.values["value"]) for e in listed.values["entries"]]


@hooks.printer(*_LISTS)
def print_entries(p: rt.DefinitionPrinter) -> None:
    def print_one(entry: tuple[Any, Any]) -> None:
        p.printer.print_list(entry, p.printer.print_attribute, " = ")

    with p.printer.in_angle_brackets():
        p.printer.print_list(entries_of(p.definition), print_one)


@hooks.verifier(*_LISTS)
def verify_entries(listed: rt.Definition) -> None:
    seen = set()
    for key, value in entries_of(listed):
        is_string = isinstance(key, builtin.StringAttr)
        if listed.name == "dlti.target_system_spec":
            if not is_string:
                raise VerifyException("non-string key of target system spec")
            if not mlir.implements(value, "TargetDeviceSpecInterface"):
                raise VerifyException(
                    f"value associated with key {key} is not a DLTI device spec"
                )
            if key in seen:
                raise VerifyException(
                    f"repeated device ID in dlti.target_system_spec: {key}"
                )
        elif listed.name == "dlti.target_device_spec" and not is_string:
            raise VerifyException(f"type as DLTI key is not allowed: '{key}'")
        if is_string and not key.data:
            raise VerifyException("empty string as DLTI key is not allowed")
        if key in seen:
            raise VerifyException(f"repeated DLTI key: {key}")
        seen.add(key)


@hooks.attribute_verifier("dlti")
def verify_attribute(op: rt.Operation, name: str, value: rt.Attribute) -> None:
    if name not in ("dlti.dl_spec", "dlti.target_system_spec", "dlti.map"):
        raise PlainError(op, f"attribute '{name}' not supported by dialect")
    if not mlir.is_a(value, "#" + name):
        raise PlainError(op, f"'{name}' is expected to be a #{name} attribute")
    if op.name == "builtin.module":
        verify_layout(op)


def verify_layout(op: rt.Operation) -> None:
    """`DataLayoutOpInterface`, for an op whose layout is its `dlti.dl_spec`."""
    layout = op.attributes.get("dlti.dl_spec")
    for key, value in entries_of(layout) if mlir.is_a(layout, _LISTS[0]) else ():
        if problem := _fault(key, value):
            raise PlainError(op, problem)


def _fault(key: Any, value: Any) -> str | None:
    if isinstance(key, builtin.StringAttr):
        if key.data.startswith("dlti.") and key.data not in _LAYOUT_KEYS:
            return f"unknown data layout entry name: {key.data}"
        if key.data == "dlti.endianness" and mlir.value_of(value) not in (
            "big",
            "little",
        ):
            return (
                "'dlti.endianness' data layout entry is expected to be either "
                "'big' or 'little'"
            )
    elif key == builtin.IndexType():
        if not isinstance(value, builtin.IntegerAttr):
            return "expected integer attribute in the data layout entry for 'index'"
    elif mlir.is_integer(key) or mlir.is_float(key):
        return _alignment_fault(
            value, f"data layout entry #dlti.dl_entry<{key}, {value}>"
        )
    elif mlir.is_a(key, "!llvm.ptr"):
        return _pointer_fault(key, value)
    elif mlir.is_a(key, "!llvm.struct") and mlir.parameter(key, "body"):
        return f"unexpected layout attribute for struct '{key}'"
    elif "." not in key.name.removeprefix("builtin."):
        return "unexpected data layout for a built-in type"
    elif not mlir.is_opaque(key) and not mlir.implements(
        key, "DataLayoutTypeInterface", *_TYPES_WITH_LAYOUT
    ):
        return "data layout specified for a type that does not support it"
    return None


def _pointer_fault(pointer: Any, value: Any) -> str | None:
    """The numbers are the size, two alignments, and perhaps the width of an index."""
    if not mlir.is_dense_int_elements(value) or len(value) not in (3, 4):
        return (
            f"expected layout attribute for '{pointer}' to be a dense integer elements "
            "attribute with 3 or 4 elements"
        )
    if value.get_element_type() != builtin.i64:
        return f"expected i64 parameters for '{pointer}'"
    if mlir.elements(value)[2] < mlir.elements(value)[1]:
        return (
            "preferred alignment is expected to be at least as large as ABI alignment"
        )
    return None


def _alignment_fault(value: Any, entry: str) -> str | None:
    if not mlir.is_dense_int_elements(value) or value.get_element_type() != builtin.i64:
        return f"expected a dense i64 elements attribute in the {entry}"
    alignments = mlir.elements(value)
    if len(alignments) not in (1, 2):
        return f"expected 1 or 2 elements in the {entry}"
    if alignments[-1] < alignments[0]:
        return (
            "preferred alignment is expected to be greater than or equal to the abi "
            f"alignment in {entry}"
        )
    return None
