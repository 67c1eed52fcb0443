"""The rules for functions, calls and the branches of `cf`.

Memrefs are passed as in MLIR: two pointers, the offset, the sizes and the strides. A
kernel whose memrefs all have a static shape and no layout takes one pointer for each.
"""

import math
from collections.abc import Callable, Sequence
from itertools import chain, islice, repeat
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Block, Operation, SSAValue

from tdgen import runtime as rt
from tdgen.conversions import types
from tdgen.conversions.builder import Builder
from tdgen.conversions.descriptors import MemRef, static_numbers
from tdgen.conversions.driver import Rules
from tdgen.conversions.integers import Bits
from tdgen.ir.bundled import llvm
from tdgen.runtime import mlir, strides
from tdgen.runtime.functions import signature
from tdgen.runtime.llvm.llvm_ops import keyword, string_bytes
from tdgen.runtime.symbol_tables import symbol_name
from tdgen.support.cf.syntax import case_values, passed_values

RULES = Rules()

_CONSTANT_SPACE = 4
_VARIADIC = "func.varargs"


def can_be_bare(type_: Attribute) -> bool:
    if not isinstance(type_, builtin.MemRefType):
        return True
    if isinstance(type_.layout, builtin.StridedLayoutAttr):
        return False
    return mlir.has_static_shape(type_) and strides.has_identity_layout(type_)


def _parameter_types(b: Builder, type_: Attribute, bare: bool) -> list[Attribute]:
    if not isinstance(type_, builtin.MemRefType):
        return [b.llvm_type(type_)]
    pointer = b.pointer_type(type_)
    numbers = [types.INDEX] * len(static_numbers(type_))
    return [pointer] if bare else [pointer, pointer, *numbers]


def _received(b: Builder, type_: Attribute, parameters: Sequence[SSAValue]) -> Any:
    if not isinstance(type_, builtin.MemRefType):
        return parameters[0]
    element = b.element_type(type_)
    if len(parameters) == 1:
        return MemRef.contiguous(element, parameters[0], mlir.shape(type_))
    given = zip(static_numbers(type_), parameters[2:], strict=True)
    numbers = [Bits(b, value) if known is None else known for known, value in given]
    return MemRef.of(element, parameters[:2], numbers)


def _passed(b: Builder, values: Sequence[SSAValue]) -> list[SSAValue]:
    found = []
    for value in values:
        if isinstance(value.type, builtin.MemRefType):
            memref = b.memref(value)
            found += [memref.allocated, memref.aligned]
            found += [b.typed(number).value for number in memref.numbers]
        else:
            found.append(b.lowered(value))
    return found


def _result_type(b: Builder, outputs: Sequence[Attribute]) -> Attribute | None:
    """Several results are one struct."""
    lowered = [b.llvm_type(type_) for type_ in outputs]
    return types.struct_type(lowered) if len(lowered) > 1 else next(iter(lowered), None)


def _for_llvm(b: Builder, dictionary: Any) -> builtin.DictionaryAttr:
    """Of a parameter's attributes, those that are for LLVM."""
    kept = {}
    for name, value in dictionary.data.items():
        if name.startswith("llvm."):
            kept[name] = value
        else:
            b.extra_attributes.leave_out(b.op, name, value, "parameter attribute")
    return builtin.DictionaryAttr(kept)


def _carry_signature_attributes(
    b: Builder, new: Operation, groups: Sequence[Sequence[Attribute]]
) -> None:
    """Of a function or a call. What is said of a memref is said of its aligned pointer."""
    of_arguments, of_results = (b.op.field(n) or () for n in ("arg_attrs", "res_attrs"))
    if len(of_arguments) > len(groups):
        raise b.op.op_error(f"has attributes for more than its {len(groups)} arguments")
    empty, spread = builtin.DictionaryAttr({}), []
    for given, group in zip(chain(of_arguments, repeat(empty)), groups, strict=False):
        entry = _for_llvm(b, given)
        spread += (
            [entry] if len(group) == 1 else [empty, entry, *[empty] * (len(group) - 2)]
        )
    if of_arguments:
        new.properties["arg_attrs"] = builtin.ArrayAttr(spread)
    if len(of_results) == 1:
        new.properties["res_attrs"] = builtin.ArrayAttr([_for_llvm(b, *of_results)])
        return
    # Several results are one struct, whose members have no attributes.
    for entry in of_results:
        for name, value in entry.data.items():
            b.extra_attributes.leave_out(b.op, name, value, "result attribute")


