"""The builtin types and attributes, where xDSL's are not as MLIR's API shows them."""

from bisect import bisect
from collections.abc import Iterable, Sequence
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute

from tdgen.runtime import mlir
from tdgen.runtime.attributes.definitions import Definition
from tdgen.runtime.attributes.dense import OfOwnType
from tdgen.runtime.attributes.typed_strings import typed_string as typed_string
from tdgen.runtime.cpp.apfloats import APFloat, apfloat
from tdgen.runtime.cpp.classes import method
from tdgen.runtime.cpp.containers import MAX_ITEMS
from tdgen.runtime.cpp.failures import Untranslated
from tdgen.runtime.cpp.integers import apint
from tdgen.runtime.newer_types import Float8E5M3FNUType as Float8E5M3FNUType

Named = tuple[str, Attribute]
_SIGNEDNESS = (
    builtin.Signedness.SIGNLESS,
    builtin.Signedness.SIGNED,
    builtin.Signedness.UNSIGNED,
)
# The width of each C++ integer, and whether it has a sign.
_NATIVE: dict[Any, tuple[int, bool]] = {bool: (1, False)} | {
    getattr(mlir, f"{prefix}int{width}"): (width, not prefix)
    for prefix in ("", "u")
    for width in (8, 16, 32, 64)
}
# xDSL keeps plain values in these.
_PLAIN = (
    builtin.BytesAttr,
    builtin.FloatData,
    builtin.IntAttr,
    builtin.NoneAttr,
    builtin.SignednessAttr,
)


def or_none(attribute: Any) -> Any:
    return None if isinstance(attribute, builtin.NoneAttr) else attribute


def integer_type(width: int, signedness: int) -> Attribute:
    return mlir.integer_type(width, (None, True, False)[signedness])


def signedness(type_: Any) -> int:
    return _SIGNEDNESS.index(type_.signedness.data)


def shape(type_: Any) -> Sequence[int]:
    return (
        method(type_, "getShape_0")(type_)
        if isinstance(type_, Definition)
        else mlir.shape(type_)
    )


def element_type(type_: Any) -> Any:
    return (
        method(type_, "getElementType_0")(type_)
        if isinstance(type_, Definition)
        else mlir.element_type(type_)
    )


def has_rank(type_: Any) -> bool:
    return (
        bool(method(type_, "hasRank_0")(type_))
        if isinstance(type_, Definition)
        else mlir.has_rank(type_)
    )


def clone(type_: Any, sizes: Any, element: Any) -> Any:
    if isinstance(type_, Definition):
        return method(type_, "cloneWith_2")(type_, sizes, element)
    return mlir.clone(type_, element, *[] if sizes is None else [tuple(sizes)])


def type_of(attribute: Any) -> Any:
    if isinstance(attribute, Definition) and not attribute.self_type_parameter:
        return method(attribute, "getType_0")(attribute)
    return mlir.type_of(attribute)


def memref_type(sizes: Sequence[int], element: Any, layout: Any, space: Any) -> Any:
    is_strided = isinstance(layout, builtin.StridedLayoutAttr)
    is_default = not is_strided and mlir.is_identity_layout(layout)
    if isinstance(space, builtin.IntegerAttr) and not space.value.data:
        space = None
    none = builtin.NoneAttr()
    return builtin.MemRefType(
        element, sizes, none if is_default else layout, none if space is None else space
    )


def integer_attr(type_: Any, value: int) -> Any:
    width = mlir.bit_width(type_) if mlir.is_integer(type_) else 64
    bits = mlir.APInt(int(value), width)
    is_unsigned = mlir.is_unsigned_integer(type_)
    return mlir.integer_attr(
        type_, mlir.zero_extended(bits) if is_unsigned else mlir.sign_extended(bits)
    )


def integer_of(attribute: Any) -> mlir.APInt:
    return apint(attribute.value.data, mlir.width_of(attribute))


def zero_attr(type_: Any) -> Any:
    if isinstance(type_, builtin.TensorType | builtin.VectorType):
        zero = zero_attr(type_.element_type)
        return None if zero is None else dense(type_, [zero])
    if mlir.is_float(type_):
        return mlir.float_attr(type_, 0)
    return integer_attr(type_, 0) if mlir.is_integer_or_index(type_) else None


def symbol_ref(root: Any, nested: Iterable[Any] = ()) -> Any:
    return builtin.SymbolRefAttr(
        root, builtin.ArrayAttr(ref.root_reference for ref in nested)
    )


def entries(dictionary: Any) -> list[Named]:
    return sorted_entries(dictionary.data.items()) if dictionary is not None else []


def dictionary(named: Iterable[Named]) -> Any:
    return builtin.DictionaryAttr(
        {name: value for name, value in sorted_entries(named) if value is not None}
    )


def sorted_entries(named: Iterable[Named]) -> list[Named]:
    return sorted(named, key=lambda entry: entry[0])


def entry(named: Iterable[Named], name: str) -> Any:
    return next((value for key, value in named if key == name), None)


