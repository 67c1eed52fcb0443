"""All use of xDSL's private members, so that a new xDSL breaks one file at most.

Some of it has no public form. The rest has one that costs several times as much, on
paths that run for every op.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from operator import attrgetter
from typing import Any, TypeVar, cast

from xdsl import builder
from xdsl.context import Context
from xdsl.dialect_interfaces import DialectInterface
from xdsl.ir import (
    Attribute,
    Block,
    BlockArgument,
    Dialect,
    Operation,
    OpResult,
    Region,
    SSAValue,
    SSAValues,
    Use,
)
from xdsl.parser import AttrParser, Parser
from xdsl.printer import Printer
from xdsl.utils.lexer import Input, Span
from xdsl.utils.mlir_lexer import MLIRToken

_Attribute = TypeVar("_Attribute", bound=Attribute)

operands_of: Callable[[Operation], tuple[SSAValue, ...]] = attrgetter("_operands")
successors_of: Callable[[Operation], tuple[Block, ...]] = attrgetter("_successors")
type_of: Callable[[SSAValue], Attribute] = attrgetter("_type")


def peek(parser: AttrParser) -> str:
    """The text of the parser's next token."""
    try:
        text: str = parser.ahead  # type: ignore[attr-defined]
    except AttributeError:
        return parser._current_token.text
    # Our lexer takes a type such as `vector<4xf32>` as one token.
    return text.partition("<")[0] if text[-1:] == ">" else text


def rewind(parser: AttrParser, position: int) -> None:
    parser._resume_from(position)


def angle_bracketed(parser: AttrParser) -> str:
    """The raw text between the `<` that comes next and its `>`."""
    return parser._parse_dialect_symbol_body()


def interfaces_of(dialect: Dialect) -> list[DialectInterface]:
    return dialect._interfaces


def fill_op(
    op: Operation,
    operands: Sequence[SSAValue],
    result_types: Sequence[Attribute],
    successors: Sequence[Block] = (),
    regions: Sequence[Region] = (),
) -> None:
    """`Operation.__init__` less the dictionaries, the location and `__post_init__`."""
    uses = []
    for index, value in enumerate(operands):
        following = value.first_use
        use = value.first_use = Use(op, index, None, following)
        if following is not None:
            following._prev_use = use
        uses.append(use)
    op._operands = SSAValues(operands)
    op._operand_uses = tuple(uses)
    if len(result_types) == 1:
        op.results = SSAValues((OpResult(result_types[0], op, 0),))
    else:
        op.results = SSAValues([OpResult(t, op, i) for i, t in enumerate(result_types)])
    op.parent = op._next_op = op._prev_op = None
    if successors:
        op.successors = successors
    for region in regions:
        op.add_region(region)


def set_operands_unlinked(op: Operation, operands: Sequence[SSAValue]) -> None:
    """The values do not learn that the op uses them."""
    op._operands = SSAValues(operands)


def append_op(block: Block, op: Operation) -> None:
    """`block.add_op(op)`, for an op that is known to be new."""
    last = op._prev_op = block._last_op
    if last is None:
        block._first_op = op
    else:
        last._next_op = op
    block._last_op = op
    op.parent = block


def ops_of(block: Block) -> list[Operation]:
    ops, op = [], block._first_op
    while op is not None:
        ops.append(op)
        op = op._next_op
    return ops


def set_arguments(block: Block, arguments: Sequence[BlockArgument]) -> None:
    block._args = tuple(arguments)


def set_name_hint(value: SSAValue, valid_name: str | None) -> None:
    value._name = valid_name


def take_place(old: Operation, new: Operation) -> None:
    """Move the values, regions, successors and place of `old` to the empty op `new`.

    Uses keep their order, and every value stays the same object.
    """
    new._operands, old._operands = old._operands, SSAValues()
    new._operand_uses, old._operand_uses = old._operand_uses, ()
    new._successors, old._successors = old._successors, ()
    new._successor_uses, old._successor_uses = old._successor_uses, ()
    new.results, old.results = old.results, SSAValues()
    new.regions, old.regions = old.regions, ()
    for use in (*new._operand_uses, *new._successor_uses):
        use._operation = new
    for result in new.results:
        result.op = new
    for region in new.regions:
        region.parent = new
    if (block := old.parent) is not None:
        block.insert_op_before(new, old)
        block.detach_op(old)


