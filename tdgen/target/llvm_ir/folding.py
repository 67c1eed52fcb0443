"""Instructions whose operands are all constant, evaluated as LLVM's builder does.

A global's initializer needs this, having no instructions. Each function gives None where
it has no answer, and the instruction is then written out.
"""

import math
import operator
from collections.abc import Callable, Sequence
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute

from tdgen.runtime import mlir
from tdgen.runtime.attributes import floats
from tdgen.runtime.llvm import llvm_types as types
from tdgen.target.llvm_ir.data_layout import DataLayout
from tdgen.target.llvm_ir.types import type_text
from tdgen.target.llvm_ir.values import (
    Absolute,
    Address,
    Aggregate,
    Constant,
    Filler,
    Number,
    Value,
    filler,
    number,
    parts,
)
from tdgen.transforms import arithmetic

_FLOAT: dict[str, Callable[[float, float], float]] = {
    "fadd": operator.add,
    "fsub": operator.sub,
    "fmul": operator.mul,
    "fdiv": operator.truediv,
    "frem": math.fmod,
}
_SMALLEST_NORMAL = {"f16": 2**-14, "bf16": 2**-126, "f32": 2**-126, "f64": 2**-1022}
# The instructions that may also be written as constant expressions.
_EXPRESSIONS = ("add", "sub", "xor", "trunc", "ptrtoint", "inttoptr", "addrspacecast")


def _is_poison(value: Value) -> bool:
    return isinstance(value, Filler) and value.text == "poison"


def _is_symbolic(*values: Value) -> bool:
    return any(type(value) in (Constant, Address) for value in values)


def _by_lane(
    fold: Callable[..., Constant | None], type_: Any, *operands: Value
) -> Constant | None:
    """Apply `fold(type, *operands)` to scalars, or to each lane of vectors."""
    if not all(isinstance(operand, Constant) for operand in operands):
        return None
    if any(map(_is_poison, operands)):
        return filler(type_, "poison")
    if not types.lanes(type_):
        return fold(type_, *operands)
    count = mlir.element_count(type_)
    columns = [column for operand in operands if (column := parts(operand))]
    if [len(column) for column in columns] != [count] * len(operands):
        return None
    lanes = (
        _by_lane(fold, type_.element_type, *row) for row in zip(*columns, strict=True)
    )
    folded = list(filter(None, lanes))
    return Aggregate(type_, folded) if len(folded) == count else None


def _real(value: Value) -> float | None:
    """A float's value, if a double holds all of its type."""
    type_: Any = value.type
    if isinstance(value, Number) and mlir.is_float(type_) and value.width <= 64:
        return floats.from_bits(value.bits, type_)
    return None


def _rounded(type_: Any, real: float) -> Number | None:
    # Which NaN comes out is LLVM's business.
    if math.isnan(real) or not mlir.is_float(type_) or type_.bitwidth > 64:
        return None
    return number(type_, floats.to_bits(real, type_))


def binary(opcode: str, left: Value, right: Value) -> Constant | None:
    def fold(type_: Any, a: Constant, b: Constant) -> Constant | None:
        if opcode in _FLOAT:
            x, y = _real(a), _real(b)
            if x is None or y is None:
                return None
            if opcode in ("fdiv", "frem") and not (y and math.isfinite(x)):
                return None
            return _rounded(type_, _FLOAT[opcode](x, y))
        if isinstance(a, Number) and isinstance(b, Number):
            return _integer(opcode, a, b)
        if opcode in _EXPRESSIONS and _is_symbolic(a, b):
            return Constant(type_, f"{opcode} ({a}, {b})")
        return None

    return _by_lane(fold, left.type, left, right)


def _integer(opcode: str, a: Number, b: Number) -> Constant:
    # LLVM divides by `true` as by one.
    opcode = (
        opcode.replace("s", "u")
        if a.width == 1 and opcode in ("sdiv", "srem")
        else opcode
    )
    bits = arithmetic.evaluate(f"llvm.{opcode}", a.bits, b.bits, a.width)
    # LLVM leaves a remainder undefined wherever the quotient is.
    if bits is None or opcode == "srem" and isinstance(_integer("sdiv", a, b), Filler):
        return filler(a.type, "poison")
    return number(a.type, bits)


