"""Records that derive from `BitLayout`: named fields of bits in groups of words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from tdgen.diagnostics import Span, did_you_mean, error, note
from tdgen.ods import fields
from tdgen.tablegen import Record, Records


@dataclass(frozen=True)
class BitField:
    name: str
    group: int
    offset: int
    width: int
    log2: bool
    shift: int
    bias: int
    when: tuple[str, ...]
    unless: tuple[str, ...]
    default: int | None
    span: Span

    def excludes(self, other: "BitField") -> bool:
        """Whether some flag keeps the two from existing together."""
        return bool({*self.when} & {*other.unless} or {*self.unless} & {*other.when})


@dataclass(frozen=True)
class BitLayout:
    name: str
    groups: tuple[int, ...]
    fields: tuple[BitField, ...]
    word_width: int
    span: Span


def read_bit_layouts(inputs: Sequence[Records], dialect: str) -> tuple[BitLayout, ...]:
    layouts: dict[str, BitLayout] = {}
    seen: set[str] = set()
    for record in (r for records in inputs for r in records.derived_from("BitLayout")):
        owner = fields.child(record, "dialect")
        # Several inputs may include the same file.
        if not owner or fields.text(owner, "name") != dialect or record.name in seen:
            continue
        seen.add(record.name)
        layout = _read_layout(record)
        earlier = layouts.setdefault(layout.name, layout)
        if earlier is not layout:
            other = note("the other definition is here", earlier.span)
            raise error(
                f"bit layout '{layout.name}' is defined twice", layout.span, other
            )
    return tuple(layouts.values())


def _read_layout(record: Record) -> BitLayout:
    layout = BitLayout(
        fields.text(record, "name"),
        tuple(_numbers(record, "groups")),
        tuple(map(_read_field, fields.children(record, "fields"))),
        fields.number(record, "wordWidth"),
        record.span,
    )
    if min(layout.word_width, min(layout.groups, default=0)) < 1:
        raise error(
            f"bit layout '{layout.name}' needs a positive wordWidth, "
            "and groups of one word or more",
            layout.span,
        )
    for field in layout.fields:
        _check_place(field, layout)
        _check_encoding(field)
        _check_flags(field, layout)
    for earlier, later in combinations(layout.fields, 2):
        if not earlier.excludes(later):
            _check_apart(earlier, later)
    return layout


def _numbers(record: Record, name: str) -> Iterator[int]:
    listed = record.get(name)
    for item in listed if isinstance(listed, tuple) else ():
        yield item if isinstance(item, int) else 0


def _read_field(record: Record) -> BitField:
    encoding = fields.child(record, "encoding") or record
    default = record.get("default")
    return BitField(
        fields.text(record, "name"),
        fields.number(record, "group"),
        fields.number(record, "offset"),
        fields.number(record, "width"),
        fields.flag(encoding, "log2"),
        fields.number(encoding, "shift"),
        fields.number(encoding, "bias"),
        tuple(fields.strings(record, "when")),
        tuple(fields.strings(record, "unless")),
        default if isinstance(default, int) else None,
        record.span,
    )


def _check_place(field: BitField, layout: BitLayout) -> None:
    if field.width < 1:
        raise error(f"field '{field.name}' needs a positive width", field.span)
    if not 0 <= field.group < len(layout.groups):
        raise error(
            f"field '{field.name}' is in group {field.group}, "
            f"but the groups are 0 to {len(layout.groups) - 1}",
            field.span,
        )
    size = layout.groups[field.group] * layout.word_width
    if not 0 <= field.offset <= size - field.width:
        raise error(
            f"field '{field.name}' ({_bits(field)}) lies outside "
            f"the {size} bits of group {field.group}",
            field.span,
        )


def _check_encoding(field: BitField) -> None:
    if field.shift < 0:
        raise error(f"field '{field.name}' has a negative shift", field.span)
    # Eight bits of logarithm already reach 2**255.
    if field.log2 and (field.shift or field.bias < 0 or field.width > 8):
        raise error(
            f"field '{field.name}' holds a logarithm, so it can have "
            "no shift, no negative bias and at most 8 bits",
            field.span,
        )


def _check_flags(field: BitField, layout: BitLayout) -> None:
    flags = [
        f.name
        for f in layout.fields
        if f.width == 1 and not (f.when or f.unless or f.log2 or f.shift or f.bias)
    ]
    for flag in (*field.when, *field.unless):
        if flag not in flags:
            raise error(
                f"field '{field.name}' depends on '{flag}', "
                "which is no plain one-bit field that always exists",
                field.span,
                *did_you_mean(flag, flags),
            )


def _check_apart(earlier: BitField, later: BitField) -> None:
    other = note(f"'{earlier.name}' is here", earlier.span)
    if earlier.name == later.name:
        raise error(f"field '{later.name}' is defined twice", later.span, other)
    start = max(earlier.offset, later.offset)
    end = min(earlier.offset + earlier.width, later.offset + later.width)
    if earlier.group == later.group and start < end:
        raise error(
            f"field '{later.name}' ({_bits(later)}) overlaps "
            f"'{earlier.name}' ({_bits(earlier)}) in group {later.group}",
            later.span,
            other,
        )


def _bits(field: BitField) -> str:
    last = field.offset + field.width - 1
    return f"bit {last}" if field.width == 1 else f"bits {field.offset} to {last}"
