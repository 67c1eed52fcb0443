"""Integer arithmetic and branches, for rules that can emit either `llvm` or `arith` and `cf`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Block, Operation, OpResult, SSAValue

from tdgen.conversions.driver import Driver
from tdgen.runtime import mlir
from tdgen.runtime.numbers import signed
from tdgen.runtime.numbers import width_of as width_of
from tdgen.transforms import arithmetic

# A plain number is one that is known now.
Integer: TypeAlias = "int | Bits"

# The promises that a sum or product does not wrap, as signed and as unsigned numbers.
NSW, NUW = 1, 2

wrapped = signed

_CONSTANT_OPS = ("llvm.mlir.constant", "arith.constant", "index.constant")


def known_integer(value: SSAValue) -> int | None:
    """The signed value of a scalar constant; `true` is -1."""
    if not (isinstance(value, OpResult) and value.op.name in _CONSTANT_OPS):
        return None
    stored = value.op.properties.get("value")
    if not isinstance(stored, builtin.IntegerAttr):
        return None
    return wrapped(stored.value.data, width_of(value.type))


class IntegerBuilder(Driver):
    """Operations and predicates go by LLVM's names, such as `sdiv`, `smin` and `ult`."""

    index_type: Attribute

    def make_constant(self, value: Attribute, type_: Attribute) -> Operation:
        raise NotImplementedError

    def make_binary(self, name: str, a: SSAValue, b: SSAValue, flags: int) -> Operation:
        raise NotImplementedError

    def make_comparison(self, predicate: str, a: SSAValue, b: SSAValue) -> Operation:
        raise NotImplementedError

    def make_resize(self, value: SSAValue, type_: Attribute, signed: bool) -> Operation:
        raise NotImplementedError

    def trailing_zeros(self, value: SSAValue) -> SSAValue:
        raise NotImplementedError

    def select(self, condition: SSAValue, yes: SSAValue, no: SSAValue) -> SSAValue:
        raise NotImplementedError

    def jump(self, block: Block, values: Sequence[SSAValue] = ()) -> Operation:
        raise NotImplementedError

    def fork(
        self,
        condition: SSAValue,
        yes: Block,
        no: Block,
        yes_values: Sequence[SSAValue] = (),
        no_values: Sequence[SSAValue] = (),
    ) -> Operation:
        raise NotImplementedError

    def switch(
        self, flag: SSAValue, default: Block, cases: Sequence[tuple[int, Block]]
    ) -> Operation:
        raise NotImplementedError

    def annotate(self, branch: Operation, attributes: Mapping[str, Attribute]) -> None:
        """Hand a loop's attributes to the branch that repeats it."""
        raise NotImplementedError

    def constant(self, number: int, type_: Any) -> SSAValue:
        """An integer, cut to the type's width, or a vector of copies of it."""
        number = wrapped(number, width_of(type_))

        def make() -> Operation:
            if isinstance(type_, builtin.VectorType):
                return self.make_constant(mlir.dense_elements(type_, number), type_)
            return self.make_constant(mlir.integer_attr(type_, number), type_)

        return self.once((number, id(type_)), make)

    def neutral(self, name: str, type_: Any) -> SSAValue:
        """The scalar with which an op, such as `arith.maxsi`, changes nothing."""
        number = arithmetic.neutral(name, width_of(type_))
        if isinstance(number, int):
            return self.constant(number, type_)
        return self.value(self.make_constant(mlir.float_attr(type_, number), type_))

    def integer(self, value: SSAValue, *, unsigned: bool = False) -> Integer:
        """An integer or index of the source; a plain number if it is a constant."""
        replacement = self.values.get(value, value)
        if not isinstance(replacement, SSAValue):
            replacement = value
        if (known := known_integer(replacement)) is None:
            return Bits(self, self.lowered(value))
        return known % (1 << width_of(value.type)) if unsigned else known

    def integers(self, values: Sequence[SSAValue]) -> list[Integer]:
        return [self.integer(value) for value in values]

    def mixed(self, items: Sequence[int | SSAValue]) -> list[Integer]:
        return [item if isinstance(item, int) else self.integer(item) for item in items]

    def typed(self, number: Integer, type_: Attribute | None = None) -> "Bits":
        """A plain number as a constant of the type, by default that of an index."""
        if isinstance(number, Bits):
            return number
        return Bits(self, self.constant(number, type_ or self.index_type))

    def materialize(self, number: Integer, width: int) -> SSAValue:
        """As a value of this width: cut, or extended with zeros."""
        if isinstance(number, Bits):
            return number.resized(width).value
        return self.constant(number, mlir.integer_type(width))

    def define(self, value: SSAValue, replacement: Any) -> None:
        if isinstance(replacement, int):
            [type_] = self.part_types([value.type])
            replacement = self.constant(replacement, type_)
        elif isinstance(replacement, Bits):
            replacement = replacement.value
        super().define(value, replacement)


