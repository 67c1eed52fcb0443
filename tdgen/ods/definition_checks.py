"""What mlir-tblgen demands of the format of a type or attribute."""

from itertools import pairwise

from tdgen.diagnostics import did_you_mean, note
from tdgen.ods.format_checks import Checker, check_custom_argument
from tdgen.ods.format_tree import (
    Clauses,
    Custom,
    Directive,
    Element,
    FormatError,
    Group,
    Literal,
    Variable,
    Whitespace,
    first_parsed,
    is_directive,
    parameter_names,
)
from tdgen.ods.model import Definition


def check_definition_format(definition: Definition) -> None:
    """Raises the first error."""
    checker = _DefinitionChecker(definition)
    checker.sequence(definition.format)
    for name, parameter in checker.spelled.items():
        if name not in checker.bound and not parameter.default:
            raise FormatError(
                f"format is missing reference to parameter: {name}",
                0,
                note(f"suggest adding '${name}' to the format"),
            )
    for element, following in pairwise(definition.format):
        is_open = any(checker.spelled[name].default for name in checker.names(element))
        if is_directive(element, "struct") and is_open and following == Literal(","):
            raise FormatError(
                "`struct` directive with optional parameters cannot be followed by a "
                "comma literal",
                following.offset,
            )


class _DefinitionChecker(Checker):
    def __init__(self, definition: Definition) -> None:
        self.definition = definition
        self.spelled = {p.name: p for p in definition.parameters if not p.is_self_type}
        self.bound: set[str] = set()

    def names(self, *elements: Element) -> list[str]:
        return parameter_names(elements, self.spelled)

    def element(self, element: Element) -> None:
        match element:
            case Variable(is_bare_enum=False):
                self.bind(self.known(element), element)
            case Directive("params"):
                for name in self.spelled:
                    self.bind(name, element)
            case Directive("struct"):
                self.struct(element)
            case Directive("ref", (target,)):
                if (
                    not isinstance(target, Variable)
                    or self.known(target) not in self.bound
                ):
                    raise FormatError(
                        "the target of 'ref' must be bound before it is referenced",
                        target.offset,
                    )
            case Custom():
                for argument in element.arguments:
                    check_custom_argument(argument, ())
                    self.element(argument)
            case Group():
                self.sequence(element.then + element.otherwise)
                self.group(element)
            case Variable() | Directive() | Clauses():
                raise FormatError("unsupported directive kind", element.offset)

    def known(self, variable: Variable) -> str:
        if variable.name in self.spelled:
            return variable.name
        if any(p.name == variable.name for p in self.definition.parameters):
            raise FormatError(
                "unexpected self type parameter in assembly format", variable.offset
            )
        raise FormatError(
            f"'{self.definition.name}' has no parameter named '{variable.name}'",
            variable.offset,
            *did_you_mean(variable.name, self.spelled),
        )

    def bind(self, name: str, element: Element) -> None:
        if name in self.bound:
            raise FormatError(f"duplicate parameter '{name}'", element.offset)
        self.bound.add(name)

    def struct(self, directive: Directive) -> None:
        for argument in directive.arguments:
            is_all = is_directive(argument, "params") and len(directive.arguments) == 1
            if not (is_all or isinstance(argument, Variable | Custom)):
                raise FormatError(
                    "expected a parameter, custom directive or params directive in "
                    "`struct` arguments list",
                    argument.offset,
                )
            self.element(argument)
            if isinstance(argument, Custom) and (
                len(argument.arguments) != 1 or not self.names(argument)
            ):
                raise FormatError(
                    "a `custom` directive nested within a `struct` must be passed one "
                    "parameter",
                    argument.offset,
                )

    def group(self, group: Group) -> None:
        if not isinstance(first_parsed(group.then), Literal | Variable | Custom):
            raise FormatError(
                "first parsable element of an optional group must be a literal, "
                "variable, or custom directive",
                group.offset,
            )
        for element in group.then + group.otherwise:
            for name in self.names(element):
                if not self.spelled[name].default:
                    raise FormatError(
                        "parameters in an optional group must be optional",
                        element.offset,
                        note(f"suggest declaring '{name}' with 'OptionalParameter'"),
                    )
        anchor = group.anchor
        if isinstance(anchor, Literal | Whitespace | Group):
            raise FormatError(
                "optional group anchor must be a parameter or directive", anchor.offset
            )
        if isinstance(anchor, Custom) and not self.names(anchor):
            raise FormatError(
                "`custom` directive with no bound parameters cannot be used as optional "
                "group anchor",
                anchor.offset,
            )
