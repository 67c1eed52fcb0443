"""The statements of an op's `print`."""

from tdgen.backends.python import code
from tdgen.backends.python.op_elements import (
    ATTR_DICT,
    ElementWriter,
    sole_variable,
    typed,
)
from tdgen.backends.python.statements import Spacing
from tdgen.cpp.python import quote
from tdgen.ods.format_tree import (
    Clauses,
    Cpp,
    Custom,
    Directive,
    Element,
    Format,
    Group,
    Literal,
    Variable,
    Whitespace,
    is_directive,
    walk,
)
from tdgen.ods.model import Attribute


class PrinterWriter(ElementWriter):
    def write(self, format: Format) -> list[str]:
        self._spacing = Spacing()
        self._elided = code.quoted(self._spelled_elsewhere(format))
        has_prop_dict = any(
            is_directive(element, "prop-dict") for element in walk(format)
        )
        self._attr_dict = ["properties=False"] if has_prop_dict else self._elided
        self.out.add("p = rt.OpPrinter(self, printer)")
        self._sequence(format)
        return self.out.lines()

    def _spelled_elsewhere(self, format: Format) -> list[str]:
        op, elements = self.context.op, list(walk(format))
        inner = {
            id(a) for e in elements if isinstance(e, Directive) for a in e.arguments
        }
        names = [
            element.name
            for element in elements
            if isinstance(element, Variable)
            and isinstance(self.fields[element.name], Attribute)
        ]
        names += [member.sizes for member in op.operands if member.sizes]
        in_bulk = any(
            is_directive(e, "operands") and id(e) not in inner for e in elements
        )
        if op.trait("AttrSizedOperandSegments") and not in_bulk:
            names.append("operandSegmentSizes")
        if op.trait("AttrSizedResultSegments") and not any(
            is_directive(e, "results") for e in elements
        ):
            names.append("resultSegmentSizes")
        return list(dict.fromkeys(names))

    def _sequence(
        self,
        elements: Format,
        certain: Element | None = None,
        flag: Element | None = None,
    ) -> None:
        for element in elements:
            if element is flag:
                continue
            if element is not certain and self._may_have_no_value(element):
                with self.out.block(f"if {_has((element,))}"):
                    self._element(element)
            else:
                self._element(element)

    def _may_have_no_value(self, element: Element) -> bool:
        field = self.fields[element.name] if isinstance(element, Variable) else None
        return (
            isinstance(field, Attribute)
            and field.may_be_omitted
            and (
                not self.context.default(field)
                and (field.optional or not field.is_unit)
            )
        )

    def _element(self, element: Element) -> None:
        out, spacing = self.out, self._spacing
        match element:
            case Literal(text):
                out.text(spacing.literal(text))
            case Whitespace(text):
                out.text(spacing.whitespace(text))
            case Directive(name) if name in ATTR_DICT:
                out.call(
                    "p.attr_dict",
                    *self._attr_dict,
                    *["keyword=True"] * (name != "attr-dict"),
                )
                spacing.after_punctuation = False
            case Directive("prop-dict"):
                out.call("p.prop_dict", *self._elided)
                spacing.after_punctuation = False
            case Variable() | Directive():
                out.text(spacing.value())
                self.step(
                    element, *["implicit_terminator=True"] * bool(self.terminator)
                )
            case Custom(name, arguments):
                out.text(spacing.value())
                hook = self.context.symbols.hook_of("directive_printer", name)
                out.call(str(hook), "printer", "self", *map(self._argument, arguments))
            case Group():
                flag = self.flag_of_group(element)
                with out.block(
                    f"if {'not ' * element.inverted}{_has((element.anchor,))}"
                ):
                    self._sequence(element.then, element.anchor, flag)
                if any(other is not flag for other in element.otherwise):
                    with out.block("else"):
                        self._sequence(element.otherwise, element.anchor, flag)
            case Clauses(clauses):
                for clause in clauses:
                    with out.block(f"if {_has(clause)}"):
                        self._sequence(
                            clause, sole_variable(clause), self.flag_of_clause(clause)
                        )

    def _argument(self, argument: Element) -> str:
        match argument:
            case Cpp(text):
                return str(self.context.snippets.translate(text))
            case Variable(name):
                return f"self.{self.context.names[name]}"
            case Directive("ref", (target,)):
                return self._argument(target)
            case Directive("type", (target,)):
                return f"p.type_of({quote(typed(target))})"
            case Directive("prop-dict"):
                return "self.properties"
        return f"p.attr_dict_entries({', '.join(self._attr_dict)})"


def _has(elements: Format) -> str:
    """A test of whether any field that the elements spell has a value to print."""
    names = []
    pending = list(reversed(elements))
    while pending:
        match pending.pop():
            case Variable(name):
                names.append(name)
            case Directive("operands" | "results" as role):
                names.append("*" + role[:-1])
            case Directive("functional-type", arguments):
                pending.append(arguments[0])
            case Directive("type", arguments) | Custom(_, arguments):
                pending += reversed(arguments)
            case Group(then, otherwise):
                pending += reversed(then + otherwise)
    return f"p.has({', '.join(code.quoted(dict.fromkeys(names)))})"
