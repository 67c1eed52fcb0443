"""The steps that a generated `print` is made of. Fields go by their `.td` names."""

from collections.abc import Callable, Sequence
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Region
from xdsl.printer import Printer

from tdgen.runtime import mlir
from tdgen.runtime.codecs import Codec
from tdgen.runtime.op import Op
from tdgen.runtime.steps import LiteralPrinter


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
        if name.startswith("*"):
            return bool(self._types(name))
        if member := self._layout.members.get(name):
            items = member.items(self.op)
            if member.role == "region" and member.arity == "single":
                return bool(items[0].blocks)
            return bool(member.read(self.op) if member.arity == "nested" else items)
        stored = self.op.properties.get(name)
        return stored is not None and stored != self._layout.inherent[name].default

    def value(self, name: str) -> Any:
        return self.op.field(name)

    def type_of(self, name: str) -> Any:
        """A field's type; `*operand` and `*result` stand for all of a role."""
        if name.startswith("*"):
            return self._types(name)
        value = self.op.field(name)
        if self._layout.members[name].arity == "nested":
            return tuple(map(mlir.types_of, value))
        return None if value is None else mlir.type_of(value)

    def operand(self, name: str) -> None:
        self._each(name, self.printer.print_ssa_value)

    def type(self, name: str, codec: Codec | None = None) -> None:
        if codec:
            self._each(name, lambda value: codec.print(self.printer, value.type))
        else:
            self._each(name, lambda value: self.printer.print_attribute(value.type))

    def attribute(self, name: str, codec: Codec | None = None) -> None:
        field = self._layout.inherent[name]
        codec = codec or field.kind.codec
        codec.print(self.printer, codec.from_attribute(field.read(self.op)))

    def region(self, name: str, implicit_terminator: bool = False) -> None:
        self._each(name, lambda region: self._region(region, implicit_terminator))

    def _region(self, region: Region, implicit_terminator: bool) -> None:
        block = region.blocks.first
        last = block.last_op if block and implicit_terminator else None
        is_plain = last and not (
            last.operands or last.results or last.attributes or last.properties
        )
        self.printer.print_region(
            region, print_empty_block=False, print_block_terminators=not is_plain
        )

    def successor(self, name: str) -> None:
        self._each(name, self.printer.print_block_name)

    def all(self, role: str, implicit_terminator: bool = False) -> None:
        """The directives `operands`, `regions` and `successors`."""
        write: dict[str, Callable[[Any], object]] = {
            "operand": self.printer.print_ssa_value,
            "region": lambda region: self._region(region, implicit_terminator),
            "successor": self.printer.print_block_name,
        }
        self.printer.print_list(self._layout.groups[role].items(self.op), write[role])

    def all_types(self, role: str) -> None:
        self.printer.print_list(self._types("*" + role), self.printer.print_attribute)

    def functional_type(self, inputs: str, outputs: str) -> None:
        self.printer.print_function_type(self._types(inputs), self._types(outputs))

    def attr_dict(
        self, *elided: str, keyword: bool = False, properties: bool = True
    ) -> None:
        """Print whatever is neither `elided` nor at its default, after a space."""
        if entries := self.attr_dict_entries(*elided, properties=properties):
            self.text(" attributes " if keyword else " ")
            self.printer.print_attr_dict(entries)

    def attr_dict_entries(
        self, *elided: str, properties: bool = True
    ) -> dict[str, Attribute]:
        entries = self._properties(elided) if properties else {}
        if self.op.attributes:
            entries |= {k: v for k, v in self.op.attributes.items() if k not in elided}
        return dict(sorted(entries.items())) if entries else entries

    def prop_dict(self, *elided: str) -> None:
        self.text(" ")
        if entries := self._properties(elided):
            self.text("<")
            self.printer.print_attribute(
                builtin.DictionaryAttr(dict(sorted(entries.items())))
            )
            self.text(">")

    def _properties(self, elided: Sequence[str]) -> dict[str, Attribute]:
        inherent = self._layout.inherent
        return {
            name: stored
            for name, stored in self.op.properties.items()
            if name not in elided and (name not in inherent or self._has(name))
        }

    def _types(self, name: str) -> tuple[Attribute, ...]:
        if name.startswith("*"):
            return mlir.types_of(self._layout.groups[name[1:]].items(self.op))
        return mlir.types_of(self._layout.members[name].items(self.op))

    def _each(self, name: str, write: Callable[[Any], object]) -> None:
        member = self._layout.members[name]
        if member.arity == "single":
            write(member.items(self.op)[0])
        elif member.arity != "nested":
            self.printer.print_list(member.items(self.op), write)
        else:
            for index, run in enumerate(member.read(self.op)):
                self.text(", (" if index else "(")
                self.printer.print_list(run, write)
                self.text(")")
