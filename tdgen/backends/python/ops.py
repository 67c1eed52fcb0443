"""The view of an op's class, and its row in the table of intrinsics."""

from collections.abc import Hashable
from typing import NamedTuple

from tdgen.backends.python import code
from tdgen.backends.python.constraints import ConstraintTable
from tdgen.backends.python.gaps import GapList
from tdgen.backends.python.op_constructor import constructor
from tdgen.backends.python.op_context import OpContext, Snippets
from tdgen.backends.python.op_syntax import Syntax, syntax
from tdgen.backends.python.op_verifier import hook_methods, verifier, xdsl_traits
from tdgen.backends.python.views import ClassView, FieldView, MethodView
from tdgen.cpp.python import quote, tuple_of
from tdgen.ods.model import Attribute, Intrinsic, Member, NativeTrait, Op

_ARITY_PREFIXES = {
    "single": "",
    "optional": "Optional",
    "variadic": "Variadic",
    "nested": "Nested",
}
_BY_IDENTITY = ("arguments", "results", "regions", "successors", "traits")
_NOT_IN_BODY = ("name", "class_name", "summary", "description", "span", "intrinsic")
_NOT_BY_VALUE = {*_BY_IDENTITY, "format", *_NOT_IN_BODY}


class _Body(NamedTuple):
    """The parts of an op's class that do not mention its name."""

    settings: list[str]
    fields: list[FieldView]
    constructor: MethodView
    verify: list[str]
    syntax: Syntax | None
    notes: str
    methods: list[MethodView]


class OpViews:
    """Makes the views of a dialect's ops. Ops that differ only in name share the work."""

    def __init__(self, table: ConstraintTable, snippets: Snippets) -> None:
        self._table = table
        self._snippets = snippets
        self._hooked = {name for _, name in table.symbols.hooks.keys}
        self._bodies: dict[Hashable, _Body] = {}

    def view(self, op: Op) -> ClassView:
        gaps = GapList(op.name, op.span)
        shape = op.name if op.name in self._hooked else _shape(op)
        body = self._bodies.get(shape)
        if body is None:
            context = OpContext(op, self._table, self._snippets)
            body, gaps = _body(context), context.gaps
            # A gap names its op.
            if not gaps.found:
                self._bodies[shape] = body
        symbols = self._table.symbols
        if op.has_custom_lowering and not symbols.has_hook("lowering", op.name):
            what = "its llvmBuilder is no plain intrinsic call"
            gaps.add("lowering", what, op.name, "lowering")
        docstring = code.docstring(
            op.summary or f"`{op.name}`", op.description, body.notes, gaps.paragraph()
        )
        return ClassView(
            op.name,
            symbols.classes[op.name],
            op.summary,
            op.description,
            "rt.Op",
            docstring,
            [f"name = {quote(op.name)}", *body.settings],
            body.fields,
            body.constructor,
            body.verify,
            body.syntax.parse if body.syntax else None,
            body.syntax.print if body.syntax else None,
            gaps.found,
            body.methods,
        )


def _shape(op: Op) -> Hashable:
    """All that a body may depend on.

    Members and traits count by identity, as the reader shares equal ones and hashing a
    predicate tree is slow.
    """
    parts = vars(op)
    return (
        *[tuple(map(id, parts[name])) for name in _BY_IDENTITY],
        id(op.format),
        *[value for name, value in parts.items() if name not in _NOT_BY_VALUE],
    )


def _body(context: OpContext) -> _Body:
    fields = [_field(context, field) for field in context.fields.values()]
    methods = syntax(context)
    verify = verifier(context)
    settings = _settings(context, methods is not None)
    initializer = constructor(context)
    lines = [
        f"- {context.names[f.name]}: {' '.join(f.summary.split())}"
        for f in context.fields.values()
        if f.summary
    ]
    notes = "\n".join(["Fields:", *lines]) if lines else ""
    return _Body(
        settings, fields, initializer, verify, methods, notes, hook_methods(context)
    )


def _settings(context: OpContext, has_syntax: bool) -> list[str]:
    op = context.op
    lines: list[str] = []
    if traits := xdsl_traits(context):
        lines += code.call("traits = rt.traits", traits, 1)
    lines += interfaces(
        [t for t in op.traits if isinstance(t, NativeTrait) and t.is_interface]
    )
    roles = [
        r for r in ("operand", "result") if op.trait(f"AttrSized{r.title()}Segments")
    ]
    if roles:
        lines.append(f"sized_segments = {tuple_of(code.quoted(roles))}")
    if op.default_dialect:
        lines.append(f"default_dialect = {quote(op.default_dialect)}")
    return lines + ["has_syntax = True"] * has_syntax


def interfaces(traits: list[NativeTrait]) -> list[str]:
    listed = code.quoted(dict.fromkeys(trait.name for trait in traits))
    if len(listed) == 1:
        return [f"interfaces = {tuple_of(listed)}"]
    return code.bracketed("interfaces = (", listed, ")", 1) if listed else []


def _field(context: OpContext, field: Member | Attribute) -> FieldView:
    name, arguments = context.names[field.name], [quote(field.name)]
    if isinstance(field, Member):
        descriptor = _ARITY_PREFIXES[field.arity] + field.role.title()
        arguments += [quote(field.sizes)] * (field.arity == "nested")
    else:
        default = context.default(field)
        is_optional = field.optional or field.is_unit or (field.default and not default)
        descriptor = "OptionalAttr" if is_optional else "Attr"
        arguments += [
            context.kind(field).code,
            *([f"lambda: {default}"] if default else []),
        ]
    return FieldView(
        field.name, name, code.call(f"{name} = rt.{descriptor}", arguments, 1)
    )


def intrinsic_row(name: str, intrinsic: Intrinsic) -> list[str]:
    arguments = [quote(intrinsic.name)]
    if intrinsic.overloaded_results:
        arguments.append(f"overloaded_results={intrinsic.overloaded_results}")
    if intrinsic.overloaded_operands:
        arguments.append(f"overloaded_operands={intrinsic.overloaded_operands}")
    if intrinsic.immediates:
        entries = ", ".join(f"{i}: {quote(field)}" for i, field in intrinsic.immediates)
        arguments.append(f"immediates={{{entries}}}")
    return code.call(f"INTRINSICS[{quote(name)}] = rt.Intrinsic", arguments, 0)
