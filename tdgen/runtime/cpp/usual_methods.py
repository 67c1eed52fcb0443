"""How MLIR's own ops answer their interfaces' methods, as they have no translated ones."""

from collections.abc import Callable, Iterable
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Operation, SSAValue

from tdgen.runtime import mlir


def visibility(op: Operation) -> int:
    return ("public", "private", "nested").index(
        getattr(op.get_attr_or_prop("sym_visibility"), "data", "public")
    )


def mutable_operands(op: Any, name: str) -> list[tuple[Operation, int]]:
    start, size = op.layout.groups["operand"].extents(op)[name]
    return [(op, index) for index in range(start, start + size)]


def mixed_values(numbers: Iterable[int], values: Iterable[SSAValue]) -> list[Any]:
    rest = iter(values)
    return [
        next(rest, None) if n == mlir.DYNAMIC else mlir.integer_attr(mlir.INDEX, n)
        for n in numbers
    ]


def _field(op: Any, *names: str) -> str:
    """The first of them that the op has. Else the check that asks is undecided."""
    return [name for name in names if name in op.layout.fields][0]


def _signature(op: Any, side: int) -> Any:
    type_ = op.properties["function_type"]
    if isinstance(type_, builtin.FunctionType):
        return (type_.inputs, type_.outputs)[side].data
    results = [type_.output] * (not mlir.is_a(type_.output, "!llvm.void"))
    return (type_.inputs.data, results)[side]


def _mixed(part: str) -> Callable[[Any], list[Any]]:
    return lambda op: mixed_values(
        mlir.elements(op.field(f"static_{part}")), op.field(part)
    )


def _passed_on(op: Any, successor: object) -> list[tuple[Operation, int]]:
    is_guarded = "condition" in op.layout.fields
    return [(op, index) for index in range(is_guarded, len(op.operands))]


USUAL_METHODS: dict[str, Callable[..., Any]] = {
    "getNameAttr_0": lambda op: op.get_attr_or_prop("sym_name"),
    "getVisibility_0": visibility,
    **{
        f"is{name}_0": lambda op, n=n: visibility(op) == n
        for n, name in enumerate(("Public", "Private", "Nested"))
    },
    "isDeclaration_0": lambda op: not any(region.blocks for region in op.regions),
    "isOptionalSymbol_0": lambda op: isinstance(op, builtin.ModuleOp),
    "getFunctionType_0": lambda op: op.properties["function_type"],
    "getArgumentTypes_0": lambda op: _signature(op, 0),
    "getResultTypes_0": lambda op: _signature(op, 1),
    "getCallableRegion_0": lambda op: op.regions[0] if op.regions[0].blocks else None,
    "getArgAttrsAttr_0": lambda op: op.properties.get("arg_attrs"),
    "getResAttrsAttr_0": lambda op: op.properties.get("res_attrs"),
    "getCallableForCallee_0": lambda op: op.field("callee"),
    "getArgOperands_0": lambda op: op.field(_field(op, "operands", "callee_operands")),
    "getMutableSuccessorOperands_1": _passed_on,
    "getLoopRegions_0": lambda op: [*op.regions],
    "getViewSource_0": lambda op: op.field(_field(op, "source", "src")),
    "getDpsInitsMutable_0": lambda op: mutable_operands(
        op, _field(op, "outputs", "inits", "init", "dest")
    ),
    **{f"getMixed{p.title()}_0": _mixed(p) for p in ("offsets", "sizes", "strides")},
}
