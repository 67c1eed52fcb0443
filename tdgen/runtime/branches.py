"""Checks on the values that flow to blocks, between regions, and around loops."""

from collections.abc import Iterable, Iterator, Sequence

from xdsl.ir import Operation, Region, SSAValue
from xdsl.traits import ReturnLike

from tdgen.runtime import mlir
from tdgen.runtime.errors import OpError, PlainError

Values = Sequence[SSAValue]


def verify_successor_operands(op: Operation, passed: Iterable[Values]) -> None:
    """`BranchOpInterface`. `passed` has the operands for each successor, in order."""
    for number, (block, values) in enumerate(zip(op.successors, passed, strict=False)):
        if len(values) != len(block.args):
            raise PlainError(
                op,
                f"branch has {len(values)} operands for successor #{number}, "
                f"but target block has {len(block.args)}",
            )
        if (at := _first_mismatch(values, block.args)) is not None:
            raise PlainError(
                op, f"type mismatch for bb argument #{at} of successor #{number}"
            )


def verify_branch_weights(op: Operation) -> None:
    """`WeightedBranchOpInterface`: a weight in `branch_weights` for each successor."""
    _verify_weights(op, "branch_weights", "branch", "successors", len(op.successors))


def verify_region_weights(op: Operation) -> None:
    """`WeightedRegionBranchOpInterface`: one in `region_weights` for each region."""
    _verify_weights(op, "region_weights", "region", "regions", len(op.regions))


def _verify_weights(op: Operation, name: str, kind: str, noun: str, count: int) -> None:
    stored = op.get_attr_or_prop(name)
    weights = () if stored is None else mlir.elements(stored)
    if weights and len(weights) != count:
        raise PlainError(
            op,
            f"expects number of {kind} weights to match number of {noun}: "
            f"{len(weights)} vs {count}",
        )
    if weights and not any(weights):
        raise PlainError(op, "branch weights cannot all be zero")


def exits(region: Region) -> Iterator[Operation]:
    """The terminators that hand control back to the op that holds `region`."""
    for block in region.blocks:
        last = block.last_op
        if last is not None and (
            last.has_trait(ReturnLike, value_if_unregistered=False)
            or mlir.implements(last, "RegionBranchTerminatorOpInterface")
        ):
            yield last


def verify_edge(
    op: Operation,
    source: Operation | None,
    values: Values,
    target: Region | None,
    inputs: Values,
) -> None:
    """One edge of a `RegionBranchOpInterface` op: `values` must fit `inputs`.

    `source` is a terminator and `target` a region of `op`. None stands for `op` itself.
    """
    if len(values) != len(inputs):
        fault = (
            f"region branch point has {len(values)} operands, "
            f"but region successor needs {len(inputs)} inputs"
        )
    elif (at := _first_mismatch(values, inputs)) is not None:
        fault = (
            f"successor operand type #{at} '{values[at].type}' should match "
            f"successor input type #{at} '{inputs[at].type}'"
        )
    else:
        return
    start = "parent" if source is None else f"Operation {source.name}"
    end = "parent" if target is None else f"Region #{op.get_region_index(target)}"
    raise OpError(op, f"along control flow edge from {start} to {end}: {fault}")


def verify_yields(op: Operation) -> None:
    """For an op that runs a region at most once: whatever is yielded is its results."""
    for region in op.regions:
        for terminator in exits(region):
            verify_edge(op, terminator, terminator.operands, None, op.results)


def verify_loop_edges(op: Operation, inits: Values, counters: int) -> None:
    """For a loop of one block, whose arguments are counters and then carried values."""
    [body] = op.regions
    carried = body.block.args[counters:]
    for source in (None, *exits(body)):
        values = inits if source is None else source.operands
        verify_edge(op, source, values, body, carried)
        verify_edge(op, source, values, None, op.results)


def verify_loop(
    op: Operation,
    inits: Values,
    carried: Values,
    yielded: Values,
    results: Values | None = None,
) -> None:
    """`LoopLikeOpInterface`. `carried` are the block arguments that `inits` start."""
    for first, second, one, other in (
        ("inits", "region iter_args", inits, carried),
        ("region iter_args", "yielded values", carried, yielded or carried),
        ("loop results", "region iter_args", results, carried),
    ):
        if one is not None and len(one) != len(other):
            raise OpError(
                op,
                f"different number of {first} and {second}: {len(one)} != {len(other)}",
            )
    for index, argument in enumerate(carried):
        _verify_same(op, index, "init", inits[index], "region iter_arg", argument)
        if yielded:
            value = yielded[index]
            _verify_same(op, index, "region iter_arg", argument, "yielded value", value)
    for index, result in enumerate(results or ()):
        argument = carried[index]
        _verify_same(op, index, "region iter_arg", argument, "loop result", result)


def _verify_same(
    op: Operation, index: int, first: str, one: SSAValue, second: str, other: SSAValue
) -> None:
    if one.type != other.type:
        raise OpError(
            op,
            f"{index}-th {first} and {index}-th {second} have different type: "
            f"'{one.type}' != '{other.type}'",
        )


def _first_mismatch(values: Values, inputs: Values) -> int | None:
    pairs = enumerate(zip(values, inputs, strict=True))
    return next((index for index, (a, b) in pairs if a.type != b.type), None)
