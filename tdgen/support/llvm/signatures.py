"""The parameter lists of functions and calls, each entry with its attributes."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, SSAValue

from tdgen import runtime as rt


@dataclass
class Parameters:
    types: list[Attribute] = field(default_factory=list)
    dictionaries: list[dict[str, Attribute]] = field(default_factory=list)
    # The entries that have a name, which become the entry block's arguments.
    named: list[rt.Parser.Argument] = field(default_factory=list)
    is_variadic: bool = False

    def store(self, p: rt.OpParser[Any], name: str) -> None:
        """Keep the attributes, if any entry has one, as the property `name`."""
        if any(self.dictionaries):
            p.properties[name] = builtin.ArrayAttr(
                map(builtin.DictionaryAttr, self.dictionaries)
            )


def parse_parameters(parser: rt.Parser, may_vary: bool = False) -> Parameters:
    """`(%a: i32 {llvm.noundef}, ...)`, with or without the names."""
    found, start = Parameters(), parser.pos

    def parse_entry() -> None:
        if found.is_variadic:
            parser.raise_error(
                "variadic arguments must be in the end of the argument list"
            )
        if may_vary and parser.parse_optional_punctuation("..."):
            found.is_variadic = True
            return
        argument = parser.parse_optional_argument()
        found.types.append(argument.type if argument else parser.parse_type())
        found.dictionaries.append(parser.parse_optional_attr_dict())
        if argument:
            argument.location = parser.parse_optional_location()
            found.named.append(argument)

    parser.parse_comma_separated_list(parser.Delimiter.PAREN, parse_entry)
    if 0 < len(found.named) < len(found.types):
        parser.raise_error("expected all arguments to be named, or none", start)
    return found


def parse_results(p: rt.OpParser[Any]) -> Parameters:
    """Nothing, `-> i32` or `-> (i32 {llvm.noundef})`."""
    if not p.accepts("->"):
        return Parameters()
    if p.follows("("):
        return parse_parameters(p.parser)
    return Parameters([p.parser.parse_type()], [{}])


def parse_body(p: rt.OpParser[Any], arguments: Sequence[rt.Parser.Argument]) -> None:
    start = p.parser.pos
    body = p.parser.parse_optional_region(arguments or None)
    if body is not None and not body.blocks:
        p.parser.raise_error("expected non-empty function body", start)
    p.set("body", body)


def dictionaries(op: rt.Operation, name: str) -> list[dict[str, Attribute]]:
    """The contents of `arg_attrs` or its like; an empty list if the op has none."""
    listed: Any = op.properties.get(name, ())
    return [dict(entry.data) for entry in listed]


def print_parameters(
    p: rt.OpPrinter,
    types: Sequence[Attribute],
    attributes: str,
    values: Sequence[SSAValue] = (),
    is_variadic: bool = False,
    separator: str = ": ",
) -> None:
    listed = dictionaries(p.op, attributes)
    p.text("(")
    for index, type_ in enumerate(types):
        p.text(", " if index else "")
        if values:
            p.printer.print_ssa_value(values[index])
            p.text(separator)
        p.printer.print_attribute(type_)
        if index < len(listed) and listed[index]:
            p.text(" ")
            p.printer.print_attr_dict(listed[index])
    if is_variadic:
        p.text(", ..." if types else "...")
    p.text(")")


def print_results(p: rt.OpPrinter, types: Sequence[Attribute]) -> None:
    p.text(" -> ")
    is_plain = len(types) == 1 and not isinstance(types[0], builtin.FunctionType)
    if is_plain and not any(dictionaries(p.op, "res_attrs")):
        p.printer.print_attribute(types[0])
    else:
        print_parameters(p, types, "res_attrs")


def verify_function(
    op: rt.Op, inputs: Sequence[Attribute], outputs: Sequence[Attribute], extra: int = 0
) -> None:
    """What all functions must meet. The entry block has `extra` more arguments."""
    for name, noun, types in (
        ("arg_attrs", "argument", inputs),
        ("res_attrs", "result", outputs),
    ):
        listed = dictionaries(op, name)
        if name in op.properties and len(listed) != len(types):
            raise op.op_error(
                f"expects {noun} attribute array to have the same number of elements "
                f"as the number of function {noun}s, got {len(listed)}, "
                f"but expected {len(types)}"
            )
        if any("." not in key for entry in listed for key in entry):
            raise op.op_error(f"{noun}s may only have dialect attributes")
    entry = op.regions[0].first_block
    if entry is None:
        return
    if len(entry.args) != len(inputs) + extra:
        raise op.op_error(
            f"entry block must have {len(inputs) + extra} arguments "
            "to match function signature"
        )
    for index, (found, wanted) in enumerate(zip(entry.arg_types, inputs, strict=False)):
        if found != wanted:
            raise op.op_error(
                f"type of entry block argument #{index}('{found}') must match the type "
                f"of the corresponding argument in function signature('{wanted}')"
            )
