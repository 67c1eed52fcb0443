"""Operations and regions, laid out as mlir-opt lays them out."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NoReturn

from xdsl.dialects.builtin import Builtin, UnregisteredOp
from xdsl.ir import Attribute, Block, Operation, Region, SSAValue
from xdsl.traits import IsTerminator

from tdgen.asm.attribute_printer import AttributePrinter, quoted, with_distinct_ids
from tdgen.asm.names import Names
from tdgen.asm.repeats import contents, layout_of
from tdgen.ir import hosts
from tdgen.ir.context import LayeredContext
from tdgen.ir.places import blamed, op_name

_UNKNOWN = "<<UNKNOWN SSA VALUE>>"


class _NotSpellable(Exception):
    pass


def module_text(root: Operation, context: LayeredContext | None, generic: bool) -> str:
    printer = ModulePrinter(root, context, generic)
    printer.print_op(root)
    printer.print_metadata([Builtin])
    ids: dict[int, int] = {}
    text = "".join(printer.parts) + "\n"
    return with_distinct_ids(text, lambda serial: ids.setdefault(serial, len(ids)))


class ModulePrinter(AttributePrinter):
    def __init__(
        self, root: Operation, context: LayeredContext | None, generic: bool
    ) -> None:
        super().__init__(generic)
        self._context = context
        self._names = Names(root, generic)
        self._default_dialect = "builtin"
        self._layouts: dict[Hashable, str | None] = {}
        self._unprinted: set[str] | None = None

    def print_ssa_value(self, value: SSAValue) -> str:
        name = self._names.values.get(value, _UNKNOWN)
        self.parts.append(name)
        return name[1:]

    def print_block_name(self, block: Block) -> str:
        name = f"bb{self._names.blocks.get(block, '_unknown')}"
        self.parts.append("^" + name)
        return name

    def print_operands(self, operands: Sequence[SSAValue]) -> None:
        names = (self._names.values.get(value, _UNKNOWN) for value in operands)
        self.parts.append(f"({', '.join(names)})")

    def print_function_type(
        self, input_types: Iterable[Attribute], output_types: Iterable[Attribute]
    ) -> None:
        inputs = ", ".join(map(self.text, input_types))
        outputs = [*map(self.text, output_types)]
        is_bare = len(outputs) == 1 and not outputs[0].startswith("(")
        self.parts.append(
            f"({inputs}) -> " + (outputs[0] if is_bare else f"({', '.join(outputs)})")
        )

    def print_successors(self, successors: Sequence[Block]) -> None:
        if successors:
            with self.in_square_brackets():
                self.print_list(successors, self.print_block_name)

    def print_op(self, op: Operation) -> None:
        if op.results:
            name, grouped, _ = self._names.values[next(iter(op.results))].partition("#")
            count = f":{len(op.results)}" if grouped else ""
            if not grouped:
                name = ", ".join(self._names.values[result] for result in op.results)
            self.parts.append(f"{name}{count} = ")
        if op.regions or op.successor_uses:
            self._print_afresh(op)
            return
        operands = [self._names.values.get(value, _UNKNOWN) for value in op.operands]
        key = (self._default_dialect, *contents(op), *map(operands.index, operands))
        if (layout := self._layouts.get(key)) is not None:
            self.parts.append(layout.format(*operands))
            return
        start = len(self.parts)
        self._print_afresh(op)
        self._layouts[key] = layout_of("".join(self.parts[start:]), operands)

    def _print_afresh(self, op: Operation) -> None:
        outer, self._unprinted = self._unprinted, None
        start, indent = len(self.parts), self._indent
        try:
            if self.print_generic_format or not self._print_custom(op):
                del self.parts[start:]
                self._indent = indent
                self._print_generic(op)
        except Exception as problem:
            raise blamed(op, problem) from problem
        self._unprinted = outer

    def restart_in_generic_form(self) -> NoReturn:
        """For an op's `print` to call when its syntax would lose something."""
        raise _NotSpellable

    def _print_custom(self, op: Operation) -> bool:
        kind = type(op)
        if not hosts.has_syntax(kind):
            return self._print_borrowed(op)
        repair = hosts.repair_for(kind)
        if not repair.is_printable(op):
            return False
        dialect, _, short = op.name.partition(".")
        elided = dialect == self._default_dialect and "." not in short
        self.parts.append(short if elided else op.name)
        if repair.print:
            repair.print(op, self)
            return True
        # Some of xDSL's printers leave out attributes; the generic form cannot.
        is_watched = op.attributes and hosts.is_stock(kind)
        missing = self._unprinted = set(op.attributes) if is_watched else None
        try:
            op.print(self)
        except _NotSpellable:
            return False
        return not missing

    def _print_borrowed(self, op: Operation) -> bool:
        """In the syntax of the op's next definition, if that one can hold all of it."""
        found = self._context and self._context.find_op(op.name, custom=True)
        if not found or not hosts.prints_all_properties(found[0]):
            return False
        own, op.__class__ = type(op), found[0]
        try:
            return hosts.is_valid(op) and self._print_custom(op)
        finally:
            op.__class__ = own

    def print_attr_dict(self, attr_dict: Mapping[str, Attribute]) -> None:
        if self._unprinted:
            self._unprinted.difference_update(attr_dict)
        super().print_attr_dict(attr_dict)

    def _print_generic(self, op: Operation) -> None:
        self.parts.append(quoted(op_name(op).encode()))
        self.print_operands(op.operands)
        self.print_successors(op.successors)
        extra = hosts.repair_for(type(op)).extra_properties
        moved = {name: op.attributes[name] for name in extra if name in op.attributes}
        self._print_op_properties(op.properties | moved)
        if op.regions:
            with self.delimited(" (", ")"):
                self.print_list(op.regions, self.print_region)
        hidden = ("op_name__",) if isinstance(op, UnregisteredOp) else extra
        self.print_op_attributes(op.attributes, reserved_attr_names=hidden)
        self.parts.append(" : ")
        self.print_function_type(op.operand_types, op.result_types)

    def print_region(
        self,
        region: Region,
        print_entry_block_args: bool = True,
        print_empty_block: bool = True,
        print_block_terminators: bool = True,
    ) -> None:
        outer = self._default_dialect
        owner = region.parent
        self._default_dialect = (
            hosts.printed_default_dialect(type(owner)) if owner else ""
        )
        self.parts.append("{")
        for index, block in enumerate(region.blocks):
            if index:
                self.print_block(block)
                continue
            labelled = print_entry_block_args and bool(block.args)
            labelled |= print_empty_block and block.is_empty
            self.print_block(block, labelled, print_block_terminators)
        self.print_string("\n}")
        self._default_dialect = outer

    def print_block(
        self,
        block: Block,
        print_block_args: bool = True,
        print_block_terminator: bool = True,
    ) -> None:
        if print_block_args:
            self.print_string("\n")
            self.print_block_name(block)
            if block.args:
                with self.in_parens():
                    self.print_list(block.args, self.print_block_argument)
            self.parts.append(":" + self._predecessor_comment(block))
        last = block.last_op
        hide_last = (
            not print_block_terminator
            and last is not None
            and last.has_trait(IsTerminator, value_if_unregistered=False)
            and not last.attributes
        )
        self._indent += 1
        new_line = "\n" + "  " * self._indent
        for op in block.ops:
            if not (hide_last and op is last):
                self.parts.append(new_line)
                self.print_op(op)
        self._indent -= 1

    def _predecessor_comment(self, block: Block) -> str:
        numbers = sorted(self._names.blocks[other] for other in block.predecessors())
        labels = ", ".join(f"^bb{number}" for number in numbers)
        if not numbers:
            return "  // no predecessors" if block.prev_block else ""
        if len(numbers) == 1:
            return f"  // pred: {labels}"
        return f"  // {len(numbers)} preds: {labels}"
