"""What starts with `!` or `#`: the types and attributes of dialects, and aliases."""

import re
from typing import Any, Self, cast

from xdsl.dialects import builtin
from xdsl.dialects.builtin import StringAttr
from xdsl.ir import Attribute, Data, ParametrizedAttribute
from xdsl.utils.exceptions import VerifyException

from tdgen.asm import llvm_type_syntax
from tdgen.asm.attribute_printer import attribute_text, with_distinct_ids
from tdgen.asm.lexer import BARE_NAME, STRING, SUFFIX_NAME
from tdgen.asm.token_parser import TokenParser
from tdgen.diagnostics import Source
from tdgen.ir.context import Definitions, LayeredContext
from tdgen.ir.opaque import TypedText, opaque
from tdgen.runtime import mlir
from tdgen.runtime.attributes.by_name import OpaqueAttr, OpaqueType
from tdgen.runtime.attributes.definitions import Definition, translated_hook
from tdgen.runtime.distinct import DistinctAttr
from tdgen.runtime.errors import Undecided

_ALIAS_USE = re.compile(STRING + r"|([#!][A-Za-z$_][\w$-]*+)(?![.<])", re.ASCII)
_ALIAS_DEFINITION = re.compile(rf"^[ \t]*+([#!]{SUFFIX_NAME})\s*+=", re.M | re.ASCII)
_ANGLED_MNEMONIC = re.compile(rf"<\s*({BARE_NAME})", re.ASCII)


