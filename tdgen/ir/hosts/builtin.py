"""`builtin.module`, and checks that other symbols share with it."""

from xdsl.dialects.builtin import ModuleOp, StringAttr
from xdsl.ir import Operation
from xdsl.parser import Parser
from xdsl.printer import Printer

from tdgen.ir.hosts import Repair
from tdgen.runtime.errors import OpError

_INHERENT = ("sym_name", "sym_visibility")


def _parse_module(parser: Parser) -> ModuleOp:
    module = ModuleOp.parse(parser)
    for name in module.attributes.keys() & _INHERENT:
        module.properties[name] = module.attributes.pop(name)
    return module


def _print_module(module: ModuleOp, printer: Printer) -> None:
    if module.sym_name is not None:
        printer.print_string(" ")
        printer.print_symbol_name(module.sym_name)
    printer.print_op_attributes(
        module.attributes | module.properties,
        reserved_attr_names=("sym_name",),
        print_keyword=True,
    )
    printer.print_string(" ")
    printer.print_region(module.body, print_empty_block=False)


def verify_shape(op: Operation, regions: int, inherent: tuple[str, ...]) -> None:
    """For an op with no successors, and no properties but `inherent`."""
    if len(op.regions) != regions:
        raise OpError(op, f"requires {'one region' if regions else 'zero regions'}")
    if op.successors:
        raise OpError(op, f"requires 0 successors but found {len(op.successors)}")
    for name in op.properties.keys() - inherent:
        raise OpError(op, f"has no property '{name}'")


def verify_symbol(op: Operation) -> None:
    """For an op that only defines a symbol."""
    if op.operands or op.results:
        raise OpError(op, f"requires zero {'operands' if op.operands else 'results'}")
    for name in _INHERENT:
        if not isinstance(op.properties.get(name, StringAttr("")), StringAttr):
            message = (
                f"attribute '{name}' failed to satisfy constraint: string attribute"
            )
            raise OpError(op, message)
    visibility = op.properties.get("sym_visibility")
    choices = ("public", "private", "nested")
    if isinstance(visibility, StringAttr) and visibility.data not in choices:
        message = 'visibility expected to be one of ["public", "private", "nested"]'
        raise OpError(op, f"{message}, but got {visibility}")


def _verify_module(module: ModuleOp) -> None:
    verify_shape(module, 1, _INHERENT)
    verify_symbol(module)
    if len(module.body.blocks) != 1:
        message = (
            "region #0 ('bodyRegion') failed to verify constraint: region with 1 blocks"
        )
        raise OpError(module, message)
    if module.body.block.args:
        raise OpError(module, "region should have no arguments")
    for name in module.attributes:
        if "." not in name and name not in _INHERENT:
            message = "can only contain attributes with dialect-prefixed names"
            raise OpError(module, f"{message}, found: '{name}'")


REPAIRS = {ModuleOp: Repair(_parse_module, _print_module, _verify_module)}
