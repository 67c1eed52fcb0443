"""The hooks of the `amdgpu` dialect: what MLIR writes in C++ for it.

They know ops and fields by their `.td` names alone, so they serve a package generated
from MLIR's own AMDGPU.td as well as the bundled one.
"""

from xdsl.dialects import builtin

from tdgen import runtime as rt
from tdgen.hooks import Hooks
from tdgen.runtime.directives import parse_dimensions
from tdgen.support.amdgpu import folds, verify_arithmetic, verify_dma, verify_memory

hooks = Hooks(
    verify_arithmetic.hooks, verify_memory.hooks, verify_dma.hooks, folds.hooks
)


@hooks.directive_parser("MNKDimensionList")
def parse_mnk(parser: rt.Parser) -> tuple[rt.Attribute, ...]:
    """`16x16x32`"""
    start = parser.pos
    sizes = parse_dimensions(parser)
    if len(sizes) != 3:
        parser.raise_error("expected 3 dimensions in MNK dimension list", start)
    if not all(0 <= size < 1 << 31 for size in sizes):
        parser.raise_error("expected static 32-bit sizes in MNK dimension list", start)
    return tuple(rt.mlir.integer_attr(builtin.i32, size) for size in sizes)


@hooks.directive_printer("MNKDimensionList")
def print_mnk(printer: rt.Printer, _op: rt.Op, *sizes: builtin.IntegerAttr) -> None:
    printer.print_string("x".join(str(size.value.data) for size in sizes))
