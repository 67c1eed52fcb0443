"""The view of a type's or attribute's class."""

from collections.abc import Iterator

from tdgen.backends.meanings import trait_table
from tdgen.backends.meanings.codecs import Shape, parameter_shape
from tdgen.backends.meanings.constraints import as_stored, translate_test
from tdgen.backends.meanings.package_symbols import (
    PackageSymbols,
    getter_name,
    in_attributes_module,
    parameter_value,
    python_parameters,
)
from tdgen.backends.meanings.snippets import Snippets
from tdgen.backends.python.attributes.definition_views import (
    CheckParameter,
    CheckParameterClass,
    CheckParameters,
    DefinitionCheck,
    DefinitionView,
    ParameterField,
)
from tdgen.backends.python.attributes.syntax import definition_syntax
from tdgen.backends.python.ops.op_views import CheckByCall
from tdgen.backends.python.ops.op_views import Parameter as Argument
from tdgen.backends.shared.gaps import GapList
from tdgen.backends.shared.imports import Code
from tdgen.cpp.predicates import Leaf
from tdgen.cpp.python import TRUE
from tdgen.cpp.scope import Untranslatable, Variables
from tdgen.cpp.translate import Translator
from tdgen.ods.format_tree import (
    Custom,
    Group,
    Literal,
    first_parsed,
    parameter_names,
    walk,
)
from tdgen.ods.model import (
    Constraint,
    Definition,
    NativeTrait,
    Parameter,
    PredicateTrait,
)

_TEXT = ParameterField("<text>", "text", Code("str"))


def definition_view(
    definition: Definition, symbols: PackageSymbols, snippets: Snippets
) -> DefinitionView:
    gaps = GapList(definition.name, definition.span)
    parameters = definition.parameters
    shapes = {p.name: parameter_shape(p, symbols) for p in parameters}
    syntax = definition_syntax(definition, shapes, symbols, snippets, gaps)
    bases = ["rt.TypeDef" if definition.is_type else "rt.AttrDef"]
    checks: list[DefinitionCheck] = []
    self_type = ""
    if gaps.has("syntax"):
        # Its parameters cannot be read, so it is its text.
        fields, arguments = [_TEXT], [Argument("text", Code("str"), Code('""'))]
        if definition.has_verifier or any(p.constraint for p in parameters):
            what = "it is kept as text, so checks of its parameters pass"
            gaps.add("verification", what, definition.name, "parser", "printer")
    else:
        named = list(zip(parameters, python_parameters(definition), strict=True))
        fields = [_field(p, name, shapes[p.name], snippets, gaps) for p, name in named]
        named.sort(key=lambda pair: bool(pair[0].default))
        arguments = [_argument(p, name, shapes[p.name]) for p, name in named]
        self_type = next((p.name for p in parameters if p.is_self_type), "")
        checks += _parameter_checks(definition, shapes, symbols, gaps)
        checks += _own_checks(definition, symbols, gaps)
        bases += ["rt.OpaqueSyntaxAttribute"] * (not _is_bracketed(definition))
    bases += ["rt.MemRefLayout"] * bool(definition.trait("MemRefLayoutAttrInterface"))
    use_checks = list(_use_checks(definition, symbols, gaps))
    symbols.explain(gaps)
    summary, description = definition.summary, definition.description
    natives = (t.name for t in definition.traits if isinstance(t, NativeTrait))
    return DefinitionView(
        definition.name,
        symbols.classes[definition.name],
        summary,
        description,
        [summary or f"`{definition.name}`", description, gaps.paragraph()],
        list(map(Code, bases)),
        list(dict.fromkeys(natives)),
        self_type,
        fields,
        arguments,
        checks,
        use_checks,
        syntax,
        gaps.found,
        definition,
    )


def _is_bracketed(definition: Definition) -> bool:
    """Whether the body can follow the name, as in `#dialect.name<body>`."""
    first = first_parsed(definition.format)
    first = first_parsed(first.then) if isinstance(first, Group) else first
    return first is None or first == Literal("<") or definition.has_custom_syntax


def _default(
    parameter: Parameter, shape: Shape, snippets: Snippets, gaps: GapList
) -> str:
    if parameter.default in ("", "{}"):
        return parameter.default and shape.empty
    storage, value = parameter.storage, snippets.translate(parameter.default)
    if isinstance(value, Untranslatable):
        gaps.untranslated("builder", f"the default of '{parameter.name}'", [value.name])
        return "None"
    return as_stored(value, storage)


