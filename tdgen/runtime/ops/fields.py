"""The named operands, results, regions, successors and attributes of an op.

They are descriptors: `op.lhs` is the value, and `cls.lhs` the field.
"""

import builtins
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar, overload

from xdsl import ir
from xdsl.parser import AttrParser
from xdsl.printer import Printer

from tdgen.runtime import mlir
from tdgen.runtime.attributes.codecs import Codec
from tdgen.runtime.errors import OpError
from tdgen.runtime.ops.constraints import AttrKind, Constraint
from tdgen.runtime.ops.plain_values import REFUSALS
from tdgen.runtime.ops.segments import ITEMS, segment_sizes
from tdgen.runtime.text.tokens import starts_next_op

_Value = TypeVar("_Value")
_Stored = TypeVar("_Stored", bound=ir.Attribute)

# xDSL's own tuples index and slice slowly.
_item = tuple.__getitem__


class ArgumentError(TypeError, ValueError):
    """An op was given a value that its field cannot hold."""

    @classmethod
    def of(cls, op: str, parameter: str, wanted: str, argument: object) -> Self:
        if isinstance(argument, ir.Operation):
            given = f"an op with {len(argument.results)} results ('{argument.name}')"
        elif isinstance(argument, ir.SSAValue):
            given = f"a value of type '{argument.type}'"
        elif isinstance(argument, ir.Attribute):
            given = f"'{argument}'"
        else:
            given = repr(argument)
        return cls(f"'{op}' op takes {wanted} for '{parameter}', not {given}")


class Slot(NamedTuple):
    """One of the values that a custom directive's parser must return."""

    # "operand", "type", "attribute", "region", "successor", "attr-dict" or "parameter".
    kind: str
    # The field's `.td` name; "operands" or "results" for the types of them all.
    name: str
    # "single", "optional", "variadic" or "nested".
    arity: str = "single"


class Field(Generic[_Value]):
    """`name` is the field's name in the `.td` file and in the IR."""

    def __init__(self, name: str) -> None:
        self.name = self.python_name = name

    def __set_name__(self, owner: type, python_name: str) -> None:
        self.python_name = python_name

    @overload
    def __get__(self, op: None, owner: type) -> Self: ...
    @overload
    def __get__(self, op: ir.Operation, owner: type) -> _Value: ...
    def __get__(self, op: ir.Operation | None, owner: type) -> Any:
        return self if op is None else self.read(op)

    def __set__(self, op: ir.Operation, value: Any) -> None:
        raise AttributeError(f"'{self.name}' cannot be assigned; build another op")

    def read(self, op: Any) -> Any:
        raise NotImplementedError


class Member(Field[_Value]):
    """A run of the op's operands, results, regions or successors."""

    role: ClassVar[str]
    arity: ClassVar[str] = "single"

    def __init__(
        self, name: str, constraint: Constraint | None = None, is_named: bool = True
    ) -> None:
        self.name = self.python_name = name
        self.constraint = constraint
        # False if the `.td` file gives no name, so that `name` is made up.
        self.is_named = is_named
        self._all = ITEMS[self.role]
        self._index = 0
        self._count: int | None = None

    def place(self, index: int, count: int | None) -> None:
        """Where the role always has `count` items, the field is just one of them."""
        self._index, self._count = index, count

    @property
    def slot(self) -> Slot:
        return Slot(self.role, self.name, self.arity)

    @property
    def type(self) -> Slot:
        """Stands for `type($name)` among a directive's arguments."""
        return Slot("type", self.name, self.arity)

    def items(self, op: Any) -> tuple[Any, ...]:
        start, size = op.layout.groups[self.role].extents(op)[self.name]
        return _item(self._all(op), slice(start, start + size))

    @overload
    def __get__(self, op: None, owner: builtins.type) -> Self: ...
    @overload
    def __get__(self, op: ir.Operation, owner: builtins.type) -> _Value: ...
    def __get__(self, op: ir.Operation | None, owner: builtins.type) -> Any:
        if op is None:
            return self
        every = self._all(op)
        return _item(every, self._index) if len(every) == self._count else self.read(op)

    def read(self, op: Any) -> Any:
        return self.shaped(self.items(op))

    def shaped(self, items: Sequence[Any]) -> Any:
        """A tuple if the field is variadic, and else its one item or None."""
        if self.arity in ("variadic", "nested"):
            return tuple(items)
        return items[0] if items else None

    def listed(self, value: Any) -> Sequence[Any]:
        """The inverse of `shaped`."""
        if value is None:
            return ()
        return list(value) if self.arity in ("variadic", "nested") else (value,)


class Operand(Member[ir.SSAValue]):
    role = "operand"