def _is_kernel(function: Operation) -> bool:
    return not function.attributes.keys().isdisjoint(("gpu.kernel", "rocdl.kernel"))


def _is_variadic(function: Any) -> bool:
    """Of a function of the source, or of one that is lowered."""
    stated = mlir.value_of(function.attributes.get(_VARIADIC))
    return bool(
        stated or getattr(function.field("function_type"), "is_variadic", False)
    )


def _launch_attributes(attributes: dict[str, Attribute]) -> dict[str, Attribute]:
    """Without these LLVM would compile for workgroups of at most 256."""
    if (sizes := attributes.get("gpu.known_block_size")) is None:
        return {}
    threads = math.prod(mlir.elements(sizes))
    return {
        "rocdl.reqd_work_group_size": sizes,
        "rocdl.flat_work_group_size": builtin.StringAttr(f"{threads},{threads}"),
    }


def lower_function(
    b: Builder,
    op: rt.Op,
    attributes: dict[str, Attribute],
    bare: bool = False,
    define_rest: Callable[[Sequence[SSAValue]], None] | None = None,
) -> llvm.LLVMFuncOp:
    """`define_rest` gets the entry block's arguments that the signature does not list."""
    inputs, outputs = signature(op)
    groups = [_parameter_types(b, type_, bare) for type_ in inputs]
    flat = tuple(type_ for group in groups for type_ in group)
    result = _result_type(b, outputs) or rt.make("!llvm.void")
    new = llvm.LLVMFuncOp(
        symbol_name(op) or "",
        rt.make("!llvm.func", result, flat, _is_variadic(op)),
    )
    for name in ("sym_visibility", "no_inline"):
        if name in op.properties:
            new.properties[name] = op.properties[name]
    _carry_signature_attributes(b, new, groups)
    for name, value in (_launch_attributes(attributes) | attributes).items():
        own = name.removeprefix("llvm.")
        if own in new.layout.property_names:
            new.properties[own] = value
        elif "." in name and name != _VARIADIC:
            new.attributes[name] = value
        elif name != _VARIADIC:
            b.extra_attributes.leave_out(op, name, value)

    def on_entry(block: Block) -> None:
        old, parameters = tuple(block.args), iter(b.replace_arguments(block, flat))
        for argument, group in zip(old, groups, strict=False):
            own = [*islice(parameters, len(group))]
            b.define(argument, _received(b, argument.type, own))
        if define_rest:
            define_rest(old[len(groups) :])

    b.emit(new)
    op.regions[0].move_blocks(new.regions[0])
    b.convert_region(new.regions[0], on_entry)
    return new


@RULES.of("func.func")
def _function(b: Builder, op: rt.Op) -> None:
    if "llvm.emit_c_interface" in op.attributes:
        raise op.op_error("cannot be lowered with 'llvm.emit_c_interface'")
    is_kernel = _is_kernel(op)
    bare = is_kernel and all(map(can_be_bare, signature(op)[0]))
    marks = {"rocdl.kernel": builtin.UnitAttr()} if is_kernel else {}
    lower_function(b, op, op.attributes | marks, bare)


@RULES.of("func.return", "gpu.return")
def _return(b: Builder, op: rt.Op) -> None:
    values = [b.lowered(value) for value in op.operands]
    b.emit(
        llvm.ReturnOp(b.struct(values) if len(values) > 1 else next(iter(values), None))
    )


