"""The hooks of the func dialect."""

from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute
from xdsl.pattern_rewriter import PatternRewriter

from tdgen.hooks import Hooks
from tdgen.runtime import functions
from tdgen.runtime.folding import constant_of
from tdgen.runtime.ops.base import Op
from tdgen.runtime.siblings import make_op
from tdgen.runtime.symbol_tables import SymbolTables
from tdgen.support.func import builders

hooks = Hooks(builders.hooks)

hooks.parser("func.func")(functions.parse_function)
hooks.printer("func.func")(functions.print_function)
hooks.verifier("func.return")(functions.verify_return)


@hooks.symbol_uses("func.call")
def verify_callee(op: Op, symbols: SymbolTables) -> None:
    callee = symbols.lookup(op, op.field("callee"))
    if callee is None or callee.name != "func.func":
        name = op.field("callee").root_reference.data
        raise op.op_error(f"'{name}' does not reference a valid function")
    functions.verify_call(op, callee)


@hooks.symbol_uses("func.constant")
def verify_named_function(op: Op, symbols: SymbolTables) -> None:
    function = symbols.lookup(op, op.field("value"))
    if function is None or function.name != "func.func":
        name = op.field("value").root_reference.data
        raise op.op_error(f"reference to undefined function '{name}'")
    if function.get_attr_or_prop("function_type") != op.results[0].type:
        raise op.op_error("reference to function with mismatched type")


@hooks.result_names("func.constant")
def name_function(op: Op) -> str:
    return "f"


@hooks.fold("func.constant")
def fold_constant(op: Op, constants: object) -> Any:
    return op.field("value")


@hooks.constant("func")
def make_constant(value: Attribute, type_: Attribute) -> Any:
    is_name = isinstance(value, builtin.SymbolRefAttr) and not value.nested_references
    if not (is_name and isinstance(type_, builtin.FunctionType)):
        return None
    return make_op(None, "func.constant", [], [type_], value=value)


@hooks.canonicalizer("func.call_indirect")
def call_directly(op: Op, rewriter: PatternRewriter) -> None:
    callee = constant_of(op.operands[0])
    if isinstance(callee, builtin.SymbolRefAttr):
        kept: Any = {**op.properties, "callee": callee}
        call = make_op(op, "func.call", op.operands[1:], op.result_types, **kept)
        call.attributes.update(op.attributes)
        rewriter.replace(op, call)
