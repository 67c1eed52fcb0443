"""The `parse_body` and `print_body` of a type or attribute."""

from copy import copy
from typing import NamedTuple

from tdgen.backends.python import code
from tdgen.backends.python.codecs import Shape
from tdgen.backends.python.gaps import GapList
from tdgen.backends.python.op_context import Snippets
from tdgen.backends.python.package_symbols import PackageSymbols
from tdgen.backends.python.statements import Spacing, Statements, lookahead
from tdgen.cpp.python import quote
from tdgen.cpp.scope import Untranslatable
from tdgen.hooks import HookKind
from tdgen.ods.format_tree import (
    Cpp,
    Custom,
    Directive,
    Element,
    Format,
    Group,
    Literal,
    Variable,
    Whitespace,
    first_parsed,
    is_directive,
    walk,
)
from tdgen.ods.model import Definition

_PARSER = "p = rt.DefinitionParser(cls, parser)"
_PRINTER = "p = rt.DefinitionPrinter(self, printer)"
_RESULT = "return p.values"


class Syntax(NamedTuple):
    parse: list[str]
    print: list[str]


def definition_syntax(
    definition: Definition,
    shapes: dict[str, Shape],
    symbols: PackageSymbols,
    snippets: Snippets,
    gaps: GapList,
) -> Syntax | None:
    """None when nothing follows the mnemonic."""
    name = definition.name
    parser, printer = symbols.hook_of("parser", name), symbols.hook_of("printer", name)
    if parser and printer:
        return Syntax([_PARSER, f"{parser}(p)", _RESULT], [_PRINTER, f"{printer}(p)"])
    writer = _Writer(definition, symbols, snippets)
    writer.find_gaps(shapes, gaps)
    if gaps.has("syntax"):
        return Syntax([_PARSER, "p.verbatim()", _RESULT], [_PRINTER, "p.verbatim()"])
    if not definition.format:
        return None
    parse, print_ = Statements(), Statements()
    writer.parse(definition.format, parse)
    writer.print(definition.format, print_, Spacing())
    return Syntax([_PARSER, *parse.lines(), _RESULT], [_PRINTER, *print_.lines()])


