"""Ops, blocks and regions as MLIR's API shows them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import (
    Attribute,
    Block,
    Operation,
    OpResult,
    Region,
    SSAValue,
    SSAValues,
    TypeAttribute,
)

from tdgen.runtime import mlir
from tdgen.runtime import symbol_tables as symbol_tables
from tdgen.runtime.cpp.attributes import Named, entry, parts_of
from tdgen.runtime.cpp.classes import class_of, has_trait, isa
from tdgen.runtime.cpp.containers import present
from tdgen.runtime.cpp.failures import Untranslated
from tdgen.runtime.errors import op_name as op_name
from tdgen.runtime.xdsl_private import set_operands_unlinked

_INTERRUPT, _SKIP = 0, 2


@dataclass
class State:
    """An `OperationState`. An attribute wins over a property of its name."""

    location: Any
    name: str
    cls: Any = None
    operands: list[SSAValue] = field(default_factory=list)
    types: list[Attribute] = field(default_factory=list)
    attributes: list[Named] = field(default_factory=list)
    successors: list[Block] = field(default_factory=list)
    regions: list[Region] = field(default_factory=list)
    properties: dict[str, Any] = field(default_factory=dict)
    # The properties as they are written in generic form.
    dictionary: Any = None

    def add_region(self, region: Region | None = None) -> Region:
        self.regions.append(Region() if region is None else region)
        return self.regions[-1]

    def create(self) -> Any:
        given = [
            *self.properties.items(),
            *(self.dictionary.data.items() if self.dictionary else ()),
            *self.attributes,
        ]
        return (self.cls or class_of(self.name)).create(
            operands=self.operands,
            result_types=self.types,
            attributes={name: value for name, value in given if value is not None},
            location=self.location,
            successors=self.successors,
            regions=self.regions,
        )


class Builder:
    """An `OpBuilder`. It adds ops at the end of `block`, or before the op `before`."""

    def __init__(
        self, block: Block | None = None, before: Operation | None = None
    ) -> None:
        self.block, self.before = block, before

    def insert(self, op: Any) -> Any:
        if self.block and self.before:
            self.block.insert_op_before(op, self.before)
        elif self.block:
            self.block.add_op(op)
        return op


class Segments(list[int]):
    """The property that has the sizes of an op's segments. A change to it is stored."""

    def __init__(self, owner: Any, name: str) -> None:
        known = stored(owner, name)
        group = (owner.cls if isinstance(owner, State) else owner).layout.groups[
            name.removesuffix("SegmentSizes")
        ]
        super().__init__(
            [0] * len(group.members) if known is None else mlir.elements(known)
        )
        self._owner, self._name = owner, name

    def __setitem__(self, index: Any, value: Any) -> None:
        super().__setitem__(index, value)
        store(self._owner, self._name, mlir.dense_array(builtin.i32, list(self)))

    def assign(self, sizes: Iterable[int]) -> None:
        self[:] = sizes


def symbols() -> symbol_tables.SymbolTables:
    return symbol_tables.SymbolTables()


def symbol_uses(root: Operation, enters_tables: bool = False) -> list[Any]:
    """Each op inside `root` that has a reference to a symbol, with that reference."""
    found: list[Any] = []
    for op in (op for region in root.regions for op in ops_in(region)):
        parts = (part for _, value in attributes_of(op) for part in _outer_parts(value))
        found += ((op, p) for p in parts if isinstance(p, builtin.SymbolRefAttr))
        if enters_tables or not has_trait(op, "SymbolTable"):
            found += symbol_uses(op, enters_tables)
    return found


def _outer_parts(value: Any) -> Iterator[Any]:
    yield value
    for part in () if isinstance(value, builtin.SymbolRefAttr) else parts_of(value):
        yield from _outer_parts(part)


def values_from_above(regions: Iterable[Region]) -> list[SSAValue]:
    return [
        value
        for region in regions
        for op in region.walk()
        for value in op.operands
        if not region.is_ancestor(block_of(value))
    ]


def adaptor(
    name: str,
    operands: Sequence[SSAValue],
    attributes: Any,
    source: Any,
    regions: Sequence[Region],
) -> Any:
    """An op that is only looked at, and so uses nothing. `source` may have its properties."""
    cls = class_of(name)
    if isinstance(source, cls) and tuple(source.operands) == tuple(operands):
        return source
    op = cls.__new__(cls)
    op.properties = dict(getattr(source, "properties", {}))
    op.attributes = dict(attributes.data) if attributes is not None else {}
    op.results, op.regions, op.parent, op.location = (
        SSAValues(),
        tuple(regions),
        None,
        builtin.UNKNOWN_LOC,
    )
    set_operands_unlinked(op, operands)
    cls.layout.prepare(op)
    return op


def stored(owner: Any, name: str) -> Any:
    return (
        owner.properties.get(name, entry(owner.attributes, name))
        if isinstance(owner, State)
        else owner.get_attr_or_prop(name)
    )


