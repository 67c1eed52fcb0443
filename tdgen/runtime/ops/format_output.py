"""Printing the parts of an op's custom syntax."""

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Block, Region, SSAValue
from xdsl.printer import Printer

from tdgen.runtime.ops.base import Op


def print_operands(printer: Printer, values: Iterable[SSAValue]) -> None:
    printer.print_list(values, printer.print_ssa_value)


def print_types(printer: Printer, values: Iterable[SSAValue]) -> None:
    printer.print_list([value.type for value in values], printer.print_attribute)


def print_successors(printer: Printer, blocks: Iterable[Block]) -> None:
    printer.print_list(blocks, printer.print_block_name)


def print_runs(
    printer: Printer,
    runs: Sequence[Sequence[Any]],
    write: Callable[[Printer, Sequence[Any]], None],
) -> None:
    """`(a, b), (), (c)`."""
    for index, run in enumerate(runs):
        printer.print_string(", (" if index else "(")
        write(printer, run)
        printer.print_string(")")


def print_regions(
    printer: Printer, regions: Iterable[Region], implicit_terminator: bool = False
) -> None:
    printer.print_list(
        regions, lambda region: print_region(printer, region, implicit_terminator)
    )


def print_region(
    printer: Printer, region: Region, implicit_terminator: bool = False
) -> None:
    block = region.first_block
    last = block.last_op if block and implicit_terminator else None
    is_plain = last and not (
        last.operands or last.results or last.attributes or last.properties
    )
    printer.print_region(
        region, print_empty_block=False, print_block_terminators=not is_plain
    )


def result_field_names(op: Op) -> list[str | None]:
    """The first value of each result field is named after the field."""
    return [
        field.name if field.is_named and not index else None
        for field in op.layout.results.members
        for index in range(len(field.items(op)))
    ]


def types_of(values: Any) -> Any:
    """The types of a field's values, in the same shape."""
    if isinstance(values, Sequence):
        return tuple(map(types_of, values))
    return None if values is None else values.type


def print_function_type(
    printer: Printer, inputs: Iterable[SSAValue], outputs: Iterable[SSAValue]
) -> None:
    printer.print_function_type([v.type for v in inputs], [v.type for v in outputs])


def print_attr_dict(
    printer: Printer,
    op: Op,
    *elided: str,
    keyword: bool = False,
    properties: bool = True,
) -> None:
    """Print whatever is neither `elided` nor at its default, after a space."""
    if not op.attributes and (not op.properties or op.properties.keys() <= {*elided}):
        return
    if entries := attr_dict_entries(op, *elided, properties=properties):
        printer.print_string(" attributes " if keyword else " ")
        printer.print_attr_dict(entries)


def attr_dict_entries(
    op: Op, *elided: str, properties: bool = True
) -> dict[str, Attribute]:
    entries = _properties(op, elided) if properties else {}
    if op.attributes:
        entries |= {k: v for k, v in op.attributes.items() if k not in elided}
    return dict(sorted(entries.items())) if entries else entries


def print_prop_dict(printer: Printer, op: Op, *elided: str) -> None:
    printer.print_string(" ")
    if entries := _properties(op, elided):
        printer.print_string("<")
        printer.print_attribute(builtin.DictionaryAttr(dict(sorted(entries.items()))))
        printer.print_string(">")


def _properties(op: Op, elided: Collection[str]) -> dict[str, Attribute]:
    inherent = op.layout.inherent
    return {
        name: stored
        for name, stored in op.properties.items()
        if name not in elided and (name not in inherent or inherent[name].is_set(op))
    }
