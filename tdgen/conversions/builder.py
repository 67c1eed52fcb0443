"""What a rule that lowers to `llvm` is given: its operands in LLVM's types, and a chip.

In a rule's hands a scalar or a vector of one dimension is an SSA value, a larger vector is
the list of its rows, and a memref is a `MemRef`. A rule returns any of these, an op with
one result, or an `Integer`; or a tuple of them for several results.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, count, islice, product
from typing import Any, TypeAlias

from xdsl.context import Context
from xdsl.dialects import builtin
from xdsl.ir import Attribute, Block, Operation, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from tdgen import runtime as rt
from tdgen.conversions import types
from tdgen.conversions.descriptors import MemRef, number_positions, static_numbers
from tdgen.conversions.integers import Bits
from tdgen.conversions.llvm_builder import LLVMBuilder
from tdgen.ir.bundled import llvm
from tdgen.runtime import mlir
from tdgen.runtime.symbol_tables import SymbolTables, nearest_table
from tdgen.target.chips import Chip

Lowered: TypeAlias = SSAValue | list[SSAValue] | MemRef
Rule: TypeAlias = Callable[["Builder", rt.Op], Any]


class Builder(LLVMBuilder):
    """Replaces the ops that `rules` names, with casts where their values meet the rest."""

    def __init__(
        self,
        rules: Mapping[str, Rule],
        chip: Chip | None,
        context: Context | None = None,
    ) -> None:
        super().__init__(rules, context)
        self.known_chip = chip
        self._tables = SymbolTables()
        # For each stem, the names that have not been tried yet.
        self._names: dict[str, Iterator[str]] = {}
        # Each source type is kept, so that its id stays its own.
        self._types: dict[int, tuple[Attribute, Attribute]] = {}

    @property
    def chip(self) -> Chip:
        if self.known_chip is None:
            raise self.op.op_error(
                "is lowered differently for each chip: name one with --mcpu, the "
                "pass's 'chipset' or a #rocdl.target"
            )
        return self.known_chip

    @property
    def is_on_device(self) -> bool:
        """Whether the code is for a GPU, whose stack and library differ from a host's."""
        return self.known_chip is not None or self.module.name == "gpu.module"

    # ---- Symbols

    @property
    def module(self) -> Operation:
        """The nearest symbol table around the op."""
        return nearest_table(self.enclosing[-1]) or self.enclosing[0]

    def _symbols(self) -> dict[str, Operation]:
        return self._tables.symbols(self.module)

    def symbol(self, name: str) -> Operation | None:
        """Of a symbol that is lowered already, this may be either the old or new op."""
        return self._symbols().get(name)

    def unused_name(self, stem: str) -> str:
        numbered = (f"{stem}_{number}" for number in count())
        names = self._names.setdefault(stem, chain([stem], numbered))
        return next(name for name in names if name not in self._symbols())

    def declare(self, name: str, make: Callable[[], Operation]) -> Operation:
        """The module's symbol of this name. `make` gives it if there is none."""
        if name not in self._symbols():
            op = self._symbols()[name] = make()
            op.location = self.op.location
            body = self.module.regions[0].block
            Rewriter.insert_op(op, InsertPoint.at_start(body))
        return self._symbols()[name]

    def call(
        self, name: str, arguments: Sequence[SSAValue], result: Attribute | None = None
    ) -> Operation:
        """Call a function from outside the module, which this declares."""
        inputs = tuple(argument.type for argument in arguments)
        type_ = rt.make("!llvm.func", result or rt.make("!llvm.void"), inputs, False)
        found = self.declare(name, lambda: llvm.LLVMFuncOp(name, type_))
        stated = found.properties.get("function_type")
        if isinstance(stated, builtin.FunctionType) and len(stated.outputs) < 2:
            [output] = [*map(self.llvm_type, stated.outputs)] or [rt.make("!llvm.void")]
            own = tuple(map(self.llvm_type, stated.inputs))
            stated = rt.make("!llvm.func", output, own, False)
        if stated != type_:
            raise self.op.op_error(
                f"needs @{name} to be a function of type '{type_}', "
                "but the module defines it otherwise"
            )
        callee = builtin.SymbolRefAttr(name)
        return self.emit(
            llvm.CallOp(callee=callee, callee_operands=arguments, result_type=result)
        )

    # ---- Types

    def llvm_type(self, type_: Attribute) -> Any:
        if (known := self._types.get(id(type_))) is None:
            if (found := types.llvm_type(type_)) is None:
                raise rt.OpError(self.op, f"cannot be lowered with the type '{type_}'")
            if types.leading_shape(type_):
                self.verify_size(type_)
            known = self._types[id(type_)] = (type_, found)
        return known[1]

    def row_type(self, type_: Attribute) -> Any:
        found = self.llvm_type(type_)
        return types.row_type(type_) if types.leading_shape(type_) else found

    def element_type(self, type_: Attribute) -> Any:
        """The LLVM type of a vector's or memref's elements, or of a scalar."""
        self.llvm_type(type_)
        return self.llvm_type(mlir.element_type_or_self(type_))

    def result_type(self) -> Any:
        """The LLVM type of the op's first result, or of each row of that."""
        return self.row_type(self.op.results[0].type)

    # ---- Values of the source

    def convert_arguments(self, block: Block) -> None:
        old, source_types = tuple(block.args), block.arg_types
        if tuple(wanted := self.part_types(source_types)) != source_types:
            parts = self.replace_arguments(block, wanted)
            for argument, value in zip(
                old, self.joined(source_types, parts), strict=True
            ):
                self.define(argument, value)

    def by_rows(self, emit: Callable[..., SSAValue]) -> list[SSAValue]:
        """For an elementwise op: `emit` gets one row of each operand."""
        return [*map(emit, *map(self.rows, self.op.operands))]

    def get(self, value: SSAValue) -> Any:
        """The `Lowered` form of a value."""
        if (found := self.values.get(value)) is not None:
            return found
        return self.unpacked(self.cast(value, self.llvm_type(value.type)), value.type)

    def lowered(self, value: SSAValue) -> SSAValue:
        return self.packed(self.get(value), value.type)

    def restored(self, value: SSAValue) -> SSAValue:
        return self.cast(self.lowered(value), value.type)

    def operand(self, name: str) -> SSAValue:
        return self.lowered(self.op.field(name))

    def rows(self, value: SSAValue) -> list[SSAValue]:
        found = self.get(value)
        return found if isinstance(found, list) else [found]

    def memref(self, value: SSAValue) -> MemRef:
        found = self.get(value)
        if not isinstance(found, MemRef):
            raise self.op.op_error(f"cannot be lowered with the type '{value.type}'")
        return found

    def pointer(
        self, memref_name: str, indices_name: str, *, in_bounds: bool = False
    ) -> SSAValue:
        """The address of the element that two of the op's operand fields name."""
        memref = self.memref(self.op.field(memref_name))
        indices = self.integers(self.op.field(indices_name))
        return self.element_pointer(memref, indices, in_bounds=in_bounds)

    def define(self, value: SSAValue, replacement: Any) -> None:
        if isinstance(replacement, Operation):
            replacement = replacement.results[0]
        if isinstance(replacement, SSAValue):
            replacement = self.unpacked(replacement, value.type)
        elif isinstance(replacement, list) and not types.leading_shape(value.type):
            [replacement] = replacement
        super().define(value, replacement)

    def cast(self, value: SSAValue, type_: Attribute) -> SSAValue:
        if value.type is type_ or value.type == type_:
            return value
        make = builtin.UnrealizedConversionCastOp.get
        return self.once(("cast", value, id(type_)), lambda: make([value], [type_]))

    # ---- As one value, in MLIR's layout

    def packed(self, lowered: Lowered, type_: Any) -> SSAValue:
        """`type_` is the source's type, here and below."""
        if isinstance(lowered, SSAValue):
            return lowered
        if isinstance(lowered, MemRef):
            members = [lowered.allocated, lowered.aligned]
            members.append(self.typed(lowered.offset).value)
            for numbers in filter(None, (lowered.sizes, lowered.strides)):
                array = types.array_type((len(numbers),), types.INDEX)
                values = [self.typed(number).value for number in numbers]
                members.append(self.aggregate(array, values))
            return self.aggregate(self.llvm_type(type_), members)
        for size in reversed(types.leading_shape(type_)):
            array = types.array_type((size,), lowered[0].type)
            runs = [lowered[i : i + size] for i in range(0, len(lowered), size)]
            lowered = [self.aggregate(array, run) for run in runs]
        return lowered[0]

    def unpacked(self, whole: SSAValue, type_: Any) -> Lowered:
        if isinstance(type_, builtin.MemRefType):
            pointer = self.pointer_type(type_)
            pointers = [self.member(whole, pointer, i) for i in range(2)]
            places = number_positions(mlir.rank(type_))
            dynamic = [
                self.member(whole, types.INDEX, *place)
                for place, number in zip(places, static_numbers(type_), strict=True)
                if number is None
            ]
            return self._memref_from(type_, [*pointers, *dynamic])
        if shape := types.leading_shape(type_):
            row = self.row_type(type_)
            return [self.member(whole, row, *at) for at in product(*map(range, shape))]
        return whole

    def pointer_type(self, memref_type: Attribute) -> Any:
        return mlir.parameter(self.llvm_type(memref_type), "body")[0]

    # ---- As several values: rows, or two pointers and the numbers that no type fixes

    def part_types(self, types_: Iterable[Attribute]) -> list[Attribute]:
        found: list[Attribute] = []
        for type_ in types_:
            if isinstance(type_, builtin.MemRefType):
                found += [self.pointer_type(type_)] * 2
                found += [types.INDEX] * static_numbers(type_).count(None)
            else:
                found += [self.row_type(type_)] * types.row_count(type_)
        return found

    def parts(self, values: Iterable[SSAValue]) -> list[SSAValue]:
        found: list[SSAValue] = []
        for value in values:
            if isinstance(value.type, builtin.MemRefType):
                memref = self.memref(value)
                pairs = zip(memref.numbers, static_numbers(value.type), strict=True)
                found += [memref.allocated, memref.aligned]
                found += [self.typed(n).value for n, static in pairs if static is None]
            else:
                found += self.rows(value)
        return found

    def joined(
        self, types_: Iterable[Attribute], parts: Iterable[SSAValue]
    ) -> tuple[Lowered, ...]:
        found: list[Lowered] = []
        rest = iter(parts)
        for type_ in types_:
            own = list(islice(rest, len(self.part_types([type_]))))
            is_memref = isinstance(type_, builtin.MemRefType)
            found.append(self._memref_from(type_, own) if is_memref else own)
        return tuple(found)

    def _memref_from(self, type_: Attribute, parts: Sequence[SSAValue]) -> MemRef:
        dynamic = iter(parts[2:])
        numbers = [
            Bits(self, next(dynamic)) if number is None else number
            for number in static_numbers(type_)
        ]
        return MemRef.of(self.element_type(type_), parts[:2], numbers)
