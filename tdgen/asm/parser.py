"""Reading modules and operations."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, NoReturn

from xdsl.dialects.builtin import (
    UNKNOWN_LOC,
    DictionaryAttr,
    FunctionType,
    ModuleOp,
    UnregisteredOp,
)
from xdsl.ir import Attribute, Operation
from xdsl.parser import Parser
from xdsl.traits import SymbolOpInterface
from xdsl.utils.exceptions import MultipleSpansParseError, ParseError

from tdgen.asm import builtin_forms
from tdgen.asm.attribute_printer import attribute_text
from tdgen.asm.block_parser import BlockParser
from tdgen.asm.lexer import LETTERS
from tdgen.asm.recasting import Recaster
from tdgen.asm.value_parser import Misuse
from tdgen.diagnostics import (
    Source,
    Span,
    TdgenError,
    did_you_mean,
    error,
    note,
)
from tdgen.ir import twins
from tdgen.ir.attributes import RESOURCES
from tdgen.ir.builtin_ops import MODULE_PROPERTIES, WHOLE_PROPERTIES
from tdgen.ir.context import Definitions, LayeredContext
from tdgen.ir.kinds import kind_of, properties_of
from tdgen.ir.places import READ_AT, describe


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
        if isinstance(problem, Misuse):
            notes += (note(text, Span(source, at)) for text, at in problem.earlier)
        elif parser:
            notes += context.newer_hint(parser.dialect_read)
        raise error(problem.msg, Span(source, problem.span.start), *notes) from None
    except Exception as problem:
        here = Span(source, parser.pos if parser else start)
        raise error(describe(problem), here) from problem


class _Syntax(NamedTuple):
    """How to read an op in custom form."""

    name: str
    parse: Callable[["ModuleParser"], Operation]
    home: Definitions
    default_dialect: str


class ModuleParser(BlockParser):
    def __init__(
        self, context: LayeredContext, source: Source, start: int, end: int
    ) -> None:
        super().__init__(context, source, start, end)
        self._default_dialect = "builtin"
        # The op that is being read: its name, its place, and the names of its results.
        self.current: tuple[str, int, Sequence[tuple[str, int, int]]] = ("", 0, ())
        self._recaster = Recaster(context)
        self._syntaxes: dict[tuple[str, str], _Syntax] = {}

    def parse_module(self, allow_implicit_module: bool = True) -> ModuleOp:
        ops = []
        while self.ahead:
            if self.ahead[0] in "#!":
                self.parse_alias_definition()
            elif self.ahead == "{-#":
                self.resources.skip_section()
            else:
                ops.append(self.parse_operation())
        self.refuse_undefined_values()
        for uses in self.forward_block_references.values():
            self.raise_error("reference to an undefined block", uses[0])
        if len(ops) == 1 and isinstance(ops[0], ModuleOp):
            module = ops[0]
        else:
            module = ModuleOp(ops)
            is_later = self.start > 0
            module.location = (
                self.locator.at(self.start) if is_later else self.locator.on(0, 0)
            )
        if any(self.resources.found):
            RESOURCES[module] = self.resources.found
        return module

    def parse_operation(self) -> Operation:
        groups = None
        if self.ahead[:1] == "%":
            groups = [self._parse_result_group()]
            while self.ahead == ",":
                self.advance()
                groups.append(self._parse_result_group())
            self.parse_punctuation("=", " after SSA name")
        start = self.pos
        outer = self.home, self._default_dialect, self.entries_read, self.dialect_read
        outer_op = self.current
        self.entries_read, self.dialect_read = None, ""
        syntax = self._syntaxes.get((self.ahead, self._default_dialect))
        if syntax is None and self.ahead[:1] not in LETTERS:
            op = self._parse_generic()
        else:
            name, parse, self.home, self._default_dialect = syntax or self._syntax()
            self.dialect_read = self.home.dialect.name
            self.current = name, start, groups or ()
            self.ahead, self.pos = next(self._rest)
            try:
                op = parse(self)
            except (ParseError, TdgenError, RecursionError):
                raise
            except Exception as problem:
                message = f"custom op '{name}' {describe(problem)}"
                raise error(message, Span(self.source, start)) from problem
        self.home, self._default_dialect, self.entries_read, self.dialect_read = outer
        self.current = outer_op
        op.location = place = self.locator.at(start)
        if self.ahead == "loc":
            op.location = self.locations.parse()
            READ_AT[op] = place
        for region in op.regions:
            # An implicit terminator has no place of its own.
            last = region.last_block and region.last_block.last_op
            if last and last.location is UNKNOWN_LOC and last not in READ_AT:
                last.location = op.location
        if groups:
            self._bind(op, groups)
        self._last_op = op
        return op

    def _parse_result_group(self) -> tuple[str, int, int]:
        """A name, its place, and how many results it stands for."""
        name, start = self.ahead[1:], self.pos
        if not name or self.ahead[0] != "%":
            self.raise_error("expected valid ssa identifier")
        self.ahead, self.pos = next(self._rest)
        if self.ahead != ":":
            return name, start, 1
        self.advance()
        size = self.parse_integer(allow_boolean=False, allow_negative=False)
        if not size:
            self.raise_error(
                "expected named operation to have at least 1 result", start
            )
        return name, start, size

    def _bind(self, op: Operation, groups: list[tuple[str, int, int]]) -> None:
        results = tuple(op.results)
        name, start, size = groups[0]
        if size == len(results) and len(groups) == 1:
            self.define(name, results, start)
            return
        if (bound := sum(size for *_, size in groups)) != len(results):
            message = f"operation defines {len(results)} results but was provided {bound} to bind"
            nothing = "cannot name an operation with no results"
            self.misuse(message if results else nothing, start)
        for name, start, size in groups:
            self.define(name, results[:size], start)
            results = results[size:]

    def _syntax(self) -> _Syntax:
        name, start = self.ahead, self.pos
        if "." not in name and self._default_dialect:
            name = f"{self._default_dialect}.{name}"
        found = self.context.find_op(name, custom=True)
        if found is None:
            if self.context.find_op(name, custom=False):
                self.raise_error(
                    f"custom op '{name}' has no custom assembly form here; write it in generic form"
                )
            self._unknown_op(f"custom op '{self.ahead}' is unknown", name, start)
        cls, home = found
        kind = kind_of(cls)
        parse: Any = builtin_forms.PARSERS.get(cls, cls.parse)
        if kind.is_foreign or found != self.context.find_op(name, custom=False):
            parse = partial(self._parse_borrowed, cls)
        inner = kind.dialect if kind.is_foreign else kind.default_dialect
        syntax = _Syntax(name, parse, home, inner)
        self._syntaxes[self.ahead, self._default_dialect] = syntax
        return syntax

    def _parse_borrowed(self, cls: type[Operation], _parser: Parser) -> Operation:
        is_foreign = kind_of(cls).is_foreign
        op = self._parse_foreign(cls) if is_foreign else cls.parse(self)
        return self._with_own_class(op)

    def _parse_foreign(self, cls: type[Operation]) -> Operation:
        """Some of xDSL's parsers discard the attributes that they read."""
        entries = self.entries_read = {}
        op = cls.parse(self)
        # A symbol's other dictionaries belong to its arguments.
        if entries and not op.has_trait(SymbolOpInterface):
            for name in entries.keys() - op.properties.keys():
                op.attributes.setdefault(name, entries[name])
        return op

    def _with_own_class(self, op: Operation) -> Operation:
        """An op that was read in borrowed syntax still gets the class that counts."""
        found = self.context.find_op(op.name, custom=False)
        if found is None or found[0] is type(op):
            return op
        return twins.exchange(op, self._recaster.twin(op, *found, exact=False))

    def _parse_generic(self) -> Operation:
        start, name = self.pos, self.parse_optional_str_literal()
        if not name:
            self.raise_error("expected operation name", start)
        found = self.context.find_op(name, custom=False)
        self.home = found[1] if found else None
        kind = self.context.get_optional_op(name)
        if kind is None:
            self._unknown_op(f"unregistered operation '{name}'", name, start)
        uses = self.parse_list(self.Delimiter.PAREN, self.parse_unresolved_operand)
        successors = self.parse_optional_successors() or []
        properties = self._parse_properties(name, kind)
        regions = self.parse_region_list()
        attributes = self.parse_optional_dictionary_attr_dict()
        self.parse_punctuation(":", " followed by operation type")
        start = self.pos
        inputs, outputs = self._parse_op_type()
        if "op_name__" in attributes and issubclass(kind, UnregisteredOp):
            self.raise_error("xDSL reserves the attribute name 'op_name__'", start)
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

    def _parse_properties(self, name: str, cls: type) -> dict[str, Attribute]:
        if not self.parse_optional_punctuation("<"):
            return {}
        start = self.pos
        if self.ahead == "{":
            properties = self.parse_optional_dictionary_attr_dict()
        elif isinstance(whole := self._nested(self.parse_attribute), DictionaryAttr):
            properties = dict(whole.data)
        elif issubclass(cls, UnregisteredOp):
            properties = {WHOLE_PROPERTIES: whole}
        else:
            message = f"invalid properties {attribute_text(whole)} for op {name}"
            self.raise_error(f"{message}: expected DictionaryAttr", start)
        self.parse_punctuation(">", " to close the properties")
        return properties

    def _parse_op_type(self) -> tuple[Sequence[Attribute], Sequence[Attribute]]:
        if self.ahead == "(":
            return self.parse_signature()
        start, type = self.pos, self.parse_type()
        if not isinstance(type, FunctionType):
            self.raise_error("expected function type", start)
        return type.inputs.data, type.outputs.data

    def _unknown_op(self, message: str, name: str, start: int) -> NoReturn:
        dialect, dot, _ = name.partition(".")
        known = list(self.context.op_names(dialect))
        notes = did_you_mean(name, known)
        if dot and not known:
            notes = (note(f"no dialect '{dialect}' is loaded; see --load"),)
        elif known and not self.context.is_complete(dialect):
            hint = f"tdgen-opt may know only part of '{dialect}'; to add ops, generate them and use --load"
            notes = (*notes, note(hint))
        is_stray = "." not in self.ahead and start == self.pos
        notes += self.context.newer_hint(is_stray and self._dialect_before() or dialect)
        raise error(message, Span(self.source, start), *notes)
