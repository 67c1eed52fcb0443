"""Calls: of functions, of inline assembly, and of intrinsics by their rows."""

from collections.abc import Sequence
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute

from tdgen import runtime as rt
from tdgen.runtime import mlir
from tdgen.runtime.llvm import llvm_types as types
from tdgen.runtime.llvm.llvm_ops import immediate, split_callee
from tdgen.target.llvm_ir.instructions import attach_weights, case, lowers
from tdgen.target.llvm_ir.lowering import Lowering
from tdgen.target.llvm_ir.types import name_text, string_text
from tdgen.target.llvm_ir.values import Value

_MEMORY_LOCATIONS = {
    "other": "",
    "argMem": "argmem: ",
    "inaccessibleMem": "inaccessiblemem: ",
    "errnoMem": "errnomem: ",
    "targetMem0": "target_mem0: ",
    "targetMem1": "target_mem1: ",
}


def call_by_row(op: rt.Op, row: rt.Intrinsic, out: Lowering) -> list[Value]:
    """The op's operands, with its immediates merged in, are the call's arguments."""
    bundled = op.layout.members.get("op_bundle_operands")
    arguments = out.operands[
        : len(op.operands) - len(bundled.items(op) if bundled else ())
    ]
    for position, name in sorted(row.immediates.items()):
        if (value := immediate(out.take(name))) is None:
            raise ValueError(f"needs a number in '{name}' to call {row.name}")
        if position > len(arguments):
            raise ValueError(
                f"has too few operands to pass '{name}' as argument {position}"
            )
        is_index = isinstance(value.type, builtin.IndexType)
        type_ = builtin.i64 if is_index else value.type
        if mlir.is_integer(type_):
            type_ = builtin.IntegerType(mlir.bit_width(type_))
        arguments.insert(position, out.constant(value, type_))
    results = tuple(op.result_types)
    packed = rt.make("!llvm.struct", results) if len(results) > 1 else _result_type(op)
    called = out.call(row.name, arguments, packed, _overloads(row, arguments, packed))
    if called and len(results) > 1:
        return [out.member(called, index) for index in range(len(results))]
    return [called] if called else []


def _overloads(
    row: rt.Intrinsic, arguments: Sequence[Value], result: Any
) -> list[Attribute]:
    given = [argument.type for argument in arguments]
    # A struct holds the intrinsic's several results, unless it was passed in as one value.
    members = None if result in given else types.members(result)
    try:
        if row.overloaded_results and result is None:
            raise IndexError
        returned = [members[i] if members else result for i in row.overloaded_results]
        return returned + [given[i] for i in row.overloaded_operands]
    except IndexError:
        raise ValueError(
            f"lacks a result or an argument on which its row overloads {row.name}"
        ) from None


def _result_type(op: rt.Op) -> Attribute | None:
    return op.results[0].type if op.results else None


def convention(op: rt.Op, out: Lowering) -> str:
    """MLIR ends every convention's name in `cc`; LLVM does not."""
    word = case(op, out, "CConv")
    if word.startswith("amdgpu_") or word in _WITHOUT_SUFFIX:
        return word.removesuffix("cc")
    return _RENAMED.get(word, word)


_WITHOUT_SUFFIX = ("ptx_kernelcc", "ptx_devicecc", "spir_funccc", "spir_kernelcc")
_RENAMED = {
    "cc_10": "cc 10",
    "cc_11": "cc 11",
    "avr_builtincc": "cc 86",
    "msp430_builtincc": "cc 94",
    "aarch64_vectorcallcc": "cc 97",
    "aarch64_sve_vectorcallcc": "cc 98",
    "wasm_emscripten_invokecc": "cc 99",
    "m68k_intrcc": "cc 101",
}


def behaviour(out: Lowering) -> list[str]:
    """The attributes that functions and calls have in common."""
    words = out.flags(
        always_inline="alwaysinline",
        convergent="convergent",
        inline_hint="inlinehint",
        no_inline="noinline",
        no_unwind="nounwind",
        optimize_none="optnone",
        will_return="willreturn",
    )
    if (effects := out.take("memory_effects")) is not None:
        listed = (
            f"{label}{effects.values[name]}"
            for name, label in _MEMORY_LOCATIONS.items()
        )
        words.append(f"memory({', '.join(listed)})")
    return words


@lowers("call invoke")
def _call(op: rt.Op, out: Lowering) -> Value | None:
    (pointer, arguments), callee = split_callee(op), out.take("callee")
    called = out.call_value(
        (
            out.value(pointer).text
            if pointer
            else name_text("@", callee.root_reference.data)
        ),
        list(map(out.value, arguments)),
        _result_type(op),
        tail=case(op, out, "TailCallKind").split(),
        convention=convention(op, out).split(),
        signature=out.take("var_callee_type"),
        call_attributes=behaviour(out),
        opcode=op.name.removeprefix("llvm."),
    )
    if op.successors:
        out.body.lines[-1] += " to label %{} unwind label %{}".format(
            *out.body.targets[op]
        )
        attach_weights(out)
    return called


@lowers("call_intrinsic")
def _call_intrinsic(op: rt.Op, out: Lowering) -> Value | None:
    name, result = out.take("intrin").data, _result_type(op)
    arguments = list(map(out.value, op.field("args")))
    if row := out.unit.row_of_intrinsic(name):
        return out.call(name, arguments, result, _overloads(row, arguments, result))
    # Left undeclared, the name is checked and completed by LLVM when it reads the call.
    return out.call_value(name_text("@", name), arguments, result)


@lowers("inline_asm")
def _inline_assembly(op: rt.Op, out: Lowering) -> Value | None:
    words = out.flags(has_side_effects="sideeffect", is_align_stack="alignstack")
    words += ["inteldialect"] * (case(op, out, "asm_dialect") == "intel")
    texts = (string_text(out.take(name).data) for name in ("asm_string", "constraints"))
    tail = case(op, out, "tail_call_kind")
    return out.call_value(
        " ".join(["asm", *words, ", ".join(texts)]),
        out.operands,
        _result_type(op),
        tail=[tail] if tail not in ("", "none") else [],
        argument_attributes=[
            {f"llvm.{key}": value for key, value in getattr(entry, "data", {}).items()}
            for entry in out.take("operand_attrs") or ()
        ],
    )
