"""The steps of the `parse_body` and `print_body` of a type or attribute."""

from collections.abc import Iterator
from copy import copy

from tdgen.backends.meanings.codecs import Shape
from tdgen.backends.meanings.package_symbols import PackageSymbols, in_attributes_module
from tdgen.backends.meanings.snippets import Snippets
from tdgen.backends.python.attributes.definition_views import (
    BareCase,
    BodyAsText,
    BodyByHook,
    DefinitionSyntax,
    HasParameters,
    ParameterList,
    ParameterStarts,
    ParameterStep,
    ParameterValue,
    PrintParameters,
    ReadParameters,
    TranslatedValue,
)
from tdgen.backends.python.ops.op_views import (
    AcceptsLiteral,
    Branch,
    LiteralsFollow,
    PrintText,
    ReadLiterals,
)
from tdgen.backends.python.spacing import Spacing, joined_texts, lookahead
from tdgen.backends.shared.gaps import GapList
from tdgen.backends.shared.imports import Code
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
    parameter_names,
    walk,
)
from tdgen.ods.model import Definition

_DIRECTIVE_HOOKS: tuple[HookKind, ...] = ("directive_parser", "directive_printer")


def definition_syntax(
    definition: Definition,
    shapes: dict[str, Shape],
    symbols: PackageSymbols,
    snippets: Snippets,
    gaps: GapList,
) -> DefinitionSyntax | None:
    name = definition.name
    parser, printer = symbols.hook_of("parser", name), symbols.hook_of("printer", name)
    if parser and printer:
        return DefinitionSyntax([BodyByHook(Code(parser))], [BodyByHook(Code(printer))])
    planner = _Planner(definition, symbols, snippets)
    planner.find_gaps(shapes, gaps)
    if gaps.has("syntax"):
        return DefinitionSyntax([BodyAsText()], [BodyAsText()])
    if not definition.format:
        return None
    return DefinitionSyntax(
        planner.parse(definition.format),
        planner.print(definition.format, Spacing(), []),
        any(isinstance(e, Variable | Directive) for e in walk(definition.format)),
    )


