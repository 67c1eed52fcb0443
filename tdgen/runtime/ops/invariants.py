"""What a generated `verify_` calls, with MLIR's diagnostic phrases."""

from collections.abc import Callable, Sequence
from typing import Any

from xdsl.ir import Attribute

from tdgen.runtime import mlir
from tdgen.runtime.attributes.spelling import spelled
from tdgen.runtime.errors import holds
from tdgen.runtime.ops.constraints import Constraint
from tdgen.runtime.ops.fields import Member, NestedOperand
from tdgen.runtime.ops.layout import LaidOutOp
from tdgen.runtime.ops.segments import REMEMBERED
from tdgen.runtime.xdsl_private import operands_of, successors_of, type_of


def verify_counts(op: LaidOutOp) -> None:
    """The numbers of regions, results, successors and operands must fit the fields."""
    for group in op.layout.groups.values():
        group.extents(op)


def verify_fields(op: LaidOutOp) -> None:
    """The counts, then the attributes, then the types of operands and results."""
    layout, properties = op.layout, op.properties
    operands, results = operands_of(op), op.results
    shape: tuple[int, ...]
    shape = len(operands), len(results), len(op.regions), len(successors_of(op))
    for name in layout.segment_names:
        shape += (id(properties.get(name)),)
    constraints, _ = layout.type_checks.get(shape) or _learn(op, shape)
    if properties or layout.required:
        verify_attributes(op)
    for nested in layout.nested:
        _verify_inner_sizes(op, nested)
    # The shape has settled that there are as many of each.
    for value, constraint in zip(operands + results, constraints):  # noqa: B905
        if constraint and not constraint.accepts(type_of(value)):
            for member in (*layout.operands.members, *layout.results.members):
                verify_types(op, member, member.constraint)


def _learn(op: LaidOutOp, shape: tuple[int, ...]) -> Any:
    """Check the counts of a shape not seen before, and list its constraints."""
    layout = op.layout
    verify_counts(op)
    members = (*layout.operands.members, *layout.results.members)
    for member in members:
        _verify_length(op, member)
    if len(layout.type_checks) >= REMEMBERED:
        layout.type_checks.clear()
    layout.type_checks[shape] = (
        [member.constraint for member in members for _ in member.items(op)],
        # Kept so that their ids stay their own.
        [op.properties.get(name) for name in layout.segment_names],
    )
    return layout.type_checks[shape]


def verify_attributes(op: LaidOutOp) -> None:
    """Those that are required must be there, and each must meet its constraint."""
    layout, properties = op.layout, op.properties
    if not layout.property_names.issuperset(properties):
        unknown = min(properties.keys() - layout.property_names)
        raise op.op_error(f"has no property '{unknown}'")
    if not properties.keys() >= layout.required:
        missing = min(layout.required - properties.keys())
        raise op.op_error(f"requires attribute '{missing}'")
    for name, field in layout.inherent.items():
        if name in properties and not field.kind.accepts(properties[name]):
            word = "property" if field.kind.is_property else "attribute"
            summary = field.kind.constraint.summary
            raise op.op_error(
                f"{word} '{name}' failed to satisfy constraint: {summary}"
            )


def verify_types(
    op: LaidOutOp, member: Member[Any], constraint: Constraint | None
) -> None:
    """The types of one operand or result field."""
    _verify_length(op, member)
    if isinstance(member, NestedOperand):
        _verify_inner_sizes(op, member)
    for index, value in enumerate(member.items(op), _start(op, member)):
        if constraint and not constraint.accepts(value.type):
            raise op.op_error(
                f"{member.role} #{index} must be {constraint.summary}, "
                f"but got '{spelled(value.type)}'"
            )


def verify_blocks(op: LaidOutOp) -> None:
    """The constraints on regions and successors."""
    for member in (*op.layout.regions.members, *op.layout.successors.members):
        if member.constraint:
            verify_member(op, member, member.constraint)


def verify_member(op: LaidOutOp, member: Member[Any], constraint: Constraint) -> None:
    """A region or successor field."""
    for index, item in enumerate(member.items(op), _start(op, member)):
        if not constraint.accepts(item):
            raise op.op_error(
                f"{member.role} #{index} ('{member.name}') failed to verify "
                f"constraint: {constraint.summary}"
            )


def verify_that(op: LaidOutOp, summary: str, test: Callable[[], object]) -> None:
    if not holds(test):
        raise op.op_error(f"failed to verify that {summary}")


def verify_result_types(op: LaidOutOp, inferred: Sequence[Attribute]) -> None:
    actual = [result.type for result in op.results]
    if list(inferred) != actual:
        raise op.op_error(
            f"inferred type(s) {_quoted(inferred)} are incompatible with return "
            f"type(s) of operation {_quoted(actual)}"
        )


def _start(op: LaidOutOp, member: Member[Any]) -> int:
    return op.layout.groups[member.role].extents(op)[member.name][0]


def _verify_length(op: LaidOutOp, member: Member[Any]) -> None:
    if member.arity == "optional" and (count := len(member.items(op))) > 1:
        raise op.op_error(
            f"{member.role} group starting at #{_start(op, member)} requires 0 or 1 "
            f"element, but found {count}"
        )


def _verify_inner_sizes(op: LaidOutOp, member: NestedOperand) -> None:
    sizes, count = mlir.elements(op.properties[member.sizes]), len(member.items(op))
    if any(size < 0 for size in sizes):
        raise op.op_error(f"'{member.sizes}' attribute cannot have negative elements")
    if sum(sizes) != count:
        raise op.op_error(
            f"{member.name} count ({count}) does not match with the total size "
            f"({sum(sizes)}) specified in attribute '{member.sizes}'"
        )


def _quoted(types: Sequence[Attribute]) -> str:
    return ", ".join(f"'{spelled(type_)}'" for type_ in types)
