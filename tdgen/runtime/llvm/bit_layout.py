"""Packing named values into groups of words, by a table that tdgen generated."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Protocol, Self


class Unknown(Protocol):
    """A value that only a running program knows. Each method emits the code for it."""

    def log2(self) -> Self: ...
    def __rshift__(self, count: int, /) -> Self: ...
    def __sub__(self, amount: int, /) -> Self: ...
    def __or__(self, other: int | Self, /) -> Self: ...
    def __ror__(self, other: int, /) -> Self: ...
    def moved(self, start: int, count: int, target: int, word_width: int) -> Self:
        """A word that has `count` bits, from `start` on, at `target`."""


@dataclass(frozen=True)
class BitField:
    """Stores (the value's logarithm, or the value) divided by 2**shift, minus bias."""

    name: str
    group: int
    offset: int
    width: int
    log2: bool = False
    shift: int = 0
    bias: int = 0
    # The field exists while the first flags are set and the second are clear.
    when: tuple[str, ...] = ()
    unless: tuple[str, ...] = ()
    default: int | None = None

    def exists(self, values: Mapping[str, object]) -> bool:
        return all(map(values.get, self.when)) and not any(map(values.get, self.unless))

    def encode(self, value: Any) -> Any:
        """An integer must fit. An `Unknown` cannot be checked, and is cut to size."""
        if not isinstance(value, int):
            return ((value.log2() if self.log2 else value) >> self.shift) - self.bias
        bits = (
            (value.bit_length() - 1 if self.log2 else value) >> self.shift
        ) - self.bias
        if bits >> self.width or value < 1 and self.log2 or self.decode(bits) != value:
            raise ValueError(f"'{self.name}' must be {self._range()}, but is {value}")
        return bits

    def decode(self, bits: int) -> int:
        scaled = bits + self.bias << self.shift
        return 1 << scaled if self.log2 else scaled

    def _range(self) -> str:
        bounds = f"from {self.decode(0)} to {self.decode((1 << self.width) - 1)}"
        if self.log2:
            return f"a power of two {bounds}"
        return f"a multiple of {1 << self.shift} {bounds}" if self.shift else bounds


@dataclass(frozen=True)
class BitLayout:
    """An entry of a package's `BIT_LAYOUTS`. Bad values raise ValueError."""

    name: str
    # The number of words in each group.
    groups: tuple[int, ...]
    fields: tuple[BitField, ...]
    word_width: int = 32

    def pack(self, /, **values: int | Unknown) -> tuple[tuple[Any, ...], ...]:
        """The words of each group. A field with no value or default is all zero bits."""
        defaults = {f.name: f.default for f in self.fields if f.default is not None}
        given = defaults | values
        fields = [field for field in self.fields if field.exists(given)]
        for name in sorted(values.keys() - {field.name for field in fields}):
            raise ValueError(self._why_missing(name))
        groups: list[list[Any]] = [[0] * count for count in self.groups]
        for field in fields:
            value = values.get(field.name, field.default)
            if value is None:
                continue
            bits = field.encode(value)
            for word, start, count, target in self._pieces(field):
                groups[field.group][word] |= (
                    _slice(bits, start, count) << target
                    if isinstance(bits, int)
                    else bits.moved(start, count, target, self.word_width)
                )
        return tuple(map(tuple, groups))

    def unpack(
        self, words: Iterable[int | Iterable[int]], *, strict: bool = True
    ) -> dict[str, int]:
        """The values of the fields that exist. Words may be grouped or not, and signed.

        A set bit that belongs to no field is an error, unless `strict` is false.
        """
        groups = self._joined(words)
        stored = [_slice(groups[f.group], f.offset, f.width) for f in self.fields]
        pairs = list(zip(self.fields, stored, strict=True))
        flags = {field.name: bits for field, bits in pairs}
        values = {}
        for field, bits in pairs:
            if field.exists(flags):
                values[field.name] = field.decode(bits)
                groups[field.group] ^= bits << field.offset
        for index, stray in enumerate(groups):
            if stray and strict:
                bit = stray.bit_length() - 1
                raise ValueError(f"bit {bit} of group {index} is set, but in no field")
        return values

    def _pieces(self, field: BitField) -> Iterator[tuple[int, int, int, int]]:
        """For each word of a field: its index, which bits go there, and to what place."""
        start = 0
        while start < field.width:
            word, target = divmod(field.offset + start, self.word_width)
            count = min(field.width - start, self.word_width - target)
            yield word, start, count, target
            start += count

    def _joined(self, words: Iterable[int | Iterable[int]]) -> list[int]:
        """Each group as one number."""
        flat = [
            w for run in words for w in (run if isinstance(run, Iterable) else [run])
        ]
        if len(flat) != sum(self.groups):
            raise ValueError(f"expected {sum(self.groups)} words, got {len(flat)}")
        width = self.word_width
        for word in flat:
            if not -(1 << width - 1) <= word < 1 << width:
                raise ValueError(f"{word:#x} is no word of {width} bits")
        rest = (_slice(int(word), 0, width) for word in flat)
        return [sum(next(rest) << i * width for i in range(n)) for n in self.groups]

    def _why_missing(self, name: str) -> str:
        conditions = [
            " and ".join([*f.when, *(f"not {flag}" for flag in f.unless)])
            for f in self.fields
            if f.name == name
        ]
        if not conditions:
            return f"'{self.name}' has no field '{name}'"
        return f"'{name}' exists only when {', or '.join(conditions)}"


def _slice(bits: int, start: int, count: int) -> int:
    return bits >> start & (1 << count) - 1
