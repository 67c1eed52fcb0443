"""Friendlier functions for `llvm.build`."""

from collections.abc import Sequence
from typing import Any, SupportsIndex

from xdsl.dialects.builtin import LocationAttr
from xdsl.ir import Attribute, OpResult

from tdgen.hooks import Hooks
from tdgen.runtime import Value, make
from tdgen.runtime.scopes import Scope, constant_for, types_for, value_for, wrong

hooks = Hooks()

# Among a GEP's constant indices, it stands for the next operand.
_DYNAMIC = -(2**31)


@hooks.builder("llvm.func")
def func(
    cls: Any,
    /,
    name: str,
    inputs: Sequence[Attribute] = (),
    output: Attribute | None = None,
    *,
    is_variadic: bool = False,
    loc: LocationAttr | None = None,
    **options: Any,
) -> Scope:
    """A function, whose body is built under `with`; without that, a declaration.

    `options`, such as `linkage="internal"`, go to the op's constructor.
    """
    inputs = types_for(cls, "inputs", inputs)
    if not isinstance(output, Attribute | None):
        raise wrong(cls, "output", "a type", output)
    result = make("!llvm.void") if output is None else output
    op = cls(name, make("!llvm.func", result, inputs, is_variadic), loc=loc, **options)
    return Scope(op, op.regions[0], inputs, "llvm.return")


@hooks.builder("llvm.getelementptr")
def getelementptr(
    cls: Any,
    base: Value,
    indices: Sequence[Value | SupportsIndex],
    elem_type: Attribute,
    *,
    no_wrap_flags: int | str | Attribute = 0,
    res_type: Attribute | None = None,
    loc: LocationAttr | None = None,
) -> OpResult:
    """An address. Each index is an integer or a value; the type is that of `base`."""
    if not isinstance(indices, Sequence):
        raise wrong(cls, "indices", "a sequence of integers and SSA values", indices)
    constants, values = [], []
    for index in indices:
        if not isinstance(index, SupportsIndex):
            values.append(value_for(cls, "indices", index))
            constants.append(_DYNAMIC)
        elif _DYNAMIC < index.__index__() < -_DYNAMIC:
            constants.append(index.__index__())
        else:
            raise wrong(cls, "indices", "integers of 32 bits", index)
    type_ = value_for(cls, "base", base).type if res_type is None else res_type
    op = cls(base, constants, elem_type, type_, values, no_wrap_flags, loc=loc)
    result: OpResult = op.res
    return result


@hooks.builder("llvm.mlir.constant")
def mlir_constant(
    cls: Any, value: Any, res_type: Attribute, *, loc: LocationAttr | None = None
) -> OpResult:
    """A number, a list of them or an attribute. One number fills a whole vector."""
    result: OpResult = cls(constant_for(cls, value, res_type), res_type, loc=loc).res
    return result
