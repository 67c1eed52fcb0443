"""Reading SSA names, and matching each use with its definition."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NoReturn

from xdsl.ir import Attribute, Block, BlockArgument, SSAValue
from xdsl.ir.affine import AffineMap
from xdsl.parser import ForwardDeclaredValue, Parser, UnresolvedOperand
from xdsl.utils import lexer
from xdsl.utils.exceptions import ParseError

from tdgen.asm.attribute_parser import AttributeParser
from tdgen.asm.attribute_printer import attribute_text
from tdgen.asm.token_parser import integer_value
from tdgen.diagnostics import Source
from tdgen.ir.context import LayeredContext
from tdgen.ir.places import Locator
from tdgen.runtime import mlir
from tdgen.runtime.affine_syntax import parse_map_of_values
from tdgen.runtime.xdsl_private import set_arguments, set_name_hint, type_of

_name_hint = lru_cache(4096)(SSAValue.extract_valid_name)


class Misuse(ParseError):
    """A fault in the names of values or blocks, whatever the syntax of the op."""

    # Each note, and where it points.
    earlier: tuple[tuple[str, int], ...] = ()


class _Operand(UnresolvedOperand):
    """Builds its span only for an error."""

    operand_name: str = ""
    index = 0

    def __init__(self, name: str, start: int, input: lexer.Input) -> None:
        self.operand_name = name
        self.start = start
        self.input = input

    @property
    def span(self) -> lexer.Span:  # type: ignore[override]
        end = self.start + 1 + len(self.operand_name)
        return lexer.Span(self.start, end, self.input)


class _Argument(Parser.Argument):
    """Builds its span only when asked."""

    def __init__(self, operand: _Operand, type: Attribute) -> None:
        self.operand = operand
        self.type = type

    @property
    def name(self) -> lexer.Span:  # type: ignore[override]
        return self.operand.span


class ValueParser(AttributeParser):
    def __init__(
        self, context: LayeredContext, source: Source, start: int, end: int
    ) -> None:
        super().__init__(context, source, start, end)
        self.locator = Locator(source)
        self._defined_at: dict[str, int] = {}
        self._first_uses: dict[str, lexer.Span] = {}

    def misuse(
        self, message: str, place: int | lexer.Span, *earlier: tuple[str, int]
    ) -> NoReturn:
        if isinstance(place, int):
            place = lexer.Span(place, place, self.input)
        problem = Misuse(place, message)
        problem.earlier = earlier
        raise problem

    def parse_optional_unresolved_operand(self) -> UnresolvedOperand | None:
        return self.parse_unresolved_operand() if self.ahead[:1] == "%" else None

    def parse_unresolved_operand(self, msg: str = "expected SSA operand") -> _Operand:
        name = self.ahead[1:]
        if not name or self.ahead[0] != "%":
            self.raise_error(msg)
        operand = _Operand(name, self.pos, self.input)
        self.ahead, self.pos = next(self._rest)
        if self.ahead[:1] == "#" and self.ahead[1:].isdigit():
            operand.index = integer_value(self.advance()[1:])
        return operand

    def parse_optional_argument(self, expect_type: Any = True) -> Any:
        if not expect_type or self.ahead[:1] != "%":
            return super().parse_optional_argument(expect_type)
        operand = _Operand(self.ahead[1:], self.pos, self.input)
        if not operand.operand_name:
            self.raise_error("expected SSA operand")
        self.ahead, self.pos = next(self._rest)
        self.parse_punctuation(":", " after block argument name")
        return _Argument(operand, self.parse_type())

    def resolve_operand(self, operand: UnresolvedOperand, type: Attribute) -> Any:
        name = operand.operand_name
        values = self.ssa_values.get(name)
        if values is None:
            self._first_uses.setdefault(name, operand.span)
            later = self.forward_ssa_references.setdefault(name, {})
            value: SSAValue = later.setdefault(
                operand.index, ForwardDeclaredValue(type)
            )
        elif operand.index < len(values):
            value = values[operand.index]
        else:
            self.misuse("reference to invalid result number", operand.span)
        if type_of(value) is not type and value.type != type:
            self.misuse(
                f"use of value '%{name}' expects different type than prior uses: "
                f"'{attribute_text(type)}' vs '{attribute_text(value.type)}'",
                operand.span,
                (
                    "prior use here",
                    (
                        self._defined_at.get(name, self.pos)
                        if values
                        else self._first_uses[name].start
                    ),
                ),
            )
        return value

    def parse_affine_map_of_ssa_ids(self) -> tuple[AffineMap, Sequence[Any]]:
        map, uses = parse_map_of_values(self)
        return map, [self.resolve_operand(use, mlir.INDEX) for use in uses]

    def define(self, name: str, values: tuple[SSAValue, ...], position: int) -> None:
        if name in self.ssa_values:
            first = "previously defined here", self._defined_at.get(name, position)
            self.misuse(f"redefinition of SSA value '%{name}'", position, first)
        self.ssa_values[name] = values
        self._defined_at[name] = position
        if not name[0].isdigit():
            for value in values:
                set_name_hint(value, _name_hint(name))
        if name in self.forward_ssa_references:
            self._resolve_earlier_uses(name, values, position)

    def _resolve_earlier_uses(
        self, name: str, values: tuple[SSAValue, ...], position: int
    ) -> None:
        first_use = self._first_uses.pop(name)
        for index, early in self.forward_ssa_references.pop(name).items():
            if index >= len(values):
                self.misuse("reference to invalid result number", first_use)
            if early.type != values[index].type:
                self.misuse(
                    f"definition of SSA value '%{name}#{index}' has type "
                    f"'{attribute_text(values[index].type)}', "
                    f"but it was used with type '{attribute_text(early.type)}'",
                    position,
                )
            early.replace_all_uses_with(values[index])

    def define_arguments(
        self, block: Block, arguments: Sequence[Parser.Argument]
    ) -> None:
        values = []
        for index, argument in enumerate(arguments):
            if type(argument) is _Argument:
                name, start = argument.operand.operand_name, argument.operand.start
            else:
                name, start = argument.name.text[1:], argument.name.start
            location = argument.location or self.locator.at(start)
            value = BlockArgument(argument.type, block, index, location)
            self.define(name, (value,), start)
            values.append(value)
        set_arguments(block, values)

    def refuse_undefined_values(self) -> None:
        for name in self.forward_ssa_references:
            self.misuse("use of undeclared SSA value name", self._first_uses[name])