def negation(operand: Value) -> Constant | None:
    def fold(type_: Any, a: Constant) -> Constant | None:
        return (
            number(type_, a.bits ^ 1 << a.width - 1) if isinstance(a, Number) else None
        )

    return _by_lane(fold, operand.type, operand)


def comparison(predicate: str, left: Value, right: Value) -> Constant | None:
    def fold(type_: Any, a: Constant, b: Constant) -> Constant | None:
        if not (isinstance(a, Number) and isinstance(b, Number)):
            return None
        if mlir.is_integer(a.type):
            return number(type_, arithmetic.compare(predicate, a.bits, b.bits, a.width))
        if (u := _real(a)) is None or (v := _real(b)) is None:
            return None
        # Whether a denormal counts as zero depends on the function.
        if any(0 < abs(real) < _SMALLEST_NORMAL[a.type.name] for real in (u, v)):
            return None
        if math.isnan(u) or math.isnan(v):
            return number(type_, predicate[0] in "ut")
        if predicate in ("true", "ord", "false", "uno"):
            return number(type_, predicate in ("true", "ord"))
        return number(type_, getattr(operator, predicate[1:])(u, v))

    return _by_lane(fold, mlir.i1_same_shape(left.type), left, right)


def choice(condition: Value, chosen: Value, other: Value) -> Value | None:
    if not (isinstance(chosen, Constant) and isinstance(other, Constant)):
        return None
    if isinstance(condition, Number):
        return chosen if condition.bits else other
    flags, firsts, seconds = parts(condition), parts(chosen), parts(other)
    if not (flags and firsts and seconds and all(isinstance(f, Number) for f in flags)):
        return None
    rows = zip(flags, firsts, seconds, strict=True)
    return Aggregate(chosen.type, [a if f.text == "true" else b for f, a, b in rows])


def cast(opcode: str, operand: Value, target: Any, layout: DataLayout) -> Value | None:
    def fold(type_: Any, a: Constant) -> Constant | None:
        if opcode == "ptrtoint" and (place := _absolute(a)) is not None:
            return number(type_, place)
        if isinstance(a, Number) and opcode == "inttoptr":
            return _pointer(type_, a.bits, layout)
        if isinstance(a, Number):
            return _converted(opcode, a, type_)
        if opcode in _EXPRESSIONS:
            return Constant(type_, f"{opcode} ({a} to {type_text(type_)})")
        return None

    if operand.type == target:
        return operand
    if opcode == "bitcast":
        return _reinterpreted(operand, target, layout)
    return _by_lane(fold, target, operand)


def _converted(opcode: str, a: Number, type_: Any) -> Constant | None:
    whole = a.signed if opcode in ("sext", "sitofp") else a.bits
    if opcode in ("trunc", "zext", "sext"):
        return number(type_, whole)
    if opcode in ("sitofp", "uitofp"):
        return _rounded(type_, _nearly(whole, type_)) if a.width <= 128 else None
    if (real := _real(a)) is None:
        return None
    if opcode in ("fpext", "fptrunc"):
        return _rounded(type_, real)
    lowest = -1 << type_.bitwidth - 1 if opcode == "fptosi" else 0
    if math.isfinite(real) and 0 <= int(real) - lowest < 1 << type_.bitwidth:
        return number(type_, int(real))
    return filler(type_, "poison")


def _nearly(whole: int, type_: Any) -> float:
    """A double that rounds to `type_` as `whole` does: lost bits set the last one kept."""
    excess = abs(whole).bit_length() - 53
    if excess <= 0 or type_ == builtin.f64:
        return float(whole)
    kept, lost = divmod(abs(whole), 1 << excess)
    return math.copysign((kept | bool(lost)) << excess, whole)


def _pointer(type_: Any, bits: int, layout: DataLayout) -> Constant:
    place = number(builtin.IntegerType(layout.bits(type_)), bits)
    text = f"inttoptr ({place} to {type_text(type_)})" if place.bits else "null"
    return Absolute(type_, text, place.bits)


