"""Operations, blocks and values."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NoReturn

from xdsl.dialects.builtin import UNKNOWN_LOC, IndexType, ModuleOp
from xdsl.ir import Attribute, Block, BlockArgument, Operation, Region, SSAValue
from xdsl.ir.affine import AffineMap
from xdsl.parser import ForwardDeclaredValue, Parser, UnresolvedOperand
from xdsl.traits import SymbolOpInterface
from xdsl.utils import lexer
from xdsl.utils.exceptions import MultipleSpansParseError, ParseError
from xdsl.utils.mlir_lexer import MLIRTokenKind

from tdgen.asm import builtin_forms
from tdgen.asm.attribute_parser import AttributeParser
from tdgen.asm.attribute_printer import attribute_text
from tdgen.asm.lexer import Token
from tdgen.asm.recasting import Recaster
from tdgen.diagnostics import Source, Span, TdgenError, did_you_mean, error, note
from tdgen.ir import twins
from tdgen.ir.builtin_ops import MODULE_PROPERTIES
from tdgen.ir.context import LayeredContext
from tdgen.ir.kinds import is_xdsls, kind_of, properties_of, xdsl_limits
from tdgen.ir.places import READ_AT, Locator, describe
from tdgen.ir.walks import ops_in
from tdgen.runtime.affine_syntax import parse_map_of_values

_VALUE = MLIRTokenKind.PERCENT_IDENT
_OP_STARTS = (_VALUE, MLIRTokenKind.BARE_IDENT, MLIRTokenKind.STRING_LIT)
_ALIASES = (MLIRTokenKind.HASH_IDENT, MLIRTokenKind.EXCLAMATION_IDENT)


def read_module(
    context: LayeredContext, source: Source, start: int, end: int
) -> ModuleOp:
    """The module in `source.text[start:end]`. Raises `TdgenError`."""
    parser = None
    try:
        parser = ModuleParser(context.view(generated=True), source, start, end)
        return parser.parse_module()
    except TdgenError:
        raise
    except ParseError as problem:
        others = problem.refs if isinstance(problem, MultipleSpansParseError) else []
        notes = [
            note(text or "see here", Span(source, at.start)) for at, text in others
        ]
        raise error(problem.msg, Span(source, problem.span.start), *notes) from None
    except Exception as problem:
        here = Span(source, parser.pos if parser else start)
        raise error(describe(problem), here) from problem


_name_hint = lru_cache(SSAValue.extract_valid_name)


class _Operand(UnresolvedOperand):
    """Builds its span only for an error."""

    def __init__(self, token: Token, index: int) -> None:
        self.token = token
        self.index = index

    @property
    def span(self) -> lexer.Span:  # type: ignore[override]
        return self.token.span

    @property
    def operand_name(self) -> str:
        return self.token.text[1:]


class ModuleParser(AttributeParser):
    def __init__(
        self, context: LayeredContext, source: Source, start: int, end: int
    ) -> None:
        super().__init__(context, source, start, end)
        self._default_dialect = "builtin"
        self._locate = Locator(source).at
        self._recaster = Recaster(context)
        self._first_uses: dict[str, lexer.Span] = {}

    def parse_module(self, allow_implicit_module: bool = True) -> ModuleOp:
        ops = []
        while (kind := self.token.kind) is not MLIRTokenKind.EOF:
            if kind in _ALIASES:
                self._parse_alias_def()
            elif kind is MLIRTokenKind.FILE_METADATA_BEGIN:
                self._parse_file_metadata_dictionary()
            else:
                ops.append(self.parse_operation())
        for name in self.forward_ssa_references:
            self.raise_error("use of undeclared SSA value name", self._first_uses[name])
        for uses in self.forward_block_references.values():
            self.raise_error("reference to an undefined block", uses[0])
        if len(ops) == 1 and isinstance(ops[0], ModuleOp):
            return ops[0]
        module = ModuleOp(ops)
        module.location = self._locate(None)
        return module

    def parse_optional_operation(self) -> Operation | None:
        return self.parse_operation() if self.token.kind in _OP_STARTS else None

    def parse_operation(self) -> Operation:
        first = self.state.current_token
        groups = []
        if first.kind is _VALUE:
            groups = self.parse_list(self.Delimiter.NONE, self._parse_result_group)
            self.parse_punctuation("=", " after SSA name")
        name = self.state.current_token
        outer = self.home, self._default_dialect, self.entries_read
        self.entries_read = None
        if name.kind is MLIRTokenKind.BARE_IDENT:
            op = self._parse_custom(name)
        elif name.kind is MLIRTokenKind.STRING_LIT:
            op = self._parse_generic(name)
        else:
            self.raise_error("expected operation name")
        self.home, self._default_dialect, self.entries_read = outer
        op.location = place = self._locate(name.start)
        if self.state.current_token.text == "loc":
            op.location = self.parse_optional_location() or place
            READ_AT[op] = place
        if groups:
            self._bind(op, groups)
        return op

    def _parse_result_group(self) -> tuple[Token, int]:
        if self.state.current_token.kind is not _VALUE:
            self.raise_error("expected valid ssa identifier")
        name = self.advance()
        if not self.parse_optional_punctuation(":"):
            return name, 1
        size = self.parse_integer(allow_boolean=False, allow_negative=False)
        if not size:
            message = "expected named operation to have at least 1 result"
            self.raise_error(message, name.start)
        return name, size

    def _bind(self, op: Operation, groups: list[tuple[Token, int]]) -> None:
        results, bound = tuple(op.results), sum(size for _, size in groups)
        if bound != len(results):
            message = f"operation defines {len(results)} results but was provided {bound} to bind"
            self.raise_error(message, groups[0][0].start)
        for token, size in groups:
            self._define(token.text[1:], results[:size], token.start)
            results = results[size:]

    def _parse_custom(self, token: Token) -> Operation:
        name = token.text
        if "." not in name and self._default_dialect:
            name = f"{self._default_dialect}.{name}"
        found = self.context.find_op(name, custom=True)
        if found is None:
            if self.context.find_op(name, custom=False):
                self.raise_error(
                    f"custom op '{name}' has no custom assembly form here; write it in generic form"
                )
            self._unknown_op(f"custom op '{token.text}' is unknown", name, token)
        cls, self.home = found
        kind = kind_of(cls)
        self._default_dialect = (
            kind.dialect if kind.is_foreign else kind.default_dialect
        )
        self.advance()
        try:
            if kind.is_foreign:
                op = self._parse_foreign(cls)
            else:
                op = builtin_forms.PARSERS.get(cls, cls.parse)(self)
            return self._with_own_class(op)
        except (ParseError, TdgenError, RecursionError):
            raise
        except Exception as problem:
            self.raise_error(f"custom op '{name}' {describe(problem)}", token.start)

    def _parse_foreign(self, cls: type[Operation]) -> Operation:
        """Some of xDSL's parsers discard the attributes that they read."""
        entries = self.entries_read = {}
        try:
            op = cls.parse(self)
        except ParseError as problem:
            if self.home and self.home.ops.get(cls.name) is not cls:
                raise  # It comes from an op inside this one.
            place = Span(self.source, problem.span.start)
            raise error(problem.msg, place, *xdsl_limits(cls)) from None
        # A symbol's other dictionaries belong to its arguments.
        if entries and not op.has_trait(SymbolOpInterface):
            for name in entries.keys() - op.properties.keys():
                op.attributes.setdefault(name, entries[name])
        # It may have built a body of its own.
        for inner in ops_in(op):
            if is_xdsls(type(inner)):
                self._with_own_class(inner)
        return op

    def _with_own_class(self, op: Operation) -> Operation:
        """An op that was read in borrowed syntax still gets the class that counts."""
        found = self.context.find_op(op.name, custom=False)
        if found is None or found[0] is type(op):
            return op
        return twins.exchange(op, self._recaster.twin(op, *found, exact=False))

    def _parse_generic(self, token: Token) -> Operation:
        name = self.parse_str_literal()
        found = self.context.find_op(name, custom=False)
        self.home = found[1] if found else None
        kind = self.context.get_optional_op(name)
        if kind is None:
            self._unknown_op(f"unregistered operation '{name}'", name, token)
        uses = self.parse_list(self.Delimiter.PAREN, self.parse_unresolved_operand)
        successors = self.parse_optional_successors() or []
        properties = self.parse_optional_properties_dict()
        regions = self.parse_region_list()
        attributes = self.parse_optional_dictionary_attr_dict()
        self.parse_punctuation(":", " followed by operation type")
        start = self.pos
        inputs, outputs = self.parse_signature()
        declared = MODULE_PROPERTIES if kind is ModuleOp else properties_of(kind)
        for name in attributes.keys() & declared:
            properties.setdefault(name, attributes.pop(name))
        return kind.create(
            operands=self.resolve_operands(uses, inputs, start),
            result_types=outputs,
            properties=properties,
            attributes=attributes,
            location=UNKNOWN_LOC,
            successors=successors,
            regions=regions,
        )

    def _unknown_op(self, message: str, name: str, token: Token) -> NoReturn:
        dialect, dot, _ = name.partition(".")
        known = list(self.context.op_names(dialect))
        notes = did_you_mean(name, known)
        if dot and not known:
            notes = (note(f"no dialect '{dialect}' is loaded; see --load"),)
        elif known and not self.context.is_complete(dialect):
            hint = f"tdgen-opt may know only part of '{dialect}'; to add ops, generate them and use --load"
            notes = (*notes, note(hint))
        raise error(message, Span(self.source, token.start), *notes)

    # Blocks

    def parse_optional_region(
        self, arguments: Sequence[Parser.Argument] | None = None
    ) -> Region | None:
        if not self.parse_optional_punctuation("{"):
            return None
        outer = self.blocks, self.forward_block_references, len(self.ssa_values)
        self.blocks = {}
        self.forward_block_references = {}
        region = Region()
        labelled = self.token.kind is MLIRTokenKind.CARET_IDENT
        if arguments and labelled:
            self.raise_error("invalid block name in region with named arguments")
        if not labelled and (arguments is not None or self.token.text != "}"):
            region.add_block(self._parse_entry_block(arguments or ()))
        while self.token.kind is MLIRTokenKind.CARET_IDENT:
            region.add_block(self._parse_block())
        self.parse_punctuation("}", " or an operation")
        for uses in self.forward_block_references.values():
            self.raise_error("reference to an undefined block", uses[0])
        self.blocks, self.forward_block_references, visible = outer
        while len(self.ssa_values) > visible:
            self.ssa_values.popitem()
        return region

    def _parse_entry_block(self, arguments: Sequence[Parser.Argument]) -> Block:
        block, text = Block(), self.scanner.text
        values = []
        for index, argument in enumerate(arguments):
            name = argument.name
            location = argument.location or self._locate(name.start)
            value = BlockArgument(argument.type, block, index, location)
            self._define(text[name.start + 1 : name.end], (value,), name.start)
            values.append(value)
        # Block's own ways of adding arguments take several times as long.
        block._args = tuple(values)
        self._parse_block_body(block)
        return block

    def _parse_block(self) -> Block:
        label = self.advance()
        name = label.text[1:]
        block, defined_at = self.blocks.get(name) or (Block(), None)
        if defined_at is not None:
            self.raise_error(f"redefinition of block '{label.text}'", label.start)
        self.blocks[name] = block, label.span
        self.forward_block_references.pop(name, None)
        self._parse_optional_block_arg_list(block)
        self.parse_punctuation(":", " after block name")
        self._parse_block_body(block)
        return block

    def parse_optional_successor(self) -> Block | None:
        if self.token.kind is not MLIRTokenKind.CARET_IDENT:
            return None
        label = self.advance()
        name = label.text[1:]
        if name not in self.blocks:
            self.blocks[name] = Block(), None
            self.forward_block_references[name] = [label.span]
        return self.blocks[name][0]

    # Values

    def parse_optional_unresolved_operand(self) -> UnresolvedOperand | None:
        state = self.state
        name = state.current_token
        if name.kind is not _VALUE:
            return None
        following = state.current_token = self.scanner.lex()
        if following.kind is MLIRTokenKind.HASH_IDENT and following.text[1].isdigit():
            return _Operand(name, int(self.advance().text[1:]))
        return _Operand(name, 0)

    def parse_optional_argument(self, expect_type: Any = True) -> Any:
        if not expect_type or self.state.current_token.kind is not _VALUE:
            return super().parse_optional_argument(expect_type)
        return self.Argument(self.token.span, self.parse_argument_type())

    def parse_unresolved_operand(
        self, msg: str = "expected SSA operand"
    ) -> UnresolvedOperand:
        return self.parse_optional_unresolved_operand() or self.raise_error(msg)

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
            self.raise_error("reference to invalid result number", operand.span)
        if value.type is not type and value.type != type:
            self.raise_error(
                f"use of value '%{name}' expects different type than prior uses: "
                f"'{attribute_text(type)}' vs '{attribute_text(value.type)}'",
                operand.span,
            )
        return value

    def parse_affine_map_of_ssa_ids(self) -> tuple[AffineMap, Sequence[Any]]:
        map, uses = parse_map_of_values(self)
        return map, [self.resolve_operand(use, IndexType()) for use in uses]

    def _register_ssa_definition(
        self, name: str, values: Sequence[SSAValue], span: lexer.Span
    ) -> None:
        self._define(name, tuple(values), span.start)

    def _define(self, name: str, values: tuple[SSAValue, ...], position: int) -> None:
        if name in self.ssa_values:
            self.raise_error(f"redefinition of SSA value '%{name}'", position)
        self.ssa_values[name] = values
        if not name[0].isdigit():
            for value in values:
                value._name = _name_hint(name)
        for index, early in self.forward_ssa_references.pop(name, {}).items():
            first_use = self._first_uses[name]
            if index >= len(values):
                self.raise_error("reference to invalid result number", first_use)
            if early.type != values[index].type:
                self.raise_error(
                    f"definition of SSA value '%{name}#{index}' has type "
                    f"'{attribute_text(values[index].type)}', "
                    f"but it was used with type '{attribute_text(early.type)}'",
                    position,
                )
            early.replace_all_uses_with(values[index])
        self._first_uses.pop(name, None)
