"""What templates see of the class of a type or attribute.

Each step and check is spelled by the macro that is named after its class. Literals and
branches are the same steps as an op's.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tdgen.backends.meanings.package_symbols import python_parameters
from tdgen.backends.python.ops.op_views import (
    CheckByCall,
    InterfaceMethod,
    OwnMethod,
    Parameter,
)
from tdgen.backends.shared import model_views
from tdgen.backends.shared.gaps import Gap
from tdgen.backends.shared.imports import Code
from tdgen.ods.model import Definition


class ParameterField(NamedTuple):
    # As in the `.td` file, and as in Python.
    name: str
    python_name: str
    annotation: Code
    # Whether the annotation names a class that may come later in the module.
    is_forward: bool = False
    codec: Code | None = None
    default: Code | None = None


class CheckParameterClass(NamedTuple):
    name: str
    cpp_class: str
    test: Code
    # A hook may keep a plain Python value in place of an attribute.
    allows_plain: bool


class CheckParameter(NamedTuple):
    name: str
    summary: str
    test: Code


class CheckParameters(NamedTuple):
    summary: str
    test: Code


class ParameterStarts(NamedTuple):
    name: str


class HasParameters(NamedTuple):
    """Whether any of them differs from its default."""

    names: Sequence[str]
    inverted: bool = False


class ParameterStep(NamedTuple):
    """Reads or prints one parameter."""

    name: str
    qualified: bool = False
    # The literal that ends it, if only C++ knows its own syntax.
    until: str = ""


class BareCase(NamedTuple):
    """Reads or prints an enum attribute as its case alone."""

    name: str


class ParameterList(NamedTuple):
    """Reads or prints `params` or `struct`."""

    directive: str
    names: Sequence[str]
    # The parameters that take a step of their own.
    special: Sequence[tuple[str, object]] = ()


class ParameterValue(NamedTuple):
    name: str


class TranslatedValue(NamedTuple):
    code: Code


class ReadParameters(NamedTuple):
    """A custom directive's parser."""

    hook: Code
    given: Sequence[ParameterValue | TranslatedValue]
    targets: Sequence[str]


class PrintParameters(NamedTuple):
    """A custom directive's printer."""

    hook: Code
    given: Sequence[ParameterValue | TranslatedValue]


class BodyByHook(NamedTuple):
    hook: Code


class BodyAsText(NamedTuple):
    """The step for a body that only C++ can read."""


class DefinitionSyntax(NamedTuple):
    parse: Sequence[object]
    print: Sequence[object]
    prints_parameters: bool = True


DefinitionCheck = CheckParameterClass | CheckParameter | CheckParameters | CheckByCall


class _DefinitionView(NamedTuple):
    # With its sigil.
    name: str
    class_name: str
    summary: str
    description: str
    # Those of its docstring.
    paragraphs: Sequence[str]
    bases: Sequence[Code]
    # Its traits and interfaces.
    natives: Sequence[str]
    self_type_parameter: str
    members: Sequence[ParameterField]
    # The constructor's, which has those without a default first.
    parameters: Sequence[Parameter]
    checks: Sequence[DefinitionCheck]
    # The hooks that check it against the type or op that has it.
    use_checks: Sequence[Code]
    # None when nothing follows the mnemonic.
    syntax: DefinitionSyntax | None
    gaps: Sequence[Gap]
    source: Definition
    # Its own versions of the methods of its interfaces.
    methods: Sequence[InterfaceMethod | OwnMethod] = ()


class DefinitionView(_DefinitionView, model_views.Described):
    __slots__ = ()

    @property
    def fields(self) -> list[model_views.FieldView]:
        names = python_parameters(self.source)
        return list(map(model_views.field_view, self.source.parameters, names))
