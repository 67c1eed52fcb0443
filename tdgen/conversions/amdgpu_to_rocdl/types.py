"""Replacing the `amdgpu` types that other dialects' ops still have."""

from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Operation, ParametrizedAttribute
from xdsl.rewriter import Rewriter

from tdgen.conversions.types import AMDGPU_TYPES
from tdgen.runtime.attributes.by_name import symbol_of


def replace_amdgpu_types(root: Operation) -> None:
    """In signatures, memrefs and the ops of other dialects: nothing after us knows them."""
    for op in root.walk():
        blocks = [block for region in op.regions for block in region.blocks]
        for value in (*op.results, *(arg for block in blocks for arg in block.args)):
            if (new := _replaced(value.type)) is not value.type:
                Rewriter.replace_value_with_new_type(value, new)
        for table in (op.properties, op.attributes):
            table.update({name: _replaced(held) for name, held in table.items()})


def _replaced(attribute: Any) -> Any:
    """The same object, unless an `amdgpu` type is somewhere inside."""
    if symbol_of(attribute) in AMDGPU_TYPES:
        return AMDGPU_TYPES[symbol_of(attribute)]
    if isinstance(attribute, builtin.ArrayAttr):
        parts, rebuild = attribute.data, builtin.ArrayAttr
    elif isinstance(attribute, ParametrizedAttribute):
        parts, rebuild = attribute.parameters, attribute.new  # type: ignore[assignment]
    else:
        return attribute
    new = [_replaced(part) for part in parts]
    is_same = all(a is b for a, b in zip(new, parts, strict=True))
    return attribute if is_same else rebuild(new)
