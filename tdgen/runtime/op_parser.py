"""The steps that a generated `parse` is made of. Fields go by their `.td` names."""

from collections.abc import Callable, Sequence
from typing import Any, NoReturn, TypeVar

from xdsl.ir import Attribute, Block, SSAValue
from xdsl.parser import Parser, UnresolvedOperand
from xdsl.traits import IsTerminator

from tdgen.runtime.codecs import Codec
from tdgen.runtime.fields import NestedOperand
from tdgen.runtime.state import OpState, OpT, give_results
from tdgen.runtime.steps import LiteralParser
from tdgen.runtime.tokens import peek, starts_type

_Item = TypeVar("_Item")
_OPENERS = {"operand": "%", "region": "{", "successor": "^"}


class OpParser(OpState[OpT], LiteralParser):
    parser: Parser

    def __init__(self, cls: type[OpT], parser: Parser) -> None:
        super().__init__(cls)
        self.parser = parser
        self._start = parser.pos
        # Lists for a whole role, which are split once the segment sizes are known.
        self._unsplit: list[tuple[dict[str, Any], str, Sequence[Any]]] = []

    def fail(self, message: str) -> NoReturn:
        self.parser.raise_error(f"custom op '{self.cls.name}' {message}", self._start)

    def starts(self, name: str, codec: Codec | None = None) -> bool:
        """Whether the next token can begin the field."""
        if member := self.layout.members.get(name):
            return peek(self.parser).startswith(_OPENERS[member.role])
        return (codec or self.layout.inherent[name].kind.codec).starts(self.parser)

    def operand(self, name: str) -> None:
        member = self.layout.members[name]
        if member.arity == "single":
            self.items[name] = (
                self.parser.parse_unresolved_operand("expected SSA operand"),
            )
        elif isinstance(member, NestedOperand):
            self.set(name, self._nested(self._operands))
        elif member.arity == "variadic":
            self.items[name] = self._operands()
        else:
            self.set(name, self.parser.parse_optional_unresolved_operand())

    def type(self, name: str, codec: Codec | None = None) -> None:
        arity = self.layout.members[name].arity
        if arity == "single":
            self.types[name] = (
                codec.parse(self.parser) if codec else self.parser.parse_type(),
            )
        elif arity == "nested":
            self.types[name] = [t for run in self._nested(self._types) for t in run]
        elif arity == "variadic":
            self.types[name] = self._types()
        else:
            self.types[name] = (
                [self.parser.parse_type()] if starts_type(self.parser) else []
            )

    def attribute(self, name: str, codec: Codec | None = None) -> None:
        codec = codec or self.layout.inherent[name].kind.codec
        if (stored := codec.to_attribute(codec.parse(self.parser))) is not None:
            self.properties[name] = stored

    def region(
        self, name: str, arguments: Sequence[Parser.Argument] | None = None
    ) -> None:
        if self.layout.members[name].arity == "single":
            self.items[name] = (self.parser.parse_region(arguments),)
        else:
            self.items[name] = self._list("{", self.parser.parse_region)

    def successor(self, name: str) -> None:
        if self.layout.members[name].arity == "single":
            self.items[name] = (self.parser.parse_successor(),)
        else:
            self.items[name] = self._list("^", self.parser.parse_successor)

    def all(self, role: str) -> None:
        """The directives `operands`, `regions` and `successors`."""
        parser = self.parser
        read: dict[str, Callable[[], Any]] = {
            "operand": parser.parse_unresolved_operand,
            "region": parser.parse_region,
            "successor": parser.parse_successor,
        }
        self._unsplit.append((self.items, role, self._list(_OPENERS[role], read[role])))

    def all_types(self, role: str) -> None:
        self._unsplit.append((self.types, role, self._types()))

    def functional_type(self, inputs: str, outputs: str) -> None:
        """Each side is a field's name, or `*operand` or `*result` for all of a role."""
        function = self.parser.parse_function_type()
        for name, types in ((inputs, function.inputs), (outputs, function.outputs)):
            if name.startswith("*"):
                self._unsplit.append((self.types, name[1:], types.data))
            else:
                self.types[name] = types.data

    def attr_dict(self, keyword: bool = False) -> None:
        if keyword and not self.accepts("attributes"):
            return
        if keyword and not self.follows("{"):
            self.parser.raise_error("expected '{' in attribute dictionary")
        if self.follows("{"):
            for name, attribute in self.parser.parse_optional_attr_dict().items():
                self._add(name, attribute, name in self.layout.property_names)

    def prop_dict(self) -> None:
        if self.follows("<", "{"):
            for name, attribute in self.parser.parse_optional_properties_dict().items():
                self._add(name, attribute, True)

    def _add(self, name: str, attribute: Attribute, is_property: bool) -> None:
        entries = self.properties if is_property else self.attributes
        if name in entries:
            self.fail(f"attribute '{name}' occurs more than once in the attribute list")
        entries[name] = attribute

    def bind(self, found: Any, *targets: str) -> bool:
        """Keep what a directive hook read; a target is `name` or `type(name)`."""
        if found is None:
            return False
        for target, value in zip(
            targets, (found,) if len(targets) == 1 else found, strict=False
        ):
            if target == "attr-dict":
                for name, attribute in value.items():
                    self._add(name, attribute, name in self.layout.property_names)
            elif target.startswith("type(*"):
                self._unsplit.append((self.types, target[6:-1], value))
            elif target.startswith("type("):
                # One hook may serve directives that list the types in different places.
                types = (
                    found.types
                    if isinstance(found, tuple) and hasattr(found, "types")
                    else value
                )
                self.types[target[5:-1]] = self._flat_types(target[5:-1], types)
            else:
                self.set(target, value)
        return True

    def _flat_types(self, name: str, value: Any) -> Sequence[Attribute]:
        if value is None or isinstance(value, Attribute):
            return () if value is None else (value,)
        nested = self.layout.members[name].arity == "nested"
        return [t for run in value for t in run] if nested else list(value)

    def value(self, name: str) -> Any:
        """What has been read for a field, as `ref` passes it."""
        if member := self.layout.members.get(name):
            items = self.items.get(name, ())
            return (
                tuple(items)
                if member.arity in ("variadic", "nested")
                else next(iter(items), None)
            )
        return self.properties.get(name)

    def type_of(self, name: str) -> Any:
        self._split()
        return super().type_of(name)

    def set_type(self, name: str, value: Any) -> None:
        self._split()
        super().set_type(name, value)

    def infer(
        self, target: str, source: str, transform: Callable[[Any], Any] | None = None
    ) -> None:
        self._split()
        super().infer(target, source, transform)

    def ensure_terminators(self, name: str) -> None:
        """End each single region with its implicit terminator, unless it has one."""
        self._split()
        for member in self.layout.groups["region"].members:
            for region in self.items.get(member.name, ()):
                if not region.blocks:
                    region.add_block(Block())
                last = region.blocks[-1].last_op
                if last is None or not last.has_trait(IsTerminator):
                    region.blocks[-1].add_op(self.parser.ctx.get_op(name).create())

    def ensure_blocks(self) -> None:
        self._split()
        for member in self.layout.groups["region"].members:
            for region in self.items.get(member.name, ()):
                if not region.blocks:
                    region.add_block(Block())

    def finish(
        self, infer_results: Callable[[OpT], Sequence[Attribute]] | None = None
    ) -> OpT:
        self._split()
        operands: list[SSAValue] = []
        for member in self.layout.groups["operand"].members:
            names, types = self.items.get(member.name, ()), self.types.get(
                member.name, ()
            )
            if len(names) != len(types):
                self.fail(
                    "number of operands and types do not match: "
                    f"got {len(names)} operands and {len(types)} types"
                )
            for operand, type_ in zip(names, types, strict=True):
                is_resolved = not isinstance(operand, UnresolvedOperand)
                operands.append(
                    operand
                    if is_resolved
                    else self.parser.resolve_operand(operand, type_)
                )
        op = self.assemble(self.cls.__new__(self.cls), operands)
        if infer_results:
            give_results(op, infer_results(op))
        return op

    def _split(self) -> None:
        while self._unsplit:
            into, role, items = self._unsplit.pop(0)
            members = self.layout.groups[role].members
            other = self.types if into is self.items else self.items
            lengths = [len(other.get(member.name, ())) for member in members]
            if role != "operand" or sum(lengths) != len(items) or not any(lengths):
                if role == "operand" and any(lengths) and into is self.types:
                    self.fail(
                        "number of operands and types do not match: "
                        f"got {sum(lengths)} operands and {len(items)} types"
                    )
                try:
                    extents = self.layout.groups[role].split(
                        len(items), self.properties
                    )
                except ValueError as problem:
                    self.parser.raise_error(
                        f"'{self.cls.name}' op {problem}", self._start
                    )
                lengths = [length for _, length in extents.values()]
            rest = iter(items)
            for member, length in zip(members, lengths, strict=True):
                into[member.name] = [next(rest) for _ in range(length)]

    def _list(self, opener: str, read: Callable[[], _Item]) -> list[_Item]:
        """A comma-separated list that is there only if `opener` comes next."""
        if not peek(self.parser).startswith(opener):
            return []
        items = [read()]
        while self.accepts(","):
            items.append(read())
        return items

    def _operands(self) -> list[Any]:
        return self._list("%", self.parser.parse_unresolved_operand)

    def _types(self) -> list[Any]:
        return (
            self._list("", self.parser.parse_type) if starts_type(self.parser) else []
        )

    def _nested(self, read: Callable[[], list[Any]]) -> list[list[Any]]:
        def run() -> list[Any]:
            with self.parser.in_parens():
                return read()

        return self._list("(", run)
