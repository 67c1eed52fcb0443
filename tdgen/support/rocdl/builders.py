"""Friendlier functions for `rocdl.build`: the matrix ops, with their operands named.

An integer becomes an `llvm.mlir.constant` in the block that is being built.
"""

from typing import Any, SupportsIndex

from xdsl.dialects import builtin
from xdsl.dialects.builtin import LocationAttr
from xdsl.ir import OpResult

from tdgen.hooks import Hooks
from tdgen.runtime import Value
from tdgen.runtime.scopes import value_for, wrong
from tdgen.runtime.siblings import op_class
from tdgen.runtime.xdsl_private import is_building

hooks = Hooks()

Integer = Value | SupportsIndex


def _multiply(cls: Any, loc: LocationAttr | None, **arguments: Any) -> OpResult:
    """The result has the type of the accumulator, which is the third argument."""
    values: dict[str, Any] = {}
    for position, (name, argument) in enumerate(arguments.items()):
        if position < 3 or not isinstance(argument, SupportsIndex):
            values[name] = value_for(cls, name, argument)
        elif not is_building():
            wanted = "an SSA value, unless under an ImplicitBuilder,"
            raise wrong(cls, name, wanted, argument)
    constant, made = op_class(None, "llvm.mlir.constant"), {}
    for name in [name for name in arguments if name not in values]:
        number = arguments[name].__index__()
        if number not in made:
            attribute = builtin.IntegerAttr(number, builtin.i32)
            made[number] = constant(attribute, builtin.i32, loc=loc)
        values[name] = made[number]
    operands = [values[name] for name in arguments]
    result: OpResult = cls(values["c"].type, operands, loc=loc).res
    return result


@hooks.builder("rocdl.mfma.*")
def mfma(
    cls: Any,
    a: Value,
    b: Value,
    c: Value,
    cbsz: Integer = 0,
    abid: Integer = 0,
    blgp: Integer = 0,
    *,
    loc: LocationAttr | None = None,
) -> OpResult:
    """`a * b + c`. `cbsz` and `abid` broadcast a block of `a`; `blgp` moves lanes of `b`."""
    return _multiply(cls, loc, a=a, b=b, c=c, cbsz=cbsz, abid=abid, blgp=blgp)


@hooks.builder("rocdl.smfmac.*")
def smfmac(
    cls: Any,
    a: Value,
    b: Value,
    c: Value,
    index: Integer,
    cbsz: Integer = 0,
    abid: Integer = 0,
    *,
    loc: LocationAttr | None = None,
) -> OpResult:
    """`a * b + c` for a sparse `a`, whose non-zero places are in `index`."""
    return _multiply(cls, loc, a=a, b=b, c=c, index=index, cbsz=cbsz, abid=abid)


@hooks.builder("rocdl.mfma.scale.*")
def mfma_scale(
    cls: Any,
    a: Value,
    b: Value,
    c: Value,
    scale_a: Integer,
    scale_b: Integer,
    *,
    format_a: Integer = 0,
    format_b: Integer = 0,
    byte_a: Integer = 0,
    byte_b: Integer = 0,
    loc: LocationAttr | None = None,
) -> OpResult:
    """`a * b + c`, with `a` and `b` each scaled by one byte of its scale."""
    formats = {"format_a": format_a, "format_b": format_b}
    scales = {
        "byte_a": byte_a,
        "scale_a": scale_a,
        "byte_b": byte_b,
        "scale_b": scale_b,
    }
    return _multiply(cls, loc, a=a, b=b, c=c, **formats, **scales)