def set_entry(named: list[Named], name: str, value: Any) -> Any:
    """Returns the value that it had. None removes the entry."""
    old, names = entry(named, name), [key for key, _ in named]
    if name in names:
        start = names.index(name)
    else:
        start = bisect(names, name) if names == sorted(names) else len(names)
    named[start : start + (name in names)] = [] if value is None else [(name, value)]
    return old


def list_dictionary(named: list[Named]) -> Any:
    """`NamedAttrList::getDictionary`, which leaves the list sorted."""
    named[:] = sorted_entries(named)
    return dictionary(named)


def dense(type_: Any, items: Sequence[Any]) -> Any:
    numbers = [item.value.data if isinstance(item, Attribute) else item for item in items]  # type: ignore[attr-defined]
    element, tensor = element_type(type_), type_
    if isinstance(type_, Definition):
        tensor = mlir.tensor_type(shape(type_), element)
    if not mlir.is_float(element):
        numbers = [integer_attr(element, number).value.data for number in numbers]
    made = builtin.DenseIntOrFPElementsAttr.from_list(tensor, numbers)
    return made if tensor is type_ else OfOwnType.of(type_, made)


def dense_values(attribute: Any, cls: Any) -> list[Any]:
    """`getValues<T>()`, where `cls` stands for T."""
    if (
        not isinstance(attribute, builtin.DenseIntOrFPElementsAttr)
        or mlir.element_count(attribute) > MAX_ITEMS
    ):
        raise Untranslated("the elements of this attribute")
    element, numbers = attribute.get_element_type(), attribute.get_values()
    if isinstance(cls, type) and issubclass(cls, Attribute) or cls is mlir.is_bool_attr:
        make = mlir.float_attr if mlir.is_float(element) else integer_attr
        return [make(element, number) for number in numbers]
    if cls is APFloat:
        return [apfloat(number, element) for number in numbers]
    if cls is mlir.APInt:
        return [
            apint(number, mlir.bit_width(element) if mlir.is_integer(element) else 64)
            for number in numbers
        ]
    return [*map(cls, numbers)]


def has_values(attribute: Any, cls: Any) -> bool:
    """Whether the elements can be seen as values of `cls`."""
    element = element_type(type_of(attribute))
    if cls in _NATIVE and mlir.is_integer_or_index(element):
        width, is_signed = _NATIVE[cls]
        signs = (None, is_signed)
        is_index = element == mlir.INDEX and width == 64
        return is_index or element in [mlir.integer_type(width, sign) for sign in signs]
    is_of_floats = cls in (float, APFloat, builtin.FloatAttr)
    return cls is Attribute or mlir.is_float(element) == is_of_floats


def broadcast(left: Sequence[int], right: Sequence[int], result: list[int]) -> bool:
    result[:] = left if len(left) > len(right) else right
    for back, (a, b) in enumerate(zip(left[::-1], right[::-1], strict=False), 1):
        if mlir.DYNAMIC in (a, b):
            result[-back] = max(a, b) if max(a, b) > 1 else mlir.DYNAMIC
        elif a == b or 1 in (a, b):
            result[-back] = a if b == 1 else b
        else:
            result.clear()
            return False
    return True


def compatible_dims(sizes: Iterable[int]) -> bool:
    return len({*sizes} - {mlir.DYNAMIC}) < 2


def compatible_shapes(types: Sequence[Any]) -> bool:
    shaped = [*filter(mlir.is_shaped, types)]
    if len(shaped) != len(types):
        return not shaped
    shapes = [shape(type_) for type_ in shaped if has_rank(type_)]
    return len({*map(len, shapes)}) < 2 and all(
        map(compatible_dims, zip(*shapes, strict=True))
    )


def plain_value(stored: Any) -> Any:
    """A property's value, from the attribute that holds it."""
    if isinstance(stored, builtin.ArrayAttr | builtin.DenseArrayBase):
        return [*map(plain_value, mlir.elements(stored))]
    return mlir.value_of(stored) if isinstance(stored, Attribute) else stored


def parts_of(subject: Any) -> list[Attribute]:
    """The types and attributes that one is made of."""
    match subject:
        case Definition():
            inner = [mlir.parameter(subject, name) for name in subject.values]
        case builtin.DictionaryAttr():
            inner = [(builtin.StringAttr(name), v) for name, v in entries(subject)]
        case builtin.SymbolRefAttr(root_reference=root, nested_references=nested):
            inner = [root, *map(builtin.SymbolRefAttr, nested)]
        case builtin.VectorType():
            inner = [subject.element_type]
        case builtin.MemRefType(element_type=element, memory_space=space):
            inner = [element, mlir.parameter(subject, "layout"), space]
        case builtin.TensorType():
            inner = [subject.element_type, subject.encoding]
        case builtin.FunctionType():
            inner = [*subject.inputs, *subject.outputs]
        case builtin.TupleType():
            inner = [*subject.types]
        case builtin.StridedLayoutAttr() | builtin.DenseIntOrFPElementsAttr():
            inner = []
        case list() | tuple() | builtin.ArrayAttr():
            inner = [*subject]
        case _:
            inner = [*getattr(subject, "parameters", ())]
    return [
        found
        for part in inner
        for found in ([part] if isinstance(part, Attribute) else parts_of(part))
        if not isinstance(found, _PLAIN)
    ]
