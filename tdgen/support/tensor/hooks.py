"""The hooks of the `tensor` dialect."""

from typing import Any

from tdgen.hooks import Hooks
from tdgen.support.tensor import elements, folds, shapes

hooks = Hooks(elements.hooks, folds.hooks, shapes.hooks)

_RESULT_NAMES = {
    "tensor.cast": "cast",
    "tensor.collapse_shape": "collapsed",
    "tensor.concat": "concat",
    "tensor.dim": "dim",
    "tensor.expand_shape": "expanded",
    "tensor.extract": "extracted",
    "tensor.extract_slice": "extracted_slice",
    "tensor.from_elements": "from_elements",
    "tensor.gather": "gather",
    "tensor.generate": "generated",
    "tensor.insert": "inserted",
    "tensor.insert_slice": "inserted_slice",
    "tensor.pad": "padded",
    "tensor.rank": "rank",
    "tensor.reshape": "reshape",
    "tensor.scatter": "scatter",
    "tensor.splat": "splat",
}


@hooks.result_names(*_RESULT_NAMES)
def name_result(op: Any) -> list[str]:
    return [_RESULT_NAMES[op.name]]
