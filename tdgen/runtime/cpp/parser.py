"""MLIR's `AsmParser` and `OpAsmParser`, over the parser of `tdgen-opt`.

A required step raises. An optional one says whether it found something, and gives back the
value that it was handed if it did not.
"""

import re
from collections.abc import Callable, Sequence
from typing import Any, NoReturn

from xdsl.dialects import builtin
from xdsl.ir import Region, TypeAttribute
from xdsl.parser import Parser as XdslParser
from xdsl.parser import UnresolvedOperand
from xdsl.utils.lexer import Span

from tdgen.runtime import affine_syntax, mlir
from tdgen.runtime.attributes.attribute_codecs import (
    DenseArray,
    Stripped,
    WholeAttribute,
    WithoutType,
    WithType,
)
from tdgen.runtime.attributes.codecs import parse_float
from tdgen.runtime.attributes.typed_strings import typed_string
from tdgen.runtime.cpp.attributes import Named
from tdgen.runtime.cpp.classes import (
    DenseArrayOf,
    case_of,
    class_of,
    dialect_in,
    dyn_cast,
    has_mnemonic,
    isa,
)
from tdgen.runtime.cpp.copies import Struct
from tdgen.runtime.cpp.failures import RUN, Attempt, Untranslated, error
from tdgen.runtime.cpp.integers import apint
from tdgen.runtime.text.tokens import (
    KEYWORD,
    peek,
    rewind,
    starts_attribute,
    starts_type,
)

_DELIMITERS = ("", "()", "[]", "<>", "{}")
_OPENERS: dict[type, str] = {
    builtin.ArrayAttr: "[",
    builtin.StringAttr: '"',
    builtin.SymbolRefAttr: "@",
}
_SIZE = re.compile(r"0(?=x)|\d+|\?")


class Use(UnresolvedOperand):
    """An `UnresolvedOperand`. Its name has its `%`."""

    operand_name = ""

    def __init__(self, span: Any = None, name: str = "", index: int = 0) -> None:
        self.span, self.name, self.operand_name, self.index = (
            span,
            name,
            name[1:],
            index,
        )

    @property
    def start(self) -> int | None:
        return self.span.start if self.span else None


