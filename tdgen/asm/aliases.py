"""Printing with `#map`, `#loc` and the dialects' own aliases, as mlir-opt does."""

import re
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from itertools import count
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, BlockArgument, Operation, SSAValue, TypeAttribute
from xdsl.printer import Printer

from tdgen.asm.printer import ModulePrinter
from tdgen.ir.attributes import DialectLocation, is_dialect_location
from tdgen.ir.context import LayeredContext
from tdgen.runtime import mlir
from tdgen.runtime.distinct import DistinctAttr
from tdgen.runtime.xdsl_private import operands_of

_MARK = re.compile("\0([0-9]+)\0")
_NOT_IN_NAME = re.compile(rb"[^\w$-]")
_LONGEST_PLAIN_TUPLE = 16


@dataclass
class _Alias:
    # Stands in the text until all aliases are known, and can be numbered.
    mark: str
    name: str
    body: str
    is_type: bool
    depth: int
    order: int


class AliasPrinter(ModulePrinter):
    """MLIR numbers aliases by depth, then name, then the order in which it meets them."""

    def __init__(
        self, root: Operation, context: LayeredContext, generic: bool, debuginfo: bool
    ) -> None:
        super().__init__(root, context, generic, debuginfo)
        # Texts with marks mean nothing to another printer.
        self._texts, self._shared = {}, {}
        self._aliases: dict[str, _Alias] = {}
        self._seen: dict[int, tuple[str, int, Attribute]] = {}
        self._order = count()
        # The greatest depth among the parts of what is being spelled.
        self._deepest = 0
        self._hooks: dict[str, list[Callable[[Attribute], Any]]] = {}
        # The marks that must be defined before the module. Only an op's location can wait.
        self._needed_early: set[str] = set()
        self._is_deferrable = False
        self._last_value: SSAValue | None = None
        self._regions: list[str] = []

    def text(self, attribute: Attribute) -> str:
        if isinstance(attribute, DialectLocation):
            attribute = attribute.metadata
        if id(attribute) not in self._seen:
            self._seen[id(attribute)] = *self._visit(attribute), attribute
        text, depth, _ = self._seen[id(attribute)]
        self._deepest = max(self._deepest, depth)
        if depth and not self._is_deferrable:
            self._needed_early.update(_MARK.findall(text))
        return text

    def _visit(self, attribute: Attribute) -> tuple[str, int]:
        order, outer, self._deepest = next(self._order), self._deepest, 0
        body = self._spell(attribute)
        inner, self._deepest = self._deepest, outer
        if not (name := self._name_for(attribute)):
            return body, inner and inner + 1
        if body not in self._aliases:
            mark, is_type = str(len(self._aliases)), isinstance(
                attribute, TypeAttribute
            )
            self._aliases[body] = _Alias(mark, name, body, is_type, inner + 1, order)
        return f"\0{self._aliases[body].mark}\0", inner + 1

    def alias_of(self, attribute: Attribute) -> str | None:
        return self.text(attribute) if self._name_for(attribute) else None

    def _name_for(self, attribute: Attribute) -> str:
        dialect, _, mnemonic = attribute.name.partition(".")
        if dialect not in self._hooks:
            self._hooks[dialect] = self._context.alias_hooks(dialect)
        name = next(filter(None, (ask(attribute) for ask in self._hooks[dialect])), "")
        if not name and mlir.implements(attribute, "MnemonicAlias"):
            name = mnemonic
        return _spellable(name) if name else _builtin_name(attribute)

    def print_once(
        self,
        form: Hashable,
        attribute: Attribute,
        write: Callable[[Printer, Attribute], None],
    ) -> None:
        """An alias also stands where a format would leave out the dialect's name."""
        if alias := self.alias_of(attribute):
            self.parts.append(alias)
        else:
            write(self, attribute)

    def _inner_location(self, location: Any) -> str:
        return self.text(location)

    def _op_location(self, op: Operation) -> str:
        self._is_deferrable = True
        text = self.text(op.location)
        self._is_deferrable = False
        return f"loc({text})"

    def _argument_location(self, argument: BlockArgument) -> str:
        # MLIR defines the alias, and then does not use it.
        self.text(argument.location)
        return self._spell(argument.location)

    def print_ssa_value(self, value: SSAValue) -> str:
        self._last_value = value
        return super().print_ssa_value(value)

    def print_attribute(self, attribute: Attribute) -> None:
        """A function's printer spells each argument itself, and then its location."""
        last = self._last_value
        if isinstance(last, BlockArgument) and attribute is last.location:
            self.parts.append(self._argument_location(last))
        else:
            self.parts.append(self.text(attribute))

    def print_op(self, op: Operation) -> None:
        if self.print_debuginfo:
            self._op_location(op)
        super().print_op(op)

    def _print_generic(self, op: Operation) -> None:
        """MLIR meets the regions first, then the types, and then the attributes."""
        regions = self._captured(lambda _: ModulePrinter._print_regions(self, op))
        for value in (*operands_of(op), *op.results):
            self.text(value.type)
        for _, attribute in sorted((op.properties | op.attributes).items()):
            self.text(attribute)
        self._regions.append(regions)
        super()._print_generic(op)

    def _print_regions(self, op: Operation) -> None:
        self.parts.append(self._regions.pop())

    def whole_text(self) -> str:
        aliases = sorted(
            self._aliases.values(),
            key=lambda a: (a.depth, not a.is_type, a.name, a.order),
        )
        names, early = _numbered(aliases), self._needed_early
        for alias in reversed(aliases):
            if alias.mark in early:
                early.update(_MARK.findall(alias.body))
        lines: dict[bool, list[str]] = {True: [], False: []}
        for alias in aliases:
            lines[alias.mark in early].append(f"{names[alias.mark]} = {alias.body}\n")
        text = "".join((*lines[True], super().whole_text(), *lines[False]))
        return _MARK.sub(lambda mark: names.get(mark[1], mark[0]), text)


def _builtin_name(attribute: Attribute) -> str:
    match attribute:
        case builtin.AffineMapAttr():
            return "map"
        case builtin.AffineSetAttr():
            return "set"
        case DistinctAttr() if not isinstance(attribute.referenced, builtin.UnitAttr):
            return "distinct"
        case builtin.TupleType() if len(attribute.types) > _LONGEST_PLAIN_TUPLE:
            return "tuple"
    is_location = isinstance(attribute, builtin.LocationAttr)
    return "loc" if is_location or is_dialect_location(attribute) else ""


def _spellable(name: str) -> str:
    spaced = name.encode().replace(b" ", b"_")
    text = _NOT_IN_NAME.sub(lambda match: b"%X" % match[0][0], spaced).decode()
    return "_" + text if text[0].isdigit() else text


def _numbered(aliases: list[_Alias]) -> dict[str, str]:
    """Each alias's final name, by its mark."""
    names: dict[str, str] = {}
    counts: dict[str, int] = {}
    taken: set[str] = set()
    for alias in aliases:
        name, number = alias.name, counts.get(alias.name, 0)
        stem = name + "_" * name[-1].isdigit()
        while (name := f"{stem}{number}" if number else alias.name) in taken:
            number += 1
        counts[alias.name] = number + 1
        taken.add(name)
        names[alias.mark] = "#!"[alias.is_type] + name
    return names
