"""The view of an op's class, and its row in the table of intrinsics."""

from tdgen.cpp.python import quote, tuple_of
from tdgen.emit import code
from tdgen.emit.op_constructor import constructor
from tdgen.emit.op_context import OpContext
from tdgen.emit.op_syntax import syntax
from tdgen.emit.op_verifier import verifier, xdsl_traits
from tdgen.emit.views import ClassView, FieldView
from tdgen.ods.model import Attribute, Intrinsic, Member, NativeTrait

_ARITY_PREFIXES = {
    "single": "",
    "optional": "Optional",
    "variadic": "Variadic",
    "nested": "Nested",
}


def op_view(context: OpContext) -> ClassView:
    op, gaps = context.op, context.gaps
    fields = [_field(context, field) for field in context.fields.values()]
    methods = syntax(context)
    verify = verifier(context)
    settings = _settings(context, methods is not None)
    initializer = constructor(context)
    if op.has_custom_lowering and not context.symbols.has_hook("lowering", op.name):
        gaps.add(
            "lowering",
            "its llvmBuilder is no plain intrinsic call",
            op.name,
            "lowering",
        )
    notes = [
        f"- {context.names[f.name]}: {' '.join(f.summary.split())}"
        for f in context.fields.values()
        if f.summary
    ]
    docstring = code.docstring(
        op.summary or f"`{op.name}`",
        op.description,
        "\n".join(["Fields:", *notes]) if notes else "",
        gaps.paragraph(),
    )
    return ClassView(
        op.name,
        context.symbols.classes[op.name],
        op.summary,
        op.description,
        "rt.Op",
        docstring,
        settings,
        fields,
        initializer,
        verify,
        methods.parse if methods else None,
        methods.print if methods else None,
        gaps.found,
    )


def _settings(context: OpContext, has_syntax: bool) -> list[str]:
    op = context.op
    lines = [f"name = {quote(op.name)}"]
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
