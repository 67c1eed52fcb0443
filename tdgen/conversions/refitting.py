"""Moving new ops from the bundled classes, for which rules are written, to loaded ones.

The loaded definition may have gained fields, and an argument of an intrinsic may have
changed between an operand, an integer and an enum.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Operation, OpResult, SSAValue
from xdsl.rewriter import InsertPoint, Rewriter

from tdgen import runtime as rt
from tdgen.asm.recasting import Recaster
from tdgen.ir import twins
from tdgen.ir.context import LayeredContext
from tdgen.ir.walks import ops_in
from tdgen.runtime import mlir
from tdgen.runtime.llvm.llvm_ops import immediate
from tdgen.runtime.siblings import make_op
from tdgen.target.llvm_ir.unit import package_of

_CONSTANT = "llvm.mlir.constant"


def refit(root: Operation, context: LayeredContext) -> None:
    @cache
    def loaded(cls: Any) -> Any:
        found = context.find_op(cls.name, False) if issubclass(cls, rt.Op) else None
        is_other = (
            found and issubclass(found[0], rt.Op) and not issubclass(cls, found[0])
        )
        return found if is_other else None

    def move(op: Any) -> None:
        if op.parent is None or not (found := loaded(op.__class__)):
            return
        given = {*op.operands}
        try:
            operands = _move(op, found[0], found[1], recaster)
        except (TypeError, ValueError) as problem:
            raise rt.OpError(
                op, f"does not fit its loaded definition: {problem}"
            ) from None
        for value in given ^ {*operands}:
            if value.first_use is not None:
                move(value.owner)
            elif isinstance(value, OpResult):
                Rewriter.erase_op(value.op)

    recaster = Recaster(context)
    for op in ops_in(root):
        move(op)


def _move(op: rt.Op, cls: Any, home: Any, recaster: Recaster) -> Sequence[SSAValue]:
    """Gives the operands of the op that takes the place of `op`."""
    stated = {
        name: op.properties[name]
        for name, field in op.layout.inherent.items()
        if name in op.properties and (name in cls.layout.inherent or field.is_set(op))
    }
    runs = _arguments(op, cls, stated) or _operands(op, cls)
    properties = {}
    for name, value in stated.items():
        if (field := cls.layout.inherent.get(name)) is None:
            raise ValueError(f"that has no '{name}'")
        properties[name] = _converted(recaster.attribute(value, home), field)
    if "operand" in cls.sized_segments:
        properties["operandSegmentSizes"] = mlir.dense_array(
            builtin.i32, map(len, runs)
        )
    attributes = {n: recaster.attribute(a, home) for n, a in op.attributes.items()}
    new = twins.exchange(op, twins.blank(cls, properties, attributes))
    new.operands = [value for run in runs for value in run]
    return new.operands


def _converted(value: Attribute, field: Any) -> Attribute:
    if field.kind.accepts(value) or (number := immediate(value)) is None:
        return value
    found: Attribute = field.kind.attribute(number.value.data)
    return found


def _operands(op: rt.Op, cls: Any) -> list[Sequence[SSAValue]]:
    """For each operand field of `cls`: by name, or by position if they are renamed."""
    old = {m.name: m.items(op) for m in op.layout.operands.members}
    members = cls.layout.operands.members
    if len(members) == len(old) and old.keys() != {m.name for m in members}:
        return [*old.values()]
    runs = [old.pop(member.name, ()) for member in members]
    if left := [name for name, run in old.items() if run]:
        raise ValueError(f"that has no '{left[0]}'")
    return runs


def _arguments(op: rt.Op, cls: Any, stated: dict[str, Any]) -> list[Any] | None:
    """If both are plain calls, their rows say which argument is which."""
    old, new = (
        getattr(package_of(kind), "INTRINSICS", {}).get(op.name)
        for kind in (type(op), cls)
    )
    if not (old and new) or op.layout.nested or cls.sized_segments:
        return None
    count = len(cls.layout.operands.members) + len(new.immediates)
    is_fixed = all(member.arity == "single" for member in cls.layout.operands.members)
    if is_fixed and count != len(op.operands) + len(old.immediates):
        # The intrinsic itself has changed, so only the names can tell.
        return None
    arguments: list[Any] = [*op.operands]
    for position, name in sorted(old.immediates.items()):
        stated.pop(name, None)
        arguments.insert(position, op.field(name))
    operands = []
    for position, argument in enumerate(arguments):
        is_value = isinstance(argument, SSAValue)
        if (name := new.immediates.get(position)) is None:
            operands.append(argument if is_value else _constant_before(op, argument))
        elif not is_value:
            stated[name] = argument
        elif mlir.is_a(argument.owner, _CONSTANT):
            stated[name] = argument.owner.properties["value"]
        else:
            raise ValueError(f"that needs a constant for '{name}'")
    return [operands]


def _constant_before(op: Operation, stored: Attribute) -> SSAValue:
    number: Any = immediate(stored)
    constant = make_op(None, _CONSTANT, (), [number.type], value=number)
    constant.location = op.location
    Rewriter.insert_op(constant, InsertPoint.before(op))
    result: SSAValue = constant.results[0]
    return result
