"""The `p` of an op's printer hook. Fields go by their `.td` names."""

from collections.abc import Callable, Sequence
from typing import Any

from xdsl.ir import Attribute
from xdsl.printer import Printer

from tdgen.runtime.attributes.codecs import Codec
from tdgen.runtime.ops import format_output
from tdgen.runtime.ops.base import Op
from tdgen.runtime.text.steps import LiteralPrinter


class OpPrinter(LiteralPrinter):
    def __init__(self, op: Op, printer: Printer) -> None:
        self.op = op
        self.printer = printer
        self._layout = op.layout

    def generic(self) -> None:
        """For a printer hook whose syntax would lose part of this op."""
        if restart := getattr(self.printer, "restart_in_generic_form", None):
            restart()
        else:
            # xDSL's own printer cannot take back the name, but nothing is lost.
            self.printer.print_op_with_default_format(self.op)

    def has(self, *names: str) -> bool:
        """Whether any of the fields is there and differs from its default."""
        return any(map(self._has, names))

    def _has(self, name: str) -> bool:
        if field := self._layout.inherent.get(name):
            return field.is_set(self.op)
        items, member = self._items(name), self._layout.members.get(name)
        if member and member.role == "region" and member.arity == "single":
            return items[0].first_block is not None
        return bool(self.value(name) if member and member.arity == "nested" else items)

    def value(self, name: str) -> Any:
        return self._layout.fields[name].read(self.op)

    def type_of(self, name: str) -> Any:
        """A field's type; `*operand` and `*result` stand for all of a role."""
        is_role = name.startswith("*")
        return format_output.types_of(
            self._items(name) if is_role else self.value(name)
        )

    def operand(self, name: str) -> None:
        self._each(name, self.printer.print_ssa_value)

    def type(self, name: str, codec: Codec | None = None) -> None:
        if codec:
            self._each(name, lambda value: codec.print(self.printer, value.type))
        else:
            self._each(name, lambda value: self.printer.print_attribute(value.type))

    def attribute(self, name: str, codec: Codec | None = None) -> None:
        self._layout.inherent[name].print(self.printer, self.op, codec)

    def region(self, name: str, implicit_terminator: bool = False) -> None:
        format_output.print_regions(
            self.printer, self._items(name), implicit_terminator
        )

    def successor(self, name: str) -> None:
        self._each(name, self.printer.print_block_name)

    def all(self, role: str, implicit_terminator: bool = False) -> None:
        """The directives `operands`, `regions` and `successors`."""
        if role == "region":
            format_output.print_regions(
                self.printer, self.op.regions, implicit_terminator
            )
        elif role == "successor":
            format_output.print_successors(self.printer, self.op.successors)
        else:
            format_output.print_operands(self.printer, self.op.operands)

    def all_types(self, role: str) -> None:
        format_output.print_types(self.printer, self._items("*" + role))

    def functional_type(self, inputs: str, outputs: str) -> None:
        format_output.print_function_type(
            self.printer, self._items(inputs), self._items(outputs)
        )

    def attr_dict(
        self, *elided: str, keyword: bool = False, properties: bool = True
    ) -> None:
        """Print whatever is neither `elided` nor at its default, after a space."""
        format_output.print_attr_dict(
            self.printer, self.op, *elided, keyword=keyword, properties=properties
        )

    def attr_dict_entries(
        self, *elided: str, properties: bool = True
    ) -> dict[str, Attribute]:
        return format_output.attr_dict_entries(self.op, *elided, properties=properties)

    def prop_dict(self, *elided: str) -> None:
        format_output.print_prop_dict(self.printer, self.op, *elided)

    def _items(self, name: str) -> Sequence[Any]:
        if name.startswith("*"):
            return self._layout.groups[name[1:]].items(self.op)
        return self._layout.members[name].items(self.op)

    def _each(self, name: str, write: Callable[[Any], object]) -> None:
        member = self._layout.members[name]
        if member.arity == "single":
            write(member.read(self.op))
        elif member.arity != "nested":
            self.printer.print_list(member.items(self.op), write)
        else:
            format_output.print_runs(
                self.printer,
                member.read(self.op),
                lambda printer, run: printer.print_list(run, write),
            )
