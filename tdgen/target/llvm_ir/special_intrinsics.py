"""The intrinsics of `llvm` that have no row, as their calls need more than their operands."""

from xdsl.dialects import builtin

from tdgen import runtime as rt
from tdgen.runtime import mlir
from tdgen.target.llvm_ir import values
from tdgen.target.llvm_ir.instructions import attach_nontemporal, case, lowers
from tdgen.target.llvm_ir.lowering import Lowering
from tdgen.target.llvm_ir.metadata import text_item
from tdgen.target.llvm_ir.values import Value


def _name(op: rt.Op) -> str:
    return op.name.replace(".intr", "")


def _metadata(text: str) -> Value:
    return Value(rt.make("!llvm.metadata"), text)


def _aligned(place: int, alignment: int) -> list[dict[str, rt.Attribute]]:
    """The attributes of a call whose argument at `place` is the pointer."""
    if alignment < 0 or alignment.bit_count() > 1:
        raise ValueError(f"has the alignment {alignment}, which is no power of two")
    stated = {"llvm.align": builtin.IntegerAttr(alignment, 64)} if alignment else {}
    return [*[{}] * place, {**stated}]


@lowers("intr.masked.load intr.masked.store intr.masked.gather intr.masked.scatter")
def _masked_access(op: rt.Op, out: Lowering) -> Value | None:
    arguments, result = out.operands, next(iter(op.result_types), None)
    if result is not None and len(arguments) == 2:
        arguments.append(values.filler(result, "poison"))
    data, place = (arguments[0].type, 1) if result is None else (result, 0)
    aligned = _aligned(place, out.take("alignment").value.data)
    overloads = [data, arguments[place].type]
    called = out.call(
        _name(op), arguments, result, overloads, argument_attributes=aligned
    )
    attach_nontemporal(out)
    return called


@lowers("intr.matrix.column.major.load intr.matrix.column.major.store")
def _matrix_access(op: rt.Op, out: Lowering) -> Value | None:
    result, stride = next(iter(op.result_types), None), out.operands[-1]
    matrix = result or op.operand_types[0]
    shape = (out.constant(out.take(name)) for name in ("isVolatile", "rows", "columns"))
    aligned = _aligned(
        result is None, out.unit.layout.alignment(mlir.element_type(matrix))
    )
    arguments, overloads = [*out.operands, *shape], [matrix, stride.type]
    return out.call(
        _name(op), arguments, result, overloads, argument_attributes=aligned
    )


@lowers("intr.matrix.multiply intr.matrix.transpose")
def _matrix(op: rt.Op, out: Lowering) -> Value | None:
    shape = (
        out.constant(out.take(n)) for n, f in op.layout.inherent.items() if f.required
    )
    overloads = [*op.result_types, *(op.operand_types if op.operands[1:] else ())]
    return out.call(_name(op), [*out.operands, *shape], op.result_types[0], overloads)


@lowers("intr.experimental.constrained.fpext intr.experimental.constrained.fptrunc")
@lowers("intr.experimental.constrained.sitofp intr.experimental.constrained.uitofp")
def _constrained(op: rt.Op, out: Lowering) -> Value | None:
    modes = (
        _metadata(text_item(f"{prefix}.{case(op, out, name)}"))
        for name, prefix in (
            ("roundingmode", "round"),
            ("fpExceptionBehavior", "fpexcept"),
        )
        if name in op.properties
    )
    types = [*op.result_types, *op.operand_types]
    arguments = [*out.operands, *modes]
    return out.call(_name(op), arguments, types[0], types, call_attributes=["strictfp"])


@lowers("intr.experimental.noalias.scope.decl")
def _scope(op: rt.Op, out: Lowering) -> None:
    out.call(_name(op), [_metadata(out.unit.metadata.list_of([out.take("scope")]))])
