"""The hooks of the `gpu` dialect: its functions and modules."""

from typing import Any

from xdsl.dialects import builtin

from tdgen import runtime as rt
from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.symbols import symbol_of
from tdgen.support.llvm import signatures
from tdgen.support.llvm.attributes import keyword
from tdgen.support.llvm.symbols import symbol_name

hooks = Hooks()

_BUFFER_COUNT = "workgroup_attributions"
_SPELLED = (
    *("sym_name", "function_type", "arg_attrs", "res_attrs", "gpu.kernel"),
    *(_BUFFER_COUNT, "workgroup_attrib_attrs", "private_attrib_attrs"),
)


@hooks.parser("gpu.func")
def parse_function(p: rt.OpParser[Any]) -> None:
    """`@name(arguments) -> results workgroup(buffers) private(buffers) kernel`."""
    p.attributes["sym_name"] = p.parser.parse_symbol_name()
    inputs, outputs = signatures.parse_parameters(p.parser), signatures.parse_results(p)
    if inputs.types and not inputs.named:
        p.fail("gpu.func requires named arguments")
    p.set("function_type", builtin.FunctionType.from_lists(inputs.types, outputs.types))
    inputs.store(p, "arg_attrs")
    outputs.store(p, "res_attrs")
    shared, private = _parse_buffers(p, "workgroup"), _parse_buffers(p, "private")
    p.attributes[_BUFFER_COUNT] = builtin.IntegerAttr(len(shared), builtin.i64)
    if p.accepts("kernel"):
        p.attributes["gpu.kernel"] = builtin.UnitAttr()
    p.attr_dict(keyword=True)
    signatures.parse_body(p, inputs.named + shared + private)


def _parse_buffers(p: rt.OpParser[Any], space: str) -> list[rt.Parser.Argument]:
    if not p.accepts(space):
        return []
    buffers = signatures.parse_parameters(p.parser)
    if buffers.types and not buffers.named:
        p.fail(f"{space} buffers must be named")
    buffers.store(p, f"{space}_attrib_attrs")
    return buffers.named


def _split_arguments(op: rt.Op) -> tuple[Any, dict[str, Any]]:
    """The entry block's arguments: the function's own, and the buffers by their space."""
    arguments = tuple(op.field("body").first_block.args)
    own = len(op.field("function_type").inputs)
    shared = own + (mlir.value_of(op.attributes.get(_BUFFER_COUNT)) or 0)
    buffers = {"workgroup": arguments[own:shared], "private": arguments[shared:]}
    return arguments[:own], buffers


@hooks.printer("gpu.func")
def print_function(p: rt.OpPrinter) -> None:
    arguments, buffers = _split_arguments(p.op)
    p.text(" ")
    p.printer.print_symbol_name(symbol_name(p.op))
    signatures.print_parameters(p, mlir.types_of(arguments), "arg_attrs", arguments)
    if results := p.value("function_type").outputs.data:
        signatures.print_results(p, results)
    for space, values in buffers.items():
        if values:
            p.text(" " + space)
            listed, attributes = mlir.types_of(values), f"{space}_attrib_attrs"
            signatures.print_parameters(p, listed, attributes, values, separator=" : ")
    p.text(" kernel" * ("gpu.kernel" in p.op.attributes))
    p.attr_dict(*_SPELLED, keyword=True)
    p.text(" ")
    p.printer.print_region(p.value("body"), False, False)


@hooks.verifier("FunctionOpInterface")
def verify_function(op: rt.Op) -> None:
    signature, entry = op.field("function_type"), op.field("body").first_block
    if "gpu.kernel" in op.attributes and signature.outputs.data:
        raise op.op_error("expected void return type for kernel function")
    if entry is None:
        raise op.op_error("expected body with at least one block")
    shared = mlir.value_of(op.attributes.get(_BUFFER_COUNT)) or 0
    if not isinstance(shared, int) or shared < 0:
        raise op.op_error(f"expected '{_BUFFER_COUNT}' to be a count")
    extra = len(entry.args) - len(signature.inputs)
    if extra < shared:
        least = len(signature.inputs) + shared
        raise op.op_error(f"expected at least {least} arguments to body region")
    signatures.verify_function(op, signature.inputs.data, signature.outputs.data, extra)
    for space, values in _split_arguments(op)[1].items():
        for type_ in mlir.types_of(values):
            if not isinstance(type_, builtin.MemRefType):
                raise op.op_error("expected memref type in attribution")
            stated = type_.memory_space
            if mlir.is_a(stated, "#gpu.address_space") and keyword(stated) != space:
                raise op.op_error(f"expected memory space {space} in attribution")


@hooks.verifier("gpu.return")
def verify_return(op: rt.Op) -> None:
    function: Any = op.parent_op()
    wanted = function.properties["function_type"].outputs.data
    if len(wanted) != len(op.operands):
        raise op.op_error(f"expected {len(wanted)} result operands")
    for index, (found, type_) in enumerate(zip(op.operand_types, wanted, strict=True)):
        if found != type_:
            raise op.op_error(f"unexpected type `'{found}'' for operand #{index}")


@hooks.verifier("gpu.module")
def verify_targets(op: rt.Op) -> None:
    for target in op.field("targets") or ():
        if not symbol_of(target).endswith((".target", ".target_env")):
            raise op.op_error(
                "attribute 'targets' failed to satisfy constraint: "
                "array of GPU target attributes with at least 1 elements"
            )
