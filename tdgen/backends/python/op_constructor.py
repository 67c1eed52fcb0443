"""An op's `__init__`."""

import re
from typing import NamedTuple

from tdgen.backends.python import code, names
from tdgen.backends.python.op_context import OpContext
from tdgen.backends.python.views import MethodView
from tdgen.cpp.python import quote
from tdgen.ods.inference import solve
from tdgen.ods.model import Attribute, Member

_ITEMS = {
    "operand": "rt.Value",
    "result": "rt.Attribute",
    "region": "rt.Body",
    "successor": "rt.Block",
}
_LITERAL = re.compile(r'-?[\d.]+|True|False|"[^"\\]*"|enums\.\w+\.\w+|\(\)')


class _Argument(NamedTuple):
    field: str
    name: str
    annotation: str
    default: str = ""

    def __str__(self) -> str:
        return f"{self.name}: {self.annotation}" + (
            self.default and f" = {self.default}"
        )


def constructor(context: OpContext) -> MethodView:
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
    if given and context.result_hook:
        steps, given = [], []
    elif given:
        # One given type may settle the others.
        rest = solve(rules, [*known, given[0]], [r for r in results if r != given[0]])
        steps, given = rest[0], [given[0], *rest[1]]
    taken = names.Namespace({*names.OP_MEMBERS, *context.names.values()})
    arguments = [
        (
            _attribute(context, field)
            if isinstance(field, Attribute)
            else _member(field, context.names[field.name])
        )
        for field in (*op.arguments, *op.successors, *op.regions)
        if all(field.name != member.sizes for member in op.operands)
    ]
    for member in op.results:
        if member.name in given:
            suffix = "_types" if member.arity == "variadic" else "_type"
            stem = names.snake_case(member.name).rstrip("_")
            arguments.append(_member(member, taken.add(stem + suffix)))
    arguments.sort(key=lambda argument: bool(argument.default))
    builder = taken.add("build")
    entries = [f"{quote(argument.field)}: {argument.name}" for argument in arguments]
    body = code.bracketed(
        f"{builder} = rt.OpBuilder(self, {{", entries, "})", code.METHOD_BODY
    )
    if len(body) > 1:
        listed = code.bracketed("{", entries, "},", code.METHOD_BODY + 1)
        body = [f"{builder} = rt.OpBuilder(", *code.indented(["self,", *listed]), ")"]
    for step in steps:
        body += code.call(*context.inference(builder, step), code.METHOD_BODY)
    uses_hook = context.result_hook and len(steps) + len(given) < len(results)
    body.append(f"{builder}.finish({context.result_hook if uses_hook else ''})")
    signature = code.bracketed(
        "def __init__(", ["self", *map(str, arguments)], ") -> None:", 1
    )
    return MethodView(signature, body)


def _arity(context: OpContext, name: str) -> str:
    field = context.fields.get(name)
    return field.arity if isinstance(field, Member) else "single"


def _may_lack_type(field: Member | Attribute) -> bool:
    return field.optional if isinstance(field, Attribute) else field.arity == "optional"


def _member(member: Member, name: str) -> _Argument:
    item = _ITEMS[member.role]
    if member.arity == "optional" or (member.role, member.arity) == (
        "region",
        "single",
    ):
        return _Argument(member.name, name, f"{item} | None", "None")
    if member.arity == "single":
        return _Argument(member.name, name, item)
    inner = f"Sequence[{item}]" if member.arity == "nested" else item
    return _Argument(member.name, name, f"Sequence[{inner}]", "()")


def _attribute(context: OpContext, attribute: Attribute) -> _Argument:
    kind, name = context.kind(attribute), context.names[attribute.name]
    if attribute.is_unit:
        return _Argument(attribute.name, name, "bool", "False")
    annotation = " | ".join(dict.fromkeys(filter(None, (kind.plain, kind.stored))))
    annotation = "Any" if kind.plain == "Any" else annotation
    if not attribute.may_be_omitted:
        return _Argument(attribute.name, name, annotation)
    default = None if attribute.optional else context.default(attribute)
    if default and _LITERAL.fullmatch(default) and _suits(default, kind.plain):
        return _Argument(attribute.name, name, annotation, default)
    if "None" not in annotation and annotation != "Any":
        annotation += " | None"
    return _Argument(attribute.name, name, annotation, "None")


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
