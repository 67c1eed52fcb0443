"""Working out the types that a constructor or a parser is not given."""

from collections.abc import Collection, Iterable

from tdgen.ods.format_tree import Directive, Element, Format, Variable, walk
from tdgen.ods.model import Member, Op, TypeRule


def solve(
    rules: Iterable[TypeRule], known: Collection[str], wanted: Collection[str]
) -> tuple[list[TypeRule], list[str]]:
    """Rules in an order that can be followed, and the wanted names left without one."""
    # A rule that only copies a type is preferred, as it always has a translation.
    ordered = sorted(
        rules, key=lambda rule: bool(rule.source) and rule.code != "$_self"
    )
    steps: dict[str, TypeRule] = {}
    while rule := next(
        (
            rule
            for rule in ordered
            if rule.target in wanted
            and rule.target not in steps
            and (not rule.source or rule.source in known or rule.source in steps)
        ),
        None,
    ):
        steps[rule.target] = rule
    return list(steps.values()), [name for name in wanted if name not in steps]


def typed_names(op: Op, element: Element) -> list[str]:
    """The operands and results that the argument of a type directive stands for."""
    if isinstance(element, Variable):
        return [element.name]
    if isinstance(element, Directive) and element.name in ("operands", "results"):
        members = op.operands if element.name == "operands" else op.results
        return [member.name for member in members]
    return []


def solve_format(
    op: Op, format: Format, rules: Iterable[TypeRule]
) -> tuple[list[TypeRule], list[str]]:
    """`solve` for the operand and result types that a format does not spell."""
    known = {attribute.name for attribute in op.attributes}
    for element in walk(format):
        if isinstance(element, Directive) and element.name in (
            "type",
            "functional-type",
        ):
            for argument in element.arguments:
                known.update(typed_names(op, argument))
    members: tuple[Member, ...] = (*op.operands, *op.results)
    wanted = [member.name for member in members if member.name not in known]
    return solve(rules, known, wanted) if wanted else ([], [])
