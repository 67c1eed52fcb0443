"""What writing an op's parser and writing its printer have in common."""

from tdgen.backends.python.codecs import class_shape
from tdgen.backends.python.op_context import OpContext
from tdgen.backends.python.statements import Statements
from tdgen.backends.python.trait_table import op_arguments
from tdgen.cpp.python import quote
from tdgen.ods.fields import cpp_path
from tdgen.ods.format_tree import (
    Directive,
    Element,
    Format,
    Group,
    Variable,
    Whitespace,
    first_parsed,
)
from tdgen.ods.model import Attribute, Member

ATTR_DICT = ("attr-dict", "attr-dict-with-keyword")
ALL_OF_A_ROLE = ("operands", "regions", "successors")


class ElementWriter:
    """`OpParser` and `OpPrinter` name their steps alike, so one method writes both."""

    def __init__(self, context: OpContext) -> None:
        self.context = context
        self.fields = context.fields
        self.out = Statements()
        trait = context.op.trait("SingleBlockImplicitTerminator")
        self.terminator = "".join(op_arguments(trait, context.symbols)) if trait else ""

    def step(self, element: Variable | Directive, *region_options: str) -> None:
        if isinstance(element, Variable):
            field, name = self.fields[element.name], quote(element.name)
            if isinstance(field, Attribute):
                self.out.call("p.attribute", name, *self.qualifier(element))
            else:
                self.out.call(
                    f"p.{field.role}", name, *region_options * (field.role == "region")
                )
        elif element.name in ALL_OF_A_ROLE:
            self.out.call(
                "p.all",
                quote(element.name[:-1]),
                *region_options * (element.name == "regions"),
            )
        elif element.name == "functional-type":
            self.out.call(
                "p.functional_type", *(quote(typed(a)) for a in element.arguments)
            )
        elif (name := typed(element.arguments[0])).startswith("*"):
            self.out.call("p.all_types", quote(name[1:]))
        else:
            self.out.call("p.type", quote(name), *self._type_codec(name, element))

    def qualifier(self, variable: Variable) -> list[str]:
        field = self.fields[variable.name]
        if not (variable.qualified and isinstance(field, Attribute)):
            return []
        constraint = field.constraint
        is_plain = constraint.storage or constraint.is_symbol_name
        is_typed = constraint.type_builder and "NoneType" not in constraint.type_builder
        return [] if is_plain or is_typed else ["rt.WholeAttribute()"]

    def _type_codec(self, name: str, directive: Directive) -> list[str]:
        member = self.fields[name]
        if (
            directive.qualified
            or not isinstance(member, Member)
            or member.arity != "single"
        ):
            return []
        codec = class_shape(
            cpp_path(member.constraint.cpp_type), self.context.symbols
        ).codec
        return [codec] if codec and codec.startswith("rt.Stripped") else []

    def is_unit(self, element: Element) -> bool:
        field = self.fields[element.name] if isinstance(element, Variable) else None
        return isinstance(field, Attribute) and field.is_unit

    def may_be_absent(self, element: Element) -> bool:
        field = self.fields[element.name] if isinstance(element, Variable) else None
        return isinstance(field, Attribute) and field.optional

    def flag_of_group(self, group: Group) -> Element | None:
        """The unit attribute that the group's other elements stand for."""
        is_first = group.anchor is first_parsed(group.then)
        return group.anchor if self.is_unit(group.anchor) and not is_first else None

    def flag_of_clause(self, clause: Format) -> Element | None:
        rest = [
            element for element in clause[1:] if not isinstance(element, Whitespace)
        ]
        return rest[0] if len(rest) == 1 and self.is_unit(rest[0]) else None


def typed(element: Element) -> str:
    """The runtime's name for the argument of a type directive."""
    assert isinstance(element, Variable | Directive)
    return element.name if isinstance(element, Variable) else "*" + element.name[:-1]


def sole_variable(clause: Format) -> Element | None:
    variables = [element for element in clause if isinstance(element, Variable)]
    return variables[0] if len(variables) == 1 else None