def _absolute(pointer: Value) -> int | None:
    return 0 if pointer.text == "null" else getattr(pointer, "place", None)


def _reinterpreted(operand: Value, target: Any, layout: DataLayout) -> Constant | None:
    if isinstance(operand, Filler):
        return filler(target, operand.text)
    given: Sequence[Value] = parts(operand) or [operand]
    is_known = all(isinstance(item, Number | Filler) for item in given)
    if not is_known or layout.bits(operand.type) != layout.bits(target):
        return None
    order, width = -1 if layout.is_big_endian else 1, layout.bits(given[0].type)
    # Undefined lanes count as zeros.
    bits = sum(
        getattr(item, "bits", 0) << i * width for i, item in enumerate(given[::order])
    )
    if not types.lanes(target):
        return number(target, bits)
    starts = range(0, layout.bits(target), target.element_type.bitwidth)
    lanes = [number(target.element_type, bits >> start) for start in starts]
    return Aggregate(target, lanes[::order])


def member(container: Value, position: Sequence[int], type_: Attribute) -> Value | None:
    """`extractvalue`, and `extractelement` with one index."""
    for index in position:
        if (items := parts(container)) is None:
            return None
        if index >= len(items):
            return filler(type_, "poison")
        container = items[index]
    return container


def with_member(
    container: Value, position: Sequence[int], value: Value
) -> Constant | None:
    """`insertvalue`, and `insertelement` with one index."""
    if not isinstance(value, Constant) or not position:
        return value if isinstance(value, Constant) else None
    if (items := parts(container)) is None:
        return None
    index = position[0]
    if index >= len(items):
        return filler(container.type, "poison")
    inner = with_member(items[index], position[1:], value)
    return inner and Aggregate(
        container.type, [*items[:index], inner, *items[index + 1 :]]
    )


def shuffle(
    first: Value, second: Value, mask: Sequence[int], type_: Any
) -> Constant | None:
    if not ((left := parts(first)) and (right := parts(second))):
        return None
    items, poison = [*left, *right], filler(type_.element_type, "poison")
    return Aggregate(type_, [items[i] if 0 <= i < len(items) else poison for i in mask])


def address(
    base: Value,
    element: Any,
    indices: Sequence[Value],
    flags: frozenset[str],
    layout: DataLayout,
) -> Constant | None:
    """A `getelementptr`, as a number of bytes from a symbol."""
    numbers = [index.signed for index in indices if isinstance(index, Number)]
    if not isinstance(base, Constant) or len(numbers) < len(indices):
        return None
    if _is_poison(base) or not any(numbers):
        return base
    try:
        offset = _offset(element, numbers, layout)
        contents = base.contents if isinstance(base, Address) else None
        extent = 0 if contents is None else layout.size(contents)
    except ValueError:
        return None
    if types.lanes(base.type):
        return None
    index_type = builtin.IntegerType(layout.index_width(base.type))
    if (place := _absolute(base)) is not None:
        return _pointer(base.type, place + offset, layout)
    if isinstance(base, Address):
        offset, flags = offset + base.offset, flags & base.flags
    if offset >= 0:
        flags |= {"inbounds", "nusw"} if extent and offset <= extent else set()
        flags |= {"nuw"} if "nusw" in flags else set()
    start = Value(base.type, base.symbol) if isinstance(base, Address) else base
    words = " ".join(["getelementptr", *sorted(flags)])
    text = (
        f"{words} (i8, {start}, {number(index_type, offset)})" if offset else start.text
    )
    if isinstance(base, Address):
        return Address(base.type, text, base.symbol, contents, offset, flags)
    return Constant(base.type, text)


def _offset(type_: Any, indices: Sequence[int], layout: DataLayout) -> int:
    if mlir.is_scalable_vector(type_):
        raise ValueError("the size is not constant")
    offset = indices[0] * layout.stride(type_)
    for index in indices[1:]:
        if (members := types.members(type_)) is not None:
            offset, type_ = offset + layout.offsets(type_)[index], members[index]
        else:
            type_ = mlir.element_type(type_)
            offset += index * layout.stride(type_)
    return offset
