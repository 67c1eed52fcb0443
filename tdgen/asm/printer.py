"""Operations and regions, laid out as mlir-opt lays them out."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NoReturn

from xdsl.dialects.builtin import UnregisteredOp
from xdsl.ir import Attribute, Block, BlockArgument, Operation, Region, SSAValue

from tdgen.asm import builtin_forms
from tdgen.asm.attribute_printer import (
    AttributePrinter,
    string_literal,
    with_distinct_ids,
)
from tdgen.asm.names import Names
from tdgen.asm.recasting import Recaster
from tdgen.asm.resources import metadata_text
from tdgen.diagnostics import TdgenError
from tdgen.ir import twins
from tdgen.ir.attributes import RESOURCES, FileResources
from tdgen.ir.builtin_ops import WHOLE_PROPERTIES
from tdgen.ir.context import LayeredContext
from tdgen.ir.kinds import kind_of
from tdgen.ir.places import blamed
from tdgen.ir.walks import blocks_of
from tdgen.runtime.errors import op_name
from tdgen.runtime.ops.base import Op
from tdgen.runtime.xdsl_private import operands_of, ops_of, successors_of, type_of

_UNKNOWN = "<<UNKNOWN SSA VALUE>>"


class _NotSpellable(Exception):
    pass


def module_text(
    root: Operation,
    context: LayeredContext,
    generic: bool,
    debuginfo: bool = False,
    cls: "type[ModulePrinter] | None" = None,
) -> str:
    context = context.view(generated=True)
    printer = (cls or ModulePrinter)(root, context, generic, debuginfo)
    printer.print_op(root)
    text = printer.whole_text()
    read = RESOURCES.get(root) or FileResources({}, {})
    text += metadata_text(text, printer.blobs, read)
    ids: dict[int, int] = {}
    return with_distinct_ids(text, lambda serial: ids.setdefault(serial, len(ids)))


class ModulePrinter(AttributePrinter):
    def __init__(
        self, root: Operation, context: LayeredContext, generic: bool, debuginfo: bool
    ) -> None:
        context.memo.trim()
        super().__init__(generic, debuginfo, context.memo.texts)
        self._context = context
        self._recaster = Recaster(context)
        self._names = Names(root, generic)
        self._value_names = self._names.values
        self._default_dialect = "builtin"
        self._unprinted: set[str] | None = None

    def whole_text(self) -> str:
        return "".join(self.parts) + "\n"

    def _op_location(self, op: Operation) -> str:
        return self.text(op.location)

    def _argument_location(self, argument: BlockArgument) -> str:
        return self.text(argument.location)

    def print_ssa_value(self, value: SSAValue) -> str:
        name = self._value_names.get(id(value), _UNKNOWN)
        self.parts.append(name)
        return name[1:]

    def name_of(self, value: SSAValue) -> str:
        return self._value_names.get(id(value), _UNKNOWN)

    def shadow(self, arguments: Sequence[SSAValue], values: Sequence[SSAValue]) -> None:
        """The arguments of an isolated region take the names of values outside it."""
        for argument, value in zip(arguments, values, strict=False):
            self._value_names[id(argument)] = self.name_of(value)

    def print_block_name(self, block: Block) -> str:
        name = f"bb{self._names.blocks.get(block, '_unknown')}"
        self.parts.append("^" + name)
        return name

    def print_block_argument(self, arg: BlockArgument, print_type: bool = True) -> None:
        self.print_ssa_value(arg)
        if print_type:
            self.parts.append(": " + self.text(arg.type))
            if self.print_debuginfo:
                self.parts.append(" " + self._argument_location(arg))

    def print_operands(self, operands: Sequence[SSAValue]) -> None:
        names = (self._value_names.get(id(value), _UNKNOWN) for value in operands)
        self.parts.append(f"({', '.join(names)})")

    def print_function_type(
        self, input_types: Iterable[Attribute], output_types: Iterable[Attribute]
    ) -> None:
        self.parts.append(self.signature_text(input_types, output_types))

    def print_operation_type(self, op: Operation) -> None:
        self.print_function_type(
            map(type_of, operands_of(op)), map(type_of, op.results)
        )

    def print_successors(self, successors: Sequence[Block]) -> None:
        if successors:
            with self.in_square_brackets():
                self.print_list(successors, self.print_block_name)

    def print_op(self, op: Operation) -> None:
        parts, results = self.parts, op.results
        if len(results) == 1:
            parts.append(self._value_names[id(*results)] + " = ")
        elif results:
            parts.append(self._names.bindings[id(op)] + " = ")
        start, depth = len(parts), self.depth
        try:
            if self.print_generic_format or not self._print_custom(op):
                del parts[start:]
                self.depth = depth
                self._print_generic(op)
        except TdgenError:
            raise
        except Exception as problem:
            raise blamed(op, problem) from problem
        if self.print_debuginfo:
            parts.append(" " + self._op_location(op))

    def restart_in_generic_form(self) -> NoReturn:
        """For an op's `print` to call when its syntax would lose something."""
        raise _NotSpellable

    def _print_custom(self, op: Operation) -> bool:
        kind = kind_of(op.__class__)
        if not kind.has_syntax:
            return self._print_borrowed(op)
        name = op.name
        elided = kind.dialect == self._default_dialect and name.count(".") == 1
        self.parts.append(name.partition(".")[2] if elided else name)
        try:
            if kind.is_foreign:
                return self._print_foreign(op)
            if kind.dialect == "builtin" and type(op) in builtin_forms.PRINTERS:
                builtin_forms.PRINTERS[type(op)](op, self)
            else:
                op.print(self)
        except _NotSpellable:
            return False
        return True

    def _print_foreign(self, op: Operation) -> bool:
        """Some of xDSL's printers leave out attributes; the generic form cannot."""
        outer, self._unprinted = self._unprinted, set(op.attributes)
        try:
            op.print(self)
            return not self._unprinted
        finally:
            self._unprinted = outer

    def _print_borrowed(self, op: Operation) -> bool:
        """In the syntax of the op's next definition, if that one can hold all of it."""
        found = self._context.find_op(op.name, custom=True)
        if found is None or isinstance(op, UnregisteredOp):
            return False
        with (
            suppress(Exception),
            twins.meanwhile(op, self._recaster.twin(op, *found, exact=True)) as twin,
        ):
            twin.verify_()
            return self._print_custom(twin)
        return False

    def print_attr_dict(self, attr_dict: Mapping[str, Attribute]) -> None:
        if self._unprinted:
            self._unprinted.difference_update(attr_dict)
        super().print_attr_dict(attr_dict)

    def _print_generic(self, op: Operation) -> None:
        self.parts.append(string_literal(op_name(op)))
        self.print_operands(operands_of(op))
        self.print_successors(successors_of(op))
        absent = op.layout.absent_units if isinstance(op, Op) else {}
        if WHOLE_PROPERTIES in op.properties:
            self.parts.append(f" <{self.text(op.properties[WHOLE_PROPERTIES])}>")
        elif properties := absent | op.properties:
            self.parts.append(f" <{self.dictionary_text(properties)}>")
        self._print_regions(op)
        attributes = dict(op.attributes)
        if isinstance(op, UnregisteredOp):
            del attributes["op_name__"]
        if attributes:
            self.parts.append(" " + self.dictionary_text(attributes))
        self.parts.append(" : ")
        self.print_operation_type(op)

    def _print_regions(self, op: Operation) -> None:
        if op.regions:
            with self.delimited(" (", ")"):
                self.print_list(op.regions, self.print_region)

    def print_region(
        self,
        region: Region,
        print_entry_block_args: bool = True,
        print_empty_block: bool = True,
        print_block_terminators: bool = True,
    ) -> None:
        outer, owner = (self._default_dialect, self._unprinted), region.parent
        self._default_dialect = kind_of(type(owner)).default_dialect if owner else ""
        self._unprinted = None
        self.parts.append("{")
        for index, block in enumerate(blocks_of(region)):
            if index:
                self.print_block(block)
                continue
            labelled = print_entry_block_args and bool(block.args)
            labelled |= print_empty_block and block.is_empty
            self.print_block(block, labelled, print_block_terminators)
        self.print_string("\n}")
        self._default_dialect, self._unprinted = outer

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
        ops = ops_of(block)
        may_hide = ops and not print_block_terminator and not ops[-1].attributes
        if may_hide and kind_of(type(ops[-1])).is_terminator:
            ops.pop()
        self.depth += 1
        new_line = "\n" + "  " * self.depth
        for op in ops:
            self.parts.append(new_line)
            self.print_op(op)
        self.depth -= 1

    def _predecessor_comment(self, block: Block) -> str:
        numbers = sorted(self._names.blocks[other] for other in block.predecessors())
        labels = ", ".join(f"^bb{number}" for number in numbers)
        if not numbers:
            return "  // no predecessors" if block.prev_block else ""
        if len(numbers) == 1:
            return f"  // pred: {labels}"
        return f"  // {len(numbers)} preds: {labels}"
