"""Moving values between the lanes of a wave. Any value moves as words of 32 bits."""

from collections.abc import Callable
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import SSAValue

from tdgen import runtime as rt
from tdgen.conversions.amdgpu_to_rocdl import tables
from tdgen.conversions.builder import Builder
from tdgen.conversions.driver import Rules
from tdgen.conversions.integers import Bits
from tdgen.ir.bundled import rocdl
from tdgen.runtime import mlir
from tdgen.support.amdgpu.queries import case, flag, number, number_below, total_width

RULES = Rules()


def _by_words(b: Builder, move: Callable[..., SSAValue]) -> list[SSAValue]:
    """`move` gets one word of each operand. The last word is padded with zeros."""
    if (width := total_width(b.result_type())) is None:
        raise b.op.op_error(f"cannot be lowered with the type '{b.op.results[0].type}'")

    def moved(*rows: SSAValue) -> SSAValue:
        parts = zip(*map(b.words, rows), strict=True)
        words = [Bits(b, move(*(word.value for word in part))) for part in parts]
        return b.from_words(words, rows[0].type)

    return b.by_rows(moved if width else lambda *rows: rows[0])


@RULES.of("amdgpu.permlane", "amdgpu.permlane_swap")
def _swap_rows(b: Builder, op: rt.Op) -> list[SSAValue]:
    if op.name == "amdgpu.permlane":
        lanes = int(case(op, "kind").removeprefix("swap_"))
    else:
        lanes = number(op, "row_length")
    tables.require(b, "row_swaps")
    tables.require(b, f"row_swap_{lanes}", f"with rows of {lanes} lanes")
    swap: Any = rocdl.Permlane16SwapOp if lanes == 16 else rocdl.Permlane32SwapOp

    def move(word: SSAValue) -> SSAValue:
        options = flag(op, "fetch_inactive"), flag(op, "bound_ctrl")
        pair = b.value(swap(word, word, *options))
        first, second = (b.member(pair, builtin.i32, index) for index in range(2))
        # One half of the pair is the lane's own word, and the other its neighbour's.
        return b.select(Bits(b, first).compare("eq", Bits(b, word)), second, first)

    return _by_words(b, move)


@RULES.of("amdgpu.swizzle_bitmode")
def _swizzle(b: Builder, op: rt.Op) -> list[SSAValue]:
    pattern = 0
    for place, name in enumerate(("and_mask", "or_mask", "xor_mask")):
        pattern |= number_below(op, name, 32) << 5 * place
    control = tables.word(b, pattern)
    return _by_words(b, lambda word: b.value(rocdl.DsSwizzleOp(word, control)))


@RULES.of("amdgpu.dpp")
def _permute(b: Builder, op: rt.Op) -> Any:
    kind = case(op, "kind")
    [row] = tables.for_chip(b, tables.rows(b, "dpp_control", kind=kind), f"with {kind}")
    argument, control = op.field("permArgument"), row.control
    if kind == "quad_perm":
        control += sum(mlir.value_of(n) << 2 * i for i, n in enumerate(argument.data))
    elif kind in ("row_shl", "row_shr", "row_ror"):
        if not isinstance(argument, builtin.IntegerAttr):
            raise op.op_error(f"needs a distance for {kind}, but has '{argument}'")
        control += argument.value.data
    rows, banks = (number_below(op, name, 16) for name in ("row_mask", "bank_mask"))
    masks = rows, banks, flag(op, "bound_ctrl")

    def move(old: SSAValue, source: SSAValue) -> SSAValue:
        return b.value(rocdl.DPPUpdateOp(old, source, control, *masks))

    type_ = b.result_type()
    if not mlir.is_shaped(type_) and total_width(type_) in (32, 64):
        return move(b.operand("old"), b.operand("src"))
    return _by_words(b, move)
