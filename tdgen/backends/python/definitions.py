"""The view of a type's or attribute's class."""

from tdgen.backends.python import code, names
from tdgen.backends.python.codecs import Shape, shape_of
from tdgen.backends.python.constraints import constraint_arguments, translate_test
from tdgen.backends.python.definition_syntax import definition_syntax
from tdgen.backends.python.gaps import GapList
from tdgen.backends.python.op_context import Snippets
from tdgen.backends.python.package_symbols import PackageSymbols, getter_name
from tdgen.backends.python.views import ClassView, FieldView, MethodView
from tdgen.cpp.python import TRUE, Expression, quote
from tdgen.cpp.scope import Untranslatable, Variables
from tdgen.cpp.translate import Translator
from tdgen.ods.format_tree import Group, Literal, first_parsed
from tdgen.ods.model import Definition, NativeTrait, Parameter, PredicateTrait

_TEXT = FieldView("<text>", "text", ['text = rt.Parameter[str]("<text>")'])


def definition_view(
    definition: Definition, symbols: PackageSymbols, snippets: Snippets
) -> ClassView:
    gaps = GapList(definition.name, definition.span)
    parameters = definition.parameters
    shapes = {p.name: shape_of(p.storage, symbols) for p in parameters}
    defaults = {
        p.name: _default(p, shapes[p.name], snippets, gaps)
        for p in parameters
        if p.default
    }
    syntax = definition_syntax(definition, shapes, symbols, snippets, gaps)
    settings = [f"name = {quote(definition.name[1:])}"]
    settings += interfaces([t for t in definition.traits if isinstance(t, NativeTrait)])
    verify = None
    if gaps.has("syntax"):
        # Its parameters cannot be read, so it is its text.
        fields, arguments = [_TEXT], ['text: str = ""']
        values = ["text"]
        if definition.has_verifier or any(p.constraint for p in parameters):
            gaps.add(
                "verification",
                "its parameters are kept as text",
                definition.name,
                "parser",
                "printer",
            )
    else:
        wanted = ((p.name, names.snake_case(p.name)) for p in parameters)
        values = names.Namespace(names.DEFINITION_MEMBERS).add_all(wanted)
        named = list(zip(parameters, values, strict=True))
        fields = [
            _field(p, name, shapes[p.name], defaults.get(p.name)) for p, name in named
        ]
        ordered = sorted(named, key=lambda pair: bool(pair[0].default))
        arguments = [_argument(p, name, shapes[p.name]) for p, name in ordered]
        settings += [
            f"self_type_parameter = {quote(p.name)}"
            for p in parameters
            if p.is_self_type
        ]
        verify = _verifier(definition, symbols, gaps) or None
    bases = ["rt.TypeDef" if definition.is_type else "rt.AttrDef"]
    bases += ["rt.OpaqueSyntaxAttribute"] * (
        not gaps.has("syntax") and not _is_bracketed(definition)
    )
    constructor = MethodView(
        code.bracketed("def __init__(", ["self", *arguments], ") -> None:", 1),
        code.call("super().__init__", values, code.METHOD_BODY),
    )
    summary, description = definition.summary, definition.description
    docstring = code.docstring(
        summary or f"`{definition.name}`", description, gaps.paragraph()
    )
    return ClassView(
        definition.name,
        symbols.classes[definition.name],
        summary,
        description,
        ", ".join(bases),
        docstring,
        settings,
        fields,
        constructor,
        verify,
        syntax.parse if syntax else None,
        syntax.print if syntax else None,
        gaps.found,
    )


def interfaces(traits: list[NativeTrait]) -> list[str]:
    listed = code.quoted(dict.fromkeys(trait.name for trait in traits))
    if len(listed) == 1:
        return [f"interfaces = ({listed[0]},)"]
    return code.bracketed("interfaces = (", listed, ")", 1) if listed else []


def _is_bracketed(definition: Definition) -> bool:
    """Whether the body can follow the name, as in `#dialect.name<body>`."""
    first = first_parsed(definition.format)
    first = first_parsed(first.then) if isinstance(first, Group) else first
    return first is None or first == Literal("<") or definition.has_custom_syntax


def _default(
    parameter: Parameter, shape: Shape, snippets: Snippets, gaps: GapList
) -> str:
    if parameter.default == "{}":
        return shape.empty
    value = snippets.translate(parameter.default)
    if isinstance(value, Untranslatable):
        gaps.untranslated("builder", f"the default of '{parameter.name}'", [value.name])
        return "None"
    return value


def _field(
    parameter: Parameter, name: str, shape: Shape, default: str | None
) -> FieldView:
    annotation = _or_none(shape.annotation) if default == "None" else shape.annotation
    arguments = [quote(parameter.name)]
    if shape.codec and not parameter.has_custom_syntax:
        arguments.append(shape.codec)
    if default:
        arguments.append(f"default=lambda: {default}")
    annotation = annotation.replace("attributes.", "")
    # Quoted, since it may name a class that comes later.
    is_forward = "attributes." in shape.annotation
    declaration = (
        f"{name} = rt.Parameter[{quote(annotation) if is_forward else annotation}]"
    )
    return FieldView(parameter.name, name, code.call(declaration, arguments, 1))


def _argument(parameter: Parameter, name: str, shape: Shape) -> str:
    annotation = _or_none(shape.argument) if parameter.default else shape.argument
    annotation = annotation.replace("attributes.", "")
    return f"{name}: {annotation}" + " = None" * bool(parameter.default)


def _or_none(annotation: str) -> str:
    return (
        annotation if annotation.endswith(("None", "Any")) else f"{annotation} | None"
    )


def _verifier(
    definition: Definition, symbols: PackageSymbols, gaps: GapList
) -> list[str]:
    lines: list[str] = []
    for parameter in definition.parameters:
        if parameter.constraint:
            test, missing = translate_test(parameter.constraint, symbols)
            gaps.untranslated(
                "verification", f"the constraint on '{parameter.name}'", missing
            )
            if test != TRUE:
                arguments = constraint_arguments(parameter.constraint, test)
                lines += code.call(
                    "self.check_parameter",
                    [quote(parameter.name), *arguments],
                    code.METHOD_BODY,
                )
    values = {
        p.name: Expression(f"self.values[{quote(p.name)}]")
        for p in definition.parameters
    }
    variables = Variables(
        values, values, {getter_name(name): value for name, value in values.items()}
    )
    for trait in definition.traits:
        if isinstance(trait, PredicateTrait):
            translator = Translator(symbols)
            test = translator.predicate(trait.predicate, variables)
            gaps.untranslated(
                "verification", f"the check that {trait.summary}", translator.missing
            )
            if test != TRUE:
                lines += code.call(
                    "self.check_that",
                    [quote(trait.summary), f"lambda: {test.code}"],
                    code.METHOD_BODY,
                )
    if hook := symbols.hook_of("verifier", definition.name):
        lines.append(f"{hook}(self)")
    elif definition.has_verifier:
        gaps.add(
            "verification",
            "its verifier is written in C++",
            definition.name,
            "verifier",
        )
    return lines