@dataclass(frozen=True)
class Bits:
    """An integer of the running program, or a vector of them.

    Its operators emit ops, and mix with `int`. `>>` brings in zeros.
    """

    builder: IntegerBuilder
    value: SSAValue

    @property
    def width(self) -> int:
        return width_of(self.value.type)

    def _operand(self, other: Integer) -> SSAValue:
        if isinstance(other, int):
            return self.builder.constant(other, self.value.type)
        return (
            other.value
            if other.width == self.width
            else other.resized(self.width).value
        )

    def apply(self, name: str, other: Integer, flags: int = 0) -> "Bits":
        if isinstance(other, int) and other == arithmetic.neutral(
            f"llvm.{name}", self.width
        ):
            return self
        b, operands = self.builder, (name, self.value, self._operand(other), flags)
        return Bits(b, b.once(operands, lambda: b.make_binary(*operands)))

    def compare(self, predicate: str, other: Integer) -> SSAValue:
        b, operands = self.builder, (predicate, self.value, self._operand(other))
        return b.once(operands, lambda: b.make_comparison(*operands))

    def replaced_if(self, condition: SSAValue, other: Integer) -> "Bits":
        chosen = self.builder.select(condition, self._operand(other), self.value)
        return Bits(self.builder, chosen)

    def __add__(self, other: Integer) -> "Bits":
        return self.apply("add", other)

    def __sub__(self, other: Integer) -> "Bits":
        return self.apply("sub", other)

    def __rsub__(self, other: int) -> "Bits":
        return Bits(self.builder, self._operand(other)) - self

    def __mul__(self, other: Integer) -> Integer:
        return 0 if other == 0 else self.apply("mul", other)

    def __and__(self, other: Integer) -> "Bits":
        return self.apply("and", other)

    def __or__(self, other: Integer) -> "Bits":
        return self.apply("or", other)

    def __xor__(self, other: Integer) -> "Bits":
        return self.apply("xor", other)

    def __lshift__(self, count: Integer) -> "Bits":
        return self._shifted("shl", count)

    def __rshift__(self, count: Integer) -> "Bits":
        return self._shifted("lshr", count)

    __radd__, __rmul__, __rand__, __ror__ = __add__, __mul__, __and__, __or__

    def _shifted(self, name: str, count: Integer) -> "Bits":
        # LLVM's shift by the whole width is poison.
        if isinstance(count, int) and count >= self.width:
            return Bits(self.builder, self._operand(0))
        return self.apply(name, count)

    def resized(self, width: int, *, signed: bool = False) -> "Bits":
        if width == self.width:
            return self
        b, type_ = self.builder, mlir.integer_type(width)
        if isinstance(self.value.type, builtin.VectorType):
            type_ = mlir.clone(self.value.type, type_)
        key = ("resize", self.value, width, signed)
        return Bits(b, b.once(key, lambda: b.make_resize(self.value, type_, signed)))

    def log2(self) -> "Bits":
        """Of a power of two."""
        return Bits(self.builder, self.builder.trailing_zeros(self.value))

    def moved(self, start: int, count: int, target: int, word_width: int) -> "Bits":
        """`count` bits from `start`, at `target` in a word that is otherwise zero."""
        word = (self >> start).resized(word_width)
        # The shifts already drop what lies beyond either end.
        if count < min(self.width - start, word_width - target):
            word &= (1 << count) - 1
        return word << target


def _combined(name: str, a: Integer, b: Integer, flags: int = 0) -> Integer:
    """For an operation whose operands may change places."""
    if isinstance(a, Bits):
        return a.apply(name, b, flags)
    if isinstance(b, Bits):
        return b.apply(name, a, flags)
    return arithmetic.evaluate(f"llvm.{name}", a, b, 64) or 0


def total(a: Integer, b: Integer, flags: int = 0) -> Integer:
    return _combined("add", a, b, flags)


def product(a: Integer, b: Integer, flags: int = 0) -> Integer:
    return 0 if a == 0 or b == 0 else _combined("mul", a, b, flags)


def difference(a: Integer, b: Integer) -> Integer:
    return total(a, -b) if isinstance(a, int) and isinstance(b, int) else a - b


def least(a: Integer, b: Integer) -> Integer:
    return _combined("smin", a, b)


def greatest(a: Integer, b: Integer) -> Integer:
    return _combined("smax", a, b)
