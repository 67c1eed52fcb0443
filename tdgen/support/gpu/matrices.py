"""`!gpu.mma_matrix` and its ops."""

from typing import Any

from xdsl.dialects import builtin
from xdsl.utils.exceptions import VerifyException

from tdgen import runtime as rt
from tdgen.hooks import Hooks
from tdgen.runtime import mlir, strides
from tdgen.runtime.errors import PlainError

hooks = Hooks()

_ROLES = ("AOp", "BOp", "COp")
_ELEMENTS = ("si8", "ui8", "i32", "f16", "f32", "f64")

hooks.function("getElementType")(mlir.element_type)
hooks.function("getType")(mlir.type_of)


@hooks.parser("!gpu.mma_matrix")
def parse_matrix(p: rt.DefinitionParser) -> None:
    """`<16x16xf16, "AOp">`."""
    p.literal("<")
    start, (shape, element) = p.parser.pos, p.parser.parse_ranked_shape()
    if mlir.DYNAMIC in shape:
        p.parser.raise_error("expected static shape", start)
    p.values |= {"shape": shape, "elementType": element}
    p.literal(",")
    p.parameter("operand")
    p.literal(">")


@hooks.printer("!gpu.mma_matrix")
def print_matrix(p: rt.DefinitionPrinter) -> None:
    p.text("<" + "".join(f"{size}x" for size in p.value("shape")))
    p.text(f'{p.value("elementType")}, "{p.value("operand")}">')


@hooks.verifier("!gpu.mma_matrix")
def verify_matrix(matrix: rt.Definition) -> None:
    if _role(matrix) not in _ROLES:
        raise VerifyException("operand expected to be one of AOp, BOp or COp")
    if mlir.rank(matrix) != 2:
        raise VerifyException("MMAMatrixType must have exactly two dimensions")
    if str(mlir.element_type(matrix)) not in _ELEMENTS:
        raise VerifyException(
            "MMAMatrixType elements must be SI8, UI8, I32, F16, F32, or F64"
        )


def _role(matrix: Any) -> str:
    return str(mlir.parameter(matrix, "operand"))


def _verify_rows(op: rt.Op, memref: builtin.MemRefType, noun: str) -> None:
    layout = strides.strided(memref)
    if layout is None or layout.strides[-1:] not in ((), (1,)):
        raise PlainError(
            op, f"expected {noun} memref most minor dim must have unit stride"
        )


@hooks.verifier("gpu.subgroup_mma_load_matrix")
def verify_load(op: rt.Op) -> None:
    _verify_rows(op, op.field("srcMemref").type, "source")


@hooks.verifier("gpu.subgroup_mma_store_matrix")
def verify_store(op: rt.Op) -> None:
    _verify_rows(op, op.field("dstMemref").type, "destination")
    if _role(op.field("src").type) != "COp":
        raise PlainError(
            op, "expected the operand matrix being stored to have 'COp' operand type"
        )


@hooks.verifier("gpu.subgroup_mma_compute")
def verify_product(op: rt.Op) -> None:
    if tuple(map(_role, op.operand_types)) != _ROLES:
        raise PlainError(op, "operands must be in the order AOp, BOp, COp")
    (rows, depth), (height, columns), total = map(mlir.shape, op.operand_types)
    if depth != height or total != (rows, columns):
        raise PlainError(op, "operand shapes do not satisfy matmul constraints")
