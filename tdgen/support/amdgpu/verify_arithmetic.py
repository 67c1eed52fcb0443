"""Verifiers of the ops on registers: small floats, lane moves and matrix products."""

from xdsl.dialects import builtin

from tdgen import runtime as rt
from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.support.amdgpu.queries import (
    case,
    element_of,
    flag,
    is_newer,
    length,
    names,
    number,
    scalar_width,
    type_of,
)

hooks = Hooks()

# The lanes that share an MFMA's matrices.
_WAVE_SIZE = 64


@hooks.verifier(
    *names("packed_trunc_2xfp8", "packed_stoch_round_fp8", "packed_scaled_trunc")
)
def verify_packing(op: rt.Op) -> None:
    existing = op.field("existing")
    if existing is not None and existing.type != type_of(op, "res"):
        raise op.op_error("existing values must have same type as result")


@hooks.verifier("amdgpu.scaled_ext_packed_matrix")
def verify_scaled_ext_packed_matrix(op: rt.Op) -> None:
    block, byte = number(op, "blockSize"), number(op, "firstScaleByte")
    if not mlir.is_float(element_of(op, "source"), 8):
        if byte not in (0, block // 16):
            raise op.op_error(
                f"blockSize of {block} can only have firstScaleByte be "
                f"0 or {block // 16} for f4 and f6."
            )
    elif block == 16 and (number(op, "firstScaleLane"), byte) not in ((0, 0), (16, 2)):
        raise op.op_error(
            "blockSize of 16 can only have (firstScaleLane, firstScaleByte) be "
            "(0, 0) or (16, 2) for f8."
        )


@hooks.verifier("amdgpu.permlane_swap")
def verify_permlane_swap(op: rt.Op) -> None:
    if number(op, "row_length") not in (16, 32):
        raise op.op_error("row_length attribute must either be 16 or 32.")


@hooks.verifier("amdgpu.dpp")
def verify_dpp(op: rt.Op) -> None:
    moved = type_of(op, "src")
    width = scalar_width(
        mlir.element_type(moved) if mlir.is_fixed_vector(moved) else moved
    )
    if width is None:
        raise op.op_error(
            f"expected an integer, a float or a vector of them, but got '{moved}'"
        )
    if width > 64:
        raise op.op_error(
            "integer and floating point types larger than 64 bits are not supported"
        )
    kind, argument = case(op, "kind"), op.field("permArgument")
    if kind == "quad_perm":
        if not isinstance(argument, builtin.ArrayAttr) or len(argument) != 4:
            raise op.op_error("quad_perm attribute must have exactly 4 elements")
        if not all(_is_between(lane, 0, 3) for lane in argument):
            raise op.op_error("Each element of quad_perm must be in the range [0, 3]")
    elif kind in ("row_shl", "row_shr", "row_ror"):
        if argument is None:
            raise op.op_error(f"Attribute '{kind}' value not specified")
        is_number = isinstance(argument, builtin.IntegerAttr)
        if is_number and not _is_between(argument, 1, 15):
            raise op.op_error("Attribute value must be between 1 and 15")
    elif not isinstance(argument, builtin.UnitAttr | None):
        raise op.op_error(
            "Expected unit attribute for permArgument, but found non-trivial argument"
        )


def _is_between(attribute: rt.Attribute, low: int, high: int) -> bool:
    return (
        isinstance(attribute, builtin.IntegerAttr)
        and low <= attribute.value.data <= high
    )


@hooks.verifier("amdgpu.wmma")
def verify_wmma(op: rt.Op) -> None:
    a, b = type_of(op, "sourceA"), type_of(op, "sourceB")
    if length(a) != length(b):
        raise op.op_error(f"source vectors have different lengths: '{a}' vs. '{b}'")
    is_float = mlir.is_float(a.element_type)
    if is_float != mlir.is_float(element_of(op, "destC")):
        kind = "int" if is_float else "float"
        raise op.op_error(f"expected {kind} sources with {kind} destination")
    if not mlir.is_float(a.element_type, 8) and a.element_type != b.element_type:
        raise op.op_error(
            "source element types must match (except for fp8/bf8) "
            f"but have '{a}' and '{b}'"
        )
    if is_float and flag(op, "clamp"):
        raise op.op_error("clamp flag is not supported for float types")
    if is_float and (flag(op, "unsignedA") or flag(op, "unsignedB")):
        raise op.op_error("unsigned flags are not supported for float types")


@hooks.verifier("amdgpu.scaled_wmma")
def verify_scaled_wmma(op: rt.Op) -> None:
    m, outputs = number(op, "m"), length(type_of(op, "destC"))
    if outputs != m // 2:
        raise op.op_error(
            f"expected output vector of length {m // 2} but got {outputs}"
        )
    factors = ("sourceA", "sourceB")
    is_f4 = [mlir.is_float(element_of(op, name), 4) for name in factors]
    if m == 32 and not any(is_f4):
        raise op.op_error("32x16x128 only supports fp4 element types")
    for name, expected in zip(factors, (m * 4, 64), strict=True):
        if (actual := length(type_of(op, name))) != expected:
            raise op.op_error(
                f"for {m}x16x128, {name} must have {expected} elements but got {actual}"
            )
    if m == 32 and number(op, "a_first_scale_lane"):
        raise op.op_error("for 32x16x128, a_first_scale_lane must be 0")
    # An E4M3 scale is for f4 alone, and then every f4 factor needs one.
    is_e4m3 = [str(element_of(op, name)) == "f8E4M3FN" for name in ("scaleA", "scaleB")]
    if any(is_e4m3) and is_e4m3 != is_f4:
        listed = ", ".join(
            f"{name}='{element_of(op, name)}'"
            for name in ("sourceA", "scaleA", "sourceB", "scaleB")
        )
        raise op.op_error(f"invalid combination of matrix and scale types: {listed}")


@hooks.verifier("amdgpu.mfma")
def verify_mfma(op: rt.Op) -> None:
    _verify_mfma_factors(op)
    a = type_of(op, "sourceA")
    # A scalar integer holds several i8.
    sources = mlir.bit_width(a) // 8 if mlir.is_integer(a) else length(a)
    _verify_lane_shares(op, sources, number(op, "blocks"))
    is_double = element_of(op, "destC") == builtin.f64
    if is_double and case(op, "blgp") != "none":
        raise op.op_error("double-precision ops do not support permuting lanes of B")
    if is_double and number(op, "cbsz"):
        raise op.op_error("double-precision ops do not support permuting lanes of A")
    if number(op, "abid").bit_length() > number(op, "cbsz"):
        raise op.op_error("block ID for permuting A (abid) must be below 2 ** cbsz")
    if not is_double and any(flag(op, f"negate{matrix}") for matrix in "ABC"):
        raise op.op_error(
            "negation flags only available for double-precision operations"
        )


def _verify_mfma_factors(op: rt.Op) -> None:
    a, b = type_of(op, "sourceA"), type_of(op, "sourceB")
    if not _has_small_floats(a):
        if a != b:
            raise op.op_error(
                "expected both non-small-float source operand types to match exactly"
            )
    elif not _has_small_floats(b):
        raise op.op_error(
            "expected both source operands to have small-float elements if one does"
        )
    elif length(a) != length(b):
        raise op.op_error(
            "expected both small-float source vectors to have the same length"
        )


def _has_small_floats(type_: rt.Attribute) -> bool:
    element = mlir.element_type_or_self(type_)
    return mlir.is_float(element) and mlir.bit_width(element) <= 8


@hooks.verifier("amdgpu.sparse_mfma")
def verify_sparse_mfma(op: rt.Op) -> None:
    sparse, dense = type_of(op, "sourceA"), type_of(op, "sourceB")
    if length(dense) != 2 * length(sparse):
        raise op.op_error(
            "expected dense source operand to have exactly double the number of "
            "elements of the sparse source operand"
        )
    may_differ = _has_small_floats(sparse) and _has_small_floats(dense)
    if not may_differ and sparse.element_type != dense.element_type:
        raise op.op_error("expected source operands to have the same element type")
    width = mlir.bit_width(sparse.element_type)
    # The index register holds this many sets, of which abid picks one.
    sets = 16 // length(sparse) if is_newer(op) else width // 4
    if not number(op, "cbsz") and number(op, "abid") >= sets:
        allowed = {1: "0", 2: "0 or 1"}.get(sets, "between 0 and 3")
        raise op.op_error(f"ABID must be {allowed} for {width}-bit source data")
    indices = type_of(op, "sparseIdx")
    if length(indices) != sets:
        wanted = f"vector<{sets}xi{32 // sets}>" if sets > 1 else "i32"
        raise op.op_error(
            f"expected {wanted} sparse indices for {width}-bit "
            f"source data, but got '{indices}'"
        )
    _verify_lane_shares(op, length(dense), blocks=1)


def _verify_lane_shares(op: rt.Op, sources: int, blocks: int) -> None:
    """Each lane holds an equal share of a factor, and of the result."""
    results = length(type_of(op, "destC"))
    for noun, actual, columns in (("source", sources, "k"), ("result", results, "n")):
        expected = number(op, "m") * number(op, columns) * blocks // _WAVE_SIZE
        if actual != expected:
            raise op.op_error(
                f"expected {expected} {noun} values for this operation but got {actual}"
            )
