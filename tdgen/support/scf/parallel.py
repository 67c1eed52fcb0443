"""The syntax and the checks of `scf.parallel` and `scf.forall`."""

from collections.abc import Sequence
from typing import Any

from xdsl.ir import Attribute, Block, SSAValue

from tdgen.hooks import Hooks
from tdgen.runtime import directives, lists, mlir
from tdgen.runtime.bodies import parse_body, print_body, typed_arguments
from tdgen.runtime.errors import OpError, PlainError
from tdgen.runtime.numbers import constant_integer
from tdgen.runtime.ops import shaped
from tdgen.runtime.ops.base import Op
from tdgen.runtime.ops.hook_parser import OpParser
from tdgen.runtime.ops.hook_printer import OpPrinter

hooks = Hooks()

_BOUNDS = (("=", "lowerBound"), ("to", "upperBound"), ("step", "step"))
_MIXED_BOUNDS = (("=", "LowerBound"), ("to", "UpperBound"), ("step", "Step"))


@hooks.parser("scf.parallel")
def parse_parallel(p: OpParser[Any]) -> None:
    counters = lists.parse_argument_names(p.parser)
    for word, field in _BOUNDS:
        p.literal(word)
        bounds = lists.parse_operands(p.parser, "()")
        if len(bounds) != len(counters):
            p.fail(f"expected {len(counters)} operands")
        lists.set_operands(p, field, bounds, mlir.INDEX)
    inits = lists.parse_operands(p.parser, "()") if p.accepts("init") else []
    types = lists.parse_arrow_types(p.parser)
    p.set("results", types)
    parse_body(
        p, "region", [name.resolve(mlir.INDEX) for name in counters], "scf.reduce"
    )
    lists.set_operands(p, "initVals", inits, types)
    p.attr_dict()


@hooks.printer("scf.parallel")
def print_parallel(p: OpPrinter) -> None:
    p.text(" ")
    lists.print_operands(p.printer, p.op.regions[0].block.args, "()")
    for word, field in (*_BOUNDS, ("init", "initVals")):
        if p.has(field):
            p.text(f" {word} ")
            lists.print_operands(p.printer, p.value(field), "()")
    lists.print_arrow_types(p.printer, p.op.result_types)
    print_body(p.printer, p.op.regions[0])
    p.attr_dict("operandSegmentSizes")


@hooks.verifier("scf.parallel")
def verify_parallel(op: Op) -> None:
    steps, body = op.field("step"), op.regions[0].block
    if not steps:
        raise op.op_error(
            "needs at least one tuple element for lowerBound, upperBound and step"
        )
    known = [n for n in map(constant_integer, steps) if n is not None]
    if any(step <= 0 for step in known):
        raise op.op_error("constant step operand must be positive")
    if len(body.args) != len(steps):
        raise op.op_error(
            f"expects the same number of induction variables: {len(body.args)} "
            f"as bound and step values: {len(steps)}"
        )
    if any(counter.type != mlir.INDEX for counter in body.args):
        raise op.op_error(
            "expects arguments for the induction variable to be of index type"
        )
    reduce, inits = body.last_op, op.field("initVals")
    if reduce is None or reduce.name != "scf.reduce":
        raise op.op_error("expects body to terminate with 'scf.reduce'")
    for noun, count in (
        ("reductions", len(reduce.regions)),
        ("initial values", len(inits)),
    ):
        if len(op.results) != count:
            raise op.op_error(
                f"expects number of results: {len(op.results)} to be the same as "
                f"number of {noun}: {count}"
            )
    pairs = zip(reduce.operand_types, op.result_types, strict=False)
    for index, (reduced, result) in enumerate(pairs):
        if reduced != result:
            raise OpError(
                reduce,
                f"expects type of {index}-th reduction operand: '{reduced}' to be the "
                f"same as the {index}-th result type: '{result}'",
            )


@hooks.region_verifier("scf.reduce")
def verify_reduce(op: Op) -> None:
    if len(op.regions) != len(op.operands):
        raise op.op_error(
            f"expects number of reduction regions: {len(op.regions)} to be the same as "
            f"number of reduction operands: {len(op.operands)}"
        )
    for index, type_ in enumerate(op.operand_types):
        block = op.regions[index].block
        if block.last_op is None:
            raise op.op_error(f"{index}-th reduction has an empty body")
        if block.arg_types != (type_, type_):
            raise op.op_error(
                f"expected two block arguments with type '{type_}' in the "
                f"{index}-th reduction region"
            )
        if block.last_op.name != "scf.reduce.return":
            raise op.op_error(
                "reduction bodies must be terminated with an 'scf.reduce.return' op"
            )


@hooks.verifier("scf.reduce.return")
def verify_reduce_return(op: Op) -> None:
    wanted = op.parent.arg_types[:1] if op.parent else ()
    if wanted and op.operand_types != wanted:
        raise op.op_error(
            f"must have type '{wanted[0]}' (the type of the reduction inputs)"
        )


def mixed_bounds(op: Any, which: str) -> list[int | SSAValue]:
    """A forall's "LowerBound", "UpperBound" or "Step" for each dimension."""
    values = iter(op.field(f"dynamic{which}"))
    numbers = mlir.elements(op.field(f"static{which}"))
    return [next(values) if n == mlir.DYNAMIC else n for n in numbers]


def _parse_mixed(p: OpParser[Any], which: str) -> None:
    found = directives.parse_mixed_indices(p.parser, "Paren")
    if found is None:
        p.parser.raise_error("expected '('")
    lists.set_operands(p, f"dynamic{which}", found.values, mlir.INDEX)
    p.set(f"static{which}", found.sizes)


