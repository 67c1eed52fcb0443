"""The rules for functions, calls and the branches of `cf`.

Memrefs are passed as in MLIR: two pointers, the offset, the sizes and the strides. A
kernel whose memrefs all have a static shape and no layout takes one pointer for each.
"""

import sys
from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Block, Operation, SSAValue

from tdgen import runtime as rt
from tdgen.conversions import types
from tdgen.conversions.builder import Builder
from tdgen.conversions.descriptors import MemRef, static_numbers
from tdgen.conversions.driver import Rules
from tdgen.conversions.integers import Bits
from tdgen.diagnostics import warning
from tdgen.ir.bundled import llvm
from tdgen.ir.places import span_of
from tdgen.runtime import mlir, strides
from tdgen.runtime.functions import signature
from tdgen.runtime.symbol_tables import symbol_name
from tdgen.support.cf.syntax import case_values, passed_values

RULES = Rules()


def can_be_bare(type_: Attribute) -> bool:
    if not isinstance(type_, builtin.MemRefType):
        return True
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


def _leave_out(op: Operation, what: str) -> None:
    message = f"{what} means nothing in LLVM IR, and is left out"
    print(warning(message, span_of(op)).render(), file=sys.stderr)


def _for_llvm(op: Operation, dictionary: Any) -> builtin.DictionaryAttr:
    """Of a parameter's attributes, LLVM's own. `llvm.mlir.` marks what only MLIR has."""
    kept = {}
    for name, value in dictionary.data.items():
        if name.startswith("llvm.") and not name.startswith("llvm.mlir."):
            kept[name] = value
        else:
            _leave_out(op, f"the parameter attribute '{name}'")
    return builtin.DictionaryAttr(kept)


def _argument_attributes(op: Operation, groups: Sequence[Sequence[Attribute]]) -> Any:
    """What is said of a memref is said of the pointer to its elements."""
    listed: Any = op.properties.get("arg_attrs")
    if listed is None:
        return None
    empty, spread = builtin.DictionaryAttr({}), []
    for given, group in zip(listed.data, groups, strict=True):
        entry = _for_llvm(op, given)
        spread += (
            [entry] if len(group) == 1 else [empty, entry, *[empty] * (len(group) - 2)]
        )
    return builtin.ArrayAttr(spread)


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
        rt.make("!llvm.func", result, flat, False),
        arg_attrs=_argument_attributes(op, groups),
    )
    for name in ("sym_visibility", "no_inline"):
        if name in op.properties:
            new.properties[name] = op.properties[name]
    of_results: Any = op.properties.get("res_attrs", ())
    if len(of_results) == 1:
        new.properties["res_attrs"] = builtin.ArrayAttr([_for_llvm(op, *of_results)])
    elif any(entry.data for entry in of_results):
        _leave_out(op, "an attribute on one of several results")
    for name, value in attributes.items():
        own = name.removeprefix("llvm.")
        if own in new.layout.property_names:
            new.properties[own] = value
        elif "." in name:
            new.attributes[name] = value
        else:
            _leave_out(op, f"the attribute '{name}'")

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
    is_kernel = "gpu.kernel" in op.attributes or "rocdl.kernel" in op.attributes
    bare = is_kernel and all(map(can_be_bare, signature(op)[0]))
    marks = {"rocdl.kernel": builtin.UnitAttr()} if is_kernel else {}
    lower_function(b, op, op.attributes | marks, bare)


@RULES.of("func.return", "gpu.return")
def _return(b: Builder, op: rt.Op) -> None:
    values = [b.lowered(value) for value in op.operands]
    b.emit(
        llvm.ReturnOp(b.struct(values) if len(values) > 1 else next(iter(values), None))
    )


@RULES.of("func.call", "func.call_indirect")
def _call(b: Builder, op: rt.Op) -> tuple[SSAValue, ...]:
    call = llvm.CallOp(
        callee=op.properties.get("callee"),  # type: ignore[arg-type]
        callee_operands=_passed(b, op.operands),
        no_inline="no_inline" in op.properties,
        result_type=_result_type(b, op.result_types),
    )
    results = b.emit(call).results
    if len(op.results) < 2:
        return tuple(results)
    return tuple(b.member(results[0], b.llvm_type(r.type), r.index) for r in op.results)


@RULES.of("func.constant")
def _address(b: Builder, op: rt.Op) -> SSAValue:
    return b.value(llvm.AddressOfOp(op.field("value"), b.result_type()))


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


@RULES.of("cf.assert")
def _assert(b: Builder, op: rt.Op) -> None:
    """A failure traps. There is no library to print the message with."""
    failure, after = Block(), Block()
    b.fork(b.lowered(op.operands[0]), after, failure)
    b.enter(failure)
    b.emit(llvm.Trap())
    b.emit(llvm.UnreachableOp())
    b.enter(after)
