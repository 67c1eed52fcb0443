"""Matrix products. The table `matrix_product` says which instruction serves each."""

from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, SSAValue

from tdgen import runtime as rt
from tdgen.conversions import types
from tdgen.conversions.amdgpu_to_rocdl import tables
from tdgen.conversions.builder import Builder
from tdgen.conversions.driver import Rules
from tdgen.runtime import mlir
from tdgen.support.amdgpu.queries import (
    element_of,
    flag,
    length,
    number,
    number_below,
    type_of,
)

RULES = Rules()

_FLOATS = {
    str(type_): type_ for type_ in (builtin.bf16, builtin.f16, builtin.f32, builtin.f64)
}
_SCALE_FORMATS = {"f8E8M0FNU": 0, "f8E4M3FN": 2}


def _format(b: Builder, name: str) -> str:
    element = element_of(b.op, name)
    if mlir.is_integer(element):
        return f"i{element.bitwidth}"
    if str(element) in _FLOATS:
        return str(element)
    return str(tables.float_format(b, element).format)


def _product(b: Builder, *families: str, may_round: bool = False) -> Any:
    """The row for the op's shape and types, from the first family that has one."""
    op = b.op
    shape = "x".join(str(number(op, size)) for size in "mnk")
    blocks = number(op, "blocks") if "blocks" in op.properties else 1
    a, b_, c = (_format(b, name) for name in ("sourceA", "sourceB", "destC"))
    found = [
        row
        for family in families
        for x, y in [("x" + a, "x" + b_)] * may_round + [(a, b_)]
        for row in tables.rows(
            b,
            "matrix_product",
            family=family,
            shape=shape,
            blocks=blocks,
            a=x,
            b=y,
            c=c,
        )
    ]
    return tables.for_chip(b, found, f"{shape} of {a} and {b_} into {c}")[0]


def _carried(b: Builder, name: str, carrier: str) -> SSAValue:
    """An operand's bits as elements of the type that the instruction takes."""
    value = b.operand(name)
    element: Any = _FLOATS.get(carrier) or mlir.integer_type(int(carrier[1:]))
    count = mlir.bit_width(element_of(b.op, name)) * length(value.type)
    count //= element.bitwidth
    if not count:
        return b.bits_of(value).resized(element.bitwidth).value
    return b.bitcast(value, types.vector_type(count, element) if count > 1 else element)


def _factors(b: Builder, row: Any) -> list[SSAValue]:
    return [_carried(b, name, row.carrier) for name in ("sourceA", "sourceB")]


def _selectors(b: Builder) -> list[int]:
    """The numbers that tell a scaled instruction the formats of its factors."""
    elements = (element_of(b.op, name) for name in ("sourceA", "sourceB"))
    return [tables.float_format(b, element).selector for element in elements]


def _multiply(b: Builder, row: Any, *rest: int | SSAValue) -> Any:
    """CDNA's instructions take their immediates as operands."""
    total = b.operand("destC")
    extra = [tables.word(b, x) if isinstance(x, int) else x for x in rest]
    return tables.instruction(b, row.op, [*_factors(b, row), total, *extra], total.type)


def _broadcast(op: rt.Op) -> tuple[int, int]:
    return number_below(op, "cbsz", 8), number_below(op, "abid", 16)


@RULES.of("amdgpu.mfma")
def _mfma(b: Builder, op: rt.Op) -> Any:
    tables.require(b, "mfma")
    permutation = int(mlir.parameter(op.field("blgp"), "value"))
    # An f64 product has no permutation, and uses the field for its signs.
    signs = sum(flag(op, f"negate{side}") << bit for bit, side in enumerate("ABC"))
    if signs:
        tables.require(b, "cdna3_mfma", "with negation")
    row = _product(b, "mfma", "mfma.scale", may_round=flag(op, "reducePrecision"))
    modifiers = *_broadcast(op), permutation | signs
    if row.family == "mfma":
        return _multiply(b, row, *modifiers)
    if any(modifiers):
        raise op.op_error(
            "cannot have cbsz, abid or blgp, whose fields hold the factors' formats"
        )
    return _multiply(b, row, *_selectors(b), 0, 0, 0, 0)


@RULES.of("amdgpu.scaled_mfma")
def _scaled_mfma(b: Builder, op: rt.Op) -> Any:
    row = _product(b, "mfma.scale")
    scales: list[int | SSAValue] = []
    for side in "AB":
        count = length(type_of(op, f"scales{side}"))
        scales.append(number_below(op, f"scalesIdx{side}", count))
        scales.append(b.words(b.operand(f"scales{side}"))[0].value)
    return _multiply(b, row, *_selectors(b), *scales)


@RULES.of("amdgpu.sparse_mfma")
def _sparse_mfma(b: Builder, op: rt.Op) -> Any:
    places = b.bitcast(b.operand("sparseIdx"), builtin.i32)
    row = _product(b, "smfmac")
    return _multiply(b, row, places, *_broadcast(op))


def _is_signed(op: rt.Op, side: str) -> bool:
    """The element type decides, and the op's flag only for a signless one."""
    element: Attribute = element_of(op, f"source{side}")
    if mlir.is_signless_integer(element):
        return not flag(op, f"unsigned{side}")
    return mlir.is_signed_integer(element)


@RULES.of("amdgpu.wmma")
def _wmma(b: Builder, op: rt.Op) -> SSAValue:
    row = _product(b, "wmma")
    if offset := number(op, "subwordOffset"):
        tables.require(b, "wmma_subwords", "with a subwordOffset")
    options = {"opsel": bool(offset), "clamp": flag(op, "clamp")}
    options |= {f"sign{side}": _is_signed(op, side) for side in "AB"}
    total = _carried(b, "destC", row.carrier if row.c == "bf16" else row.c)
    operands = [*_factors(b, row), total]
    result = tables.instruction(b, row.op, operands, total.type, **options)
    return b.bitcast(result, b.result_type())


@RULES.of("amdgpu.scaled_wmma")
def _scaled_wmma(b: Builder, op: rt.Op) -> Any:
    tables.require(b, "deep_wmma")
    scale_count = length(type_of(op, "scaleA"))
    if scale_count != length(type_of(op, "scaleB")):
        raise op.op_error("scaleA and scaleB must have equal vector length")
    row = _product(b, "wmma.scale" if scale_count == 4 else "wmma.scale16")
    options = {}
    for side, selector in zip("AB", _selectors(b), strict=True):
        first_lane = number(op, f"{side.lower()}_first_scale_lane")
        options[f"fmt{side}"] = selector
        options[f"fmtScale{side}"] = _SCALE_FORMATS[str(element_of(op, f"scale{side}"))]
        options[f"scale{side}Type"] = first_lane // 16
    factors = _factors(b, row)
    scales = [b.bits_of(b.operand(name)).value for name in ("scaleA", "scaleB")]
    total = b.operand("destC")
    operands = [*factors, total, *scales]
    return tables.instruction(b, row.op, operands, total.type, **options)
