"""What planning an op's parser and planning its printer have in common."""

from tdgen.backends.meanings.codecs import class_shape, enum_shape
from tdgen.backends.meanings.package_symbols import PackageSymbols
from tdgen.backends.meanings.trait_table import op_arguments
from tdgen.backends.python.ops.context import OpContext
from tdgen.backends.python.ops.op_views import DirectiveArgument, Place
from tdgen.backends.shared.imports import Code
from tdgen.ods.fields import cpp_path
from tdgen.ods.format_tree import (
    Cpp,
    Directive,
    Element,
    Format,
    Group,
    Variable,
    Whitespace,
    first_parsed,
)
from tdgen.ods.model import AttrConstraint, Attribute, Member, Storage

DICTIONARIES = ("attr-dict", "attr-dict-with-keyword", "prop-dict")


class FormatPlanner:
    def __init__(self, context: OpContext) -> None:
        self.context = context
        self.fields = context.fields
        trait = context.op.trait("SingleBlockImplicitTerminator")
        self.terminator = "".join(op_arguments(trait, context.symbols)) if trait else ""

    def place(self, element: Element) -> Place:
        """For a variable, or for a directive such as `operands`."""
        if isinstance(element, Variable):
            return self.context.place(element.name)
        assert isinstance(element, Directive)
        return Place(element.name, element.name[:-1], "variadic", True)

    def directive_argument(self, element: Element) -> DirectiveArgument:
        match element:
            case Cpp(text):
                code = Code(self.context.snippets.translate(text))
                return DirectiveArgument("code", code=code)
            case Directive("ref", (target,)):
                return self.directive_argument(target)
            case Directive("type", (target,)):
                return DirectiveArgument("type", self.place(target))
            case Directive(name) if name in DICTIONARIES:
                return DirectiveArgument(name.removesuffix("-with-keyword"))
        return DirectiveArgument("field", self.place(element))

    def attribute_codec(self, variable: Variable) -> Code | None:
        """None where the attribute's own will do."""
        field = self.fields[variable.name]
        if variable.is_bare_enum and isinstance(field, Attribute):
            return _bare_enum_codec(field.constraint, self.context.symbols)
        if not (variable.qualified and isinstance(field, Attribute)):
            return None
        constraint = field.constraint
        is_plain = constraint.storage or constraint.is_symbol_name
        is_typed = constraint.type_builder and "NoneType" not in constraint.type_builder
        return None if is_plain or is_typed else Code("rt.WholeAttribute()")

    def type_codec(self, directive: Directive) -> Code | None:
        """For a `type` directive that leaves out the name of the type."""
        target = directive.arguments[0]
        member = self.fields[target.name] if isinstance(target, Variable) else None
        if directive.qualified or not isinstance(member, Member):
            return None
        path = cpp_path(member.constraint.cpp_type)
        codec = class_shape(path, self.context.symbols).codec or ""
        is_stripped = member.arity == "single" and codec.startswith("rt.Stripped")
        return Code(codec) if is_stripped else None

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


def sole_variable(clause: Format) -> Element | None:
    variables = [element for element in clause if isinstance(element, Variable)]
    return variables[0] if len(variables) == 1 else None


def _bare_enum_codec(
    constraint: AttrConstraint, symbols: PackageSymbols
) -> Code | None:
    if constraint.is_property or not (enum := constraint.enum):
        return None
    form = () if constraint.storage else cpp_path(constraint.cpp_type)
    storage = Storage("enum", attribute_form=form)
    return Code(enum_shape(enum, symbols, storage, quoted=not enum.separator).codec)
