"""MLIR's checks on the two builtin ops, whose classes are xDSL's."""

from collections.abc import Callable
from typing import Any

from xdsl.dialects.builtin import (
    ModuleOp,
    StringAttr,
    UnrealizedConversionCastOp,
    UnregisteredOp,
)
from xdsl.ir import Operation

from tdgen.ir.kinds import kind_of
from tdgen.runtime.errors import OpError

MODULE_PROPERTIES = ("sym_name", "sym_visibility")
# The key of an unregistered op's properties when they are no dictionary. No text has it.
WHOLE_PROPERTIES = ""
_VISIBILITIES = ("public", "private", "nested")


def _verify_shape(op: Operation, regions: int, properties: tuple[str, ...]) -> None:
    if len(op.regions) != regions:
        raise OpError(op, f"requires {'one region' if regions else 'zero regions'}")
    if op.successors:
        raise OpError(op, f"requires 0 successors but found {len(op.successors)}")
    for name in sorted(op.properties.keys() - properties):
        raise OpError(op, f"has no property '{name}'")


def _verify_cast(op: Operation) -> None:
    _verify_shape(op, 0, ())
    if not op.results:
        raise OpError(op, "expected at least one result for cast operation")


def _verify_module(module: ModuleOp) -> None:
    _verify_shape(module, 1, MODULE_PROPERTIES)
    if module.operands or module.results:
        raise OpError(
            module, f"requires zero {'results' if module.results else 'operands'}"
        )
    if len(module.body.blocks) > 1:
        raise OpError(module, "expects region #0 to have 0 or 1 blocks")
    if not module.body.blocks:
        message = "failed to verify constraint: region with 1 blocks"
        raise OpError(module, f"region #0 ('bodyRegion') {message}")
    if module.body.block.args:
        raise OpError(module, "region should have no arguments")
    _verify_name(module)
    for name in sorted(module.attributes):
        if "." not in name and name not in MODULE_PROPERTIES:
            message = "can only contain attributes with dialect-prefixed names"
            raise OpError(module, f"{message}, found: '{name}'")
    layouts = [
        value
        for value in module.attributes.values()
        if "DataLayoutSpecInterface" in getattr(value, "interfaces", ())
    ]
    if len(layouts) > 1:
        raise OpError(module, "expects at most one data layout attribute")


def _verify_name(module: ModuleOp) -> None:
    for key in MODULE_PROPERTIES:
        if not isinstance(module.get_attr_or_prop(key), StringAttr | None):
            message = "failed to satisfy constraint: string attribute"
            raise OpError(module, f"attribute '{key}' {message}")
    if module.get_attr_or_prop("sym_name") is None:
        return
    visibility = module.get_attr_or_prop("sym_visibility")
    if isinstance(visibility, StringAttr) and visibility.data not in _VISIBILITIES:
        message = 'visibility expected to be one of ["public", "private", "nested"]'
        raise OpError(module, f"{message}, but got {visibility}")
    parent = module.parent_op()
    if parent is None or isinstance(parent, UnregisteredOp):
        return
    if not kind_of(type(parent)).is_symbol_table:
        raise OpError(module, "symbol's parent must have the SymbolTable trait")


VERIFIERS: dict[type[Operation], Callable[[Any], None]] = {
    ModuleOp: _verify_module,
    UnrealizedConversionCastOp: _verify_cast,
}
