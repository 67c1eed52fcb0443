"""The `p` of an op's parser hook. Fields go by their `.td` names."""

from collections.abc import Callable, Sequence
from typing import Any

from xdsl.ir import Attribute, Region
from xdsl.parser import Parser

from tdgen.runtime import mlir
from tdgen.runtime.attributes.codecs import Codec
from tdgen.runtime.ops import format_input
from tdgen.runtime.ops.base import InferResults, link
from tdgen.runtime.ops.draft import OpT, Reading, directive_types, flat_types
from tdgen.runtime.ops.fields import NestedOperand
from tdgen.runtime.ops.inference import Transform, derive, spread
from tdgen.runtime.ops.segments import Group
from tdgen.runtime.text.steps import LiteralParser

_LISTS: dict[str, Callable[[Parser], list[Any]]] = {
    "operand": format_input.parse_operands,
    "region": format_input.parse_regions,
    "successor": format_input.parse_successors,
}


class OpParser(Reading[OpT], LiteralParser):
    parser: Parser
    # The op, if the hook has made all of it.
    made: OpT | None = None

    def __init__(self, cls: type[OpT], parser: Parser) -> None:
        super().__init__(cls, parser)
        # Operands, regions and successors, and the types of operands and results.
        self.items: dict[str, Sequence[Any]] = {}
        self.types: dict[str, Sequence[Attribute]] = {}
        # Lists for a whole role, which are split once the segment sizes are known.
        self._unsplit: list[tuple[dict[str, Any], str, Sequence[Any]]] = []

    def starts(self, name: str, codec: Codec | None = None) -> bool:
        """Whether the next token can begin the field."""
        if member := self.layout.members.get(name):
            return format_input.starts(self.parser, format_input.OPENERS[member.role])
        return self.layout.inherent[name].starts(self.parser, codec)

    def operand(self, name: str) -> None:
        arity, parser = self.layout.members[name].arity, self.parser
        if arity == "single":
            self.items[name] = (parser.parse_unresolved_operand(),)
        elif arity == "variadic":
            self.items[name] = format_input.parse_operands(parser)
        elif arity == "nested":
            self.set(name, format_input.parse_runs(parser, format_input.parse_operands))
        else:
            self.set(name, parser.parse_optional_unresolved_operand())

    def type(self, name: str, codec: Codec | None = None) -> None:
        member, parser = self.layout.members[name], self.parser
        if member.arity == "single":
            self.types[name] = (codec.parse(parser) if codec else parser.parse_type(),)
        elif member.arity == "variadic":
            self.types[name] = format_input.parse_types(parser)
        elif member.arity == "nested":
            self.types[name] = format_input.parse_nested_types(parser)
        else:
            self.types[name] = member.listed(format_input.parse_optional_type(parser))

    def attribute(self, name: str, codec: Codec | None = None) -> None:
        self._read_attribute(self.layout.inherent[name], codec)

    def region(
        self, name: str, arguments: Sequence[Parser.Argument] | None = None
    ) -> None:
        if self.layout.members[name].arity == "single":
            self.items[name] = (self.parser.parse_region(arguments),)
        else:
            self.items[name] = format_input.parse_regions(self.parser)

    def successor(self, name: str) -> None:
        if self.layout.members[name].arity == "single":
            self.items[name] = (self.parser.parse_successor(),)
        else:
            self.items[name] = format_input.parse_successors(self.parser)

    def all(self, role: str) -> None:
        """The directives `operands`, `regions` and `successors`."""
        self._unsplit.append((self.items, role, _LISTS[role](self.parser)))

    def all_types(self, role: str) -> None:
        self._unsplit.append((self.types, role, format_input.parse_types(self.parser)))

    def functional_type(self, inputs: str, outputs: str) -> None:
        """Each side is a field's name, or `*operand` or `*result` for all of a role."""
        sides = format_input.parse_function_type(self.parser)
        for name, types in zip((inputs, outputs), sides, strict=True):
            if name.startswith("*"):
                self._unsplit.append((self.types, name[1:], types))
            else:
                self.types[name] = types

    def set(self, name: str, value: Any) -> None:
        """Give a field one item, a sequence of them or None; a result takes its type."""
        member = self.layout.members.get(name)
        if member is None:
            self._set_attribute(self.layout.inherent[name], value)
        elif isinstance(member, NestedOperand):
            self.items[name] = member.flattened(value, self.properties)
        elif member.role == "result":
            self.types[name] = member.listed(value)
        else:
            self.items[name] = member.listed(value)

    def bind(self, found: Any, *targets: str) -> bool:
        """Keep what a directive hook read; a target is `name` or `type(name)`."""
        if found is None:
            return False
        values = (found,) if len(targets) == 1 else found
        for target, value in zip(targets, values, strict=False):
            if target == "attr-dict":
                self._add_entries(value)
            elif target.startswith("type(*"):
                self._unsplit.append((self.types, target[6:-1], value))
            elif target.startswith("type("):
                member = self.layout.members[target[5:-1]]
                types = flat_types(directive_types(found, value), member.arity)
                self.types[member.name] = types
            else:
                self.set(target, value)
        return True

    def value(self, name: str) -> Any:
        """What has been read for a field, as `ref` passes it."""
        if member := self.layout.members.get(name):
            return member.shaped(self.items.get(name, ()))
        return self.properties.get(name)

    def type_of(self, name: str) -> Any:
        """A field's type: a tuple for a variadic one, and None for an absent one."""
        self._split()
        if member := self.layout.members.get(name):
            return member.shaped(self.types.get(name, ()))
        stored = self.properties.get(name, self.layout.inherent[name].default)
        return None if stored is None else mlir.type_of(stored)

    def set_type(self, name: str, value: Any) -> None:
        """Give an operand or result its types. One type serves all of a variadic."""
        self._split()
        self.types[name] = spread(self.layout.members[name], value, self._count(name))

    def infer(
        self, target: str, source: str, transform: Transform | None = None
    ) -> None:
        """Derive the type of `target` from that of `source`."""
        self._split()
        if (count := self._count(target)) == 0:
            return
        layout = self.layout
        known = self.type_of(source) if source in layout.members else self.value(source)
        try:
            self.types[target] = derive(
                layout.members[target], layout.fields[source], known, transform, count
            )
        except ValueError as problem:
            self.fail(str(problem))

    def ensure_terminators(self, name: str) -> None:
        """End each region with its implicit terminator, unless it has one."""
        format_input.ensure_terminators(self.parser, self._regions(), name)

    def ensure_blocks(self) -> None:
        format_input.ensure_blocks(self._regions())

    def finish(self, infer_results: InferResults | None = None) -> OpT:
        if self.made is not None:
            return self.made
        self._split()
        layout, items, types = self.layout, self.items, self.types
        operands = [
            self._resolve(items.get(member.name, ()), types.get(member.name, ()))
            for member in layout.operands.members
        ]
        regions = [
            region
            for member in layout.regions.members
            for region in items.get(member.name)
            or [Region()] * (member.arity == "single")
        ]
        op = self._new_op()
        link(
            op,
            layout.operands.join(operands, self.properties),
            self._gathered(layout.results, types),
            self._gathered(layout.successors, items),
            regions,
            infer_results,
        )
        return op

    def _count(self, name: str) -> int | None:
        is_operand = self.layout.members[name].role == "operand"
        return len(self.items.get(name, ())) if is_operand else None

    def _gathered(self, group: Group, found: dict[str, Sequence[Any]]) -> list[Any]:
        runs = [found.get(member.name, ()) for member in group.members]
        return group.join(runs, self.properties)

    def _regions(self) -> list[Region]:
        self._split()
        return self._gathered(self.layout.regions, self.items)

    def _split(self) -> None:
        while self._unsplit:
            into, role, items = self._unsplit.pop(0)
            group, lengths = self.layout.groups[role], []
            if role == "operand":
                other = self.types if into is self.items else self.items
                lengths = [len(other.get(member.name, ())) for member in group.members]
                if any(lengths) and sum(lengths) != len(items):
                    if into is self.types:
                        self._mismatch(sum(lengths), len(items))
                    lengths = []
            runs = self._runs(group, items, lengths)
            for member, run in zip(group.members, runs, strict=True):
                into[member.name] = run
