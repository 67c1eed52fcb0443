"""The hooks of the index dialect."""

from xdsl.dialects import builtin
from xdsl.ir import Attribute

from tdgen.hooks import Hooks
from tdgen.runtime.casts import verify_cast
from tdgen.runtime.op import Op

hooks = Hooks()


def _is_one_an_index(source: Attribute, result: Attribute) -> bool:
    return isinstance(source, builtin.IndexType) != isinstance(
        result, builtin.IndexType
    )


@hooks.verifier("CastOpInterface")
def verify_types_convert(op: Op) -> None:
    verify_cast(op, _is_one_an_index)


@hooks.result_names("index.constant")
def name_constant(op: Op) -> str:
    return f"idx{op.field('value').value.data}"


@hooks.result_names("index.bool.constant")
def name_truth(op: Op) -> str:
    return "true" if op.field("value").value.data else "false"
