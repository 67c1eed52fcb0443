"""`isa<...>` for the C++ classes that are not exactly one xDSL class."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Operation, TypeAttribute

from tdgen.runtime.attributes.by_name import symbol_of
from tdgen.runtime.attributes.definitions import Definition
from tdgen.runtime.errors import Undecided
from tdgen.runtime.llvm.llvm_classes import OtherStruct

_TENSORS = (builtin.TensorType, builtin.UnrankedTensorType)
_MEMREFS = (builtin.MemRefType, builtin.UnrankedMemRefType)
_ELEMENTS = (builtin.DenseIntOrFPElementsAttr, builtin.DenseResourceAttr)


def is_a(subject: object, *names: str) -> bool:
    """Whether a type, attribute or op has one of MLIR's `names`."""
    cls: type = type(subject)
    return (_op_name(cls) or symbol_of(subject)) in names


@cache
def _op_name(cls: type) -> str:
    """Asked once for each class, as `isinstance` is slow with xDSL's abstract ones."""
    return getattr(cls, "name", "") if issubclass(cls, Operation) else ""


def may_be(subject: object, name: str) -> bool:
    """For a class with no mnemonic, which any text of its dialect may spell."""
    if is_a(subject, name):
        return True
    if is_unread_text(subject, name):
        raise Undecided(subject)
    return False


def is_unread_text(subject: object, name: str) -> bool:
    """Whether it is text of the dialect of `name` that no mnemonic there claims."""
    return isinstance(subject, builtin.UnregisteredAttr) and (
        symbol_of(subject).partition(".")[0] == name.partition(".")[0]
    )


def implements(subject: object, interface: str, *implementers: str) -> bool:
    """`implementers` are for classes that tdgen did not generate."""
    declared: tuple[str, ...] = getattr(subject, "interfaces", ())
    return interface in declared or is_a(subject, *implementers)


def may_implement(subject: object, interface: str, *dialects: str) -> bool:
    """For an interface that C++ may attach to any class outside its `dialects`."""
    if implements(subject, interface):
        return True
    if subject is None or symbol_of(subject)[1:].partition(".")[0] in dialects:
        return False
    raise Undecided(subject)


def is_opaque(subject: object) -> bool:
    """Whether a type or attribute is held as text, without its parameters."""
    if isinstance(subject, Definition):
        return "<text>" in subject.values
    return isinstance(subject, builtin.UnregisteredAttr)


def is_opaque_struct(type_: object) -> bool:
    return isinstance(type_, OtherStruct) and type_.form.data == "opaque"


def is_integer(type_: object, width: int | None = None) -> bool:
    return isinstance(type_, builtin.IntegerType) and width in (None, type_.width.data)


def _has_sign(type_: Any, width: int | None, sign: builtin.Signedness) -> bool:
    return is_integer(type_, width) and type_.signedness.data is sign


def is_signless_integer(type_: object, width: int | None = None) -> bool:
    return _has_sign(type_, width, builtin.Signedness.SIGNLESS)


def is_signed_integer(type_: object, width: int | None = None) -> bool:
    return _has_sign(type_, width, builtin.Signedness.SIGNED)


def is_unsigned_integer(type_: object, width: int | None = None) -> bool:
    return _has_sign(type_, width, builtin.Signedness.UNSIGNED)


def is_integer_or_index(type_: object) -> bool:
    return isinstance(type_, builtin.IntegerType | builtin.IndexType)


def is_signless_integer_or_index(type_: object) -> bool:
    return is_signless_integer(type_) or isinstance(type_, builtin.IndexType)


def is_float(type_: object, width: int | None = None) -> bool:
    return isinstance(type_, builtin.AnyFloat) and width in (None, type_.bitwidth)


def is_float_named(type_: object, name: str) -> bool:
    return is_float(type_) and str(type_) == name


def is_tensor(type_: object) -> bool:
    return isinstance(type_, _TENSORS)


def is_memref(type_: object) -> bool:
    return isinstance(type_, _MEMREFS)


def is_shaped(type_: object) -> bool:
    if isinstance(type_, (builtin.VectorType, *_TENSORS, *_MEMREFS)):
        return True
    return isinstance(type_, Definition) and "ShapedType" in type_.interfaces


def is_scalable_vector(type_: object) -> bool:
    return isinstance(type_, builtin.VectorType) and any(type_.get_scalable_dims())


def is_fixed_vector(type_: object) -> bool:
    return isinstance(type_, builtin.VectorType) and not is_scalable_vector(type_)


def is_pointer_like(type_: object) -> bool:
    return is_memref(type_) or implements(type_, "PtrLikeTypeInterface", "!ptr.ptr")


def is_vector_element(type_: object) -> bool:
    return (
        is_integer_or_index(type_)
        or is_float(type_)
        or implements(type_, "VectorElementTypeInterface", "!llvm.ptr", "!ptr.ptr")
    )


def has_value_semantics(type_: object) -> bool:
    if isinstance(type_, (builtin.VectorType, *_TENSORS)):
        return True
    return implements(type_, "ValueSemantics")


def is_bool_attr(attribute: object) -> bool:
    return isinstance(attribute, builtin.IntegerAttr) and attribute.type == builtin.i1


def is_enum_attr(attribute: object, enum: Callable[[int], int], width: int) -> bool:
    """Whether it is an integer that holds a value of the enum."""
    if not isinstance(attribute, builtin.IntegerAttr):
        return False
    for value in (attribute.value.data % (1 << width), attribute.value.data):
        with suppress(ValueError):
            return enum(value) == value and is_signless_integer(attribute.type, width)
    return False


def is_flat_symbol_ref(attribute: object) -> bool:
    is_reference = isinstance(attribute, builtin.SymbolRefAttr)
    return is_reference and not attribute.nested_references.data  # type: ignore[attr-defined]


def is_typed_attr(attribute: object) -> bool:
    if isinstance(attribute, TypeAttribute) or not isinstance(attribute, Attribute):
        return False
    typed = (builtin.IntegerAttr, builtin.FloatAttr, builtin.StringAttr, *_ELEMENTS)
    return isinstance(attribute, typed) or implements(attribute, "TypedAttr")


def is_location(attribute: object) -> bool:
    is_builtin = isinstance(attribute, builtin.LocationAttr)
    return is_builtin or implements(attribute, "LocationAttr")


def is_elements_attr(attribute: object) -> bool:
    return isinstance(attribute, _ELEMENTS) or implements(attribute, "ElementsAttr")


def _dense_element(attribute: Any) -> Any:
    """Numbers that xDSL cannot store are kept as their text."""
    is_text = implements(attribute, "ElementsAttr") and str(attribute).startswith(
        "dense<"
    )
    is_dense = isinstance(attribute, builtin.DenseIntOrFPElementsAttr) or is_text
    return attribute.type.element_type if is_dense else None


def is_dense_int_elements(attribute: object) -> bool:
    return is_integer_or_index(_dense_element(attribute))


def is_dense_float_elements(attribute: object) -> bool:
    return is_float(_dense_element(attribute))


def is_dense_array(attribute: object, element: Attribute) -> bool:
    is_array = isinstance(attribute, builtin.DenseArrayBase)
    return is_array and attribute.elt_type == element  # type: ignore[attr-defined]
