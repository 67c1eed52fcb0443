"""The hooks of the `linalg` dialect."""

from contextlib import suppress
from functools import partial
from typing import Any

from xdsl.ir import Region

from tdgen.hooks import Hooks
from tdgen.runtime.siblings import op_class
from tdgen.support.linalg import (
    bodies,
    builders,
    named,
    nests,
    shapes,
    structure,
    syntax,
    tiles,
)

hooks = Hooks(*(part.hooks for part in (builders, named, nests, shapes, syntax, tiles)))

_RESULT_NAMES = {
    "linalg.broadcast": "broadcasted",
    "linalg.map": "mapped",
    "linalg.pack": "pack",
    "linalg.reduce": "reduced",
    "linalg.transpose": "transposed",
    "linalg.unpack": "unpack",
}


@hooks.result_names(*_RESULT_NAMES)
def name_result(op: Any) -> list[str]:
    return [_RESULT_NAMES[op.name]]


@hooks.argument_names("linalg.generic", "linalg.map", "linalg.reduce")
def name_arguments(op: Any, _region: Region) -> list[str]:
    output = "out" if op.name == "linalg.generic" else "init"
    return ["in"] * len(structure.inputs_of(op)) + [output] * len(op.operands)


@hooks.method("linalg::regionBuilder")
def missing_body(op: Any) -> Region | None:
    """For the bridge to xDSL: the body that a named op implies, if it has another."""
    is_named = op.name in (*structure.rows(), "linalg.broadcast", "linalg.transpose")
    with suppress(bodies.NoBody):
        if is_named and not bodies.is_implied(op):
            body = bodies.implied(op.name, op.properties, op.operand_types)
            return body.make(partial(op_class, op))
    return None