class OptionalOperand(Member[ir.SSAValue | None]):
    role, arity = "operand", "optional"


class VariadicOperand(Member[tuple[ir.SSAValue, ...]]):
    role, arity = "operand", "variadic"


class NestedOperand(Member[tuple[tuple[ir.SSAValue, ...], ...]]):
    """A variadic of variadics. The attribute `sizes` holds the inner lengths."""

    role, arity = "operand", "nested"

    def __init__(
        self, name: str, sizes: str, constraint: Constraint | None = None
    ) -> None:
        super().__init__(name, constraint)
        self.sizes = sizes

    def read(self, op: Any) -> Any:
        rest = iter(self.items(op))
        sizes = mlir.elements(op.properties[self.sizes])
        return tuple(tuple(next(rest) for _ in range(size)) for size in sizes)

    def flattened(
        self, runs: Iterable[Iterable[Any]] | None, properties: dict[str, ir.Attribute]
    ) -> list[Any]:
        """The runs as one list; their lengths go into `properties`."""
        lists = [list(run) for run in runs or ()]
        properties[self.sizes] = segment_sizes(tuple(map(len, lists)))
        return [item for run in lists for item in run]


class Result(Member[ir.OpResult]):
    role = "result"


class OptionalResult(Member[ir.OpResult | None]):
    role, arity = "result", "optional"


class VariadicResult(Member[tuple[ir.OpResult, ...]]):
    role, arity = "result", "variadic"


class Region(Member[ir.Region]):
    role = "region"


class VariadicRegion(Member[tuple[ir.Region, ...]]):
    role, arity = "region", "variadic"


class Successor(Member[ir.Block]):
    role = "successor"


class VariadicSuccessor(Member[tuple[ir.Block, ...]]):
    role, arity = "successor", "variadic"


class Inherent(Field[_Value]):
    """An inherent attribute or a property. Both live in `op.properties`."""

    required: ClassVar[bool] = False

    def __init__(
        self, name: str, kind: AttrKind[Any], default: Callable[[], Any] | None = None
    ) -> None:
        self.name = self.python_name = name
        self.kind = kind
        self.has_default = default is not None
        self._default = default

    @cached_property
    def default(self) -> ir.Attribute | None:
        # Built late, as it may need a class of a package that is not yet imported.
        value = self._default() if self._default else None
        # In C++, `ArrayAttr()` is no attribute; a property may hold an empty optional.
        return (
            self.kind.attribute(value)
            if value is not None or self.has_default and self.kind.is_property
            else None
        )

    @property
    def slot(self) -> Slot:
        return Slot("attribute", self.name, "single" if self.required else "optional")

    def read(self, op: ir.Operation) -> Any:
        found = op.properties.get(self.name)
        if found is None and (found := self.default) is None and self.required:
            raise OpError(op, f"requires attribute '{self.name}'")
        return found

    def __set__(self, op: ir.Operation, value: Any) -> None:
        try:
            stored = None if value is None else self.kind.attribute(value)
        except REFUSALS as problem:
            raise ArgumentError(
                f"'{op.name}' op cannot take {value!r} for '{self.python_name}': "
                f"{problem}"
            ) from None
        self.store(op.properties, stored)

    def store(
        self, properties: dict[str, ir.Attribute], stored: ir.Attribute | None
    ) -> None:
        if stored is None:
            properties.pop(self.name, None)
        else:
            properties[self.name] = stored

    def is_set(self, op: ir.Operation) -> bool:
        """Whether the op has it, with another value than its default."""
        stored = op.properties.get(self.name)
        if stored is None or not self.has_default:
            return stored is not None
        return stored is not self.default and stored != self.default

    def starts(self, parser: AttrParser, codec: Codec | None = None) -> bool:
        """Whether the next token can begin it."""
        return (codec or self.kind.codec).starts(parser) and not starts_next_op(parser)

    def print(
        self, printer: Printer, op: ir.Operation, codec: Codec | None = None
    ) -> None:
        codec = codec or self.kind.codec
        codec.print(printer, codec.from_attribute(self.read(op)))


class Attr(Inherent[_Stored]):
    """Always stored; the default, if there is one, is put in when the op is made."""

    required = True

    def __init__(
        self,
        name: str,
        kind: AttrKind[_Stored],
        default: Callable[[], Any] | None = None,
    ) -> None:
        super().__init__(name, kind, default)


class OptionalAttr(Inherent[_Stored | None]):
    """May be absent, and then reads as its default or as None."""

    def __init__(
        self,
        name: str,
        kind: AttrKind[_Stored],
        default: Callable[[], Any] | None = None,
    ) -> None:
        super().__init__(name, kind, default)