def _convention(b: Builder, name: Any) -> Attribute | None:
    """How a function must be called, unless that is as C calls one."""
    function = b.symbol(name.root_reference.data)
    assert function is not None
    if _is_kernel(function):
        raise b.op.op_error(
            f"cannot be lowered, as {name} is a kernel: only a launch can call it"
        )
    stated = function.get_attr_or_prop("CConv") or function.attributes.get("llvm.CConv")
    return None if keyword(stated, "ccc") == "ccc" else stated


@RULES.of("func.call", "func.call_indirect")
def _call(b: Builder, op: rt.Op) -> tuple[SSAValue, ...]:
    callee: Any = op.properties.get("callee")
    call = llvm.CallOp(
        callee=callee,
        callee_operands=_passed(b, op.operands),
        no_inline="no_inline" in op.properties,
        result_type=_result_type(b, op.result_types),
    )
    if callee is not None and (convention := _convention(b, callee)):
        call.properties["CConv"] = convention
    if callee is not None and _is_variadic(b.symbol(callee.root_reference.data)):
        [result] = call.result_types or [rt.make("!llvm.void")]
        call.var_callee_type = rt.make("!llvm.func", result, call.operand_types, True)
    passed = op.operand_types[callee is None :]
    _carry_signature_attributes(
        b, call, [_parameter_types(b, t, False) for t in passed]
    )
    results = b.emit(call).results
    if len(op.results) < 2:
        return tuple(results)
    return tuple(b.member(results[0], b.llvm_type(r.type), r.index) for r in op.results)


@RULES.of("func.constant")
def _address(b: Builder, op: rt.Op) -> SSAValue:
    name = op.field("value")
    if _convention(b, name) or _is_variadic(b.symbol(name.root_reference.data)):
        raise op.op_error(
            "cannot be lowered, as its type would lose the function's calling convention"
        )
    return b.value(llvm.AddressOfOp(name, b.result_type()))


@RULES.of("cf.br")
def _jump(b: Builder, op: rt.Op) -> None:
    b.annotate(b.jump(op.successors[0], b.parts(op.operands)), op.attributes)


@RULES.of("cf.cond_br")
def _fork(b: Builder, op: rt.Op) -> None:
    (yes, no), values = op.successors, map(b.parts, passed_values(op))
    branch = b.fork(b.lowered(op.operands[0]), yes, no, *values)
    b.annotate(branch, op.attributes)
    if "branch_weights" in op.properties:
        branch.properties["branch_weights"] = op.properties["branch_weights"]


@RULES.of("cf.switch")
def _switch(b: Builder, op: rt.Op) -> None:
    (default, *blocks), values = op.successors, [*map(b.parts, passed_values(op))]
    cases = [*zip(case_values(op), blocks, strict=True)]
    b.switch(b.lowered(op.operands[0]), default, cases, values)


def _report(b: Builder, text: bytes) -> None:
    """A GPU can print only through a library, so there the text is left for a debugger."""
    name, space = b.unused_name("__assert_message"), _CONSTANT_SPACE * b.is_on_device
    type_, pointer = types.array_type((len(text) + 1,), builtin.i8), types.pointer_type(
        space
    )
    linkage = llvm.LinkageAttr(llvm.Linkage.from_spelling("internal"))
    value = builtin.BytesAttr(text + b"\0")
    b.declare(
        name,
        lambda: llvm.GlobalOp(
            type_, name, linkage, constant=True, value=value, addr_space=space
        ),
    )
    address = b.value(llvm.AddressOfOp(builtin.SymbolRefAttr(name), pointer))
    if b.is_on_device:
        b.emit(llvm.LoadOp(address, builtin.i8, volatile_=True))
        return
    b.call("puts", [address], builtin.i32)
    # A trap leaves C's buffers unwritten.
    b.call("fflush", [b.value(llvm.ZeroOp(pointer))], builtin.i32)


@RULES.of("cf.assert")
def _assert(b: Builder, op: rt.Op) -> None:
    failure, after = Block(), Block()
    b.fork(b.lowered(op.operands[0]), after, failure)
    b.enter(failure)
    _report(b, string_bytes(op.field("msg")) or b"")
    b.emit(llvm.Trap())
    b.emit(llvm.UnreachableOp())
    b.enter(after)