def _field(owner: Any, name: str) -> Any:
    return (
        owner.cls or class_of(owner.name) if isinstance(owner, State) else owner
    ).layout.inherent.get(name)


def property_of(owner: Any, name: str) -> Any:
    found, value = _field(owner, name), stored(owner, name)
    return found.kind.codec.from_attribute(found.default if value is None else value)


def store(owner: Any, name: str, value: Any) -> None:
    if not (value is None or isinstance(value, Attribute)):
        value = _field(owner, name).kind.attribute(value)
    entries = (
        owner.properties
        if isinstance(owner, State)
        or name in owner.properties
        or hasattr(owner, "layout")
        and name in owner.layout.property_names
        else owner.attributes
    )
    entries.pop(name, None)
    entries.update({name: value} if value is not None else {})


def attributes_of(op: Operation) -> list[Named]:
    return sorted((op.attributes | op.properties).items())


def inherent(op: Operation, name: str) -> Any:
    """An optional, which holds null if the op could have the attribute but has not."""
    fields = op.layout.inherent if hasattr(op, "layout") else op.properties
    return present(op.properties.get(name)) if name in fields else None


def is_registered(op: Operation) -> bool:
    return not isinstance(op, builtin.UnregisteredOp)


def operand_uses(op: Operation) -> list[tuple[Operation, int]]:
    """An `OpOperand` is its op and its number."""
    return [(op, index) for index in range(len(op.operands))]


def uses_of(values: Iterable[SSAValue]) -> list[tuple[Operation, int]]:
    return [(use.operation, use.index) for value in values for use in value.uses]


def block_of(value: SSAValue) -> Any:
    return value.op.parent if isinstance(value, OpResult) else value.owner


def parent_of_kind(op: Operation | None, *classes: Any) -> Any:
    while op is not None and not isa(op, *classes):
        op = op.parent_op()
    return op


def parent_with_trait(op: Operation | None, name: str) -> Any:
    return parent_of_kind(op, lambda found: has_trait(found, name))


def ops_in(owner: Region | Block) -> list[Operation]:
    return [
        op
        for block in ([owner] if isinstance(owner, Block) else owner.blocks)
        for op in block.ops
    ]


def walk(
    root: Any, cls: Any, visit: Callable[[Any], int | None], is_pre_order: bool
) -> int:
    """Returns a `WalkResult`."""

    def steps(op: Operation) -> Iterator[int | None]:
        if is_pre_order:
            yield (result := visit(op) if isa(op, cls) else None)
            if result == _SKIP:
                return
        for inner in [inner for region in op.regions for inner in ops_in(region)]:
            yield from steps(inner)
        if not is_pre_order and isa(op, cls):
            yield visit(op)

    roots = [root] if isinstance(root, Operation) else ops_in(root)
    return int(not any(result == _INTERRUPT for op in roots for result in steps(op)))


def walk_parts(
    root: Any,
    steps: Sequence[tuple[Any, Callable[[Any], int | None]]],
    is_pre_order: bool,
) -> int:
    """The same for a type or attribute. Each part is visited once."""
    seen = set()

    def goes_on(part: Any) -> bool:
        if part in seen:
            return True
        seen.add(part)
        if not (is_pre_order or all(map(goes_on, parts_of(part)))):
            return False
        for cls, visit in steps:
            # To C++ a type is no attribute.
            is_meant = cls is not Attribute or not isinstance(part, TypeAttribute)
            result = visit(part) if is_meant and isa(part, cls) else None
            if result in (_INTERRUPT, _SKIP):
                return result == _SKIP
        return not is_pre_order or all(map(goes_on, parts_of(part)))

    return int(goes_on(root))


def add_argument(block: Block, type_: Attribute, location: Any) -> SSAValue:
    argument = block.insert_arg(type_, len(block.args))
    argument.location = location or argument.location
    return argument


def add_block(region: Region, block: Block | None = None) -> Block:
    region.add_block(block := Block() if block is None else block)
    return block


def take_body(region: Region, source: Region) -> None:
    for block in list(region.blocks):
        region.erase_block(block, safe_erase=False)
    source.move_blocks(region)


def has_terminator(block: Block) -> bool:
    last = block.last_op
    return last is not None and (
        has_trait(last, "IsTerminator") or not is_registered(last)
    )


def without_terminator(block: Block) -> Sequence[Operation]:
    if block.last_op is not None and not is_registered(block.last_op):
        raise Untranslated("whether an unregistered op is a terminator")
    return ops_in(block)[: -1 if has_terminator(block) else None]


def ensure_terminator(region: Region, location: Any, name: str) -> None:
    block = region.last_block or add_block(region)
    if not (block.last_op and has_trait(block.last_op, "IsTerminator")):
        block.add_op(class_of(name).create(location=location))
