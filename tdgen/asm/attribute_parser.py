"""Types, attributes and aliases, read and normalised as MLIR does."""

import re
from functools import cached_property
from typing import Any, cast

from xdsl.dialects import builtin
from xdsl.dialects.builtin import StringAttr
from xdsl.ir import Attribute, Data, ParametrizedAttribute, TypeAttribute
from xdsl.ir.affine import AffineMap, AffineSet
from xdsl.utils.exceptions import VerifyException

from tdgen.asm import builtin_types, literals
from tdgen.asm.attribute_printer import attribute_text, with_distinct_ids
from tdgen.asm.lexer import BARE_NAME, DIGITS, STRING, SUFFIX_NAME
from tdgen.asm.locations import LocationReader
from tdgen.asm.resources import ResourceReader
from tdgen.asm.token_parser import TokenParser
from tdgen.diagnostics import Source
from tdgen.ir.context import Definitions, LayeredContext
from tdgen.ir.opaque import OpaqueAttr, OpaqueType, TypedText, opaque
from tdgen.runtime import affine_syntax
from tdgen.runtime.definitions import Definition
from tdgen.runtime.distinct import DistinctAttr

# Where common attributes end, so that each is parsed once.
_NO_TYPE = r"(?!\s*+(?://.*+\s*+)*+:)"
_NUMBER = re.compile(rf"-?[\w.+-]++(?: : \w++(?![\w.$<])|{_NO_TYPE})", re.ASCII)
_DICTIONARY = re.compile(r'\{(?:[^{}"/#!d]++|d(?!istinct|ense_resource))*+\}')
_DENSE = re.compile(r'dense<[^<>"/]{,200}+> : \w++<\w++>')
_AFFINE_MAP = re.compile(r"affine_map<[^<>/]*+(?<=-)>[^<>/]*+>")