class DialectParser(TokenParser):
    def __init__(
        self, context: LayeredContext, source: Source, start: int, end: int
    ) -> None:
        super().__init__(context, source, start, end)
        self.context = context
        self.home: Definitions | None = None
        """Where the op being read is defined; it expects those attribute classes."""
        # The dialect whose own syntax is being read, for the hint on an error.
        self.dialect_read = ""
        self._is_nested = False
        # Where the text is that a dialect's own parser is reading.
        self.symbol_extent = 0, 0
        # The type that the attribute at hand has if none is written after it.
        self.attribute_type: Attribute | None = None
        self._distinct_serials: dict[int, builtin.IntAttr] = {}
        self._later_aliases: dict[str, Attribute] | None = None
        # Each alias definition that was read ahead, by where it starts, and its end.
        self._definitions: dict[int, tuple[Attribute, int]] = {}

    def parser_of(self, text: str) -> Self:
        """For a type or attribute that a dialect's own parser has cut out."""
        return type(self)(self.context, Source(self.source.path, text), 0, len(text))

    def _nested(self, parse: Any) -> Any:
        outer, self._is_nested = self._is_nested, True
        try:
            return parse()
        finally:
            self._is_nested = outer

    def parse_attribute_with_type(self) -> Attribute:
        return cast(Attribute, self._nested(self.parse_attribute))

    def _parse_type_suffix(self, is_expected: bool = False) -> Attribute | None:
        # In an op's own syntax the colon after an attribute usually belongs to the op.
        colon = self.pos
        if not (
            (self._is_nested or is_expected) and self.parse_optional_punctuation(":")
        ):
            return None
        if (type := self.parse_optional_type()) is None:
            self.jump(colon)
        return type

    def _parse_dialect_attribute(self) -> Attribute:
        start, is_alias = self.pos, self.ahead in self.attribute_aliases
        try:
            value = self._parse_dialect_value()
        except VerifyException as error:
            self.raise_error(str(error), start)
        # As in MLIR, an attribute that has no type may be given one, to no effect.
        has_fixed_type = (
            isinstance(value, Definition)
            and not value.self_type_parameter
            and value.self_type is not None
        )
        type = None if is_alias else self._parse_type_suffix(has_fixed_type)
        if type is not None and isinstance(value, builtin.UnregisteredAttr):
            return TypedText(StringAttr(attribute_text(value)), type)
        return value

    def _parse_dialect_value(self) -> Attribute:
        self.step_inside()
        start, name = self.pos, self.advance()
        is_type = name[0] == "!"
        dialect, dot, mnemonic = name[1:].partition(".")
        if not (dot or self.text.startswith("<", start + len(name))):
            return self._alias(name, start)
        outer, self.dialect_read = self.dialect_read, dialect
        if translated := self._translated_parser(name[0], dialect, mnemonic):
            after_name = self.pos
            try:
                value = self._parse_translated(translated, start, name, is_type)
            except Undecided:
                # What the translation cannot read is no worse off than without it.
                self.jump(after_name)
                has_body = self.text.startswith("<", start + len(name))
                body = self.parse_verbatim_body() if has_body else ""
                self.dialect_read = outer
                return opaque(dialect, mnemonic + body if dot else body[1:-1], is_type)
        elif dot:
            value = self._parse_symbol(dialect, mnemonic, is_type)
        else:
            value = self._parse_angled_symbol(dialect, is_type)
        is_opaque = isinstance(value, builtin.UnregisteredAttr)
        if is_opaque and self.context.is_complete(dialect):
            kind = "type" if is_type else "attribute"
            unknown = cast(Any, value).attr_name.data.partition(".")[2]
            message = f"unknown {kind} `{unknown}` in dialect `{dialect}`"
            self.raise_error(message, start)
        self.dialect_read = outer
        return value

    def _translated_parser(self, sigil: str, dialect: str, mnemonic: str) -> Any:
        """For a dialect whose C++ was translated: what reads all that follows its name."""
        package = next(self.context.packages(dialect), None)
        if own := translated_hook(package, "parser", sigil + dialect):
            return own
        if not mnemonic and (
            angled := _ANGLED_MNEMONIC.match(self.text, self.pos, self.end)
        ):
            mnemonic = angled[1]
        name = f"{sigil}{dialect}.{mnemonic}"
        has_builder = translated_hook(package, "method", f"{name}::get")
        if not (has_builder or translated_hook(package, "parser", name)):
            return None
        cls: Any = self._definition(f"{dialect}.{mnemonic}", sigil == "!")

        def parse(parser: DialectParser, type: Attribute | None = None) -> Attribute:
            parser.jump(parser.pos + len(mnemonic))
            values = cls.parse_body(parser)
            return cast(
                Attribute, cls.from_values({cls.self_type_parameter: type, **values})
            )

        return parse

    def _parse_translated(
        self, parse: Any, start: int, name: str, is_type: bool
    ) -> Attribute:
        """As in MLIR, the text's end and an attribute's type are found before its body is read."""
        is_pretty, name_end = "." in name, start + len(name)
        end = (
            self.end_of_brackets() if self.text.startswith("<", name_end) else name_end
        )
        self.jump(end)
        colon, outer = self.pos, self.attribute_type
        written = None
        if not is_type and self.parse_optional_punctuation(":"):
            written = self.parse_optional_type()
        after = self.pos
        self.attribute_type = outer if written is None else written
        around = self.symbol_extent
        inside = (
            (start + name.index(".") + 1, end) if is_pretty else (name_end + 1, end - 1)
        )
        self.symbol_extent = inside
        self.jump(inside[0])
        try:
            value = self._nested(
                lambda: parse(self, *[self.attribute_type] * (not is_type))
            )
        finally:
            self.attribute_type, self.symbol_extent = outer, around
        holds_type = isinstance(value, Definition) and value.self_type_parameter
        is_typed = written is not None and (holds_type or mlir.is_typed_attr(value))
        self.jump(after if is_typed else colon)
        return cast(Attribute, value)

    def _parse_symbol(self, dialect: str, mnemonic: str, is_type: bool) -> Attribute:
        if is_type and dialect == "llvm":
            return llvm_type_syntax.parse_type(self, mnemonic)
        return self.parse_defined_body(dialect, mnemonic, is_type)

    def _parse_angled_symbol(self, dialect: str, is_type: bool) -> Attribute:
        """`<name ...>`, after `#dialect`."""
        match = _ANGLED_MNEMONIC.match(self.text, self.pos, self.end)
        if not match or not self._definition(f"{dialect}.{match[1]}", is_type):
            return opaque(dialect, self.parse_verbatim_body()[1:-1], is_type)
        self.jump(match.end())
        value = self._parse_symbol(dialect, match[1], is_type)
        self.parse_punctuation(">")
        typed = isinstance(value, Definition) and value.self_type_parameter
        if (
            isinstance(value, Definition)
            and typed
            and self.parse_optional_punctuation(":")
        ):
            return value.from_values({**value.values, typed: self.parse_type()})
        return value

    def parse_defined_body(
        self, dialect: str, mnemonic: str, is_type: bool
    ) -> Attribute:
        """What follows the mnemonic, read by its class or else kept as text."""
        definition = self._definition(f"{dialect}.{mnemonic}", is_type)
        if definition is None:
            start = self.pos
            attached = self.ahead == "<" and self.text[self.pos - 1] > " "
            body = self.parse_verbatim_body() if attached else ""
            if is_type and (dialect, mnemonic) == ("quant", "uniform"):
                body = self._quantized(body, start)
            return opaque(dialect, mnemonic + body, is_type)
        if issubclass(definition, ParametrizedAttribute):
            return definition.new(definition.parse_parameters(self))
        data = cast(type[Data[Any]], definition)
        return data.new(data.parse_parameter(self))

    def _quantized(self, body: str, start: int) -> str:
        """One spelling for each type, so that equal ones compare equal as text."""
        from tdgen.runtime.quantized import read_uniform

        found = read_uniform(body[1:-1])
        if found and (fault := found.fault()):
            self.raise_error(fault, start)
        return f"<{found.body()}>" if found else body

    def _definition(self, name: str, is_type: bool) -> type[Attribute] | None:
        found: type[Attribute] | None
        if is_type:
            found = self.context.get_optional_type(name)
        else:
            own = self.home.attributes.get(name) if self.home else None
            found = own or self.context.get_optional_attr(name)
        return None if found in (OpaqueAttr, OpaqueType) else found

    def parse_verbatim_body(self) -> str:
        """The text of `<...>`, made independent of this file's aliases and ids."""
        start = self.pos
        if self.ahead != "<":
            self.raise_error("expected '<'")
        end = self.end_of_brackets()
        text = with_distinct_ids(self.text[start:end], lambda id: self._serial(id).data)
        self.jump(end)
        aliases = self.attribute_aliases
        return _ALIAS_USE.sub(
            lambda use: (
                attribute_text(aliases[use[1]]) if use[1] in aliases else use[0]
            ),
            text,
        )

    def _serial(self, id: int) -> builtin.IntAttr:
        return self._distinct_serials.setdefault(id, DistinctAttr().serial)

    # Aliases

    def parse_alias_definition(self) -> None:
        self.step_inside()
        name = self.ahead
        if "." in name or len(name) == 1:
            self.raise_error("an alias name cannot contain '.'")
        if name in self.attribute_aliases:
            self.raise_error(f"redefinition of alias '{name}'")
        start = self.pos
        if start in self._definitions:
            self.attribute_aliases[name], end = self._definitions[start]
            self.jump(end)
            return
        self.advance()
        self.parse_punctuation("=", " in alias definition")
        parse = self.parse_type if name[0] == "!" else self.parse_attribute
        value = self.attribute_aliases[name] = self._nested(parse)
        self._definitions[start] = value, self.pos

    def _alias_from_anywhere(self, name: str) -> Attribute | None:
        """mlir-opt defines the aliases of locations at the end of the file."""
        if name not in self.attribute_aliases and self._later_aliases is None:
            earlier, resume = self.attribute_aliases, self.pos
            self._later_aliases = self.attribute_aliases = dict(earlier)
            for match in _ALIAS_DEFINITION.finditer(self.text, resume, self.end):
                if match.start(1) not in self._definitions:
                    self.jump(match.start(1))
                    while self.ahead[:1] in ("#", "!"):
                        self.parse_alias_definition()
            self.attribute_aliases = earlier
            self.jump(resume)
        return (self._later_aliases or self.attribute_aliases).get(name)

    def _alias(self, name: str, position: int) -> Attribute:
        if name not in self.attribute_aliases:
            self.raise_error(f"undefined symbol alias id '{name[1:]}'", position)
        return self.attribute_aliases[name]
