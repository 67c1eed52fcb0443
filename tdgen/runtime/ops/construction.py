"""What generated constructors call. A wrong argument is refused by its name."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

from xdsl.dialects.builtin import UNKNOWN_LOC, LocationAttr
from xdsl.ir import Attribute, Block, Operation, OpResult, Region, SSAValue

from tdgen.runtime.ops.base import InferResults, Op, link
from tdgen.runtime.ops.fields import ArgumentError, Field, Member, NestedOperand
from tdgen.runtime.ops.inference import Transform, derive
from tdgen.runtime.ops.segments import Group

Value = SSAValue | Operation
_Op = TypeVar("_Op", bound=Operation)

# The class of a role's items, and the words for one and for several.
_WANTED: dict[str, tuple[type, str, str]] = {
    "operand": (SSAValue, "an SSA value", "SSA values"),
    "result": (Attribute, "a type", "types"),
    "region": (Region, "a region", "regions"),
    "successor": (Block, "a block", "blocks"),
}


def construct(
    op: Op,
    *,
    operands: Sequence[Any] = (),
    result_types: Sequence[Any] = (),
    successors: Sequence[Any] = (),
    regions: Sequence[Any] = (),
    infer: InferResults | None = None,
    loc: LocationAttr | None = None,
) -> None:
    """Finish an op whose attributes are set. Each list has an entry for each field.

    `infer` gives the result types, unless the caller gave any.
    """
    if loc is not None and not isinstance(loc, LocationAttr):
        raise ArgumentError.of(op.name, "loc", "a location", loc)
    layout = op.layout
    op.attributes = {}
    op.location = UNKNOWN_LOC if loc is None else loc
    if infer and any(given is not None for given in result_types):
        infer = None
    link(
        op,
        _joined(op, layout.operands, operands),
        () if infer else _joined(op, layout.results, result_types),
        _joined(op, layout.successors, successors) if successors else (),
        _joined(op, layout.regions, regions) if regions else (),
        infer,
    )


def set_attributes(op: Op, /, **values: Any) -> None:
    """Were `__init__` to assign them, pyright would take a field for its argument."""
    for name, value in values.items():
        setattr(op, name, value)


def infer(
    op: Op,
    target: Member[Any],
    source: Field[Any],
    argument: Any = None,
    by: Transform | None = None,
) -> Any:
    """The type of the result `target`, from the attribute or the argument `source`."""
    if not isinstance(source, Member):
        known = op.properties.get(source.name)
    else:
        items = _items(op, source, argument)
        known = source.shaped(
            [v.type for v in items] if source.role == "operand" else items
        )
        if by is None and source.arity == target.arity:
            return known
    try:
        return target.shaped(derive(target, source, known, by))
    except ValueError as problem:
        raise ArgumentError(f"'{op.name}' op {problem}") from None


def outcome(op: _Op) -> OpResult | tuple[OpResult, ...] | _Op:
    """The op's one result, a tuple of several, or the op itself if it has none."""
    return one_or_all(op) if op.results else op


def one_or_all(op: Operation) -> OpResult | tuple[OpResult, ...]:
    return op.results[0] if len(op.results) == 1 else tuple(op.results)


def _joined(op: Op, group: Group, arguments: Sequence[Any]) -> Sequence[Any]:
    if group.fixed_count is not None:
        wanted = _WANTED[group.role][0]
        for argument in arguments:
            # Asking an abstract class is slow.
            if wanted not in type(argument).__mro__:
                break
        else:
            return arguments
    pairs = zip(group.members, arguments, strict=True)
    return group.join([_items(op, *pair) for pair in pairs], op.properties)


def _items(op: Op, member: Member[Any], argument: Any) -> Sequence[Any]:
    if member.arity == "single":
        if argument is None and member.role == "region":
            return (Region(),)
        return (_item(op, member, argument),)
    if argument is None:
        return ()
    if member.arity == "optional":
        return (_item(op, member, argument),)
    items = _sequence(op, member, argument)
    if isinstance(member, NestedOperand):
        runs = [_sequence(op, member, run) for run in items]
        items = member.flattened(runs, op.properties)
    return [_item(op, member, item) for item in items]


def _sequence(op: Op, member: Member[Any], argument: Any) -> Iterable[Any]:
    if isinstance(argument, list | tuple):
        return argument
    if isinstance(argument, Iterable) and not isinstance(argument, str):
        return argument
    raise _refusal(op, member, f"a sequence of {_WANTED[member.role][2]}", argument)


def _item(op: Op, member: Member[Any], argument: Any) -> Any:
    wanted, words, _ = _WANTED[member.role]
    if wanted in type(argument).__mro__:
        return argument
    is_op = member.role == "operand" and isinstance(argument, Operation)
    if is_op and len(argument.results) == 1:
        return argument.results[0]
    raise _refusal(op, member, words, argument)


def _refusal(op: Op, member: Member[Any], wanted: str, argument: object) -> Exception:
    parameter = member.python_name
    if member.role == "result":
        parameter = parameter.rstrip("_") + "_type" + "s" * (member.arity == "variadic")
    return ArgumentError.of(op.name, parameter, wanted, argument)
