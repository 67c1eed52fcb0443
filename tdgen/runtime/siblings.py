"""Making an op by its name, for hooks that serve several packages of one dialect."""

import sys
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from typing import Any

from xdsl.ir import Attribute, Block, Operation, Region, SSAValue


def op_class(near: Operation | None, name: str) -> Any:
    """The class called `name`, from the package of `near` or one beside it.

    The bundled class serves if there is no such package.
    """
    return _op_class(type(near).__module__, name)


def make_op(
    near: Operation | None,
    name: str,
    operands: Sequence[SSAValue] = (),
    result_types: Sequence[Attribute] = (),
    /,
    successors: Sequence[Block] = (),
    regions: Sequence[Region] = (),
    **properties: Attribute,
) -> Any:
    """An op of the class that `op_class` finds, from the parts of its generic form."""
    return op_class(near, name).create(
        operands=operands,
        result_types=result_types,
        successors=successors,
        regions=regions,
        properties=properties,
    )


@cache
def _op_class(module: str, name: str) -> Any:
    dialect = name.partition(".")[0]
    folder = module.rpartition(".")[0].rpartition(".")[0]
    beside = sys.modules.get(f"{folder}.{dialect}".lstrip("."))
    for cls in getattr(beside, "OPERATIONS", ()):
        if cls.name == name:
            return cls
    bundled = import_module(f"tdgen.dialects.{dialect}").OPERATIONS
    return next(cls for cls in bundled if cls.name == name)
