"""The checks of scf's conditionals and sequential loops, and of all its interfaces."""

from collections.abc import Sequence
from typing import Any

from xdsl.ir import Attribute, Operation, Region

from tdgen.hooks import Hooks
from tdgen.runtime import branches, mlir
from tdgen.runtime.branches import verify_edge
from tdgen.runtime.ops.base import Op

hooks = Hooks()


def terminator(region: Region) -> Any:
    return region.block.last_op


@hooks.region_verifier("RegionBranchOpInterface")
def verify_flow(op: Op) -> None:
    if op.name == "scf.for":
        branches.verify_loop_edges(op, op.field("initArgs"), 1)
    elif op.name == "scf.while":
        before, after = op.regions
        verify_edge(op, None, op.operands, before, before.block.args)
        test, repeat = terminator(before), terminator(after)
        verify_edge(op, test, test.operands[1:], None, op.results)
        verify_edge(op, test, test.operands[1:], after, after.block.args)
        verify_edge(op, repeat, repeat.operands, before, before.block.args)
    elif op.name not in ("scf.parallel", "scf.forall"):
        branches.verify_yields(op)


@hooks.region_verifier("LoopLikeOpInterface")
def verify_carried(op: Op) -> None:
    body = op.regions[0].block
    if op.name == "scf.for":
        yielded = terminator(op.regions[0]).operands
        inits = op.field("initArgs")
        branches.verify_loop(op, inits, body.args[1:], yielded, op.results)
    elif op.name == "scf.while":
        branches.verify_loop(
            op, op.operands, body.args, terminator(op.regions[1]).operands
        )


@hooks.verifier("scf.execute_region")
def verify_execute_region(op: Op) -> None:
    entry = op.regions[0].first_block
    if entry is None:
        raise op.op_error("region needs to have at least one block")
    if entry.args:
        raise op.op_error("region cannot have any arguments")


@hooks.result_types("scf.if")
def yielded_types(op: Op) -> Sequence[Attribute]:
    then = op.regions[0].first_block
    last = then and then.last_op
    return last.operand_types if last and last.name == "scf.yield" else ()


@hooks.verifier("scf.if")
def verify_if(op: Op) -> None:
    if op.results and op.regions[1].first_block is None:
        raise op.op_error("must have an else block if defining values")


@hooks.verifier("scf.index_switch")
def verify_index_switch(op: Op) -> None:
    cases, (default, *regions) = mlir.elements(op.field("cases")), op.regions
    if len(cases) != len(regions):
        raise op.op_error(
            f"has {len(regions)} case regions but {len(cases)} case values"
        )
    seen = set()
    for number in cases:
        if number in seen:
            raise op.op_error(f"has duplicate case value: {number}")
        seen.add(number)
    _verify_case(op, default, "default region")
    for index, region in enumerate(regions):
        _verify_case(op, region, f"case region #{index}")


def _verify_case(op: Op, region: Region, name: str) -> None:
    last: Operation = terminator(region)
    if last.name != "scf.yield":
        raise op.op_error(f"expected region to end with scf.yield, but got {last.name}")
    if len(last.operands) != len(op.results):
        raise op.op_error(
            f"expected each region to return {len(op.results)} values, "
            f"but {name} returns {len(last.operands)}"
        )
    for index, result in enumerate(op.results):
        if result.type != last.operands[index].type:
            raise op.op_error(
                f"expected result #{index} of each region to be '{result.type}'"
            )


@hooks.verifier("scf.for")
def verify_for(op: Op) -> None:
    if not op.regions[0].block.args:
        raise op.op_error(
            "expected body to have an argument for the induction variable"
        )
    if len(op.field("initArgs")) != len(op.results):
        raise op.op_error(
            "mismatch in number of loop-carried values and defined values"
        )


@hooks.region_verifier("scf.for")
def verify_counter(op: Op) -> None:
    if op.regions[0].block.args[0].type != op.operands[0].type:
        raise op.op_error(
            "expected induction variable to be same type as bounds and step"
        )


@hooks.verifier("scf.while")
def verify_while(op: Op) -> None:
    for field, name in (("before", "scf.condition"), ("after", "scf.yield")):
        last = terminator(op.field(field))
        if last is None or last.name != name:
            raise op.op_error(
                f"expects the '{field}' region to terminate with '{name}'"
            )
