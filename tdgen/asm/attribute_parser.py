"""Types, attributes, aliases and locations, read and normalised as MLIR does."""

import re
from functools import cached_property
from typing import Any, cast

from xdsl.dialects import builtin
from xdsl.dialects.builtin import NoneAttr, StringAttr
from xdsl.ir import Attribute, Data, ParametrizedAttribute, TypeAttribute
from xdsl.ir.affine import AffineMap, AffineSet
from xdsl.utils.exceptions import VerifyException
from xdsl.utils.mlir_lexer import MLIRTokenKind

from tdgen.asm import literals, shaped
from tdgen.asm.attribute_printer import attribute_text, with_distinct_ids
from tdgen.asm.lexer import BARE_NAME, STRING, SUFFIX_NAME
from tdgen.asm.token_parser import TokenParser, end_of_brackets
from tdgen.diagnostics import Source
from tdgen.ir.context import Definitions, LayeredContext
from tdgen.ir.opaque import OpaqueAttr, OpaqueType, TypedText, opaque
from tdgen.runtime import affine_syntax
from tdgen.runtime.definitions import Definition
from tdgen.runtime.distinct import DistinctAttr

# Where common types, numbers and dictionaries end, so that each is parsed once.
_BLANKS = r"\s*+(?://.*+\s*+)*+"
_ANGLES = r"""<(?:[^<>"/#]++|<[^<>"/#]*+>|\#[\w.]++<\w++>)*+(?<!-)>"""
_TYPE_EXTENT = re.compile(rf"!?[\w.$-]++(?:{_ANGLES}|(?!{_BLANKS}<))", re.ASCII)
_ARGUMENT_TYPE = re.compile(f": ({_TYPE_EXTENT.pattern})", re.ASCII)
_NUMBER_EXTENT = re.compile(
    rf"-?[\w.+-]++(?: : \w++(?![\w.$<])|(?!{_BLANKS}:))", re.ASCII
)
_DICTIONARY_EXTENT = re.compile(r'\{[^{}"/#]*+\}')

_ALIAS_USE = re.compile(STRING + r"|([#!][A-Za-z$_][\w$-]*+)(?![.<])", re.ASCII)
_LOCATION_ALIAS = re.compile(rf"^\s*(#{SUFFIX_NAME})\s*=\s*(?=loc\b)", re.M | re.ASCII)
_ANGLED_MNEMONIC = re.compile(rf"<\s*({BARE_NAME})", re.ASCII)
_NUMBER_KINDS = (
    MLIRTokenKind.INTEGER_LIT,
    MLIRTokenKind.FLOAT_LIT,
    MLIRTokenKind.MINUS,
)
_BOOLEANS = {"true": builtin.IntegerAttr(1, 1), "false": builtin.IntegerAttr(0, 1)}
_UNIT = builtin.UnitAttr()


