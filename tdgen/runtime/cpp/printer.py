"""MLIR's `AsmPrinter` and `OpAsmPrinter`, over the printer of `tdgen-opt`."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self

from xdsl.dialects import builtin
from xdsl.ir import Attribute, Block, Operation, Region, SSAValue

from tdgen.runtime import mlir
from tdgen.runtime.attributes import floats as floats
from tdgen.runtime.attributes.attribute_codecs import DenseArray, Stripped
from tdgen.runtime.attributes.by_name import symbol_of
from tdgen.runtime.attributes.definitions import Definition
from tdgen.runtime.attributes.spelling import spelled
from tdgen.runtime.cpp.apfloats import semantics
from tdgen.runtime.cpp.attributes import Named, dictionary
from tdgen.runtime.cpp.classes import dialect_in, dialect_of, has_mnemonic
from tdgen.runtime.cpp.failures import RUN, text_of
from tdgen.runtime.cpp.strings import escaped
from tdgen.runtime.text.tokens import KEYWORD


def float_text(value: float) -> str:
    return floats.spell(value, semantics(value))


class Printer:
    def __init__(self, printer: Any) -> None:
        self.raw = printer

    def add(self, *items: object) -> Self:
        for item in items:
            if isinstance(item, Attribute):
                self.raw.print_attribute(item)
            elif isinstance(item, SSAValue):
                self.raw.print_ssa_value(item)
            elif isinstance(item, Block):
                self.raw.print_block_name(item)
            elif isinstance(item, Operation):
                self.raw.print_op(item)
            elif isinstance(item, list | tuple):
                self.raw.print_list(item, self.add)
            else:
                self.raw.print_string(text_of(item), indent=0)
        return self

    def tell(self) -> int:
        """Not a count of bytes, but it changes whenever something is written."""
        parts = getattr(self.raw, "parts", None)
        if parts is None:
            return int(self.raw.stream.tell())
        return next((n for n in range(len(parts), 0, -1) if parts[n - 1]), 0)

    def name_of(self, value: SSAValue) -> str:
        """With its `%`."""
        return self.raw.name_of(value)  # type: ignore[no-any-return]

    def without_type(self, attribute: Attribute) -> None:
        self.add(without_type(attribute, getattr(self.raw, "text", spelled)))

    def stripped(self, value: Any, cls: Any = None) -> None:
        """Without its name, if C++ knows its class."""
        if isinstance(value, builtin.DenseArrayBase) and cls is not Attribute:
            DenseArray(value.elt_type).print(self.raw, value)
        elif isinstance(cls, str):
            Stripped(cls).print(self.raw, value)
        else:
            self.add(value)

    def by_mnemonic(self, value: Any) -> bool:
        """`generatedTypePrinter`."""
        dialect = dialect_in(RUN.get().package)
        if dialect_of(value) != dialect or not has_mnemonic(symbol_of(value)):
            return False
        self.add(value.name.partition(".")[2])
        value.print_body(self.raw)
        return True

    def alias(self, value: Attribute) -> bool:
        found = getattr(self.raw, "alias_of", lambda _: None)(value)
        self.add(found or "")
        return bool(found)

    def word(self, text: str) -> None:
        self.add(text if KEYWORD.fullmatch(text) else f'"{escaped(text)}"')

    def symbol_name(self, name: str) -> None:
        self.add("@")
        self.word(name) if name else self.add("<<INVALID EMPTY SYMBOL>>")

    def dictionary(
        self, named: Iterable[Named], elided: Sequence[str], keyword: bool = False
    ) -> None:
        if shown := [(name, value) for name, value in named if name not in elided]:
            self.add(" attributes " if keyword else " ")
            self.raw.print_attr_dict(dictionary(shown).data)

    def arrow_types(self, types: Sequence[Any]) -> None:
        is_bare = len(types) == 1 and not isinstance(types[0], builtin.FunctionType)
        self.add(" -> ", *([*types] if is_bare else ["(", [*types], ")"]))

    def argument(self, argument: Any, named: Iterable[Named], is_untyped: bool) -> None:
        self.add(argument, *(() if is_untyped else (": ", argument.type)))
        self.dictionary(named, ())
        self.location(argument.location)

    def location(self, location: Any) -> None:
        if self.raw.print_debuginfo:
            self.add(" ", builtin.UNKNOWN_LOC if location is None else location)

    def region(
        self,
        region: Region,
        has_arguments: bool,
        has_terminators: bool,
        has_empty_block: bool,
    ) -> None:
        self.raw.print_region(region, has_arguments, has_empty_block, has_terminators)

    def newline(self) -> None:
        self.raw.print_string("\n")

    def indent(self, steps: int) -> None:
        self.raw.depth += steps

    def dimensions(self, sizes: Sequence[int]) -> None:
        self.add("x".join("?" if size == mlir.DYNAMIC else str(size) for size in sizes))


def without_type(attribute: Any, spell: Callable[[Attribute], str] = spelled) -> str:
    text = spell(attribute)
    if not mlir.is_typed_attr(attribute) or type(attribute) is builtin.StringAttr:
        return text
    type_ = attribute.self_type if isinstance(attribute, Definition) else attribute.type
    return text if type_ is None else text.removesuffix(" : " + spell(type_))


def without_dialect(attribute: Attribute) -> str:
    """What its dialect prints."""
    if not isinstance(attribute, Definition):
        return spelled(attribute)
    return attribute.name.partition(".")[2] + attribute.body_text