class _Planner:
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
            what = "its syntax is written in C++"
            if unknown := self.definition.unknown_directive:
                what = f"its format has the unknown directive '{unknown}'"
            gaps.add("syntax", what, own, "parser", "printer")
            return
        unhooked = dict(self.parameters)
        for element in walk(self.definition.format):
            if isinstance(element, Custom):
                for name in self._names(element):
                    unhooked.pop(name, None)
                if not all(
                    self.symbols.has_hook(k, element.name) for k in _DIRECTIVE_HOOKS
                ):
                    what = f"custom<{element.name}> is written in C++"
                    gaps.add("syntax", what, element.name, *_DIRECTIVE_HOOKS)
            elif isinstance(element, Cpp):
                failure = self.snippets.translate(element.code)
                if isinstance(failure, Untranslatable):
                    where = f"the argument {quote(element.code)}"
                    gaps.untranslated("syntax", where, [failure.name])
        for name, parameter in unhooked.items():
            if parameter.has_custom_syntax or not shapes[name].codec:
                what = f"the syntax of the parameter '{name}' is written in C++"
                gaps.add("syntax", what, own, "parser", "printer")

    def parse(
        self, elements: Format, after: Format = (), certain: Element | None = None
    ) -> list[object]:
        steps: list[object] = []
        for index, element in enumerate(elements):
            following = elements[index + 1 :]
            if isinstance(element, Literal):
                joins = steps and isinstance(steps[-1], ReadLiterals)
                earlier = steps.pop() if joins else None
                texts = earlier.texts if isinstance(earlier, ReadLiterals) else ()
                steps.append(ReadLiterals([*texts, element.text]))
            elif isinstance(element, Group):
                steps.append(self._parse_group(element, following, after))
            elif not isinstance(element, Whitespace):
                step = self._step(element, True, self._end(following + after))
                if self._is_optional(element) and element is not certain:
                    step = Branch(ParameterStarts(self._names(element)[0]), [step])
                steps.append(step)
        return steps

    def _parse_group(self, group: Group, following: Format, after: Format) -> Branch:
        guard = first_parsed(group.then)
        assert guard
        rest = tuple(element for element in group.then if element is not guard)
        test: object
        if texts := lookahead(group, following):
            test, rest = LiteralsFollow(texts), group.then
        elif isinstance(guard, Literal):
            test = AcceptsLiteral(guard.text)
        elif isinstance(guard, Custom):
            test = self._step(guard, True)
        else:
            test, rest = ParameterStarts(self._names(guard)[0]), group.then
        return Branch(
            test,
            self.parse(rest, following + after, group.anchor),
            self.parse(group.otherwise, following + after, group.anchor),
        )

    def _end(self, following: Format) -> str:
        """The first literal that may come after a value."""
        return next((e.text for e in walk(following) if isinstance(e, Literal)), "")

    def print(
        self,
        elements: Format,
        spacing: Spacing,
        unspaced: list[HasParameters],
        certain: Element | None = None,
    ) -> list[object]:
        """`unspaced` tests for the groups just before, which may have ended in a word."""
        steps: list[object] = []
        for element in elements:
            if isinstance(element, Group):
                steps.append(self._print_group(element, spacing, unspaced))
                continue
            if isinstance(element, Whitespace):
                found: list[object] = [PrintText(spacing.whitespace(element.text))]
            elif isinstance(element, Literal):
                text = spacing.literal(element.text)
                found = [*_spaces(unspaced, text), PrintText(text)]
            else:
                space = spacing.value()
                found = [*_spaces(unspaced, space or "x"), PrintText(space)]
                found.append(self._step(element, False))
            if self._is_optional(element) and element is not certain:
                found = [
                    Branch(HasParameters(self._names(element)), joined_texts(found))
                ]
            steps += found
            unspaced.clear()
        return joined_texts(steps)

    def _print_group(
        self, group: Group, spacing: Spacing, unspaced: list[HasParameters]
    ) -> Branch:
        test = HasParameters(self._names(group.anchor), group.inverted)
        # Unlike an op's, the first branch leaves the spacing as it found it.
        inner = copy(spacing)
        then = self.print(group.then, inner, [*unspaced], group.anchor)
        otherwise = self.print(group.otherwise, spacing, unspaced, group.anchor)
        if not (inner.after_punctuation or isinstance(group.then[-1], Whitespace)):
            unspaced.append(test)
        return Branch(test, then, otherwise)

    def _names(self, *elements: Element) -> list[str]:
        return parameter_names(elements, self.parameters)

    def _is_optional(self, element: Element) -> bool:
        return isinstance(element, Variable) and bool(
            self.parameters[element.name].default
        )

    def _step(self, element: Element, reads: bool, end: str = "") -> object:
        if isinstance(element, Variable):
            path = self.parameters[element.name].storage.path
            is_text = reads and not element.qualified and self.symbols.is_text(path)
            return ParameterStep(element.name, element.qualified, end * is_text)
        if isinstance(element, Custom):
            return self._custom(element, reads)
        assert isinstance(element, Directive)
        special = [
            (self._names(argument)[0], self._step(argument, reads))
            for argument in element.arguments
            if isinstance(argument, Custom)
            or (isinstance(argument, Variable) and argument.qualified)
        ]
        names, taken = self._names(element), {name for name, _ in special}
        special += [
            (name, BareCase(name))
            for name in names
            if element.name == "struct"
            and self.parameters[name].wraps_enum
            and name not in taken
        ]
        return ParameterList(element.name, names, special)

    def _custom(self, custom: Custom, reads: bool) -> object:
        given: list[ParameterValue | TranslatedValue] = []
        for argument in custom.arguments:
            if isinstance(argument, Cpp):
                code = str(self.snippets.translate(argument.code))
                given.append(TranslatedValue(in_attributes_module(code)))
            elif isinstance(argument, Directive):
                given += map(ParameterValue, self._names(*argument.arguments))
            elif not reads:
                given += map(ParameterValue, self._names(argument))
        hook = Code(self.symbols.hook_of(_DIRECTIVE_HOOKS[not reads], custom.name))
        if not reads:
            return PrintParameters(hook, given)
        return ReadParameters(hook, given, self._names(custom))


def _spaces(unspaced: list[HasParameters], text: str) -> Iterator[Branch]:
    """MLIR would join a word to the last one of an optional group, and lose both."""
    if text[0].isalnum() or text[0] == "_":
        present = [
            name for test in unspaced if not test.inverted for name in test.names
        ]
        tests = [HasParameters(present)] * bool(present)
        for test in (*tests, *(test for test in unspaced if test.inverted)):
            yield Branch(test, [PrintText(" ")])
