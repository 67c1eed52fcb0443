"""Emitting `llvm` ops on values that already have LLVM's types."""

from collections.abc import Mapping, Sequence
from typing import Any

from xdsl.context import Context
from xdsl.dialects import builtin
from xdsl.ir import Attribute, Block, Operation, SSAValue

from tdgen.conversions import types
from tdgen.conversions.descriptors import MemRef
from tdgen.conversions.integers import (
    NSW,
    NUW,
    Bits,
    Integer,
    IntegerBuilder,
    product,
    total,
    width_of,
    wrapped,
)
from tdgen.ir.bundled import llvm
from tdgen.ir.constants import case_table
from tdgen.runtime import mlir

# In a GEP's list of indices, this stands for an operand.
_DYNAMIC_INDEX = -(1 << 31)
_MOST_ELEMENTS = 1 << 16
_BINARY: dict[str, Any] = {
    cls.name.rpartition(".")[2]: cls
    for cls in (
        *(llvm.AddOp, llvm.SubOp, llvm.MulOp, llvm.AndOp, llvm.OrOp, llvm.XOrOp),
        *(llvm.SDivOp, llvm.UDivOp, llvm.SRemOp, llvm.URemOp),
        *(llvm.ShlOp, llvm.LShrOp, llvm.AShrOp),
        *(llvm.SMinOp, llvm.SMaxOp, llvm.UMinOp, llvm.UMaxOp),
    )
}


