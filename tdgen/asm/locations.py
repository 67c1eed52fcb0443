"""Reading `loc(...)`, in the normal form that MLIR gives locations."""

from collections.abc import Callable

from xdsl.dialects import builtin
from xdsl.dialects.builtin import IntAttr, LocationAttr, NoneAttr, StringAttr
from xdsl.ir import Attribute

from tdgen.asm.token_parser import TokenParser
from tdgen.ir.attributes import FileRange, as_location, fused


class LocationReader:
    def __init__(
        self, parser: TokenParser, find_alias: Callable[[str], Attribute | None]
    ) -> None:
        self._parser = parser
        self._find_alias = find_alias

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
            return self._of_dialect()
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

    def _of_dialect(self) -> LocationAttr:
        """An alias, or a dialect's own location."""
        parser = self._parser
        start, name = parser.pos, parser.ahead
        if "." in name or parser.text.startswith("<", start + len(name)):
            location = as_location(parser.parse_attribute())
        else:
            location = as_location(self._find_alias(parser.advance()))
        if location is None:
            parser.raise_error(f"'{name}' does not name a location", start)
        return location
