"""An op's `__init__`."""

import re

from tdgen.backends.python.ops.context import OpContext
from tdgen.backends.python.ops.op_views import Constructor, Parameter, Parts
from tdgen.backends.shared import names
from tdgen.backends.shared.imports import Code
from tdgen.ods.inference import solve
from tdgen.ods.model import Attribute, Member, TypeRule

_ITEMS = {
    "operand": "rt.Value",
    "result": "rt.Attribute",
    "region": "rt.Body",
    "successor": "rt.Block",
}
_LITERAL = re.compile(r'-?[\d.]+|True|False|"[^"\\]*"|enums\.\w+\.\w+|\(\)')
# The plain values that stand for an attribute whose definition has no builder.
_ALSO_TAKEN = {
    "builtin.IntegerAttr": "int",
    "builtin.FloatAttr": "float",
    "builtin.StringAttr": "str",
    "builtin.SymbolRefAttr": "Sequence[str]",
    "builtin.ArrayAttr": "Sequence[Any]",
    "builtin.DenseIntOrFPElementsAttr": "Sequence[Any]",
}
_NONE = Code("None")
_LOCATION = Code("rt.Location | None")


def constructor(context: OpContext) -> Constructor:
    op = context.op
    steps, given = _result_rules(context)
    taken = names.Namespace(names.OP_MEMBERS, context.names.values())
    variables = dict(context.names)
    for member in sorted(op.results, key=lambda member: member.name not in given):
        variables[member.name] = taken.add(context.type_name(member.name))
    sizes = {member.sizes for member in op.operands}
    attributes = [field for field in op.attributes if field.name not in sizes]
    inferred = {member.name for member in op.results}.difference(given)
    parameters = [
        (
            _attribute(context, field)
            if isinstance(field, Attribute)
            else _member(field, variables[field.name])
        )
        for field in (*op.arguments, *op.successors, *op.regions, *op.results)
        if field.name not in sizes and field.name not in inferred
    ]
    parameters.sort(key=lambda parameter: parameter.default is not None)
    parameters += [
        _inferred(member, variables[member.name])
        for member in op.results
        if member.name in inferred
    ]
    location = taken.add("loc")
    parameters.append(Parameter(location, _LOCATION, _NONE, True))
    uses_hook = len(steps) + len(given) < len(op.results)
    operands, results, successors, regions = (
        [variables[member.name] for member in members]
        for members in (op.operands, op.results, op.successors, op.regions)
    )
    known = {m.name: variables[m.name] for m in (*op.operands, *op.results)}
    return Constructor(
        parameters,
        [variables[field.name] for field in attributes],
        [
            context.inference(step, variables[step.target], known.get(step.source, ""))
            for step in steps
        ],
        Parts(
            operands,
            results,
            successors,
            regions,
            context.result_hook if uses_hook else None,
        ),
        location,
    )


def _result_rules(context: OpContext) -> tuple[list[TypeRule], list[str]]:
    """The rules that give result types, and the results whose types must be given."""
    op = context.op
    results = [member.name for member in op.results]
    known = [field.name for field in op.arguments if not _may_lack_type(field)]
    # A variadic result's length does not follow from a type alone.
    rules = [
        rule
        for rule in context.usable_rules
        if rule.code != "$_self"
        or _arity(context, rule.target) in ("single", _arity(context, rule.source))
    ]
    steps, given = solve(rules, known, results)
    if not given:
        return steps, given
    if context.result_hook:
        return [], []
    # One given type may settle the others.
    steps, rest = solve(
        rules, [*known, given[0]], [r for r in results if r != given[0]]
    )
    return steps, [given[0], *rest]


def _arity(context: OpContext, name: str) -> str:
    field = context.fields.get(name)
    return field.arity if isinstance(field, Member) else "single"


def _may_lack_type(field: Member | Attribute) -> bool:
    return field.optional if isinstance(field, Attribute) else field.arity == "optional"


def _member(member: Member, name: str) -> Parameter:
    item, is_region = _ITEMS[member.role], member.role == "region"
    if member.arity == "optional" or (is_region and member.arity == "single"):
        return Parameter(name, Code(f"{item} | None"), _NONE)
    if member.arity == "single":
        return Parameter(name, Code(item))
    inner = f"Sequence[{item}]" if member.arity == "nested" else item
    return Parameter(name, Code(f"Sequence[{inner}]"), Code("()"))


def _inferred(result: Member, name: str) -> Parameter:
    """A result type that need not be given, but may be."""
    item = "Sequence[rt.Attribute]" if result.arity == "variadic" else "rt.Attribute"
    return Parameter(name, Code(f"{item} | None"), _NONE, True)


def _attribute(context: OpContext, attribute: Attribute) -> Parameter:
    kind, name = context.kind(attribute), context.names[attribute.name]
    if attribute.is_unit:
        return Parameter(name, Code("bool"), Code("False"))
    plain = kind.plain or _ALSO_TAKEN.get(kind.stored, "")
    plain = plain.replace("Sequence[rt.Attribute]", "Sequence[Any]")
    if plain.startswith("enums.") and " " not in plain:
        plain += " | str"
    annotation = " | ".join(dict.fromkeys(filter(None, (plain, kind.stored))))
    annotation = "Any" if kind.plain == "Any" else annotation
    if not attribute.may_be_omitted:
        return Parameter(name, Code(annotation))
    default = None if attribute.optional else context.default(attribute)
    if default and _LITERAL.fullmatch(default) and _suits(default, kind.plain):
        return Parameter(name, Code(annotation), Code(default))
    if "None" not in annotation and annotation != "Any":
        annotation += " | None"
    return Parameter(name, Code(annotation), _NONE)


def _suits(literal: str, annotation: str) -> bool:
    """C++ converts more freely than a type checker does."""
    if literal.startswith("enums."):
        return annotation == literal.rpartition(".")[0]
    if literal == "()":
        return annotation.startswith("Sequence")
    if literal in ("True", "False"):
        return annotation == "bool"
    return annotation in (
        ("str",) if literal[0] == '"' else ("float", "int" * ("." not in literal))
    )