class LLVMBuilder(IntegerBuilder):
    index_type = types.INDEX

    def __init__(
        self, rules: Mapping[str, Any], context: Context | None = None
    ) -> None:
        super().__init__(rules, context)
        # What our own aggregates were made from, to look through them.
        self._members: dict[SSAValue, Sequence[SSAValue]] = {}

    def make_constant(self, value: Attribute, type_: Attribute) -> Operation:
        return llvm.ConstantOp(value, type_)

    def constant(self, number: int, type_: Any) -> SSAValue:
        # xDSL's dense attributes hold no wider integers.
        if isinstance(type_, builtin.VectorType) and width_of(type_) > 64:
            element = super().constant(number, type_.element_type)
            return self.splat(element, self.lane_count(type_))
        return super().constant(number, type_)

    def lane_count(self, type_: Attribute) -> int:
        if mlir.is_scalable_vector(type_):
            raise self.op.op_error("cannot be lowered with scalable vectors")
        self.verify_size(type_)
        return types.length(type_)

    def verify_size(self, type_: Attribute) -> None:
        """For a vector that is about to be taken apart."""
        if types.row_count(type_) * types.length(type_) > _MOST_ELEMENTS:
            raise self.op.op_error(
                f"cannot be lowered with '{type_}': "
                f"a vector is unrolled only up to {_MOST_ELEMENTS:,} elements"
            )

    def make_binary(self, name: str, a: SSAValue, b: SSAValue, flags: int) -> Operation:
        promises = [llvm.IntegerOverflowFlags(flags)] if flags else []
        op: Operation = _BINARY[name](a, b, *promises)
        return op

    def make_comparison(self, predicate: str, a: SSAValue, b: SSAValue) -> Operation:
        return llvm.ICmpOp(llvm.ICmpPredicate.from_spelling(predicate), a, b)

    def make_resize(self, value: SSAValue, type_: Attribute, signed: bool) -> Operation:
        if width_of(type_) < width_of(value.type):
            return llvm.TruncOp(value, type_)
        return (llvm.SExtOp if signed else llvm.ZExtOp)(value, type_)

    def trailing_zeros(self, value: SSAValue) -> SSAValue:
        return self.value(llvm.CountTrailingZerosOp(value, False))

    def select(self, condition: SSAValue, yes: SSAValue, no: SSAValue) -> SSAValue:
        return yes if yes is no else self.value(llvm.SelectOp(condition, yes, no))

    def jump(self, block: Block, values: Sequence[SSAValue] = ()) -> Operation:
        return self.emit(llvm.BrOp(block, values))

    def fork(
        self,
        condition: SSAValue,
        yes: Block,
        no: Block,
        yes_values: Sequence[SSAValue] = (),
        no_values: Sequence[SSAValue] = (),
    ) -> Operation:
        return self.emit(llvm.CondBrOp(condition, yes, no, yes_values, no_values))

    def switch(
        self,
        flag: SSAValue,
        default: Block,
        cases: Sequence[tuple[int, Block]],
        values: Sequence[Sequence[SSAValue]] = (),
    ) -> Operation:
        """`values` has those for the default, and then those for each case."""
        first, *rest = values or [()] * (len(cases) + 1)
        numbers: Any = case_table(flag.type, [number for number, _ in cases])
        blocks = [block for _, block in cases]
        return self.emit(
            llvm.SwitchOp(flag, default, first, rest, numbers, case_destinations=blocks)
        )

    def annotate(self, branch: Operation, attributes: Mapping[str, Attribute]) -> None:
        for value in attributes.values():
            if mlir.is_a(value, "#llvm.loop_annotation"):
                branch.properties["loop_annotation"] = value

    # ---- Bits

    def poison(self, type_: Attribute) -> SSAValue:
        return self.once(("poison", id(type_)), lambda: llvm.PoisonOp(type_))

    def bitcast(self, value: SSAValue, type_: Attribute) -> SSAValue:
        if value.type == type_:
            return value
        return self.value(llvm.BitcastOp(value, type_))

    def bits_of(self, value: SSAValue) -> Bits:
        """A number or a vector, as one integer."""
        width = width_of(value.type) * self.lane_count(value.type)
        return Bits(self, self.bitcast(value, mlir.integer_type(width)))

    def words(self, value: SSAValue) -> list[Bits]:
        """A number or a vector as `i32`s, the last one padded with zeros."""
        width = width_of(value.type) * self.lane_count(value.type)
        count = -(-width // 32)
        if width % 32:
            value = self.bits_of(value).resized(count * 32).value
        if count == 1:
            return [Bits(self, self.bitcast(value, builtin.i32))]
        vector = self.bitcast(value, types.vector_type(count, builtin.i32))
        return [Bits(self, word) for word in self.elements(vector)]

    def from_words(self, words: Sequence[Integer], type_: Attribute) -> SSAValue:
        """The inverse of `words`."""
        width = width_of(type_) * types.length(type_)
        if len(words) == 1:
            return self.bitcast(self.materialize(words[0], width), type_)
        known = [wrapped(word, 32) if isinstance(word, int) else 0 for word in words]
        vector_type = types.vector_type(len(words), builtin.i32)
        constant = mlir.dense_elements(vector_type, known)
        vector = self.value(llvm.ConstantOp(constant, vector_type))
        for position, word in enumerate(words):
            if isinstance(word, Bits):
                vector = self.with_element(vector, position, word.value)
        if width % 32:
            vector = self.bits_of(vector).resized(width).value
        return self.bitcast(vector, type_)

    # ---- Vectors of one dimension

    def element(self, vector: SSAValue, position: Integer) -> SSAValue:
        place = self.typed(position, builtin.i32).value
        key = ("element", vector, place)
        return self.once(key, lambda: llvm.ExtractElementOp(vector, place))

    def elements(self, vector: SSAValue) -> list[SSAValue]:
        return [self.element(vector, i) for i in range(self.lane_count(vector.type))]

    def with_element(
        self, vector: SSAValue, position: Integer, element: SSAValue
    ) -> SSAValue:
        place = self.typed(position, builtin.i32).value
        return self.value(llvm.InsertElementOp(vector, element, place))

    def vector(self, elements: Sequence[SSAValue]) -> SSAValue:
        vector = self.poison(types.vector_type(len(elements), elements[0].type))
        for position, element in enumerate(elements):
            vector = self.with_element(vector, position, element)
        return vector

    def splat(self, element: SSAValue, length: int) -> SSAValue:
        return self.shuffle(self.vector([element]), [0] * length)

    def shuffle(
        self, first: SSAValue, mask: Sequence[int], second: SSAValue | None = None
    ) -> SSAValue:
        """The elements that `mask` numbers, counting on into `second`; -1 is poison."""
        if list(mask) == list(range(types.length(first.type))):
            return first
        type_ = types.vector_type(len(mask), mlir.element_type(first.type))
        second = second or self.poison(first.type)
        return self.value(llvm.ShuffleVectorOp(first, second, mask, type_))

    # ---- Structs and arrays

    def aggregate(self, type_: Attribute, members: Sequence[SSAValue]) -> SSAValue:
        whole = self.poison(type_)
        for index, member in enumerate(members):
            whole = self.value(llvm.InsertValueOp(whole, member, [index]))
        self._members[whole] = members
        return whole

    def struct(self, members: Sequence[SSAValue]) -> SSAValue:
        return self.aggregate(types.struct_type(m.type for m in members), members)

    def member(self, whole: SSAValue, type_: Attribute, *path: int) -> SSAValue:
        while path and whole in self._members:
            whole, path = self._members[whole][path[0]], path[1:]
        if not path:
            return whole
        key = ("member", whole, path)
        return self.once(key, lambda: llvm.ExtractValueOp(whole, path, type_))

    # ---- Addresses

    def in_space(self, pointer: SSAValue, type_: Attribute) -> SSAValue:
        """The same address, as a pointer of `type_`."""
        if pointer.type == type_:
            return pointer
        key = ("space", pointer, id(type_))
        return self.once(key, lambda: llvm.AddrSpaceCastOp(pointer, type_))

    def advanced(
        self,
        pointer: SSAValue,
        element: Attribute,
        count: Integer,
        *,
        in_bounds: bool = False,
    ) -> SSAValue:
        """`count` elements further on. A vector of counts gives a vector of pointers."""
        if count == 0:
            return pointer
        steps = self.typed(count).value
        type_ = types.with_element(steps.type, pointer.type)
        flags = llvm.GEPNoWrapFlags.none
        if in_bounds:
            flags = llvm.GEPNoWrapFlags.inbounds | llvm.GEPNoWrapFlags.nuw
        stored: Any = element
        return self.once(
            ("advanced", pointer, id(element), steps, in_bounds),
            lambda: llvm.GEPOp(
                pointer, [_DYNAMIC_INDEX], stored, type_, [steps], flags
            ),
        )

    def element_pointer(
        self,
        memref: MemRef,
        indices: Sequence[Integer] = (),
        *,
        in_bounds: bool = False,
    ) -> SSAValue:
        """`in_bounds` promises that the element exists. No indices give the first one."""
        # A stride that may be negative breaks the promise of no unsigned wrapping.
        in_bounds &= all(isinstance(s, int) and s >= 0 for s in memref.strides)
        flags = NSW | NUW if in_bounds else 0
        position: Integer = 0
        for index, stride in zip(indices, memref.strides, strict=bool(indices)):
            position = total(position, product(index, stride, flags), flags)
        start = self.advanced(memref.aligned, memref.element, memref.offset)
        return self.advanced(start, memref.element, position, in_bounds=in_bounds)
