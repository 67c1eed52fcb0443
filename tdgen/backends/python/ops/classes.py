"""The view of an op's class."""

from collections.abc import Hashable
from operator import attrgetter
from typing import NamedTuple

from tdgen.backends.meanings import trait_table
from tdgen.backends.meanings.constraints import ConstraintTable
from tdgen.backends.meanings.snippets import Snippets
from tdgen.backends.python import assumptions
from tdgen.backends.python.cpp_methods import Lacking
from tdgen.backends.python.interfaces import InterfaceTable
from tdgen.backends.python.ops.constructor import constructor
from tdgen.backends.python.ops.context import OpContext, as_code
from tdgen.backends.python.ops.op_views import (
    AttributeField,
    Body,
    FormatSyntax,
    HookMethod,
    InterfaceMethod,
    MemberField,
    OpView,
    OwnMethod,
    Settings,
)
from tdgen.backends.python.ops.syntax import syntax
from tdgen.backends.python.ops.verifier import verification, xdsl_traits
from tdgen.backends.shared import names
from tdgen.backends.shared.gaps import Gap, GapList
from tdgen.backends.shared.imports import Code
from tdgen.ods.model import Attribute, Member, NativeTrait, Op

# What `Op.shape` covers.
_IN_SHAPE = ("arguments", "results", "regions", "successors", "traits", "format")
_NOT_IN_BODY = ("name", "class_name", "summary", "description", "span", "intrinsic")
_rest_of_body = attrgetter(
    *sorted(set(Op.__match_args__) - {*_IN_SHAPE, *_NOT_IN_BODY, "classes", "record"})
)


class Plan(NamedTuple):
    """The parts of an op's view that do not mention its name."""

    bases: list[Code]
    body: Body
    notes: str
    gaps: list[Gap]
    assumptions: list[Gap]
    # Whether a method is translated from C++, or hidden by a field.
    is_loosely_typed: bool
    lacking: list[Lacking]


class OpViews:
    """Makes the views of a dialect's ops. Ops that differ only in name share the work."""

    def __init__(
        self,
        table: ConstraintTable,
        snippets: Snippets,
        interfaces: InterfaceTable,
    ) -> None:
        self._interfaces = interfaces
        self._table = table
        self._snippets = snippets
        symbols = table.symbols
        self._hooked = {
            name.partition("::")[0]
            for kind, name in symbols.hooks.keys
            if kind not in ("lowering", "builder")
        }
        self._syntaxes: dict[Hashable, FormatSyntax] = {}
        self._plans: dict[Hashable, Plan] = {}
        ops = symbols.dialect.ops
        mnemonics = [op.name.partition(".")[2] or op.name for op in ops]
        functions = names.Namespace(names.BUILD_NAMES).add_all(
            (mnemonic, names.snake_case(mnemonic)) for mnemonic in mnemonics
        )
        self._functions = {op.name: n for op, n in zip(ops, functions, strict=True)}

    def view(self, op: Op) -> OpView:
        is_alone = op.name in self._hooked or self._table.symbols.translation
        shape = op.name if is_alone else (op.shape, _rest_of_body(op))
        plan = self._plans.get(shape)
        if plan is None:
            plan = self._plan(op)
            # A gap names its op.
            if not (plan.gaps or plan.assumptions):
                self._plans[shape] = plan
        if plan.is_loosely_typed:
            self._interfaces.translated.add("ops")
        self._interfaces.report(op, plan.lacking)
        symbols, gaps = self._table.symbols, GapList(op.name, op.span)
        gaps.found += plan.gaps
        if op.has_custom_lowering and not symbols.has_hook("lowering", op.name):
            what = "its llvmBuilder is no plain intrinsic call"
            gaps.add("lowering", what, op.name, "lowering")
        symbols.explain(gaps)
        return OpView(
            op.name,
            symbols.classes[op.name],
            self._functions[op.name],
            op.summary,
            op.description,
            (
                op.summary or f"`{op.name}`",
                op.description,
                plan.notes,
                gaps.paragraph(),
            ),
            plan.bases,
            plan.body,
            plan.body,
            gaps.found,
            plan.assumptions,
            op,
        )

    def _plan(self, op: Op) -> Plan:
        context = OpContext(op, self._table, self._snippets)
        bases = self._interfaces.bases(op)
        return _plan(context, bases, self._interfaces, self._syntaxes)


def _plan(
    context: OpContext,
    bases: list[Code],
    interfaces: InterfaceTable,
    planned: dict[Hashable, FormatSyntax],
) -> Plan:
    fields = [_field(context, field) for field in context.fields.values()]
    spelling = syntax(context, planned)
    checks, hooked = verification(context)
    methods: list[HookMethod | InterfaceMethod | OwnMethod] = [*hooked]
    is_loose, lacking = False, list[Lacking]()
    if bases or context.symbols.translation:
        taken = context.names.values()
        own, is_loose, lacking = interfaces.own_methods(
            context.op, context.variables, taken
        )
        methods += own
    body = Body(
        _settings(context),
        fields,
        constructor(context),
        checks,
        spelling,
        methods,
    )
    lines = [
        f"- {context.names[f.name]}: {' '.join(f.summary.split())}"
        for f in context.fields.values()
        if f.summary
    ]
    notes = "\n".join(["Fields:", *lines]) if lines else ""
    return Plan(
        [*bases, Code("rt.Op")],
        body,
        notes,
        context.gaps.found,
        context.assumptions.found,
        is_loose,
        lacking,
    )


def _settings(context: OpContext) -> Settings:
    op = context.op
    interfaces = (
        trait.name
        for trait in op.traits
        if isinstance(trait, NativeTrait) and (trait.is_interface or _is_marker(trait))
    )
    return Settings(
        xdsl_traits(context),
        list(dict.fromkeys(interfaces)),
        [r for r in ("operand", "result") if op.trait(f"AttrSized{r.title()}Segments")],
        op.default_dialect,
        assumptions.default_dialect_hook(context),
    )


def _is_marker(trait: NativeTrait) -> bool:
    """Whether nothing else in the class shows the trait."""
    shows = trait_table.meaning_of(trait) not in (None, trait_table.CHECKS_NOTHING)
    return not shows and not trait.name.startswith("AttrSized")


def _field(
    context: OpContext, field: Member | Attribute
) -> MemberField | AttributeField:
    name = context.names[field.name]
    if isinstance(field, Member):
        constraint = as_code(context.table.check(field.constraint).code)
        return MemberField(
            field.name,
            name,
            field.role,
            field.arity,
            field.sizes,
            constraint,
            field.is_named,
        )
    default = as_code(context.default(field))
    is_optional = field.optional or field.is_unit or bool(field.default and not default)
    kind = Code(context.kind(field).code)
    return AttributeField(field.name, name, is_optional, kind, default)
