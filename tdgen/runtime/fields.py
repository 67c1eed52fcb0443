"""The named operands, results, regions, successors and attributes of an op."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar, overload

from xdsl import ir

from tdgen.runtime import mlir
from tdgen.runtime.constraints import AttrKind

if TYPE_CHECKING:
    from tdgen.runtime.op import Op

_Value = TypeVar("_Value")
_Stored = TypeVar("_Stored", bound=ir.Attribute)


class Field(Generic[_Value]):
    """`name` is the field's name in the `.td` file and in the IR."""

    def __init__(self, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, op: None, owner: type) -> Self: ...
    @overload
    def __get__(self, op: "Op", owner: type) -> _Value: ...
    def __get__(self, op: "Op | None", owner: type) -> Any:
        return self if op is None else self.read(op)

    def __set__(self, op: "Op", value: Any) -> None:
        raise AttributeError(f"'{self.name}' cannot be assigned; build another op")

    def read(self, op: "Op") -> Any:
        raise NotImplementedError


class Member(Field[_Value]):
    """A run of the op's operands, results, regions or successors."""

    role: ClassVar[str]
    arity: ClassVar[str] = "single"

    def items(self, op: "Op") -> Sequence[Any]:
        group = op.layout.groups[self.role]
        start, size = group.extents(op)[self.name]
        # xDSL's own tuples slice slowly.
        return tuple(group.items(op))[start : start + size]

    def read(self, op: "Op") -> Any:
        items = self.items(op)
        if self.arity == "variadic":
            return tuple(items)
        return items[0] if items or self.arity == "single" else None


class Operand(Member[ir.SSAValue]):
    role = "operand"


class OptionalOperand(Member[ir.SSAValue | None]):
    role, arity = "operand", "optional"


class VariadicOperand(Member[tuple[ir.SSAValue, ...]]):
    role, arity = "operand", "variadic"


class NestedOperand(Member[tuple[tuple[ir.SSAValue, ...], ...]]):
    """A variadic of variadics. The attribute `sizes` holds the inner lengths."""

    role, arity = "operand", "nested"

    def __init__(self, name: str, sizes: str) -> None:
        super().__init__(name)
        self.sizes = sizes

    def read(self, op: "Op") -> Any:
        rest = iter(self.items(op))
        sizes = mlir.elements(op.properties[self.sizes])
        return tuple(tuple(next(rest) for _ in range(size)) for size in sizes)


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
        super().__init__(name)
        self.kind = kind
        self._default = default

    @cached_property
    def default(self) -> ir.Attribute | None:
        # Built late, as it may need a class of a package that is not yet imported.
        return self.kind.attribute(self._default()) if self._default else None

    def read(self, op: "Op") -> Any:
        found = op.properties.get(self.name)
        if found is None and (found := self.default) is None and self.required:
            raise op.op_error(f"requires attribute '{self.name}'")
        return found

    def __set__(self, op: "Op", value: Any) -> None:
        stored = None if value is None else self.kind.attribute(value)
        if stored is None:
            op.properties.pop(self.name, None)
        else:
            op.properties[self.name] = stored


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
