"""Types and attributes, read and normalised as MLIR does."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import Any, cast

from xdsl.dialects import builtin
from xdsl.ir import Attribute, TypeAttribute
from xdsl.ir.affine import AffineMap, AffineSet
from xdsl.utils.exceptions import VerifyException

from tdgen.asm import builtin_types, element_parser, literals
from tdgen.asm.attribute_printer import attribute_text
from tdgen.asm.dialect_parser import DialectParser
from tdgen.asm.lexer import DIGITS
from tdgen.asm.locations import LocationReader
from tdgen.asm.resources import ResourceReader
from tdgen.diagnostics import Source
from tdgen.ir.attributes import DialectLocation
from tdgen.ir.context import LayeredContext
from tdgen.runtime import affine_syntax
from tdgen.runtime.attributes.typed_strings import typed_string
from tdgen.runtime.distinct import DistinctAttr

# Where common attributes end, so that each is parsed once.
_NO_TYPE = r"(?!\s*+(?>(?://.*+\s*+)*):)"
_NUMBER = re.compile(rf"-?[\w.+-]++(?: : \w++(?![\w.$<])|{_NO_TYPE})", re.ASCII)
_DICTIONARY = re.compile(r'\{(?>(?:[^{}"/#!d]++|d(?!istinct|ense_resource))*)\}')
_DENSE = re.compile(r'dense<[^<>"/]{,200}+> : \w++<\w++>')
_AFFINE_MAP = re.compile(r"affine_map<[^<>/]*+(?<=-)>[^<>/]*+>")
_BODY_AND_REST = re.compile(r"(<[\w, |-]*+>|\w++)( [:{][^%\n]*+)(?=\n)", re.ASCII)

_SIZES = re.compile(
    r"[1-9][0-9]{,17}+(?>(?:x[0-9]{1,18}+)+)(?![\w.$]|\s*+[x/])", re.ASCII
)
_OF_THIS_FILE = re.compile(r"[#!][\w$-]++(?![.<])|distinct|dense_resource")
_UNIT = builtin.UnitAttr()
_KEYWORDS: dict[str, Attribute] = {
    "true": builtin.IntegerAttr(1, 1),
    "false": builtin.IntegerAttr(0, 1),
    "unit": _UNIT,
}


class AttributeParser(DialectParser):
    def __init__(
        self, context: LayeredContext, source: Source, start: int, end: int
    ) -> None:
        super().__init__(context, source, start, end)
        self.entries_read: dict[str, Attribute] | None = None
        """When set, it collects the attribute dictionaries of the op being read."""
        context.memo.trim()
        self._types = builtin_types.KEYWORD_TYPES | context.memo.types
        self._signatures: dict[tuple[int, ...], builtin.FunctionType] = {}
        self._attributes = context.memo.attributes
        self._dictionaries = context.memo.dictionaries
        self._distinct: dict[int, DistinctAttr] = {}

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
            self.raise_error("expected non-function type")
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
                location = self.locations.parse()
                is_wrapped = isinstance(location, DialectLocation)
                return cast(Any, location).metadata if is_wrapped else location
        return self.parse_optional_type()

    def _once(self, extent: re.Pattern[str], parse: Any) -> Attribute:
        match = extent.match(self.text, self.pos, self.end)
        if match is None:
            return cast(Attribute, parse())
        return self.remembered(match.end(), self._attributes, parse)

    def parse_body_once(
        self, symbol: str, parse: Callable[..., Attribute], until: str
    ) -> Attribute:
        """`parse(self, until)`, skipped if the rest of the line was read that way before.

        The body alone would not do, as what follows may or may not belong to it.
        """
        match = _BODY_AND_REST.match(self.text, self.pos, self.end)
        if match is None:
            return parse(self, until)
        memo = self.context.memo.bodies.setdefault((symbol, until, match[0]), {})
        return self.remembered(match.end(1), memo, lambda: parse(self, until))

    def _parse_string(self) -> Attribute:
        return typed_string(self.parse_str_literal(), self._parse_type_suffix())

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
            return element_parser.parse_sparse(self, type)
        if self.parse_optional_keyword("dense"):
            return element_parser.parse_dense(self, type)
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
        return element_parser.parse_dense(self, type)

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
