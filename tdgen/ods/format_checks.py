"""What mlir-tblgen demands of a format, with its phrases and a suggested fix."""

from collections.abc import Iterator

from tdgen.diagnostics import did_you_mean, note
from tdgen.ods.format_tree import (
    Clauses,
    Cpp,
    Custom,
    Directive,
    Element,
    Format,
    FormatError,
    Group,
    Literal,
    Variable,
    Whitespace,
    first_parsed,
    is_directive,
)
from tdgen.ods.inference import solve_format, typed_names
from tdgen.ods.model import Attribute, Member, Op

_ATTR_DICT = ("attr-dict", "attr-dict-with-keyword")
_BULK = ("operands", "regions", "successors")


def check_op_format(op: Op, format: Format) -> list[FormatError]:
    """Raises the first error, and returns the warnings."""
    checker = _OpChecker(op)
    checker.sequence(format)
    checker.completeness(format)
    checker.neighbours(format)
    return list(checker.warnings(format))


class Checker:
    """What the formats of ops have in common with those of types and attributes."""

    def sequence(self, elements: Format) -> None:
        for element in elements:
            if isinstance(element, Cpp) or is_directive(element, "ref"):
                raise FormatError(
                    "strings and 'ref' may only be used as 'custom' directive arguments",
                    element.offset,
                )
            self.element(element)

    def element(self, element: Element) -> None:
        raise NotImplementedError


