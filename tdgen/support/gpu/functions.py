"""`gpu.func`, `gpu.module`, and the buffers that a kernel declares."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import BlockArgument

from tdgen import runtime as rt
from tdgen.hooks import Hooks
from tdgen.runtime import functions, mlir
from tdgen.runtime.symbol_tables import nearest_table
from tdgen.support.dlti.hooks import verify_layout
from tdgen.support.gpu.attributes import is_in_space, is_target

hooks = Hooks()

BUFFER_COUNT = "workgroup_attributions"
_SPACES = ("workgroup", "private")
_SPELLED = (
    *("sym_name", "function_type", "arg_attrs", "res_attrs", "gpu.kernel"),
    *(BUFFER_COUNT, "workgroup_attrib_attrs", "private_attrib_attrs"),
)

hooks.verifier("DataLayoutOpInterface")(verify_layout)


def parse_buffers(p: rt.OpParser[Any]) -> list[rt.Parser.Argument]:
    """`workgroup(%a : memref<...>) private(...)`; either may be left out."""
    named = []
    for space in _SPACES:
        is_written = p.accepts(space)
        found = functions.parse_parameters(p.parser) if is_written else None
        if found and found.types and not found.named:
            p.fail("expected SSA identifier")
        if found and f"{space}_attrib_attrs" in p.layout.inherent:
            found.store(p, f"{space}_attrib_attrs")
        elif found and any(found.dictionaries):
            p.fail("takes no attributes on its buffers")
        named += found.named if found else []
        if space == "workgroup":
            p.attributes[BUFFER_COUNT] = builtin.IntegerAttr(len(named), builtin.i64)
    return named


def _shared_count(op: rt.Operation) -> int:
    count = op.attributes.get(BUFFER_COUNT)
    return count.value.data % (1 << 32) if isinstance(count, builtin.IntegerAttr) else 0


def buffers(op: rt.Operation, first: int) -> dict[str, Sequence[BlockArgument]]:
    """By their space, the entry block's arguments from `first` on."""
    rest, shared = op.regions[0].blocks[0].args[first:], _shared_count(op)
    return {"workgroup": rest[:shared], "private": rest[shared:]}


def print_buffers(p: rt.OpPrinter, first: int) -> None:
    for space, values in buffers(p.op, first).items():
        listed: Any = p.op.properties.get(f"{space}_attrib_attrs")
        for index, value in enumerate(values):
            p.text(", " if index else f" {space}(")
            p.printer.print_ssa_value(value)
            p.text(" : ")
            p.printer.print_attribute(value.type)
            if listed is not None and index < len(listed) and listed.data[index].data:
                p.text(" ")
                p.printer.print_attribute(listed.data[index])
        p.text(")" if values else "")


def lacks_arguments(op: rt.Operation, first: int) -> bool:
    return len(op.regions[0].blocks[0].args) < first + _shared_count(op)


def verify_buffers(op: rt.Op, first: int) -> None:
    for space, values in buffers(op, first).items():
        for type_ in mlir.types_of(values):
            if not isinstance(type_, builtin.MemRefType):
                raise op.op_error("expected memref type in attribution")
            is_named = mlir.is_a(type_.memory_space, "#gpu.address_space")
            if is_named and not is_in_space(type_, space):
                raise op.op_error(f"expected memory space {space} in attribution")


@hooks.parser("gpu.func")
def parse_function(p: rt.OpParser[Any]) -> None:
    """`@name(arguments) -> results workgroup(buffers) private(buffers) kernel`."""
    p.attributes["sym_name"] = p.parser.parse_symbol_name()
    inputs = functions.parse_parameters(p.parser)
    outputs = functions.parse_results(p.parser)
    if inputs.types and not inputs.named:
        p.fail("gpu.func requires named arguments")
    p.set("function_type", builtin.FunctionType.from_lists(inputs.types, outputs.types))
    inputs.store(p, "arg_attrs")
    outputs.store(p, "res_attrs")
    arguments = inputs.named + parse_buffers(p)
    if p.accepts("kernel"):
        p.attributes["gpu.kernel"] = builtin.UnitAttr()
    p.attr_dict(keyword=True)
    p.region("body", arguments or None)


@hooks.printer("gpu.func")
def print_function(p: rt.OpPrinter) -> None:
    op, printer = p.op, p.printer
    inputs, outputs = functions.signature(op)
    p.text(" ")
    printer.print_symbol_name(mlir.value_of(op.attributes["sym_name"]))
    arguments = p.value("body").first_block.args
    functions.print_parameters(printer, inputs, p.value("arg_attrs"), arguments)
    functions.print_results(printer, outputs, p.value("res_attrs"))
    print_buffers(p, len(inputs))
    p.text(" kernel" * ("gpu.kernel" in op.attributes))
    p.attr_dict(*_SPELLED, keyword=True)
    functions.print_body(p)


@hooks.verifier("FunctionOpInterface")
def verify_function(op: rt.Op) -> None:
    """The entry block has the buffers too, so it need only begin with the arguments."""
    inputs, outputs = functions.signature(op)
    functions.verify_signature_attributes(op, len(inputs), len(outputs))
    if "gpu.kernel" in op.attributes and outputs:
        raise op.op_error("expected void return type for kernel function")
    if (entry := op.field("body").first_block) is None:
        raise op.op_error("expected body with at least one block")
    if lacks_arguments(op, len(inputs)):
        least = len(inputs) + _shared_count(op)
        raise op.op_error(f"expected at least {least} arguments to body region")
    for index, (found, wanted) in enumerate(zip(entry.arg_types, inputs, strict=False)):
        if found != wanted:
            raise op.op_error(
                f"expected body region argument #{index} to be of type '{wanted}', "
                f"got '{found}'"
            )
    verify_buffers(op, len(inputs))


@hooks.verifier("gpu.return")
def verify_return(op: rt.Op) -> None:
    function: Any = op.parent_op()
    wanted = functions.signature(function)[1]
    if len(wanted) != len(op.operands):
        raise op.op_error(f"expected {len(wanted)} result operands")
    for index, (found, type_) in enumerate(zip(op.operand_types, wanted, strict=True)):
        if found != type_:
            raise op.op_error(f"unexpected type `'{found}'' for operand #{index}")


@hooks.verifier("gpu.module")
def verify_targets(op: rt.Op) -> None:
    if not all(map(is_target, op.field("targets") or ())):
        raise op.op_error(
            "attribute 'targets' failed to satisfy constraint: "
            "array of GPU target attributes with at least 1 elements"
        )


@hooks.verifier("gpu.dynamic_shared_memory")
def verify_dynamic_memory(op: rt.Op) -> None:
    type_ = op.results[0].type
    if nearest_table(op) is None:
        raise op.op_error("must be inside an op with symbol table")
    if not is_in_space(type_, "workgroup"):
        raise op.op_error("address space must be address_space<workgroup>")
    if mlir.has_static_shape(type_):
        raise op.op_error(
            "result memref type must be memref<?xi8, #gpu.address_space<workgroup>>"
        )