_SIZES = re.compile(r"[1-9][0-9]{,17}+(?:x[0-9]{1,18}+)++(?![\w.$]|\s*+[x/])", re.ASCII)
_OF_THIS_FILE = re.compile(r"[#!][\w$-]++(?![.<])|distinct|dense_resource")
_ALIAS_USE = re.compile(STRING + r"|([#!][A-Za-z$_][\w$-]*+)(?![.<])", re.ASCII)
_ALIAS_DEFINITION = re.compile(rf"^[ \t]*+([#!]{SUFFIX_NAME})\s*+=", re.M | re.ASCII)
_ANGLED_MNEMONIC = re.compile(rf"<\s*({BARE_NAME})", re.ASCII)
_UNIT = builtin.UnitAttr()
_KEYWORDS: dict[str, Attribute] = {
    "true": builtin.IntegerAttr(1, 1),
    "false": builtin.IntegerAttr(0, 1),
    "unit": _UNIT,
}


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
        self._is_nested = False
        context.memo.trim()
        self._types = builtin_types.KEYWORD_TYPES | context.memo.types
        self._signatures: dict[tuple[int, ...], builtin.FunctionType] = {}
        self._attributes = context.memo.attributes
        self._dictionaries = context.memo.dictionaries
        self._distinct: dict[int, DistinctAttr] = {}
        self._distinct_serials: dict[int, builtin.IntAttr] = {}
        self._later_aliases: dict[str, Attribute] | None = None
        # Each alias definition that was read ahead, by where it starts, and its end.
        self._definitions: dict[int, tuple[Attribute, int]] = {}

    @cached_property
    def locations(self) -> LocationReader:
        return LocationReader(self, self._alias_from_anywhere)

    @cached_property
    def resources(self) -> ResourceReader:
        return ResourceReader(self)

    # Types

    def parse_type(self) -> TypeAttribute:
        token = self.ahead
        type = self._types.get(token)
        if type is not None:
            start = self.pos
            self.ahead, self.pos = next(self._rest)
            if self.ahead != "<" or token[0] != "!":
                return type
            self.jump(start)
        type = self._parse_new_type()
        if type is None:
            self.raise_error("expected a type")
        return type

    def parse_optional_type(self) -> TypeAttribute | None:
        return (
            self.parse_type() if self.ahead in self._types else self._parse_new_type()
        )

    def _parse_new_type(self) -> TypeAttribute | None:
        token, start = self.ahead, self.pos
        if token == "(":
            return self.parse_optional_function_type()
        try:
            if token[:1] == "!" and len(token) > 1:
                type = cast(TypeAttribute | None, self._parse_dialect_value())
            else:
                type = builtin_types.parse_optional(self)
        except VerifyException as error:
            self.raise_error(str(error), start)
        if type is not None and self.text[start : self.pos].rstrip() == token:
            self._types[token] = type
            if not _OF_THIS_FILE.search(token):
                self.context.memo.types[token] = type
        return type

    def parse_dimension_list(self) -> list[int]:
        match = _SIZES.match(self.text, self.pos, self.end)
        if match is None:
            return super().parse_dimension_list()
        self.jump(match.end())
        return [*map(int, match[0].split("x"))]

    def parse_optional_function_type(self) -> builtin.FunctionType | None:
        if self.ahead != "(":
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
        if self.ahead == "(":
            return inputs, self.parse_list(self.Delimiter.PAREN, self.parse_type)
        return inputs, [self.parse_type()]

    # Attributes

    def parse_attribute(self) -> Attribute:
        attribute = self.parse_optional_attribute()
        if attribute is None:
            self.raise_error("expected attribute value")
        return attribute

    def parse_optional_attribute(self) -> Attribute | None:
        token = self.ahead
        first = token[:1]
        if first in DIGITS or token == "-":
            return self._once(_NUMBER, lambda: literals.parse_number(self))
        if token in _KEYWORDS:
            return _KEYWORDS[self.advance()]
        if first == "#" and token not in ("#", "#-}"):
            return self._parse_dialect_attribute()
        if first == "@":
            return self._parse_symbol_reference()
        if self.at_string():
            return self._parse_string()
        match token:
            case "[":
                return builtin.ArrayAttr(self._nested(self._parse_array))
            case "{":
                return builtin.DictionaryAttr(
                    self.parse_optional_dictionary_attr_dict()
                )
            case "dense":
                return self._once(_DENSE, self.parse_elements)
            case "affine_map":
                return self._once(_AFFINE_MAP, self._parse_affine)
            case "affine_set":
                return self._parse_affine()
            case "array":
                return literals.parse_dense_array(self)
            case "sparse" | "dense_resource":
                return self.parse_elements()
            case "strided":
                return literals.parse_strided(self)
            case "distinct":
                return self._parse_distinct()
            case "loc":
                return self.parse_optional_location()
        return self.parse_optional_type()

    def _once(self, extent: re.Pattern[str], parse: Any) -> Attribute:
        match = extent.match(self.text, self.pos, self.end)
        if match is None:
            return cast(Attribute, parse())
        return self.remembered(match.end(), self._attributes, parse)

    def _nested(self, parse: Any) -> Any:
        outer, self._is_nested = self._is_nested, True
        try:
            return parse()
        finally:
            self._is_nested = outer

    def _parse_type_suffix(self) -> Attribute | None:
        # In an op's own syntax the colon after an attribute usually belongs to the op.
        is_typed = self._is_nested and self.parse_optional_punctuation(":")
        return self.parse_type() if is_typed else None

    def _parse_string(self) -> Attribute:
        string = StringAttr(self.parse_str_literal())
        type = self._parse_type_suffix()
        if type is None or isinstance(type, builtin.NoneType):
            return string
        return TypedText(StringAttr(attribute_text(string)), type)

    def _parse_symbol_reference(self) -> Attribute:
        names = [self.parse_symbol_name()]
        while self.ahead == ":":
            colon = self.pos
            self.advance()
            if not self.parse_optional_punctuation(":"):
                self.jump(colon)
                break
            names.append(self.parse_symbol_name())
        return builtin.SymbolRefAttr(names[0], builtin.ArrayAttr(names[1:]))

    def _parse_array(self) -> list[Attribute]:
        return self.parse_list(self.Delimiter.SQUARE, self.parse_attribute)

    def parse_elements(self, type: Attribute | None = None) -> Attribute:
        """An elements attribute. Its type follows it, unless it is given."""
        if self.ahead == "dense_resource":
            return self.resources.parse_attribute(type)
        if self.ahead == "sparse":
            return literals.parse_sparse(self, type)
        if self.parse_optional_keyword("dense"):
            return literals.parse_dense(self, type)
        return self.parse_attribute()

    def _parse_affine(self) -> Attribute:
        is_map = self.advance() == "affine_map"
        with self.in_angle_brackets():
            if is_map:
                return builtin.AffineMapAttr(self.parse_affine_map())
            return builtin.AffineSetAttr(self.parse_affine_set())

    def parse_optional_builtin_int_or_float_attr(self) -> Any:
        token = self.ahead
        is_number = token[:1] in DIGITS or token in ("-", "true", "false")
        return self.parse_attribute() if is_number else None

    def parse_dense_int_or_fp_elements_attr(self, type: Any) -> Any:
        return literals.parse_dense(self, type)

    def parse_affine_map(self) -> AffineMap:
        return affine_syntax.parse_map(self)

    def parse_affine_set(self) -> AffineSet:
        return affine_syntax.parse_set(self)

    def parse_optional_location(self) -> builtin.LocationAttr | None:
        return self.locations.parse() if self.ahead == "loc" else None

    def parse_optional_dictionary_attr_dict(self) -> dict[str, Attribute]:
        if self.ahead != "{":
            return {}
        if match := _DICTIONARY.match(self.text, self.pos, self.end):
            memo = self._dictionaries
            entries = dict(self.remembered(match.end(), memo, self._parse_dictionary))
        else:
            entries = self._parse_dictionary()
        if self.entries_read is not None and not self._is_nested:
            self.entries_read.update(entries)
        return entries

    parse_optional_attr_dict = parse_optional_dictionary_attr_dict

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

        self._nested(lambda: self.parse_list(self.Delimiter.BRACES, entry))
        return entries

    def parse_optional_properties_dict(self) -> dict[str, Attribute]:
        if not self.parse_optional_punctuation("<"):
            return {}
        if self.ahead != "{":
            self.raise_error("expected '{' to open the properties")
        properties = self.parse_optional_dictionary_attr_dict()
        self.parse_punctuation(">", " to close the properties")
        return properties

    # Dialect types and attributes

    def _parse_dialect_attribute(self) -> Attribute:
        start, is_alias = self.pos, self.ahead in self.attribute_aliases
        try:
            value = self._parse_dialect_value()
        except VerifyException as error:
            self.raise_error(str(error), start)
        # As in MLIR, an attribute that has no type may be given one, to no effect.
        type = None if is_alias else self._parse_type_suffix()
        if type is not None and isinstance(value, builtin.UnregisteredAttr):
            return TypedText(StringAttr(attribute_text(value)), type)
        return value

    def _parse_dialect_value(self) -> Attribute:
        self.step_inside()
        start, name = self.pos, self.advance()
        is_type = name[0] == "!"
        dialect, dot, mnemonic = name[1:].partition(".")
        if dot:
            value = self._parse_symbol(dialect, mnemonic, is_type)
        elif self.text.startswith("<", start + len(name)):
            value = self._parse_angled_symbol(dialect, is_type)
        else:
            return self._alias(name, start)
        is_opaque = isinstance(value, builtin.UnregisteredAttr)
        if is_opaque and self.context.is_complete(dialect):
            kind = "type" if is_type else "attribute"
            unknown = cast(Any, value).attr_name.data.partition(".")[2]
            message = f"unknown {kind} `{unknown}` in dialect `{dialect}`"
            self.raise_error(message, start)
        return value

    def _parse_symbol(self, dialect: str, mnemonic: str, is_type: bool) -> Attribute:
        if is_type and dialect == "llvm":
            from tdgen.asm import llvm_type_syntax as llvm_types

            return llvm_types.parse_type(self, mnemonic)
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
            attached = self.ahead == "<" and self.text[self.pos - 1] > " "
            body = self.parse_verbatim_body() if attached else ""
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

    def _parse_distinct(self) -> Attribute:
        start = self.pos
        self.advance()
        with self.in_square_brackets():
            id = self.parse_integer(allow_boolean=False, allow_negative=False)
        with self.in_angle_brackets():
            is_empty = self.ahead == ">"
            referenced = _UNIT if is_empty else self._nested(self.parse_attribute)
        attribute = DistinctAttr.new((self._serial(id), referenced))
        first = self._distinct.setdefault(id, attribute)
        if first != attribute:
            message = "referenced attribute does not match previous definition: "
            self.raise_error(message + attribute_text(first.referenced), start)
        return first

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
