"""Reading `loc(...)`, in the normal form that MLIR gives locations."""

import re
from functools import cached_property

from xdsl.dialects import builtin
from xdsl.dialects.builtin import IntAttr, LocationAttr, NoneAttr, StringAttr
from xdsl.ir import Attribute

from tdgen.asm.lexer import SUFFIX_NAME
from tdgen.asm.token_parser import TokenParser
from tdgen.ir.attributes import FileRange, fused

_ALIAS = re.compile(rf"(#{SUFFIX_NAME})\s*=\s*(?=loc\b)", re.ASCII)


class LocationReader:
    def __init__(self, parser: TokenParser) -> None:
        self._parser = parser
        # The aliases that were used before their definition. None while one is read.
        self._later: dict[str, Attribute | None] = {}

    def parse(self) -> LocationAttr:
        self._parser.parse_keyword("loc")
        return self._in_parentheses()

    def _in_parentheses(self) -> LocationAttr:
        self._parser.parse_punctuation("(", " in location")
        location = self._location()
        self._parser.parse_punctuation(")", " in location")
        return location

    def _location(self) -> LocationAttr:
        parser = self._parser
        if parser.ahead[:1] == "#":
            return self._alias()
        if parser.parse_optional_keyword("unknown"):
            return builtin.UNKNOWN_LOC
        if parser.parse_optional_keyword("callsite"):
            with parser.in_parens():
                callee = self._location()
                parser.parse_keyword("at", " in callsite location")
                return builtin.CallSiteLoc(callee, self._location())
        if parser.parse_optional_keyword("fused"):
            metadata: Attribute = NoneAttr()
            if parser.parse_optional_punctuation("<"):
                metadata = parser.parse_attribute()
                parser.parse_punctuation(">", " after fused location metadata")
            parts = parser.parse_list(parser.Delimiter.SQUARE, self._location)
            return fused(parts, metadata)
        name = parser.parse_optional_str_literal()
        if name is None:
            parser.raise_error("expected location instance")
        if parser.parse_optional_punctuation(":"):
            return self._in_file(StringAttr(name))
        child = self._in_parentheses() if parser.ahead == "(" else builtin.UNKNOWN_LOC
        is_unknown = isinstance(child, builtin.UnknownLoc)
        return builtin.NameLoc(StringAttr(name), NoneAttr() if is_unknown else child)

    def _in_file(self, file: StringAttr) -> LocationAttr:
        parser, line = self._parser, self._number()
        column = (
            self._number() if parser.parse_optional_punctuation(":") else IntAttr(0)
        )
        if parser.parse_optional_keyword("to"):
            end_line = line if parser.ahead == ":" else self._number()
            parser.parse_punctuation(":", " in location range")
            if (line, column) != (end := (end_line, self._number())):
                return FileRange.new((file, line, column, *end))
        return builtin.FileLineColLoc(file, line, column)

    def _number(self) -> IntAttr:
        start, number = self._parser.pos, self._parser.parse_integer(False, False)
        if number >> 32:
            self._parser.raise_error("line or column number is too large", start)
        return IntAttr(number)

    @cached_property
    def _definitions(self) -> dict[str, int]:
        """Where the value of each location alias begins."""
        parser = self._parser
        values = {*parser.find("loc")}
        found = _ALIAS.finditer(parser.text, parser.start, parser.end)
        return {match[1]: match.end() for match in found if match.end() in values}

    def _alias(self) -> LocationAttr:
        """mlir-opt defines these at the end of the file, so read ahead."""
        parser = self._parser
        start, name = parser.pos, parser.advance()
        location = parser.attribute_aliases.get(name)
        if location is None and name in self._definitions:
            if name not in self._later:
                self._later[name], resume = None, parser.pos
                parser.jump(self._definitions[name])
                self._later[name] = self.parse()
                parser.jump(resume)
            location = self._later[name]
        if not isinstance(location, LocationAttr):
            parser.raise_error(f"'{name}' does not name a location", start)
        return location
