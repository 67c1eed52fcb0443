"""An op's `parse` and `print`, from its assembly format or its hooks."""

from typing import NamedTuple

from tdgen.backends.python.op_context import OpContext
from tdgen.backends.python.op_parsing import ParserWriter
from tdgen.backends.python.op_printing import PrinterWriter
from tdgen.cpp.python import quote
from tdgen.cpp.scope import Untranslatable
from tdgen.ods.format_tree import Cpp, Custom, Format, Variable, walk
from tdgen.ods.inference import solve_format
from tdgen.ods.model import Attribute, TypeRule


class Syntax(NamedTuple):
    parse: list[str]
    print: list[str]


def syntax(context: OpContext) -> Syntax | None:
    """None for an op that has only the generic form."""
    op, symbols = context.op, context.symbols
    parser, printer = symbols.hook_of("parser", op.name), symbols.hook_of(
        "printer", op.name
    )
    if parser and printer:
        return Syntax(
            ["p = rt.OpParser(cls, parser)", f"{parser}(p)", "return p.finish()"],
            [f"{printer}(rt.OpPrinter(self, printer))"],
        )
    if op.has_custom_syntax:
        context.gaps.add(
            "syntax", "its syntax is written in C++", op.name, "parser", "printer"
        )
    if op.format is None:
        return None
    _find_gaps(context, op.format)
    steps, unsolved = _type_steps(context, op.format)
    if context.gaps.has("syntax"):
        return None
    finish = context.result_hook if unsolved else None
    return Syntax(
        ParserWriter(context).write(op.format, steps, finish or ""),
        PrinterWriter(context).write(op.format),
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
