"""The hooks of the index dialect."""

from collections.abc import Callable
from functools import partial
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute

from tdgen.hooks import Hooks
from tdgen.runtime.casts import verify_cast
from tdgen.runtime.folding import Constants
from tdgen.runtime.numbers import integers_attr, signed, uniform_number, width_of
from tdgen.runtime.ops.base import Op
from tdgen.runtime.siblings import make_op
from tdgen.support.arith.evaluation import elementwise
from tdgen.transforms import arithmetic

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


@hooks.constant("index")
def make_constant(value: Attribute, type_: Attribute) -> Any:
    names = {builtin.IndexType(): "index.constant", builtin.i1: "index.bool.constant"}
    if not isinstance(value, builtin.IntegerAttr) or value.type != type_:
        return None
    name = names.get(value.type)
    return name and make_op(None, name, [], [type_], value=value)


@hooks.fold("index.constant", "index.bool.constant")
def fold_constant(op: Op, constants: Constants) -> Any:
    return op.field("value")


def _in_both_widths(function: Callable[..., Any], *numbers: int) -> Any:
    """The result in 64 bits, if a target with 32-bit indices would agree with it."""
    wide = function(*numbers, 64)
    narrow = function(*(signed(number, 32) for number in numbers), 32)
    if wide is None or narrow is None or signed(wide - narrow, 32):
        return None
    return wide


_BINARY_OPS = """add sub mul and or xor maxs mins maxu minu divs divu floordivs
    ceildivs ceildivu rems remu shl shrs shru"""


@hooks.fold(*(f"index.{name}" for name in _BINARY_OPS.split()))
def fold_binary(op: Op, constants: Constants) -> Any:
    function = partial(_in_both_widths, partial(arithmetic.evaluate, op.name))
    if (known := elementwise(constants, op.results[0].type, function)) is not None:
        return known
    right = uniform_number(constants[1])
    if op.name in ("index.add", "index.sub", "index.mul") and right is not None:
        if right == arithmetic.neutral(op.name, 64):
            return op.operands[0]
        if right == arithmetic.absorbing(op.name, 64):
            return op.operands[1]
    return None


@hooks.fold("index.cmp")
def fold_test(op: Op, constants: Constants) -> Any:
    compare = partial(arithmetic.compare, str(op.field("pred").value))
    if op.operands[0] is op.operands[1]:
        return integers_attr(builtin.i1, [compare(0, 0, 64)])
    return elementwise(constants, builtin.i1, partial(_in_both_widths, compare))


@hooks.fold("index.casts", "index.castu")
def fold_cast(op: Op, constants: Constants) -> Any:
    source, type_ = op.operands[0].type, op.results[0].type
    read = partial(arithmetic.read, op.name)

    def convert(number: int) -> int | None:
        wide = read(number, width_of(source))
        if not isinstance(source, builtin.IndexType):
            return wide
        return None if signed(wide - read(number, 32), width_of(type_)) else wide

    return elementwise(constants, type_, convert)