def unchecked(cls: type[_Attribute], **parameters: object) -> _Attribute:
    """An attribute whose parameters xDSL's constraints would refuse, and MLIR takes."""
    made = object.__new__(cls)
    vars(made).update(parameters)
    return made


class Reopened:
    """As the first base, it allows a subclass of an attribute that xDSL marks final."""

    def __init_subclass__(cls) -> None:
        pass


class _Cursor:
    """Stands for xDSL's parser state and lexer, and moves an `OwnLexerParser`."""

    def __init__(self, parser: "OwnLexerParser") -> None:
        self.parser = parser
        self.lexer = self
        self.input = parser.input
        self.dialect_stack = ["builtin"]
        self.target: int | None = None

    @property
    def current_token(self) -> MLIRToken:
        return self.parser.token

    @current_token.setter
    def current_token(self, token: None) -> None:
        """xDSL assigns the result of `lex`, which has moved the parser already."""

    @property
    def pos(self) -> int:
        return self.parser.token.span.end

    @pos.setter
    def pos(self, position: int) -> None:
        self.target = position

    def lex(self) -> None:
        target, self.target = self.target, None
        if target is None:
            self.parser.advance()
        else:
            self.parser.jump(target)


class OwnLexerParser(Parser):
    """xDSL's parser over other tokens. `ahead` is the text of the next one."""

    pos: int = 0
    _current_token = cast(Any, property(attrgetter("token")))

    def __init__(self, context: Context, input: Input) -> None:
        super().__init__(context, "")
        self.input = input
        self.ahead = ""
        self._parser_state = cast(Any, _Cursor(self))

    @property
    def token(self) -> MLIRToken:
        raise NotImplementedError

    def advance(self) -> str:
        raise NotImplementedError

    def jump(self, position: int) -> None:
        raise NotImplementedError

    def parse_verbatim_body(self) -> str:
        """The text of `<...>`, brackets included."""
        raise NotImplementedError

    def define(self, name: str, values: tuple[SSAValue, ...], position: int) -> None:
        raise NotImplementedError

    def _parse_dialect_symbol_body(self) -> str:
        return self.parse_verbatim_body()[1:-1]

    def _register_ssa_definition(
        self, name: str, values: Sequence[SSAValue], span: Span
    ) -> None:
        self.define(name, tuple(values), span.start)


class BufferedPrinter(Printer):
    """xDSL's printer, collecting its output in `parts`."""

    def __init__(self, generic: bool = False, debuginfo: bool = False) -> None:
        super().__init__(print_generic_format=generic, print_debuginfo=debuginfo)
        self.parts: list[str] = []

    @property
    def depth(self) -> int:
        return self._indent

    @depth.setter
    def depth(self, depth: int) -> None:
        self._indent = depth

    def print_string(self, text: str, indent: int | None = None) -> None:
        if "\n" in text:
            depth = self._indent if indent is None else indent
            text = text.replace("\n", "\n" + "  " * depth)
        self.parts.append(text)

    def _write(self, content: str) -> None:
        self.parts.append(content)


@contextmanager
def no_implicit_builder() -> Iterator[None]:
    """Ops that are made here stay out of the block that the caller is building."""
    outer, builder._current_builder.builder = builder._current_builder.builder, None
    try:
        yield
    finally:
        builder._current_builder.builder = outer


def is_building() -> bool:
    """Whether new ops go into a block by themselves."""
    return builder._current_builder.builder is not None


@contextmanager
def on_each_new_op(callback: Callable[[Operation], None]) -> Iterator[None]:
    """By the way in which xDSL's `ImplicitBuilder` learns of them."""
    earlier: Any = Operation.__post_init__

    def post_init(op: Operation) -> None:
        earlier(op)
        callback(op)

    Operation.__post_init__ = post_init  # type: ignore[method-assign]
    try:
        yield
    finally:
        Operation.__post_init__ = earlier  # type: ignore[method-assign]