class _Writer:
    def __init__(
        self, definition: Definition, symbols: PackageSymbols, snippets: Snippets
    ) -> None:
        self.definition = definition
        self.symbols = symbols
        self.snippets = snippets
        self.parameters = {
            p.name: p for p in definition.parameters if not p.is_self_type
        }

    def find_gaps(self, shapes: dict[str, Shape], gaps: GapList) -> None:
        own = self.definition.name
        if self.definition.has_custom_syntax:
            gaps.add("syntax", "its syntax is written in C++", own, "parser", "printer")
            return
        unhooked = dict(self.parameters)
        for element in walk(self.definition.format):
            if isinstance(element, Custom):
                for name in self.names((element,)):
                    unhooked.pop(name, None)
                kinds: tuple[HookKind, ...] = ("directive_parser", "directive_printer")
                if not all(self.symbols.has_hook(kind, element.name) for kind in kinds):
                    gaps.add(
                        "syntax",
                        f"custom<{element.name}> is written in C++",
                        element.name,
                        *kinds,
                    )
            elif isinstance(element, Cpp):
                failure = self.snippets.translate(element.code)
                if isinstance(failure, Untranslatable):
                    gaps.untranslated(
                        "syntax", f"the argument {quote(element.code)}", [failure.name]
                    )
        for name, parameter in unhooked.items():
            if parameter.has_custom_syntax or not shapes[name].codec:
                what = f"the syntax of the parameter '{name}' is written in C++"
                gaps.add("syntax", what, own, "parser", "printer")

    def names(self, elements: Format) -> list[str]:
        """The parameters that the elements read."""
        found: list[str] = []
        for element in elements:
            if isinstance(element, Variable):
                found.append(element.name)
            elif is_directive(element, "params"):
                found += self.parameters
            elif isinstance(element, Custom | Directive) and not is_directive(
                element, "ref"
            ):
                found += self.names(element.arguments)
        return found

    def parse(
        self, elements: Format, out: Statements, certain: Element | None = None
    ) -> None:
        for index, element in enumerate(elements):
            if isinstance(element, Literal):
                out.literal(element.text)
            elif isinstance(element, Group):
                self._parse_group(element, elements[index + 1 :], out)
            elif self._is_optional(element) and element is not certain:
                with out.block(f"if p.starts({quote(self.names((element,))[0])})"):
                    self._step(element, out, True)
            elif not isinstance(element, Whitespace):
                self._step(element, out, True)

    def _parse_group(self, group: Group, following: Format, out: Statements) -> None:
        guard = first_parsed(group.then)
        assert guard
        rest = tuple(element for element in group.then if element is not guard)
        if texts := lookahead(group, following):
            test, rest = f"p.follows({', '.join(code.quoted(texts))})", group.then
        elif isinstance(guard, Literal):
            test = f"p.accepts({quote(guard.text)})"
        elif isinstance(guard, Custom) or is_directive(guard, "struct"):
            test = self._expression(guard, True)
        else:
            test, rest = f"p.starts({quote(self.names((guard,))[0])})", group.then
        if not rest and not group.otherwise:
            out.add(test)
            return
        with out.block(f"if {test}"):
            self.parse(rest, out, group.anchor)
        if group.otherwise:
            with out.block("else"):
                self.parse(group.otherwise, out, group.anchor)

    def print(
        self,
        elements: Format,
        out: Statements,
        spacing: Spacing,
        certain: Element | None = None,
    ) -> None:
        for element in elements:
            if isinstance(element, Literal):
                out.text(spacing.literal(element.text))
            elif isinstance(element, Whitespace):
                out.text(spacing.whitespace(element.text))
            elif isinstance(element, Group):
                with out.block(
                    f"if {'not ' * element.inverted}{self._has(element.anchor)}"
                ):
                    # Unlike an op's, this branch leaves the spacing as it found it.
                    self.print(element.then, out, copy(spacing), element.anchor)
                if element.otherwise:
                    with out.block("else"):
                        self.print(element.otherwise, out, spacing, element.anchor)
            elif self._is_optional(element) and element is not certain:
                with out.block(f"if {self._has(element)}"):
                    out.text(spacing.value())
                    self._step(element, out, False)
            else:
                out.text(spacing.value())
                self._step(element, out, False)

    def _is_optional(self, element: Element) -> bool:
        parameter = (
            self.parameters.get(element.name) if isinstance(element, Variable) else None
        )
        return bool(parameter and parameter.default)

    def _has(self, element: Element) -> str:
        return f"p.has({', '.join(code.quoted(self.names((element,))))})"

    def _step(self, element: Element, out: Statements, reads: bool) -> None:
        function, arguments = self._call(element, reads)
        out.call(function, *arguments)

    def _expression(self, element: Element, reads: bool) -> str:
        function, arguments = self._call(element, reads)
        return f"{function}({', '.join(arguments)})"

    def _call(self, element: Element, reads: bool) -> tuple[str, list[str]]:
        names = code.quoted(self.names((element,)))
        if isinstance(element, Variable):
            return "p.parameter", names + ["qualified=True"] * element.qualified
        if isinstance(element, Custom):
            return self._custom(element, names, reads)
        assert isinstance(element, Directive)
        special = [
            f"{quote(self.names((argument,))[0])}: lambda: {self._expression(argument, reads)}"
            for argument in element.arguments
            if isinstance(argument, Custom)
            or isinstance(argument, Variable)
            and argument.qualified
        ]
        return f"p.{element.name}", names + [
            f"special={{{', '.join(special)}}}"
        ] * bool(special)

    def _custom(
        self, custom: Custom, names: list[str], reads: bool
    ) -> tuple[str, list[str]]:
        given = []
        for argument in custom.arguments:
            if isinstance(argument, Cpp):
                given.append(str(self.snippets.translate(argument.code)))
            elif isinstance(argument, Directive):
                given += [
                    f"p.value({quote(name)})" for name in self.names(argument.arguments)
                ]
            elif not reads:
                given += [f"p.value({quote(name)})" for name in self.names((argument,))]
        if not reads:
            return str(self.symbols.hook_of("directive_printer", custom.name)), [
                "printer",
                "self",
                *given,
            ]
        hook = self.symbols.hook_of("directive_parser", custom.name)
        return "p.bind", [f"{hook}({', '.join(['parser', *given])})", *names]