def _field(
    parameter: Parameter, name: str, shape: Shape, snippets: Snippets, gaps: GapList
) -> ParameterField:
    default = _default(parameter, shape, snippets, gaps)
    annotation = _or_none(shape.annotation) if default == "None" else shape.annotation
    has_codec = shape.codec and not parameter.has_custom_syntax
    return ParameterField(
        parameter.name,
        name,
        in_attributes_module(annotation),
        is_forward=in_attributes_module(annotation) != annotation,
        codec=in_attributes_module(shape.codec) if shape.codec and has_codec else None,
        default=in_attributes_module(default) if default else None,
    )


def _argument(parameter: Parameter, name: str, shape: Shape) -> Argument:
    if not parameter.default:
        return Argument(name, in_attributes_module(shape.argument))
    return Argument(name, in_attributes_module(_or_none(shape.argument)), Code("None"))


def _or_none(annotation: str) -> str:
    return (
        annotation if annotation.endswith(("None", "Any")) else f"{annotation} | None"
    )


def _parameter_checks(
    definition: Definition,
    shapes: dict[str, Shape],
    symbols: PackageSymbols,
    gaps: GapList,
) -> Iterator[DefinitionCheck]:
    directives = tuple(e for e in walk(definition.format) if isinstance(e, Custom))
    by_hook = parameter_names(directives, ())
    for parameter in definition.parameters:
        name, storage = parameter.name, parameter.storage
        while storage.element:
            storage = storage.element
        is_class = storage.kind == "class" and not symbols.enum(storage.path)
        if (
            is_class
            and shapes[name].codec
            and not (parameter.constraint or parameter.hook)
        ):
            cpp_class = storage.path[-1]
            isa = Leaf(f"isa<{'::'.join(storage.path)}>($_self)")
            test, missing = translate_test(Constraint(predicate=isa), symbols)
            gaps.untranslated("verification", f"the class of '{name}'", missing)
            is_hooked = name in by_hook or symbols.has_hook("parser", definition.name)
            if test != TRUE and not (is_hooked and cpp_class == "Attribute"):
                code = in_attributes_module(test.code)
                yield CheckParameterClass(name, cpp_class, code, is_hooked)
        if parameter.constraint:
            test, missing = translate_test(parameter.constraint, symbols)
            gaps.untranslated("verification", f"the constraint on '{name}'", missing)
            if test != TRUE:
                summary = parameter.constraint.summary
                yield CheckParameter(name, summary, in_attributes_module(test.code))


def _own_checks(
    definition: Definition, symbols: PackageSymbols, gaps: GapList
) -> Iterator[DefinitionCheck]:
    named = zip(definition.parameters, python_parameters(definition), strict=True)
    values = {p.name: parameter_value(f"self.{name}", p) for p, name in named}
    getters = {getter_name(name): value for name, value in values.items()}
    for trait in definition.traits:
        if isinstance(trait, PredicateTrait):
            translator = Translator(symbols)
            test = translator.predicate(
                trait.predicate, Variables(values, values, getters)
            )
            where = f"the check that {trait.summary}"
            gaps.untranslated("verification", where, translator.missing)
            if test != TRUE:
                yield CheckParameters(trait.summary, in_attributes_module(test.code))
    if hook := symbols.hook_of("verifier", definition.name):
        yield CheckByCall(Code(hook))
    elif definition.has_verifier:
        what = "its verifier is written in C++"
        gaps.add("verification", what, definition.name, "verifier")


def _use_checks(
    definition: Definition, symbols: PackageSymbols, gaps: GapList
) -> Iterator[Code]:
    """For the interfaces through which MLIR verifies a type or attribute where it is used."""
    for name, use in trait_table.VERIFIED_IN_USE.items():
        if not definition.trait(name):
            continue
        closer = name if use.has_user else definition.name
        hook = symbols.hook_of("verifier", closer) or symbols.hook_of(
            "verifier", f"{definition.name}/{name}"
        )
        if hook and use.has_user:
            yield Code(hook)
        elif not hook and (
            not use.passes_by_default or definition.declares(use.method)
        ):
            what = f"its method {use.method} of {name} is written in C++"
            gaps.add("verification", what, closer, "verifier")
