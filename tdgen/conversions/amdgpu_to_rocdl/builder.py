"""Emitting `llvm` ops in the place of an `amdgpu` op."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Operation, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter
from xdsl.traits import is_side_effect_free

from tdgen import runtime as rt
from tdgen.conversions.amdgpu_to_rocdl.chips import Chip
from tdgen.conversions.amdgpu_to_rocdl.types import llvm_type, memref_struct
from tdgen.ir.bundled import amdgpu, llvm
from tdgen.runtime import mlir
from tdgen.support.amdgpu import memrefs, queries

# Where the struct of a memref keeps these.
_ALIGNED_POINTER, _OFFSET, _STRIDES = 1, 2, 4
# In a GEP's list of indices, this stands for an operand.
_DYNAMIC_INDEX = -(1 << 31)


class Builder:
    """Serves one run of the pass. `op` is the op that is being replaced."""

    op: rt.Op

    def __init__(self, chip: Chip) -> None:
        self.chip = chip
        self._emitted: list[Operation] = []
        self._constants: dict[tuple[int, int], SSAValue] = {}
        # What our own casts and structs were made from, to look through them.
        self._uncast: dict[SSAValue, SSAValue] = {}
        self._members: dict[SSAValue, Sequence[SSAValue]] = {}

    def replace(
        self, op: rt.Op, lower: Callable[["Builder", rt.Op], rt.Value | None]
    ) -> None:
        """The result keeps its type, through a cast: its users still need to read it."""
        self.op = op
        self._constants.clear()
        result = lower(self, op)
        values = [] if result is None else [SSAValue.get(result)]
        casts = map(self._cast, values, op.result_types)
        Rewriter.replace_op(op, (), list(casts))

    def tidy(self) -> None:
        """Drop the casts between types that have become equal, and what nothing uses."""
        for op in reversed(self._emitted):
            is_cast = isinstance(op, builtin.UnrealizedConversionCastOp)
            if is_cast and op.operand_types == op.result_types:
                Rewriter.replace_op(op, (), op.operands)
            elif is_side_effect_free(op) and not any(r.uses for r in op.results):
                Rewriter.erase_op(op)

    def require(self, first: Chip) -> None:
        if self.chip < first:
            raise self.op.op_error(f"is only supported on {first}+, not on {self.chip}")

    def bit_layout(self, name: str) -> rt.BitLayout:
        """That of the op's own package; one generated from MLIR's file has none."""
        package = sys.modules.get(type(self.op).__module__.rpartition(".")[0])
        layouts = amdgpu.BIT_LAYOUTS | getattr(package, "BIT_LAYOUTS", {})
        return layouts[name]

    def emit(self, op: Operation) -> Operation:
        op.location = self.op.location
        Rewriter.insert_op(op, InsertPoint.before(self.op))
        self._emitted.append(op)
        return op

    def value(self, op: Operation) -> SSAValue:
        return self.emit(op).results[0]

    # ---- Types

    def llvm_type(self, type_: Attribute) -> Any:
        if (found := llvm_type(type_)) is None:
            raise self.op.op_error(f"cannot be lowered with the type '{type_}'")
        return found

    def operand(self, name: str) -> SSAValue:
        return self.lowered(self.op.field(name))

    def lowered(self, value: SSAValue) -> SSAValue:
        return self._uncast.get(value) or self._cast(value, self.llvm_type(value.type))

    def _cast(self, value: SSAValue, type_: Attribute) -> SSAValue:
        if value.type == type_:
            return value
        cast = self.value(builtin.UnrealizedConversionCastOp.get([value], [type_]))
        self._uncast[cast] = value
        return cast

    def bitcast(self, value: SSAValue, type_: Attribute) -> SSAValue:
        return (
            value if value.type == type_ else self.value(llvm.BitcastOp(value, type_))
        )

    # ---- Integers

    def integer(self, value: SSAValue, *, unsigned: bool = False) -> "int | Bits":
        """An integer or index operand; a plain number if it is a constant."""
        known = queries.constant(value)
        if known is None:
            return Bits(self, self.lowered(value))
        return known % (1 << mlir.bit_width(value.type)) if unsigned else known

    def bits_of(self, value: SSAValue) -> "Bits":
        """A number or vector of an LLVM type, as one integer."""
        width = queries.total_width(value.type)
        assert width is not None
        return Bits(self, self.bitcast(value, mlir.integer_type(width)))

    def materialize(self, number: "int | Bits", width: int) -> SSAValue:
        if isinstance(number, Bits):
            return number.resized(width).value
        half = 1 << width - 1
        signed = (number + half) % (2 * half) - half
        if (signed, width) not in self._constants:
            attribute = builtin.IntegerAttr(signed, width)
            constant = llvm.ConstantOp(attribute, attribute.type)
            self._constants[signed, width] = self.value(constant)
        return self._constants[signed, width]

    # ---- Vectors and structs

    def vector(self, words: Sequence["int | Bits"]) -> SSAValue:
        """A vector of `i32`: a constant, with the unknown words put into it."""
        type_ = mlir.vector_type(len(words), builtin.i32)
        known = [word if isinstance(word, int) else 0 for word in words]
        signed = [word - (word >> 31 << 32) for word in known]
        vector = self.value(llvm.ConstantOp(mlir.dense_elements(type_, signed), type_))
        for index, word in enumerate(words):
            if isinstance(word, Bits):
                position = self.materialize(index, 32)
                vector = self.value(llvm.InsertElementOp(vector, word.value, position))
        return vector

    def elements(self, vector: SSAValue) -> list["Bits"]:
        positions = (
            self.materialize(i, 32) for i in range(queries.length(vector.type))
        )
        return [
            Bits(self, self.value(llvm.ExtractElementOp(vector, i))) for i in positions
        ]

    def struct(self, members: Sequence[SSAValue]) -> SSAValue:
        type_ = rt.make("!llvm.struct", [member.type for member in members])
        struct = self.value(llvm.PoisonOp(type_))
        for index, member in enumerate(members):
            struct = self.value(llvm.InsertValueOp(struct, member, [index]))
        self._members[struct] = members
        return struct

    def member(self, struct: SSAValue, type_: Attribute, *path: int) -> SSAValue:
        if struct in self._members:
            return self._members[struct][path[0]]
        return self.value(llvm.ExtractValueOp(struct, path, type_))

    # ---- Memory

    def pointer(self, memref_name: str, indices_name: str) -> SSAValue:
        """The address of the element that two of the op's operand fields name."""
        memref = self.op.field(memref_name)
        layout = memrefs.strided(memref.type)
        if layout is None:
            raise self.op.op_error(f"needs a strided layout, but got '{memref.type}'")
        pointer_type = rt.make("!llvm.ptr", memrefs.address_space(memref.type))
        struct = self._cast(memref, memref_struct(len(layout.strides), pointer_type))

        def read(static: int | None, *path: int) -> int | Bits:
            if static is not None:
                return static
            return Bits(self, self.member(struct, builtin.i64, *path))

        pointer = self.member(struct, pointer_type, _ALIGNED_POINTER)
        position = read(layout.offset, _OFFSET)
        for dimension, index in enumerate(self.op.field(indices_name)):
            stride = read(layout.strides[dimension], _STRIDES, dimension)
            position += self.integer(index) * stride
        if position == 0:
            return pointer
        element = self.llvm_type(memref.type.element_type)
        steps = [self.materialize(position, 64)]
        return self.value(
            llvm.GEPOp(
                pointer,
                dynamic_indices=steps,
                raw_constant_indices=[_DYNAMIC_INDEX],
                elem_type=element,
                res_type=pointer_type,
            )
        )

    def address(self, memref_name: str, indices_name: str, width: int) -> "Bits":
        pointer = self.pointer(memref_name, indices_name)
        return Bits(
            self, self.value(llvm.PtrToIntOp(pointer, mlir.integer_type(width)))
        )


