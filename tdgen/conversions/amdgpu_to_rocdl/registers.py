"""Ops on registers: swapping rows of lanes, and scaled matrix products."""

from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import SSAValue

from tdgen import runtime as rt
from tdgen.conversions.amdgpu_to_rocdl.builder import Bits, Builder
from tdgen.conversions.amdgpu_to_rocdl.chips import GFX950, GFX1250
from tdgen.ir.bundled import llvm, rocdl
from tdgen.runtime import mlir
from tdgen.support.amdgpu.queries import case, element_of, flag, length, number, type_of

# By the tile's rows and the number of scales.
_SCALED_WMMAS: dict[tuple[int, int], Any] = {
    (16, 4): rocdl.wmma_scale_f32_16x16x128_f8f6f4,
    (16, 8): rocdl.wmma_scale16_f32_16x16x128_f8f6f4,
    (32, 4): rocdl.wmma_scale_f32_32x16x128_f4,
    (32, 8): rocdl.wmma_scale16_f32_32x16x128_f4,
}
_MATRIX_FORMATS = {
    "f8E4M3FN": 0,
    "f8E5M2": 1,
    "f6E2M3FN": 2,
    "f6E3M2FN": 3,
    "f4E2M1FN": 4,
}
_SCALE_FORMATS = {"f8E8M0FNU": 0, "f8E4M3FN": 2}


def permlane(b: Builder, op: rt.Op) -> rt.Value:
    """Any value moves as words of 32 bits, the last one padded with zeros."""
    swap, source = _swap_op(b, op), b.operand("src")
    bits = b.bits_of(source)
    if not bits.width:
        return source
    count = -(-bits.width // 32)
    if count == 1:
        swapped = _swap(b, swap, bits.resized(32))
    else:
        whole = bits.resized(count * 32).value if bits.width % 32 else source
        words = b.elements(b.bitcast(whole, mlir.vector_type(count, builtin.i32)))
        vector = b.vector([_swap(b, swap, word) for word in words])
        if not bits.width % 32:
            return b.bitcast(vector, source.type)
        swapped = b.bits_of(vector)
    return b.bitcast(swapped.resized(bits.width).value, source.type)


def _swap_op(b: Builder, op: rt.Op) -> Any:
    if op.name == "amdgpu.permlane":
        row_length = int(case(op, "kind").removeprefix("swap_"))
    else:
        row_length = number(op, "row_length")
    b.require(GFX950)
    # Newer chips dropped both instructions, and gfx1250 has only the first again.
    if b.chip.major > GFX950.major and (row_length == 32 or b.chip < GFX1250):
        chips = "gfx950 and gfx1250+" if row_length == 16 else "gfx950"
        raise op.op_error(
            f"with rows of {row_length} lanes is only supported on {chips}, "
            f"not on {b.chip}"
        )
    return rocdl.Permlane16SwapOp if row_length == 16 else rocdl.Permlane32SwapOp


def _swap(b: Builder, swap: Any, word: Bits) -> Bits:
    options = (flag(b.op, "fetch_inactive"), flag(b.op, "bound_ctrl"))
    pair = b.value(swap(word.value, word.value, *options))
    first, second = (b.member(pair, builtin.i32, index) for index in range(2))
    # One half of the pair is the lane's own word, and the other its neighbour's.
    is_own = b.value(llvm.ICmpOp(llvm.ICmpPredicate.eq, first, word.value))
    return Bits(b, b.value(llvm.SelectOp(is_own, second, first)))


def scaled_wmma(b: Builder, op: rt.Op) -> rt.Value:
    b.require(GFX1250)
    rows, scale_count = number(op, "m"), length(type_of(op, "scaleA"))
    if scale_count != length(type_of(op, "scaleB")):
        raise op.op_error("scaleA and scaleB must have equal vector length")
    options = {}
    for side in "ab":
        element = element_of(op, f"source{side.upper()}")
        if rows == 16:
            options[f"fmt_{side}"] = _MATRIX_FORMATS[str(element)]
        elif not mlir.is_float(element, 4):
            raise op.op_error("32x16x128 only supports fp4 element types")
        scale = element_of(op, f"scale{side.upper()}")
        options[f"fmt_scale_{side}"] = _SCALE_FORMATS[str(scale)]
        options[f"scale_{side}_type"] = number(op, f"{side}_first_scale_lane") // 16
    factors = [_as_words(b, b.operand(name)) for name in ("sourceA", "sourceB")]
    scales = [b.bits_of(b.operand(name)).value for name in ("scaleA", "scaleB")]
    total = b.operand("destC")
    product = _SCALED_WMMAS[rows, scale_count]
    return b.value(product(*factors, total, *scales, total.type, **options))


def _as_words(b: Builder, vector: SSAValue) -> SSAValue:
    bits = length(vector.type) * mlir.bit_width(mlir.element_type(vector.type))
    return b.bitcast(vector, mlir.vector_type(bits // 32, builtin.i32))
