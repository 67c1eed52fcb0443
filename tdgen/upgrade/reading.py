"""Reading a chunk while noting where each op is, and what everything is called."""

from typing import Any, NamedTuple

from xdsl.ir import Attribute, Block, Operation, SSAValue
from xdsl.utils.exceptions import ParseError

from tdgen.asm.parser import ModuleParser
from tdgen.diagnostics import Source, Span, TdgenError, error
from tdgen.ir.context import LayeredContext
from tdgen.ir.places import describe


class Place(NamedTuple):
    """An op's text runs from its results, by its name, to the next token after it."""

    op: Operation
    start: int
    name: int
    end: int
    children: list["Place"]


class Alias(NamedTuple):
    name: str
    value: Attribute
    start: int
    end: int


class Reading(ModuleParser):
    def __init__(
        self, context: LayeredContext, source: Source, start: int, end: int
    ) -> None:
        """Raises `TdgenError`."""
        super().__init__(context, source, start, end)
        # The outermost ops so far, in the op that is being read.
        self.places: list[Place] = []
        self.aliases: dict[str, Alias] = {}
        # By `id`, as the printer has them.
        self.value_names: dict[int, str] = {}
        self.block_names: dict[Block, str] = {}
        try:
            self.module = self.parse_module()
        except TdgenError:
            raise
        except ParseError as problem:
            raise error(problem.msg, Span(source, problem.span.start)) from None
        except Exception as problem:
            raise error(describe(problem), Span(source, self.pos)) from problem

    def parse_operation(self) -> Operation:
        start = name = self.pos
        if self.ahead[:1] == "%":
            while self.ahead and self.advance() != "=":
                pass
            name = self.pos
            self.jump(start)
        outer, self.places = self.places, []
        try:
            op = super().parse_operation()
            outer.append(Place(op, start, name, self.pos, self.places))
        finally:
            self.places = outer
        return op

    def define(self, name: str, values: tuple[SSAValue, ...], position: int) -> None:
        super().define(name, values, position)
        for index, value in enumerate(values):
            self.value_names[id(value)] = f"%{name}" + f"#{index}" * (len(values) > 1)

    def _parse_labelled_block(self, *arguments: Any) -> Block:
        name = self.ahead
        block = super()._parse_labelled_block(*arguments)
        self.block_names[block] = name
        return block

    def parse_alias_definition(self) -> None:
        start = self.pos
        name = self.ahead.partition("<")[0]
        super().parse_alias_definition()
        self.aliases[name] = Alias(name, self.attribute_aliases[name], start, self.pos)
