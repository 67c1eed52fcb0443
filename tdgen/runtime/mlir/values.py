"""The contents of values, attributes and ranges, as plain Python."""

from collections.abc import Callable, Iterable
from itertools import pairwise
from typing import Any, NamedTuple

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Block, Data, Operation, Region, SSAValue, TypeAttribute
from xdsl.ir.affine import AffineMap

from tdgen.runtime.attributes.by_name import symbol_of
from tdgen.runtime.attributes.definitions import Definition, type_getter
from tdgen.runtime.errors import Undecided, Undefined
from tdgen.runtime.llvm import llvm_classes
from tdgen.runtime.mlir.classes import is_opaque
from tdgen.runtime.mlir.numbers import APInt


def _layout(memref: Any) -> Any:
    """xDSL has none where MLIR has the identity."""
    if isinstance(memref.layout, builtin.NoneAttr):
        return builtin.AffineMapAttr(AffineMap.identity(len(memref.shape)))
    return memref.layout


# Where xDSL's classes keep what MLIR calls these parameters.
_HOST_PARAMETERS: dict[str, Callable[[Any], Any]] = {
    "elementType": lambda t: t.element_type,
    "encoding": lambda t: t.encoding,
    "inputs": lambda t: t.inputs.data,
    "layout": _layout,
    "memorySpace": lambda t: t.memory_space,
    "value": lambda t: t.data,
}


def truth(value: object) -> bool:
    return isinstance(value, Attribute) or bool(value)


def parameter(subject: Any, name: str) -> Any:
    """The parameter that the `.td` file of a type or attribute calls `name`."""
    if isinstance(subject, Definition) and is_opaque(subject):
        raise Undecided(subject)
    # Without a body, it has no parameters to hide.
    if is_opaque(subject) and str(subject).endswith(">"):
        raise Undecided(subject)
    if isinstance(subject, Definition) and name in subject.values:
        return subject.values[name]
    if read := llvm_classes.PARAMETERS.get((symbol_of(subject), name)):
        return read(subject)
    try:
        found = _HOST_PARAMETERS[name](subject)
    except (KeyError, AttributeError):
        if isinstance(subject, Definition):
            # The getter is then a method of its own.
            raise Undecided(subject) from None
        # xDSL's own dialects name their parameters in their own way.
        if (
            "." in symbol_of(subject)
            and symbol_of(subject) not in llvm_classes.CONSTRUCTORS
            and str(subject).endswith(">")
        ):
            raise Undecided(subject) from None
        raise Undefined(f"'{subject}' has no {name}") from None
    return None if isinstance(found, builtin.NoneAttr) else found


def type_of(subject: Any) -> Any:
    if isinstance(subject, SSAValue):
        return subject.type
    if isinstance(subject, tuple):
        return types_of(subject)
    if isinstance(subject, Operation):
        return subject.results[0].type
    if isinstance(subject, builtin.StringAttr):
        return getattr(subject, "type", builtin.NoneType())
    if isinstance(subject, Definition) and (ask := type_getter(type(subject))):
        return ask(subject)
    if isinstance(subject, Definition):
        return parameter(subject, subject.self_type_parameter or "type")
    if isinstance(subject, Attribute) and hasattr(subject, "type"):
        return subject.type
    raise Undefined(f"'{subject}' has no type")


def types_of(subject: Any) -> tuple[Any, ...]:
    if isinstance(subject, builtin.TupleType):
        return subject.types.data
    return tuple(value.type for value in elements(subject))


def type_id(subject: object) -> str:
    return symbol_of(subject)


def results(subject: Any) -> tuple[Any, ...]:
    if isinstance(subject, Operation):
        return tuple(subject.results)
    if isinstance(subject, builtin.FunctionType):
        return subject.outputs.data
    raise Undefined(f"'{subject}' has no results")


class NamedAttribute(NamedTuple):
    name: str
    value: Any


def value_of(attribute: Any) -> Any:
    """`getValue()`. An absent attribute has the value None."""
    if isinstance(attribute, TypeAttribute):
        return attribute
    if isinstance(attribute, NamedAttribute):
        return attribute.value
    if isinstance(attribute, builtin.IntegerAttr):
        type_, value = attribute.type, attribute.value.data
        width = type_.width.data if isinstance(type_, builtin.IntegerType) else 64
        return bool(value) if type_ == builtin.i1 else APInt(value, width)
    if isinstance(attribute, builtin.FloatAttr):
        return attribute.value.data
    if isinstance(attribute, builtin.SymbolRefAttr):
        return attribute.root_reference.data
    if isinstance(attribute, builtin.DenseArrayBase):
        return elements(attribute)
    if isinstance(attribute, builtin.UnitAttr):
        return True
    if isinstance(attribute, Data):
        return attribute.data
    if is_opaque(attribute) or "value" in getattr(attribute, "values", ()):
        return parameter(attribute, "value")
    return attribute


def elements(subject: Any) -> tuple[Any, ...]:
    if type(subject) is tuple:
        return subject
    if isinstance(subject, list):
        return tuple(subject)
    if isinstance(subject, builtin.ArrayAttr):
        return subject.data
    if isinstance(subject, builtin.DenseArrayBase | builtin.DenseIntOrFPElementsAttr):
        return tuple(subject.get_values())
    if isinstance(subject, builtin.TupleType):
        return subject.types.data
    if isinstance(subject, Region):
        return tuple(subject.blocks)
    if isinstance(subject, Block):
        return tuple(subject.ops)
    if isinstance(subject, builtin.StringAttr):
        return tuple(subject.data)
    if isinstance(subject, builtin.DictionaryAttr):
        return tuple(map(NamedAttribute._make, sorted(subject.data.items())))
    if isinstance(subject, Iterable):
        return tuple(subject)
    raise Undefined(f"'{subject}' has no elements")


def has_twins(subject: object) -> bool:
    """Whether two neighbours are equal."""
    return any(a == b for a, b in pairwise(elements(subject)))


def size(subject: object) -> int:
    return len(elements(subject))


def contains(subject: object, item: object) -> bool:
    return item in elements(subject)


def drop_front(subject: object, count: int = 1) -> tuple[Any, ...]:
    return elements(subject)[count:]


def drop_back(subject: object, count: int = 1) -> tuple[Any, ...]:
    items = elements(subject)
    return items[: len(items) - count]


def equal(left: object, right: object) -> bool:
    """`==`, where a range of one type equals that type."""
    if isinstance(left, tuple) != isinstance(right, tuple):
        return (left,) == right or left == (right,)
    return left == right


def all_equal(subject: object) -> bool:
    return all(equal(left, right) for left, right in pairwise(elements(subject)))


def is_sorted(subject: object) -> bool:
    return all(left <= right for left, right in pairwise(elements(subject)))