class _OpChecker(Checker):
    def __init__(self, op: Op) -> None:
        self.op = op
        self.fields = op.fields
        self.bound: set[str] = set()

    def field(self, variable: Variable) -> Member | Attribute:
        if variable.name not in self.fields:
            raise FormatError(
                f"expected variable to refer to an argument, region, result, or "
                f"successor, but '{self.op.name}' has no '{variable.name}'",
                variable.offset,
                *did_you_mean(variable.name, self.fields),
            )
        return self.fields[variable.name]

    def bind(self, key: str, what: str, element: Element) -> None:
        if key in self.bound:
            raise FormatError(f"{what} is already bound", element.offset)
        self.bound.add(key)

    def element(self, element: Element) -> None:
        match element:
            case Variable():
                self.variable(element)
            case Directive():
                self.directive(element)
            case Custom():
                for argument in element.arguments:
                    check_custom_argument(argument, ("type", "prop-dict", *_ATTR_DICT))
                    self.element(argument)
            case Group():
                self.sequence(element.then)
                self.sequence(element.otherwise)
                self.group(element)
            case Clauses():
                for clause in element.clauses:
                    self.sequence(clause)
                    for member in clause:
                        self.clause_member(member)

    def variable(self, variable: Variable) -> None:
        field = self.field(variable)
        role = field.role if isinstance(field, Member) else "attribute"
        is_enum = isinstance(field, Attribute) and field.constraint.enum
        if variable.is_bare_enum and not is_enum:
            raise FormatError(
                "'enum' directive expects an enum attribute", variable.offset
            )
        if role == "result":
            raise FormatError(
                "result variables can only be used as a child to a 'type' directive",
                variable.offset,
                note(f"suggest writing 'type(${variable.name})'"),
            )
        self.bind(variable.name, f"{role} '{variable.name}'", variable)

    def directive(self, directive: Directive) -> None:
        name = directive.name
        if name in _ATTR_DICT:
            self.bind("attr-dict", "'attr-dict' directive", directive)
        elif name == "prop-dict":
            self.bind("prop-dict", "'prop-dict' directive", directive)
        elif name in _BULK:
            for member in getattr(self.op, name):
                self.bind(member.name, f"{member.role} '{member.name}'", directive)
        elif name in ("type", "functional-type"):
            for argument in directive.arguments:
                for typed in self.typed(argument):
                    self.bind(f"type({typed})", f"'type' of '{typed}'", argument)
        elif name == "ref":
            self.reference(directive.arguments[0])
        else:
            where = "a 'type' directive" if name == "results" else "a type or attribute"
            raise FormatError(f"'{name}' can only be used in {where}", directive.offset)

    def typed(self, argument: Element) -> list[str]:
        if isinstance(argument, Variable):
            field = self.field(argument)
            valid = isinstance(field, Member) and field.role in ("operand", "result")
        else:
            valid = is_directive(argument, "operands", "results")
        if not valid:
            raise FormatError(
                "'type' directive expects an operand, a result, 'operands' or 'results'",
                argument.offset,
            )
        return typed_names(self.op, argument)

    def reference(self, target: Element) -> None:
        if isinstance(target, Variable):
            keys = [self.field(target).name]
        elif isinstance(target, Directive) and target.name == "type":
            keys = [f"type({name})" for name in self.typed(target.arguments[0])]
        else:
            keys = ["attr-dict" if is_directive(target, *_ATTR_DICT) else "prop-dict"]
        if not self.bound.issuperset(keys):
            raise FormatError(
                "the target of 'ref' must be bound before it is referenced",
                target.offset,
            )

    def group(self, group: Group) -> None:
        guard = first_parsed(group.then)
        if not isinstance(guard, Literal | Variable | Custom):
            raise FormatError(
                "first parsable element of an optional group must be a literal, "
                "variable, or custom directive",
                (guard or group).offset,
            )
        anchor = group.anchor
        if isinstance(anchor, Literal | Whitespace | Group | Clauses):
            raise FormatError(
                "only variables and types can be used to anchor an optional group",
                anchor.offset,
            )
        field = self.fields[anchor.name] if isinstance(anchor, Variable) else None
        if isinstance(field, Attribute) and not field.may_be_omitted:
            raise FormatError(
                "only optional or default-valued attributes can be used to anchor an "
                "optional group",
                anchor.offset,
                note(f"suggest declaring '{field.name}' with 'OptionalAttr<...>'"),
            )
        for element in group.then + group.otherwise:
            self.optional_member(element, "an optional group")

    def clause_member(self, element: Element) -> None:
        where = "an oilist parsing group"
        self.optional_member(element, where)
        field = self.fields[element.name] if isinstance(element, Variable) else None
        if isinstance(field, Attribute) and not field.may_be_omitted:
            raise FormatError(
                f"only optional attributes can be used in {where}",
                element.offset,
                note(f"suggest declaring '{field.name}' with 'OptionalAttr<...>'"),
            )

    def optional_member(self, element: Element, where: str) -> None:
        if is_directive(element, *_ATTR_DICT, "prop-dict", *_BULK):
            raise FormatError(
                f"only literals, types, and variables can be used within {where}",
                element.offset,
            )
        if isinstance(element, Directive) and element.name == "type":
            element = element.arguments[0]
        field = self.fields[element.name] if isinstance(element, Variable) else None
        if (
            isinstance(field, Member)
            and field.role in ("operand", "result")
            and field.arity == "single"
        ):
            raise FormatError(
                f"only variable length {field.role}s can be used within {where}",
                element.offset,
                note(f"suggest declaring '{field.name}' with 'Optional<...>'"),
            )

    def neighbours(self, elements: Format, after: Format = ()) -> None:
        """Check each element against all that can come straight after it."""
        for index, element in enumerate(elements):
            rest = elements[index + 1 :] + after
            if isinstance(element, Group):
                self.neighbours(element.then, rest)
                self.neighbours(element.otherwise, rest)
            elif isinstance(element, Clauses):
                _check_clause_keywords(element, first_parsed(rest))
            elif isinstance(element, Variable) or is_directive(element, "attr-dict"):
                for following in _next_elements(rest, isinstance(element, Variable)):
                    self.adjacent(element, following)

    def adjacent(self, element: Element, following: Element) -> None:
        field = self.fields[element.name] if isinstance(element, Variable) else None
        region = (
            self.fields[following.name] if isinstance(following, Variable) else None
        )
        if not field and isinstance(region, Member) and region.role == "region":
            raise FormatError(
                "format ambiguity caused by `attr-dict` directive followed by region "
                f"`{region.name}`",
                following.offset,
                note("try using `attr-dict-with-keyword` instead"),
            )
        if (
            isinstance(field, Attribute)
            and following == Literal(":")
            and not field.constraint.type_builder
            and field.constraint.cpp_type in ("::mlir::Attribute", "::mlir::TypedAttr")
        ):
            raise FormatError(
                f"format ambiguity caused by `:` literal found after attribute "
                f"`{field.name}` which does not have a buildable type",
                following.offset,
                note("suggest putting another literal between them"),
            )

    def completeness(self, format: Format) -> None:
        if "attr-dict" not in self.bound:
            raise FormatError(
                "'attr-dict' directive not found in custom assembly format",
                0,
                note("suggest adding 'attr-dict' to the custom assembly format"),
            )
        for members in (self.op.operands, self.op.regions, self.op.successors):
            for index, member in enumerate(members):
                if member.name not in self.bound:
                    raise FormatError(
                        f"{member.role} #{index}, named '{member.name}', not found",
                        0,
                        note(
                            f"suggest adding a '${member.name}' directive to the "
                            "custom assembly format"
                        ),
                    )
        unsolved = solve_format(self.op, format, self.op.type_rules)[1]
        infers = self.op.trait("InferTypeOpInterface")
        for members in (self.op.operands, () if infers else self.op.results):
            for index, member in enumerate(members):
                if member.name in unsolved:
                    raise FormatError(
                        f"type of {member.role} #{index}, named '{member.name}', is "
                        "not buildable and a buildable type cannot be inferred",
                        0,
                        note(
                            "suggest adding a type constraint to the operation or "
                            f"adding a 'type(${member.name})' directive to the custom "
                            "assembly format"
                        ),
                    )

    def warnings(self, format: Format) -> Iterator[FormatError]:
        for element in format:
            field = self.fields[element.name] if isinstance(element, Variable) else None
            if isinstance(field, Attribute) and field.optional and not field.default:
                yield FormatError(
                    f"optional attribute '{field.name}' stands outside an optional "
                    "group, so MLIR cannot print the op without it",
                    element.offset,
                    note(f"suggest writing '(${field.name}^)?'"),
                )


def _next_elements(elements: Format, skips_dictionary: bool) -> Iterator[Element]:
    """Those of `elements` that can be the first to print something."""
    for element in elements:
        if isinstance(element, Group):
            yield from _next_elements(element.then, skips_dictionary)
            yield from _next_elements(element.otherwise, skips_dictionary)
            if element.otherwise:
                return
        elif not isinstance(element, Whitespace) and not (
            skips_dictionary and is_directive(element, *_ATTR_DICT)
        ):
            yield element
            return


def _check_clause_keywords(clauses: Clauses, following: Element | None) -> None:
    is_list = isinstance(following, Clauses)
    later = (
        [c[0] for c in following.clauses]
        if isinstance(following, Clauses)
        else [following]
    )
    for keyword, *_ in clauses.clauses:
        if isinstance(keyword, Literal) and keyword in later:
            where = (
                "in two adjacent oilist elements"
                if is_list
                else "both in oilist element and the adjacent literal"
            )
            raise FormatError(
                f"format ambiguity because {keyword.text} is used {where}",
                keyword.offset,
            )


def check_custom_argument(argument: Element, directives: tuple[str, ...]) -> None:
    if not (
        isinstance(argument, Variable | Cpp)
        or is_directive(argument, "ref", *directives)
    ):
        raise FormatError(
            "only variables and types may be used as parameters to a custom directive",
            argument.offset,
        )
