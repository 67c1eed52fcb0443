"""The steps of an op's `print`."""

from collections.abc import Iterator

from tdgen.backends.python.ops.format_elements import (
    DICTIONARIES,
    FormatPlanner,
    sole_variable,
)
from tdgen.backends.python.ops.op_views import (
    BothHold,
    Branch,
    HasValue,
    PrintAttribute,
    PrintDictionary,
    PrintDirective,
    PrintFunctionType,
    PrintGeneric,
    PrintMember,
    PrintPropertyList,
    PrintText,
    PrintType,
)
from tdgen.backends.python.spacing import Spacing, joined_texts
from tdgen.ods.format_tree import (
    Clauses,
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


class PrinterPlanner(FormatPlanner):
    def plan(self, format: Format) -> list[object]:
        self._spacing = Spacing()
        self._elided = self._spelled_elsewhere(format)
        self._has_prop_dict = any(is_directive(e, "prop-dict") for e in walk(format))
        return [*self._guards(format), *self._sequence(format)]

    def _guards(self, elements: Format) -> Iterator[Branch]:
        """A group's anchor also decides whether the other fields in it are printed."""
        for group in walk(elements):
            if not isinstance(group, Group):
                continue
            anchor = self._has((group.anchor,), group.inverted)
            for branch, is_skipped in (
                (group.then, anchor._replace(inverted=not anchor.inverted)),
                (group.otherwise, anchor),
            ):
                others = [p for p in self._has(branch).places if p not in anchor.places]
                if others:
                    loses = BothHold((is_skipped, HasValue(others)))
                    yield Branch(loses, [PrintGeneric()])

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
    ) -> list[object]:
        steps: list[object] = []
        for element in elements:
            if element is flag:
                continue
            found = list(self._element(element))
            if element is not certain and self._may_have_no_value(element):
                found = [Branch(self._has((element,)), joined_texts(found))]
            steps += found
        return joined_texts(steps)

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

    def _element(self, element: Element) -> Iterator[object]:
        spacing = self._spacing
        match element:
            case Literal(text):
                yield PrintText(spacing.literal(text))
            case Whitespace(text):
                yield PrintText(spacing.whitespace(text))
            case Directive(name) if name in DICTIONARIES:
                spacing.after_punctuation = False
                if name == "prop-dict" and self.context.op.lists_properties:
                    yield PrintPropertyList(self._elided)
                else:
                    yield self._dictionary(name)
            case Group():
                flag = self.flag_of_group(element)
                yield Branch(
                    self._has((element.anchor,), element.inverted),
                    self._sequence(element.then, element.anchor, flag),
                    self._sequence(element.otherwise, element.anchor, flag),
                )
            case Clauses(clauses, separator):
                earlier: Format = ()
                for clause in clauses:
                    certain, flag = sole_variable(clause), self.flag_of_clause(clause)
                    steps: list[object] = []
                    if earlier and separator:
                        mark = PrintText(spacing.literal(separator))
                        steps.append(Branch(self._has(earlier), [mark]))
                    steps += self._sequence(clause, certain, flag)
                    yield Branch(self._has(clause), steps)
                    earlier += clause
            case _:
                yield PrintText(spacing.value())
                yield self._value(element)

    def _value(self, element: Element) -> object:
        match element:
            case Custom(name, arguments):
                hook = self.context.hook("directive_printer", name)
                assert hook
                listed = [self.directive_argument(argument) for argument in arguments]
                return PrintDirective(hook, listed, self._dictionary("attr-dict"))
            case Directive("type", (target,)):
                return PrintType(self.place(target), self.type_codec(element))
            case Directive("functional-type", (inputs, outputs)):
                return PrintFunctionType(self.place(inputs), self.place(outputs))
        place = self.place(element)
        if isinstance(element, Variable) and place.role == "attribute":
            return PrintAttribute(place, self.attribute_codec(element))
        return PrintMember(place, place.role == "region" and bool(self.terminator))

    def _dictionary(self, directive: str) -> PrintDictionary:
        if self._has_prop_dict and directive != "prop-dict":
            return PrintDictionary(directive, (), False)
        return PrintDictionary(directive, self._elided, True)

    def _has(self, elements: Format, inverted: bool = False) -> HasValue:
        places = []
        pending = list(reversed(elements))
        while pending:
            match element := pending.pop():
                case Variable() | Directive("operands" | "results"):
                    places.append(self.place(element))
                case Directive("functional-type", arguments):
                    pending.append(arguments[0])
                case Directive("type", arguments) | Custom(_, arguments):
                    pending += reversed(arguments)
                case Group(then, otherwise):
                    pending += reversed(then + otherwise)
        return HasValue(list(dict.fromkeys(places)), inverted)