@hooks.parser("scf.forall")
def parse_forall(p: OpParser[Any]) -> None:
    counters = [
        name.resolve(mlir.INDEX) for name in lists.parse_argument_names(p.parser)
    ]
    if p.accepts("in"):
        _parse_mixed(p, "UpperBound")
        p.set("staticLowerBound", [0] * len(counters))
        p.set("staticStep", [1] * len(counters))
    else:
        for word, which in _MIXED_BOUNDS:
            p.literal(word)
            _parse_mixed(p, which)
    shared = []
    if p.accepts("shared_outs"):
        names, outputs = lists.parse_assignments(p.parser)
        types = lists.parse_arrow_types(p.parser)
        lists.set_operands(p, "outputs", outputs, types)
        p.set("results", types)
        shared = typed_arguments(p, names, types)
    parse_body(p, "region", [*counters, *shared], "scf.forall.in_parallel")
    p.attr_dict()


@hooks.printer("scf.forall")
def print_forall(p: OpPrinter) -> None:
    op, body = p.op, p.op.regions[0]
    lower, steps = mixed_bounds(op, "LowerBound"), mixed_bounds(op, "Step")
    rank = len(steps)
    p.text(" ")
    lists.print_operands(p.printer, body.block.args[:rank], "()")
    is_normal = lower == [0] * rank and steps == [1] * rank
    for word, which in (("in", "UpperBound"),) if is_normal else _MIXED_BOUNDS:
        p.text(f" {word} ")
        values, sizes = p.value(f"dynamic{which}"), p.value(f"static{which}")
        directives.print_mixed_indices(p.printer, op, values, sizes, "Paren")
    if p.has("outputs"):
        p.text(" shared_outs")
        lists.print_assignments(p.printer, body.block.args[rank:], p.value("outputs"))
    lists.print_arrow_types(p.printer, op.result_types, always_bracket=True)
    updates = body.block.ops.last
    assert updates is not None
    print_body(p.printer, body, bool(op.results or updates.regions[0].block.ops))
    static = [f"static{which}" for _, which in _MIXED_BOUNDS]
    p.attr_dict("operandSegmentSizes", *static)


@hooks.function("isa<DeviceMappingAttrInterface>")
def is_mapping(attribute: Attribute) -> bool:
    return _implements(attribute, "DeviceMappingAttrInterface")


@hooks.function("isa<DeviceMaskingAttrInterface>")
def is_mask(attribute: Attribute) -> bool:
    return _implements(attribute, "DeviceMaskingAttrInterface")


def _implements(attribute: Attribute, interface: str) -> bool:
    return mlir.implements(attribute, interface) or mlir.is_opaque(attribute)


@hooks.verifier("scf.forall")
def verify_forall(op: Op) -> None:
    rank, outputs = len(op.field("staticLowerBound")), op.field("outputs")
    if len(op.results) != len(outputs):
        raise op.op_error(
            f"produces {len(op.results)} results, but has only {len(outputs)} outputs"
        )
    _verify_forall_arguments(op, op.regions[0].block, rank, outputs)
    if mapping := op.field("mapping"):
        masks = sum(mlir.implements(m, "DeviceMaskingAttrInterface") for m in mapping)
        if len(mapping) - masks != rank:
            raise op.op_error("mapping attribute size must match op rank")
        if masks > 1:
            raise op.op_error(
                "DeviceMaskingAttrInterface supports at most one device masking "
                "attribute"
            )
    for which, noun in zip(
        ("LowerBound", "UpperBound", "Step"),
        ("lower bound", "upper bound", "step"),
        strict=True,
    ):
        numbers = mlir.elements(op.field(f"static{which}"))
        if len(numbers) != rank:
            raise PlainError(op, f"expected {rank} {noun} values, got {len(numbers)}")
        if (count := numbers.count(mlir.DYNAMIC)) != len(op.field(f"dynamic{which}")):
            raise PlainError(op, f"expected {count} dynamic {noun} values")


def _verify_forall_arguments(
    op: Op, body: Block, rank: int, outputs: Sequence[SSAValue]
) -> None:
    if len(body.args) != rank + len(outputs):
        raise op.op_error(f"region expects {rank} arguments")
    for index, counter in enumerate(body.args[:rank]):
        if counter.type != mlir.INDEX:
            raise op.op_error(f"expects {index}-th block argument to be an index")
    for index, shared in enumerate(body.args[rank:]):
        if shared.type != outputs[index].type:
            raise op.op_error(
                f"type mismatch between {index}-th output and corresponding "
                "block argument"
            )


@hooks.region_verifier("DestinationStyleOpInterface")
def verify_outputs(op: Op) -> None:
    shaped.verify_destinations(op, op.field("outputs"))


@hooks.parser("scf.forall.in_parallel")
def parse_in_parallel(p: OpParser[Any]) -> None:
    p.region("region")
    p.ensure_blocks()
    p.attr_dict()


@hooks.printer("scf.forall.in_parallel")
def print_in_parallel(p: OpPrinter) -> None:
    print_body(p.printer, p.op.regions[0])
    p.attr_dict()


@hooks.verifier("InParallelOpInterface")
def verify_one_block(op: Op) -> None:
    if len(op.regions[0].blocks) != 1:
        raise PlainError(op, "expected single block op region")


@hooks.verifier("scf.forall.in_parallel")
def verify_updates(op: Op) -> None:
    loop: Any = op.parent_op()
    shared = loop.regions[0].block.args[len(loop.field("staticLowerBound")) :]
    for update in op.regions[0].block.ops:
        if not mlir.implements(update, "ParallelCombiningOpInterface"):
            raise op.op_error("expected only ParallelCombiningOpInterface ops")
        assert isinstance(update, Op)
        if "dest" in update.layout.fields and update.field("dest") not in shared:
            raise update.op_error("may only insert into an output block argument")
