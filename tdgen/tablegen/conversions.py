"""Implicit conversions between types."""

from tdgen.tablegen import limits
from tdgen.tablegen.expressions import Call, Resolver
from tdgen.tablegen.types import BIT, INT, STRING, BitsType, ListType, Type
from tdgen.tablegen.values import (
    MISSING,
    Bits,
    List,
    Missing,
    Typed,
    Value,
    as_int,
    bit_of,
    make_bits,
    make_list,
    type_of,
)


def convert(value: Value, target: Type) -> Value | Missing:
    """`value` as a `target`, if that can be done now."""
    if isinstance(value, str):
        return value if target is STRING else MISSING
    if isinstance(value, int):
        return _convert_number(value, target)
    if value is None or value.type.is_a(target):
        return value
    if isinstance(value, List) and isinstance(target, ListType):
        return _convert_list(value, target)
    if isinstance(value, Bits):
        if target is BIT and len(value.items) == 1:
            return value.items[0]
        number = as_int(value) if target is INT else None
        return MISSING if number is None else number
    if value.type is BIT and isinstance(target, BitsType) and target.width == 1:
        return make_bits((value,))
    return MISSING


def cast(value: Value, target: Type) -> Value | Missing:
    """`value` as a `target`, now or later; MISSING if the types do not allow it."""
    if target is STRING and isinstance(value, str):
        return value
    if isinstance(value, Typed) and (value.type is target or value.type.is_a(target)):
        return value
    converted = convert(value, target)
    if converted is MISSING and (own := type_of(value)) and own.converts_to(target):
        return Call("cast", _fold_conversion, (value,), target, None)
    return converted


def stored(value: Value, target: Type) -> Value | Missing:
    """`value` as a field holds it: bits are kept one by one, so `let` can set some."""
    result = cast(value, target)
    if (
        isinstance(target, BitsType)
        and result is not MISSING
        and not isinstance(result, Bits)
    ):
        return make_bits(tuple([bit_of(result, i) for i in range(target.width)]))
    return result


def _fold_conversion(
    call: Call, args: tuple[Value, ...], _: Resolver
) -> Value | Missing:
    return convert(args[0], call.type)


def _convert_number(number: int, target: Type) -> Value | Missing:
    if target is INT:
        return int(number)
    if target is BIT:
        return bool(number) if number in (0, 1) else MISSING
    if not isinstance(target, BitsType):
        return MISSING
    width = target.width
    if isinstance(number, bool):
        fits = width == 1
    else:
        fits = width >= 64 or -(1 << width >> 1) <= number < 1 << width
    if not fits:
        return MISSING
    return make_bits(tuple([bit_of(number, i) for i in range(width)]))


def _convert_list(value: List, target: ListType) -> Value | Missing:
    limits.spend(limits.FIELD_COST * len(value.items))
    items, changed = [], False
    for item in value.items:
        converted = convert(item, target.element)
        if converted is MISSING:
            return MISSING
        changed = changed or converted is not item
        items.append(converted)
    return make_list(tuple(items), target) if changed else value
