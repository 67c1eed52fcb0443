"""The statements of an op's `parse`."""

from collections.abc import Sequence

from tdgen.backends.python import code
from tdgen.backends.python.op_elements import (
    ATTR_DICT,
    ElementWriter,
    sole_variable,
    typed,
)
from tdgen.backends.python.statements import lookahead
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
    first_parsed,
    is_directive,
)
from tdgen.ods.model import TypeRule


class ParserWriter(ElementWriter):
    def write(
        self, format: Format, steps: Sequence[TypeRule], finish: str
    ) -> list[str]:
        op, out = self.context.op, self.out
        self._clause_lists = 0
        out.add("p = rt.OpParser(cls, parser)")
        self._sequence(format)
        if self.terminator:
            out.call("p.ensure_terminators", quote(self.terminator))
        elif op.trait("SingleBlock"):
            out.add("p.ensure_blocks()")
        for step in steps:
            function, arguments = self.context.inference("p", step)
            out.call(function, *arguments)
        out.add(f"return p.finish({finish})")
        return out.lines()

    def _sequence(
        self,
        elements: Format,
        following: Format = (),
        certain: Element | None = None,
        flag: Element | None = None,
    ) -> None:
        """`certain` is known to be there; `flag` is a unit attribute that is not spelled."""
        for index, element in enumerate(elements):
            if element is flag and isinstance(element, Variable):
                self.out.call("p.set", quote(element.name), "True")
            elif self.may_be_absent(element) and element is not certain:
                with self.out.block(f"if {self._starts(element)}"):
                    self._element(element, ())
            else:
                self._element(element, elements[index + 1 :] + following)

    def _element(self, element: Element, following: Format) -> None:
        match element:
            case Literal(text):
                self.out.literal(text)
            case Directive(name) if name in ATTR_DICT:
                self.out.add(f"p.attr_dict({'keyword=True' * (name != 'attr-dict')})")
            case Directive("prop-dict"):
                self.out.add("p.prop_dict()")
            case Variable() | Directive():
                self.step(element)
            case Custom():
                self.out.call("p.bind", *self._custom(element))
            case Group():
                self._group(element, following)
            case Clauses():
                self._clauses(element)

    def _starts(self, element: Element) -> str:
        assert isinstance(element, Variable)
        return f"p.starts({', '.join([quote(element.name), *self.qualifier(element)])})"

    def _group(self, group: Group, following: Format) -> None:
        guard, flag = first_parsed(group.then), self.flag_of_group(group)
        rest = tuple(element for element in group.then if element is not guard)
        if texts := lookahead(group, following):
            test, rest = f"p.follows({', '.join(code.quoted(texts))})", group.then
        elif isinstance(guard, Literal):
            test = f"p.accepts({quote(guard.text)})"
        elif isinstance(guard, Custom):
            test = f"p.bind({', '.join(self._custom(guard))})"
        else:
            assert guard
            test, rest = self._starts(guard), group.then
        if not rest and not group.otherwise:
            self.out.add(test)
            return
        with self.out.block(f"if {test}"):
            self._sequence(rest, following, group.anchor, flag)
        if group.otherwise:
            with self.out.block("else"):
                self._sequence(group.otherwise, following, group.anchor, flag)

    def _clauses(self, clauses: Clauses) -> None:
        self._clause_lists += 1
        seen = "seen" + str(self._clause_lists) * (self._clause_lists > 1)
        self.out.add(f"{seen}: set[str] = set()")
        with self.out.block("while True"):
            for index, clause in enumerate(clauses.clauses):
                keyword = clause[0]
                assert isinstance(keyword, Literal)
                with self.out.block(
                    f"{'elif' if index else 'if'} p.clause({seen}, {quote(keyword.text)})"
                ):
                    self._sequence(
                        clause[1:],
                        (),
                        sole_variable(clause),
                        self.flag_of_clause(clause),
                    )
            with self.out.block("else"):
                self.out.add("break")

    def _custom(self, custom: Custom) -> list[str]:
        """The arguments of `p.bind`: the hook's call, then what it reads."""
        given, targets = ["parser"], []
        for argument in custom.arguments:
            if isinstance(argument, Cpp):
                given.append(str(self.context.snippets.translate(argument.code)))
            elif isinstance(argument, Directive) and argument.name == "ref":
                given.append(_reference(argument.arguments[0]))
            elif isinstance(argument, Directive) and argument.name == "type":
                targets.append(f"type({typed(argument.arguments[0])})")
            else:
                targets.append(
                    argument.name if isinstance(argument, Variable) else "attr-dict"
                )
        hook = self.context.symbols.hook_of("directive_parser", custom.name)
        return [f"{hook}({', '.join(given)})", *code.quoted(targets)]


def _reference(target: Element) -> str:
    if isinstance(target, Variable):
        return f"p.value({quote(target.name)})"
    if isinstance(target, Directive) and target.name == "type":
        return f"p.type_of({quote(typed(target.arguments[0]))})"
    return "p.properties" if is_directive(target, "prop-dict") else "p.attributes"