class AttributeParser(TokenParser):
    def __init__(
        self, context: LayeredContext, source: Source, start: int, end: int
    ) -> None:
        super().__init__(context, source, start, end)
        self.context = context
        self.home: Definitions | None = None
        """Where the op being read is defined; it expects those attribute classes."""
        self.entries_read: dict[str, Attribute] | None = None
        """When set, it collects the attribute dictionaries of the op being read."""
        self._in_dictionary = False
        self._start = start
        self._types: dict[str, TypeAttribute | None] = {}
        self._signatures: dict[tuple[int, ...], builtin.FunctionType] = {}
        self._numbers: dict[str, Attribute] = {}
        self._dictionaries: dict[str, dict[str, Attribute]] = {}
        self._distinct: dict[int, DistinctAttr] = {}
        self._distinct_serials: dict[int, builtin.IntAttr] = {}
        self._later_locations: dict[str, Attribute | None] = {}

    def parse_optional_type(self) -> TypeAttribute | None:
        return self.remembered(_TYPE_EXTENT, self._types, self._parse_new_type)

    def parse_type(self) -> TypeAttribute:
        type = self.remembered(_TYPE_EXTENT, self._types, self._parse_new_type)
        if type is None:
            self.raise_error("expected a type")
        return type

    def parse_argument_type(self) -> TypeAttribute:
        """Step over an argument's name and read `: type`, in one match if it is known."""
        scanner = self.scanner
        match = _ARGUMENT_TYPE.match(scanner.text, scanner.pos, scanner.end)
        if match and (known := self._types.get(match[1])) is not None:
            self.jump(match.end())
            return known
        self.advance()
        self.parse_punctuation(":", " after block argument name")
        return self.parse_type()

    def _parse_new_type(self) -> TypeAttribute | None:
        start = self.pos
        try:
            type = super().parse_optional_type()
            return None if type is None else shaped.normalised(type)
        except VerifyException as error:
            self.raise_error(str(error), start)

    def parse_optional_function_type(self) -> builtin.FunctionType | None:
        if self.token.text != "(":
            return None
        inputs, outputs = self.parse_signature()
        # Equal types are mostly one object, which the remembered type keeps alive.
        key = (len(inputs), *map(id, inputs), *map(id, outputs))
        if key not in self._signatures:
            self._signatures[key] = builtin.FunctionType.from_lists(inputs, outputs)
        return self._signatures[key]

    def parse_signature(self) -> tuple[list[TypeAttribute], list[TypeAttribute]]:
        inputs = self.parse_list(self.Delimiter.PAREN, self.parse_type)
        self.parse_punctuation("->", " in function type")
        if self.token.text == "(":
            return inputs, self.parse_list(self.Delimiter.PAREN, self.parse_type)
        return inputs, [self.parse_type()]

    def parse_attribute(self) -> Attribute:
        attribute = self.parse_optional_attribute()
        if attribute is None:
            self.raise_error("expected attribute value")
        return attribute

    def _parse_optional_builtin_attr(self) -> Attribute | None:
        token = self.state.current_token
        if token.kind in _NUMBER_KINDS or token.text in _BOOLEANS:
            return cast(Attribute, self.parse_optional_builtin_int_or_float_attr())
        match token.text:
            case "distinct":
                return self._parse_distinct()
            case "sparse":
                self.advance()
                text = "sparse" + self._parse_verbatim_body()
                self.parse_punctuation(":", " after the elements")
                return TypedText(StringAttr(text), self.parse_type())
        attribute = super()._parse_optional_builtin_attr()
        if token.text.startswith('"') and self._at_type_suffix():
            self.advance()
            return TypedText(StringAttr(token.text), self.parse_type())
        return attribute

    def _at_type_suffix(self) -> bool:
        # In an op's own syntax the colon after a string usually belongs to the op.
        return self.token.text == ":" and self._in_dictionary

    def parse_optional_builtin_int_or_float_attr(self) -> Any:
        token = self.state.current_token
        if token.text in _BOOLEANS:
            return _BOOLEANS[self.advance().text]
        if token.kind not in _NUMBER_KINDS:
            return None
        return self.remembered(
            _NUMBER_EXTENT, self._numbers, lambda: literals.parse_number(self)
        )

    def parse_dense_int_or_fp_elements_attr(self, type: Any) -> Any:
        return literals.parse_dense(self, type)

    def _parse_builtin_densearray_attr(self) -> Any:
        return literals.parse_dense_array(self)

    def parse_affine_map(self) -> AffineMap:
        return affine_syntax.parse_map(self)

    def parse_affine_set(self) -> AffineSet:
        return affine_syntax.parse_set(self)

    def parse_optional_dictionary_attr_dict(self) -> dict[str, Attribute]:
        if self.state.current_token.text != "{":
            return {}
        memo = self._dictionaries
        entries = self.remembered(_DICTIONARY_EXTENT, memo, self._parse_dictionary)
        if self.entries_read is not None and not self._in_dictionary:
            self.entries_read.update(entries)
        return dict(entries)

    def _parse_dictionary(self) -> dict[str, Attribute]:
        entries: dict[str, Attribute] = {}

        def entry() -> None:
            start = self.pos
            name = self.parse_optional_identifier_or_str_literal()
            if not name:
                self.raise_error("expected attribute name", start)
            if name in entries:
                message = f"duplicate key '{name}' in dictionary attribute"
                self.raise_error(message, start)
            has_value = self.parse_optional_punctuation("=")
            entries[name] = self.parse_attribute() if has_value else _UNIT

        outer, self._in_dictionary = self._in_dictionary, True
        try:
            self.parse_list(self.Delimiter.BRACES, entry)
        finally:
            self._in_dictionary = outer
        return entries

    def parse_optional_properties_dict(self) -> dict[str, Attribute]:
        if not self.parse_optional_punctuation("<"):
            return {}
        if self.token.text != "{":
            self.raise_error("expected '{' to open the properties")
        properties = self.parse_optional_dictionary_attr_dict()
        self.parse_punctuation(">", " to close the properties")
        return properties

    # Dialect types and attributes

    def _parse_extended_type_or_attribute(
        self, attr_or_dialect_name: str, is_type: bool
    ) -> Any:
        # The name is the token before the current one.
        text, name = self.scanner.text, attr_or_dialect_name
        start = text.rfind("!#"[not is_type] + name, 0, self.pos)
        dialect, dot, mnemonic = name.partition(".")
        try:
            if dot:
                value = self._parse_symbol(dialect, mnemonic, is_type)
            elif text.startswith("<", start + 1 + len(name)):
                value = self._parse_angled_symbol(dialect, is_type)
            else:
                return self._alias(text[start] + name, start)
        except VerifyException as error:
            self.raise_error(str(error), start)
        if isinstance(value, builtin.UnregisteredAttr):
            if self.context.is_complete(dialect):
                kind = "type" if is_type else "attribute"
                unknown = value.attr_name.data.partition(".")[2]
                self.raise_error(
                    f"unknown {kind} `{unknown}` in dialect `{dialect}`", start
                )
            if not is_type and self._at_type_suffix():
                self.advance()
                return TypedText(StringAttr(attribute_text(value)), self.parse_type())
        return value

    def _parse_symbol(self, dialect: str, mnemonic: str, is_type: bool) -> Attribute:
        if is_type and dialect == "llvm":
            from tdgen.asm import llvm_type_syntax as llvm_types

            return llvm_types.parse_type(self, mnemonic)
        return self.parse_defined_body(dialect, mnemonic, is_type)

    def _parse_angled_symbol(self, dialect: str, is_type: bool) -> Attribute:
        """`<name ...>`, after `#dialect`."""
        match = _ANGLED_MNEMONIC.match(self.scanner.text, self.pos, self.scanner.end)
        if not match or not self._definition(f"{dialect}.{match[1]}", is_type):
            return opaque(dialect, self._parse_verbatim_body()[1:-1], is_type)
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
            attached = self.token.text == "<" and self.scanner.text[self.pos - 1] > " "
            body = self._parse_verbatim_body() if attached else ""
            return opaque(dialect, mnemonic + body, is_type)
        if issubclass(definition, ParametrizedAttribute):
            return definition.new(definition.parse_parameters(self))
        data = cast(type[Data[Any]], definition)
        return data.new(data.parse_parameter(self))

    def _definition(self, name: str, is_type: bool) -> type[Attribute] | None:
        found: type[Attribute] | None
        if is_type:
            found = self.context.get_optional_type(name)
        else:
            own = self.home.attributes.get(name) if self.home else None
            found = own or self.context.get_optional_attr(name)
        return None if found in (OpaqueAttr, OpaqueType) else found

    def _parse_dialect_symbol_body(self) -> str:
        return self._parse_verbatim_body()[1:-1]

    def _parse_verbatim_body(self) -> str:
        """The text of `<...>`, made independent of this file's aliases and ids."""
        start = self.pos
        if self.token.text != "<":
            self.raise_error("expected '<'")
        end = end_of_brackets(self, start)
        text = with_distinct_ids(
            self.scanner.text[start:end], lambda id: self._serial(id).data
        )
        self.jump(end)
        return _ALIAS_USE.sub(
            lambda use: (
                attribute_text(self._alias(use[1], start)) if use[1] else use[0]
            ),
            text,
        )

    def _serial(self, id: int) -> builtin.IntAttr:
        return self._distinct_serials.setdefault(id, DistinctAttr().serial)

    def _parse_distinct(self) -> Attribute:
        start = self.advance().start
        with self.in_square_brackets():
            id = self.parse_integer(allow_boolean=False, allow_negative=False)
        with self.in_angle_brackets():
            referenced = _UNIT if self.token.text == ">" else self.parse_attribute()
        attribute = DistinctAttr.new((self._serial(id), referenced))
        first = self._distinct.setdefault(id, attribute)
        if first != attribute:
            message = "referenced attribute does not match previous definition: "
            self.raise_error(message + attribute_text(first.referenced), start)
        return first

    # Aliases and locations

    def _parse_alias_def(self) -> None:
        name = self.advance()
        if "." in name.text:
            self.raise_error("an alias name cannot contain '.'", name.start)
        if name.text in self.attribute_aliases:
            self.raise_error(f"redefinition of alias '{name.text}'", name.start)
        self.parse_punctuation("=", " in alias definition")
        self._in_dictionary = True
        value = self.parse_type() if name.text[0] == "!" else self.parse_attribute()
        self._in_dictionary = False
        self.attribute_aliases[name.text] = value

    def _alias(self, name: str, position: int) -> Attribute:
        if name not in self.attribute_aliases:
            self.raise_error(f"undefined symbol alias id '{name[1:]}'", position)
        return self.attribute_aliases[name]

    @cached_property
    def _location_aliases(self) -> dict[str, int]:
        found = _LOCATION_ALIAS.finditer(
            self.scanner.text, self._start, self.scanner.end
        )
        return {match[1]: match.end() for match in found}

    def _parse_location_alias(self) -> Any:
        """mlir-opt defines these at the end of the file, so read ahead."""
        name = self.advance()
        location = self.attribute_aliases.get(name.text)
        if location is None and name.text in self._location_aliases:
            if name.text not in self._later_locations:
                self._later_locations[name.text] = None
                resume = self.pos
                self.jump(self._location_aliases[name.text])
                self._later_locations[name.text] = self.parse_optional_location()
                self.jump(resume)
            location = self._later_locations[name.text]
        if not isinstance(location, builtin.LocationAttr):
            self.raise_error(f"'{name.text}' does not name a location", name.start)
        return location

    def _parse_location(self) -> builtin.LocationAttr:
        if self.token.kind is MLIRTokenKind.HASH_IDENT:
            return cast(builtin.LocationAttr, self._parse_location_alias())
        if self.parse_optional_keyword("fused"):
            metadata: Attribute = NoneAttr()
            if self.parse_optional_punctuation("<"):
                metadata = self.parse_attribute()
                self.parse_punctuation(">")
            parts = self.parse_list(self.Delimiter.SQUARE, self._parse_location)
            return builtin.FusedLoc(builtin.ArrayAttr(parts), metadata)
        start = self.pos
        file = self.parse_optional_str_literal()
        if file is None or not self.parse_optional_punctuation(":"):
            self.jump(start)
            return super()._parse_location()
        line = self.parse_integer()
        column = self.parse_integer() if self.parse_optional_punctuation(":") else 0
        # xDSL has no ranges; one is known by its start.
        if self.parse_optional_keyword("to"):
            self.parse_optional_integer()
            self.parse_punctuation(":")
            self.parse_integer()
        return builtin.FileLineColLoc(
            StringAttr(file), builtin.IntAttr(line), builtin.IntAttr(column)
        )
