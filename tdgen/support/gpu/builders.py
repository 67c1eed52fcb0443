"""Friendlier functions for `gpu.build`. Bodies are built under `with`."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects import builtin
from xdsl.dialects.builtin import LocationAttr
from xdsl.ir import Attribute

from tdgen.hooks import Hooks
from tdgen.runtime.scopes import Scope, types_for, wrong

hooks = Hooks()


@hooks.builder("gpu.module")
def module(
    cls: Any,
    /,
    name: str,
    targets: Sequence[Attribute] | None = None,
    *,
    loc: LocationAttr | None = None,
    **options: Any,
) -> Scope:
    """A module of kernels. `options` go to the op's constructor."""
    op = cls(name, targets or None, loc=loc, **options)
    return Scope(op, op.regions[0])


@hooks.builder("gpu.func")
def func(
    cls: Any,
    /,
    name: str,
    inputs: Sequence[Attribute] = (),
    outputs: Sequence[Attribute] = (),
    *,
    kernel: bool = False,
    workgroup: Sequence[Attribute] = (),
    private: Sequence[Attribute] = (),
    loc: LocationAttr | None = None,
    **options: Any,
) -> Scope:
    """A function or kernel. `options` go to the op's constructor.

    Its arguments are the inputs, then the `workgroup` and the `private` buffers.
    """
    if not isinstance(name, str):
        raise wrong(cls, "name", "a string", name)
    inputs = types_for(cls, "inputs", inputs)
    buffers = types_for(cls, "workgroup", workgroup) + types_for(
        cls, "private", private
    )
    type_ = builtin.FunctionType.from_lists(inputs, types_for(cls, "outputs", outputs))
    op = cls(type_, loc=loc, **options)
    op.attributes["sym_name"] = builtin.StringAttr(name)
    count = builtin.IntegerAttr(len(workgroup), builtin.i64)
    op.attributes["workgroup_attributions"] = count
    if kernel:
        op.attributes["gpu.kernel"] = builtin.UnitAttr()
    return Scope(op, op.regions[0], [*inputs, *buffers], "gpu.return")
