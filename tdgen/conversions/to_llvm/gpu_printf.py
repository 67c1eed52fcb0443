"""The rule for `gpu.printf`: calls to ROCm's `ockl.bc`, which sends the host a message."""

import re
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import SSAValue

from tdgen import runtime as rt
from tdgen.conversions import types
from tdgen.conversions.builder import Builder
from tdgen.conversions.driver import Rules
from tdgen.conversions.integers import Bits
from tdgen.conversions.to_llvm import small_floats
from tdgen.conversions.to_llvm.float_casts import converted
from tdgen.ir.bundled import llvm
from tdgen.runtime import mlir
from tdgen.runtime.llvm.llvm_ops import string_bytes
from tdgen.runtime.numbers import width_of

RULES = Rules()

_CONSTANT_SPACE = 4
# One call sends up to this many numbers.
_PACKET = 7
_CONVERSION = re.compile(r"%([-+ #\d.*]*)[hljztL]*(.)", re.DOTALL)


@RULES.of("gpu.printf")
def _printf(b: Builder, op: rt.Op) -> None:
    stored = string_bytes(op.field("format")) or b""
    text = stored.decode(errors="surrogateescape")
    # A `*` takes a number too, and a signed one.
    letters = "".join(
        "d" * flags.count("*") + letter * (letter != "%")
        for flags, letter in _CONVERSION.findall(text)
    )
    if len(letters) > len(op.operands):
        raise op.op_error(
            f"has a format for {len(letters)} values, but gives {len(op.operands)}"
        )
    pairs = zip(op.operands, letters.ljust(len(op.operands)), strict=False)
    words = [_word(b, value, is_signed=letter in "di") for value, letter in pairs]
    zero = b.constant(0, builtin.i64)
    message: SSAValue = b.call("__ockl_printf_begin", [zero], builtin.i64).results[0]
    message = _append(b, "string_n", message, _string(b, text), is_last=not words)
    for start in range(0, len(words), _PACKET):
        packet = words[start : start + _PACKET]
        count = b.constant(len(packet), builtin.i32)
        packet = [count, *packet, *[zero] * (_PACKET - len(packet))]
        message = _append(b, "args", message, packet, start + _PACKET >= len(words))


def _append(
    b: Builder, kind: str, message: SSAValue, parts: list[SSAValue], is_last: bool
) -> SSAValue:
    arguments = [message, *parts, b.constant(int(is_last), builtin.i32)]
    return b.call(f"__ockl_printf_append_{kind}", arguments, builtin.i64).results[0]


def _string(b: Builder, text: str) -> list[SSAValue]:
    """Its address and its length, which counts the zero at the end."""
    name = b.unused_name("__printf_format")
    length = len(text.encode(errors="surrogateescape")) + 1
    array = types.array_type((length,), builtin.i8)
    linkage = llvm.LinkageAttr(llvm.Linkage.from_spelling("internal"))
    settings: Any = {"constant": True, "value": builtin.StringAttr(text + "\0")}
    settings["addr_space"] = _CONSTANT_SPACE
    b.declare(name, lambda: llvm.GlobalOp(array, name, linkage, **settings))
    pointer = types.pointer_type(_CONSTANT_SPACE)
    start = b.value(llvm.AddressOfOp(builtin.SymbolRefAttr(name), pointer))
    return [b.in_space(start, types.pointer_type()), b.constant(length, builtin.i64)]


def _word(b: Builder, value: SSAValue, is_signed: bool) -> SSAValue:
    """A number as C passes it to `printf`, in 64 bits."""
    type_, number = value.type, b.lowered(value)
    if width_of(type_) > 64:
        raise b.op.op_error(f"cannot print more than 64 bits, but got '{type_}'")
    if small_floats.is_small(type_):
        type_, number = small_floats.WIDE, small_floats.widened(b, number, type_)
    if mlir.is_float(type_):
        return b.bitcast(converted(b, number, type_, builtin.f64), builtin.i64)
    is_signed &= width_of(type_) > 1 and not mlir.is_unsigned_integer(type_)
    return Bits(b, number).resized(64, signed=is_signed).value