class Parser:
    def __init__(self, parser: Any, is_in_op: bool = False) -> None:
        self.raw = parser
        outside: tuple[str, int, Any] = "", parser.pos, ()
        current: tuple[str, int, Any] = (
            getattr(parser, "current", outside) if is_in_op else outside
        )
        self.op_name, self.name_place, self._results = current

    @property
    def place(self) -> int:
        return self.raw.pos  # type: ignore[no-any-return]

    def fail(self, message: str, place: int | None = None) -> NoReturn:
        raise error(self.place if place is None else place, message)

    def location(self, place: int | None) -> Any:
        locator = getattr(self.raw, "locator", None)
        return (
            locator.at(place) if locator and place is not None else builtin.UNKNOWN_LOC
        )

    def _extent(self) -> tuple[int, int]:
        """Of the type or attribute around the place, or else of the rest of the line."""
        start, end = getattr(self.raw, "symbol_extent", (0, 0))
        if start <= self.name_place < end:
            return start, end
        return self.name_place, self.raw.lexer.input.content.find("\n", self.name_place)

    def text_from(self, place: int) -> str:
        text: str = self.raw.lexer.input.content
        return text[place : self._extent()[1]]

    def whole_text(self) -> str:
        return self.text_from(self._extent()[0])

    def result_name(self, index: int) -> tuple[str, int]:
        for name, _, size in self._results:
            if index < size:
                return name, index
            index -= size
        return "", 2**32 - 1

    def result_count(self) -> int:
        return sum(size for *_, size in self._results)

    # Tokens

    def accept(self, token: str) -> bool:
        if peek(self.raw) != token:
            return False
        rewind(self.raw, self.place + len(token))
        return True

    def expect(self, token: str, context: str = "") -> None:
        if not self.accept(token):
            self.fail(f"expected '{token}'{context}")

    def optional_keyword(
        self, old: Any, allowed: Sequence[str] | None = None
    ) -> tuple[bool, Any]:
        word = peek(self.raw)
        is_found = (
            bool(KEYWORD.fullmatch(word))
            and (allowed is None or word in allowed)
            and self.accept(word)
        )
        return is_found, word if is_found else old

    def optional_string(self, old: Any) -> tuple[bool, Any]:
        found = self.raw.parse_optional_str_literal()
        return found is not None, old if found is None else found

    def optional_word(
        self, old: Any, allowed: Sequence[str] | None = None
    ) -> tuple[bool, Any]:
        """A keyword or a string."""
        start = self.place
        is_found, word = (
            self.optional_string(old)
            if peek(self.raw)[:1] == '"'
            else self.optional_keyword(old)
        )
        if is_found and allowed is not None and word not in allowed:
            rewind(self.raw, start)
            return False, old
        return is_found, word

    def optional_symbol_name(self, old: Any) -> tuple[bool, Any]:
        found = self.raw.parse_optional_symbol_name()
        return found is not None, old if found is None else found

    def required(self, attempt: tuple[object, Any], what: str) -> Any:
        return attempt[1] if attempt[0] else self.fail(f"expected {what}")

    def optional_integer(
        self, fit: Any, old: Any, is_decimal: bool = False
    ) -> tuple[bool | None, Any]:
        start, token = self.place, peek(self.raw)
        if is_decimal and token.startswith("0x"):
            rewind(self.raw, start + 1)
            return True, apint(0, 4) if fit is mlir.APInt else 0
        if token in ("true", "false") and not is_decimal:
            self.accept(token)
            return True, (
                apint(token == "true", 1)
                if fit is mlir.APInt
                else fit(-(token == "true"))
            )
        if token != "-" and not (token[:1].isdigit() and "." not in token):
            return None, old
        value = self.raw.parse_integer(allow_boolean=False)
        # MLIR gives a literal four bits a digit, and one more if its top bit is set.
        digits = len(f"{value:x}" if token.startswith("0x") else str(abs(value)))
        width = max(4 * digits, abs(value).bit_length() + 1)
        if fit is mlir.APInt:
            return True, apint(value, width if value else 64)
        if (
            fit is not bool
            and fit(value) != value
            and not (value < 0 <= fit(value) and width <= fit(-1).bit_length())
        ):
            self.fail("integer value too large", start)
        return True, fit(value)

    def number(self, type_: Any = builtin.f64) -> float:
        token = peek(self.raw)
        if token != "-" and not token[:1].isdigit():
            self.fail("expected floating point literal")
        return parse_float(self.raw, type_).value.data

    def listed(
        self, delimiter: int, item: Callable[[], object], context: str = ""
    ) -> None:
        """`delimiter` counts through none, the four brackets, and the four as optional."""
        brackets = _DELIMITERS[delimiter if delimiter < 5 else delimiter - 4]
        if brackets:
            if delimiter >= 5 and peek(self.raw) != brackets[0]:
                return
            self.expect(brackets[0], context)
            if self.accept(brackets[1]):
                return
        item()
        while self.accept(","):
            item()
        if brackets:
            self.expect(brackets[1], context)

    def dimensions(
        self, sizes: list[int], may_be_dynamic: bool, has_last_x: bool
    ) -> None:
        def size() -> bool:
            found = _SIZE.match(peek(self.raw))
            if found and found[0] == "?" and not may_be_dynamic:
                self.fail("expected static shape")
            if found:
                if found[0] != "?" and int(found[0][:20]) >> 63:
                    self.fail("invalid dimension")
                sizes.append(mlir.DYNAMIC if found[0] == "?" else int(found[0]))
                rewind(self.raw, self.place + len(found[0]))
            return bool(found)

        while size() and (has_last_x or peek(self.raw).startswith("x")):
            self.times()
            if not has_last_x and not _SIZE.match(peek(self.raw)):
                self.fail("invalid dimension")

    def times(self) -> None:
        if not peek(self.raw).startswith("x"):
            self.fail("expected 'x' in dimension list")
        rewind(self.raw, self.place + 1)

    # Types and attributes

    def _of_class(self, cls: Any, noun: str, read: Callable[[], Any]) -> Any:
        start, found = self.place, read()
        if not isa(found, cls):
            self.fail(f"invalid kind of {noun} specified", start)
        return found

    def type(self, cls: Any = TypeAttribute) -> Any:
        if not starts_type(self.raw):
            self.fail("expected non-function type")
        return self._of_class(cls, "type", self.raw.parse_type)

    def optional_type(self, cls: Any, old: Any) -> tuple[bool | None, Any]:
        return (True, self.type(cls)) if starts_type(self.raw) else (None, old)

    def types(self, delimiter: int = 0) -> list[Any]:
        found: list[Any] = []
        self.listed(delimiter, lambda: found.append(self.type()))
        return found

    def result_types(self) -> list[Any]:
        return self.types(1) if peek(self.raw) == "(" else [self.type()]

    def attribute(self, cls: Any, type_: Any) -> Any:
        """With `type_`, the attribute is not followed by its type."""
        return self._of_class(cls, "attribute", lambda: self._attribute(type_))

    def _attribute(self, type_: Any) -> Any:
        token = peek(self.raw)
        if type_ is None or token in ("true", "false"):
            codec = WithType() if token[:1] == '"' else WholeAttribute()
            return codec.parse(self.raw)
        if token in ("dense", "dense_resource", "sparse") and hasattr(
            self.raw, "parse_elements"
        ):
            return self.raw.parse_elements(type_)
        if token[:1] == '"':
            return typed_string(self.raw.parse_str_literal(), type_)
        if token != "-" and not token[:1].isdigit():
            return self._expecting(type_, self.raw.parse_attribute)
        if not (mlir.is_float(type_) or mlir.is_integer_or_index(type_)):
            kind = "floating point value" if "." in token else "integer literal"
            self.fail(f"{kind} not valid for specified type")
        return WithoutType(lambda: type_).parse(self.raw)

    def _expecting(self, type_: Any, read: Callable[[], Any]) -> Any:
        outer, self.raw.attribute_type = (
            getattr(self.raw, "attribute_type", None),
            type_,
        )
        try:
            return read()
        finally:
            self.raw.attribute_type = outer

    def optional_attribute(
        self, cls: Any, type_: Any, old: Any
    ) -> tuple[bool | None, Any]:
        opener = _OPENERS.get(cls) if isinstance(cls, type) else None
        token = peek(self.raw)
        is_there = token.startswith(opener) if opener else starts_attribute(self.raw)
        return (True, self.attribute(cls, type_)) if is_there else (None, old)

    def case(self, enum: Any) -> Any:
        start, word = self.place, self.required(
            self.optional_word(""), f"keyword for {enum.__name__}"
        )
        found = case_of(enum, word)
        return (
            self.fail(f"invalid {enum.__name__} specification: {word}", start)
            if found is None
            else found
        )

    def stripped(self, cls: Any, type_: Any = None, noun: str = "attribute") -> Any:
        """A type or attribute that may be written without its name."""
        if isinstance(cls, DenseArrayOf) and peek(self.raw) == "[":
            return DenseArray(cls.element).parse(self.raw)
        if not isinstance(cls, str) or peek(self.raw).startswith(cls[0]):
            return self.type(cls) if noun == "type" else self.attribute(cls, type_)
        return self.body(cls, type_)

    def body(self, symbol: str, type_: Any = None) -> Any:
        """What follows the mnemonic."""
        cls = class_of(symbol)
        if "<text>" in cls.fields:
            return Stripped(symbol).parse(self.raw)
        values = self._expecting(type_, lambda: cls.parse_body(self.raw))
        if type_ is not None and cls.self_type_parameter:
            values.setdefault(cls.self_type_parameter, type_)
        return cls.from_values(values)

    def by_mnemonic(self, sigil: str, type_: Any) -> tuple[bool | None, str, Any]:
        """`generatedTypeParser`: whether it knew the mnemonic, that word, and the value."""
        word = self.required(self.optional_keyword(""), "valid keyword")
        symbol = f"{sigil}{dialect_in(RUN.get().package)}.{word}"
        return (
            (True, word, self.body(symbol, type_))
            if has_mnemonic(symbol)
            else (None, word, None)
        )

    def dictionary(self, named: list[Named], keyword: bool = False) -> None:
        if keyword and not self.accept("attributes"):
            return
        if keyword and peek(self.raw) != "{":
            self.fail("expected '{' in attribute dictionary")
        named += self.raw.parse_optional_attr_dict().items()

    # Operands and regions

    def operation_name(self) -> str:
        name: str = self.required(
            self.optional_keyword(""), "bare identifier or keyword"
        )
        return name if "." in name else f"{self.raw._default_dialect}.{name}"

    def operand(self, may_be_numbered: bool = True) -> Use:
        start, name = self.place, peek(self.raw)
        if name[:1] != "%":
            self.fail("expected SSA operand")
        found = self.raw.parse_unresolved_operand()
        if (
            not may_be_numbered
            and self.raw.lexer.input.content[start + len(name) : start + len(name) + 1]
            == "#"
        ):
            self.fail("result number not allowed in argument list", start)
        return Use(
            Span(start, start + len(name), self.raw.lexer.input), name, found.index
        )

    def optional_operand(self, old: Any) -> tuple[bool | None, Any]:
        return (True, self.operand()) if peek(self.raw)[:1] == "%" else (None, old)

    def operands(self, uses: list[Use], delimiter: int, count: int = -1) -> None:
        start = self.place
        if delimiter or peek(self.raw)[:1] == "%":
            self.listed(
                delimiter, lambda: uses.append(self.operand()), " in operand list"
            )
        elif count > 0:
            self.fail(
                "unexpected delimiter" if peek(self.raw) in "([" else "expected operand"
            )
        if count not in (-1, len(uses)):
            self.fail(f"expected {count} operands", start)

    def resolve(
        self, uses: Sequence[Use], types: Sequence[Any], place: int | None = None
    ) -> list[Any]:
        if len(uses) != len(types):
            self.fail(
                f"number of operands and types do not match: got {len(uses)} operands and {len(types)} types",
                place,
            )
        return [
            self.raw.resolve_operand(use, type_)
            for use, type_ in zip(uses, types, strict=True)
        ]

    def argument(self, into: Any, is_typed: bool, has_attributes: bool) -> Any:
        into = (
            Struct(ssa_name=None, type=None, attrs=None, source_loc=None)
            if into is None
            else into
        )
        into.ssa_name = self.operand(may_be_numbered=False)
        if is_typed:
            self.expect(":")
            into.type = self.type()
        into.attrs = builtin.DictionaryAttr(
            self.raw.parse_optional_attr_dict() if has_attributes else {}
        )
        into.source_loc = self.optional_location(into.source_loc)
        return into

    def arguments(
        self, found: list[Any], delimiter: int, is_typed: bool, has_attributes: bool
    ) -> None:
        if delimiter or peek(self.raw)[:1] == "%":
            self.listed(
                delimiter,
                lambda: found.append(self.argument(None, is_typed, has_attributes)),
                " in argument list",
            )

    def optional_location(self, old: Any) -> Any:
        return self.raw.parse_optional_location() if peek(self.raw) == "loc" else old

    def region(
        self, into: Region, arguments: Sequence[Any], may_shadow: bool = False
    ) -> None:
        if peek(self.raw) != "{":
            self.fail("expected '{' to begin a region")
        named = [_Argument(a) for a in arguments if a.ssa_name and a.ssa_name.name]
        outer = self.raw.ssa_values
        if may_shadow:
            self.raw.ssa_values = {}
        try:
            self.raw.parse_region(named or None).move_blocks(into)
        finally:
            self.raw.ssa_values = outer

    def affine_map_of_values(self, uses: list[Any], delimiter: int) -> Any:
        brackets = self.raw.Delimiter(tuple(_DELIMITERS[(delimiter - 1) % 4 + 1]))
        map_, found = affine_syntax.parse_map_of_values(self.raw, brackets)
        uses += (Use(use.span, "%" + use.operand_name, use.index) for use in found)
        return builtin.AffineMapAttr(map_)

    def starts(self, opener: str) -> bool:
        return peek(self.raw).startswith(opener)


class _Argument(XdslParser.Argument):
    def __init__(self, given: Any) -> None:
        use = given.ssa_name
        self.name, self.type, self.location = use.span, given.type, given.source_loc


def parse_text(text: str, cls: Any) -> Any:
    """`mlir::parseType` and `mlir::parseAttribute`."""
    parser = RUN.get().parser
    if parser is None:
        raise Untranslated("a parser for the text of a type or attribute")
    with Attempt():
        return dyn_cast(parser.raw.parser_of(text).parse_attribute(), cls)
    return None
