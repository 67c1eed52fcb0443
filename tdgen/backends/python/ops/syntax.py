"""An op's `parse` and `print`, from its assembly format or its hooks."""

from collections.abc import Hashable

from tdgen.backends.python import assumptions
from tdgen.backends.python.ops.context import OpContext
from tdgen.backends.python.ops.op_views import FormatSyntax, HookSyntax
from tdgen.backends.python.ops.parse_steps import ParserPlanner
from tdgen.backends.python.ops.print_steps import PrinterPlanner
from tdgen.cpp.python import quote
from tdgen.cpp.scope import Untranslatable
from tdgen.ods.format_tree import Cpp, Custom, Format, Variable, is_directive, walk
from tdgen.ods.inference import solve_format
from tdgen.ods.model import Attribute, NativeTrait, TypeRule


def syntax(
    context: OpContext, planned: dict[Hashable, FormatSyntax]
) -> FormatSyntax | HookSyntax | None:
    """None for an op that has only the generic form."""
    op = context.op
    parser, printer = context.hook("parser", op.name), context.hook("printer", op.name)
    if parser and printer:
        return HookSyntax(parser, printer)
    if op.has_custom_syntax:
        if assumed := assumptions.function_syntax(context):
            return assumed
        context.gaps.add(
            "syntax", "its syntax is written in C++", op.name, "parser", "printer"
        )
    if op.unknown_directive:
        what = f"its format has the unknown directive '{op.unknown_directive}'"
        context.gaps.add("syntax", what, op.name, "parser", "printer")
    if op.format is None:
        return None
    _find_gaps(context, op.format)
    steps, unsolved = _type_steps(context, op.format)
    if context.gaps.has("syntax"):
        return None
    infer = context.result_hook if unsolved else None
    key = _planned_from(context, steps), infer
    if key not in planned:
        planned[key] = FormatSyntax(
            ParserPlanner(context).plan(op.format, steps, infer),
            PrinterPlanner(context).plan(op.format),
        )
    return planned[key]


def _planned_from(context: OpContext, steps: list[TypeRule]) -> Hashable:
    """All that the planners look at. Many ops differ only in their types' constraints."""
    op = context.op
    fields = (
        (
            id(f)
            if isinstance(f, Attribute)
            else (f.role, f.arity, f.sizes, f.constraint.cpp_type)
        )
        for f in context.fields.values()
    )
    return (
        id(op.format),
        op.lists_properties,
        *context.names.items(),
        *fields,
        *(id(trait) for trait in op.traits if isinstance(trait, NativeTrait)),
        *((step.target, step.source, context.rules[step]) for step in steps),
    )


def _find_gaps(context: OpContext, format: Format) -> None:
    gaps, symbols = context.gaps, context.symbols
    # A directive's hooks spell its arguments.
    passed = {
        id(e) for c in walk(format) if isinstance(c, Custom) for e in walk(c.arguments)
    }
    for element in walk(format):
        if isinstance(element, Custom):
            name = element.name
            if not (
                symbols.has_hook("directive_parser", name)
                and symbols.has_hook("directive_printer", name)
            ):
                what = f"custom<{name}> is written in C++"
                gaps.add("syntax", what, name, "directive_parser", "directive_printer")
        elif is_directive(element, "prop-dict") and id(element) not in passed:
            # Under MLIR 22 such functions are tried as `<{...}>`, which xevm's spell.
            own = map(context.op.declares, ("parseProperties", "printProperties"))
            if context.op.lists_properties and any(own):
                what = "the syntax of its prop-dict is written in C++"
                gaps.add("syntax", what, context.op.name, "parser", "printer")
        elif isinstance(element, Cpp):
            if isinstance(
                failure := context.snippets.translate(element.code), Untranslatable
            ):
                gaps.untranslated(
                    "syntax", f"the argument {quote(element.code)}", [failure.name]
                )
        elif isinstance(element, Variable) and id(element) not in passed:
            field = context.fields[element.name]
            unspelled = (
                context.kind(field).unspelled if isinstance(field, Attribute) else ()
            )
            if unspelled is None:
                what = f"the syntax of the property '{field.name}' is written in C++"
                gaps.add("syntax", what, context.op.name, "parser", "printer")
            gaps.untranslated("syntax", f"the type of '{field.name}'", unspelled or ())


def _type_steps(context: OpContext, format: Format) -> tuple[list[TypeRule], list[str]]:
    """The rules for the types that the format leaves out, and the results left over."""
    op = context.op
    steps, unsolved = solve_format(op, format, context.usable_rules)
    results = {member.name for member in op.results}
    if not unsolved or context.result_hook and results.issuperset(unsolved):
        return steps, unsolved
    ideal, impossible = solve_format(op, format, context.rules)
    for rule in ideal:
        if isinstance(failure := context.rules[rule], Untranslatable):
            context.gaps.untranslated(
                "syntax", f"the type of '{rule.target}'", [failure.name]
            )
    if impossible:
        context.gaps.add(
            "syntax", "its result types are inferred in C++", op.name, "result_types"
        )
    return steps, unsolved
