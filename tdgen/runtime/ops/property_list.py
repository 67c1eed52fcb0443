"""`prop-dict` as MLIR 24 spells it: `<alignment = 4, nontemporal>`."""

from collections.abc import Collection

from xdsl.dialects import builtin
from xdsl.ir import Attribute
from xdsl.parser import Parser
from xdsl.printer import Printer

from tdgen.runtime.attributes.attribute_codecs import DenseArray, WholeAttribute
from tdgen.runtime.attributes.codec_base import Codec
from tdgen.runtime.attributes.codecs import Case, Unit
from tdgen.runtime.ops.layout import LaidOutOp, Layout
from tdgen.runtime.xdsl_private import peek


def parse_property_list(
    parser: Parser, layout: Layout, known: Collection[str]
) -> dict[str, Attribute]:
    """`known` are the properties that the op has already."""
    found: dict[str, Attribute | None] = {}

    def entry() -> None:
        name = peek(parser)
        if name in found or name in known or name not in layout.property_names:
            parser.raise_error(
                f"duplicate or unknown property in properties dictionary: {name}"
            )
        parser.parse_characters(name)
        codec = _codec(layout, name)
        if isinstance(codec, Unit) and peek(parser) != "=":
            found[name] = builtin.UnitAttr()
        else:
            parser.parse_characters("=")
            found[name] = codec.to_attribute(codec.parse(parser))

    parser.parse_comma_separated_list(parser.Delimiter.ANGLE, entry)
    return {name: stored for name, stored in found.items() if stored is not None}


def print_property_list(printer: Printer, op: LaidOutOp, *elided: str) -> None:
    """ODS properties come before attributes, and defaults are left out."""
    layout = op.layout
    fields = [field for field in layout.inherent.values() if field.is_set(op)]
    names = [
        *(field.name for field in fields if field.kind.is_property),
        *(name for name in layout.segment_names if name in op.properties),
        *(field.name for field in fields if not field.kind.is_property),
    ]

    def entry(name: str) -> None:
        printer.print_string(name)
        if not isinstance(codec := _codec(layout, name), Unit):
            printer.print_string(" = ")
            codec.print(printer, codec.from_attribute(op.properties[name]))

    if shown := [name for name in names if name not in elided]:
        printer.print_string(" <")
        printer.print_list(shown, entry)
        printer.print_string(">")


def _codec(layout: Layout, name: str) -> Codec:
    if name in layout.segment_names:
        return DenseArray(builtin.i32)
    kind = layout.inherent[name].kind
    codec = kind.codec
    if isinstance(codec, Case) and kind.is_property and not codec.keyword:
        # Its commas would be taken for those of the list.
        return (
            WholeAttribute()
            if "," in getattr(codec.enum, "__separator__", "")
            else codec
        )
    return codec