@dataclass(frozen=True)
class Bits:
    """An integer of the running program. Its operators emit ops, and mix with `int`."""

    builder: Builder
    value: SSAValue

    @property
    def width(self) -> int:
        return mlir.bit_width(self.value.type)

    def _binary(self, kind: Any, other: "int | Bits", neutral: int) -> "Bits":
        if other == neutral:
            return self
        operand = self.builder.materialize(other, self.width)
        return self._result(kind(self.value, operand))

    def _result(self, op: Operation) -> "Bits":
        return Bits(self.builder, self.builder.value(op))

    def __add__(self, other: "int | Bits") -> "Bits":
        return self._binary(llvm.AddOp, other, 0)

    def __sub__(self, other: int) -> "Bits":
        return self._binary(llvm.SubOp, other, 0)

    def __mul__(self, other: "int | Bits") -> "int | Bits":
        return 0 if other == 0 else self._binary(llvm.MulOp, other, 1)

    def __or__(self, other: "int | Bits") -> "Bits":
        return self._binary(llvm.OrOp, other, 0)

    def __rshift__(self, count: int) -> "Bits":
        # LLVM's shift by the whole width is poison.
        if count >= self.width:
            return Bits(self.builder, self.builder.materialize(0, self.width))
        return self._binary(llvm.LShrOp, count, 0)

    __radd__, __rmul__, __ror__ = __add__, __mul__, __or__

    def log2(self) -> "Bits":
        """Of a power of two."""
        return self._result(llvm.CountTrailingZerosOp(self.value, False))

    def resized(self, width: int) -> "Bits":
        if width == self.width:
            return self
        kind = llvm.TruncOp if width < self.width else llvm.ZExtOp
        return self._result(kind(self.value, mlir.integer_type(width)))

    def moved(self, start: int, count: int, target: int, word_width: int) -> "Bits":
        word = (self >> start).resized(word_width)
        # The shifts already drop what lies beyond either end.
        if count < min(self.width - start, word_width - target):
            word = word._binary(llvm.AndOp, (1 << count) - 1, -1)
        return word._binary(llvm.ShlOp, target, 0)
