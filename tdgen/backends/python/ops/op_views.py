"""What templates see of an op's class.

Each step and check is spelled by the macro that is named after its class.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tdgen.backends.shared import model_views
from tdgen.backends.shared.gaps import Gap
from tdgen.backends.shared.imports import Code
from tdgen.cpp.bodies import Statement
from tdgen.ods.model import Op


class Place(NamedTuple):
    """A field, or all the operands, results, regions or successors of the op."""

    python_name: str
    # "operand", "result", "region", "successor" or "attribute".
    role: str
    # "single", "optional", "variadic" or "nested".
    arity: str
    is_whole_role: bool = False


class MemberField(NamedTuple):
    name: str
    python_name: str
    role: str
    arity: str
    # For a nested operand, the attribute that holds the inner sizes.
    sizes: str
    check: Code | None
    # False if the `.td` file gives no name, so that `name` is made up.
    is_named: bool


class AttributeField(NamedTuple):
    name: str
    python_name: str
    is_optional: bool
    kind: Code
    default: Code | None


class Parameter(NamedTuple):
    name: str
    annotation: Code
    default: Code | None = None
    is_keyword_only: bool = False


class InferredType(NamedTuple):
    """The type of `target`, for the variable `into`.

    It is `code` applied to the type `t` of `source`, or with no source just `code`.
    """

    into: str
    target: Place
    source: Place | None
    # The variable that holds the source, unless that is an attribute.
    known: str
    code: Code | None
    # The variable with the target's operands, where their number varies.
    uses: str = ""


class Parts(NamedTuple):
    """The variables that an op is put together from, one for each field."""

    operands: Sequence[str]
    result_types: Sequence[str]
    successors: Sequence[str]
    regions: Sequence[str]
    # The hook that gives the result types.
    infer: Code | None


class Constructor(NamedTuple):
    parameters: Sequence[Parameter]
    # Each is both a parameter and a field.
    attributes: Sequence[str]
    inferences: Sequence[InferredType]
    parts: Parts
    # The parameter for the location: `loc`, unless a field has that name.
    location: str


# Checks.


class CheckFields(NamedTuple):
    """`part` is "counts", "fields" (attributes and types too) or "blocks"."""

    part: str


class CheckPredicate(NamedTuple):
    summary: str
    test: Code


class CheckByCall(NamedTuple):
    """A trait's check or a hook; the arguments follow the op."""

    function: Code
    arguments: Sequence[Code] = ()


class CheckInferredTypes(NamedTuple):
    hook: Code


class CheckExactTypes(NamedTuple):
    types: Sequence[Code]


Check = (
    CheckFields | CheckPredicate | CheckByCall | CheckInferredTypes | CheckExactTypes
)


class HookMethod(NamedTuple):
    """A method such as `fold`: the checks of traits, then the call that gives its value."""

    name: str
    parameters: Sequence[Parameter]
    returns: Code
    checks: Sequence[Check]
    function: Code | None


class InterfaceMethod(NamedTuple):
    name: str
    parameters: Sequence[Parameter]
    returns: Code
    is_static: bool
    description: str
    body: Sequence[Statement]


class OwnMethod(NamedTuple):
    """An interface's method that a hook or a field's getter supplies for one class."""

    name: str
    cpp_name: str
    hooks: Code = Code("HOOKS")


# Format steps. A parser's steps name the variables that they fill.


class Branch(NamedTuple):
    test: object
    then: Sequence[object]
    otherwise: Sequence[object] = ()


class ReadLiterals(NamedTuple):
    texts: Sequence[str]


class ReadMember(NamedTuple):
    into: str
    place: Place


class ReadType(NamedTuple):
    into: str
    place: Place
    codec: Code | None


class ReadFunctionType(NamedTuple):
    inputs: str
    outputs: str
    # For each side whose field has at most one type: its variable, and the list's.
    narrowed: Sequence[tuple[str, Place, str]]


class ReadAttribute(NamedTuple):
    place: Place
    codec: Code | None


class ReadFlag(NamedTuple):
    """A unit attribute that the elements around it stand for."""

    place: Place


class ReadDictionary(NamedTuple):
    directive: str
    is_strict: bool


class DirectiveArgument(NamedTuple):
    """`kind` is "field", "type", "attr-dict", "prop-dict" or "code"."""

    kind: str
    place: Place | None = None
    # The C++ argument's translation, or the parser's variable.
    code: Code | None = None


class ReadDirective(NamedTuple):
    into: Sequence[str]
    hook: Code
    targets: Sequence[DirectiveArgument]
    given: Sequence[DirectiveArgument]


class ReadClauses(NamedTuple):
    seen: str
    clauses: Sequence[tuple[str, Sequence[object]]]
    separator: str


class SplitRole(NamedTuple):
    """A list that was read for a whole role, cut into a variable for each field."""

    into: Sequence[str]
    role: str
    whole: str
    # The operands, if the list is of their types.
    uses: Sequence[str]


class AcceptsLiteral(NamedTuple):
    text: str


class LiteralsFollow(NamedTuple):
    texts: Sequence[str]


class FieldStarts(NamedTuple):
    place: Place
    codec: Code | None


class DirectiveFound(NamedTuple):
    """Whether the directive just read was there."""


class ParseMethod(NamedTuple):
    # The variables that only some inputs fill.
    optional: Sequence[Parameter]
    steps: Sequence[object]
    inferences: Sequence[InferredType]
    parts: Parts
    operand_types: Sequence[str]
    terminator: str
    is_single_block: bool
    # Whether a custom directive fills a variable, which it may leave empty.
    is_partial: bool


class PrintGeneric(NamedTuple):
    """Gives up the custom form, which would leave out a value."""


class PrintText(NamedTuple):
    text: str


class PrintMember(NamedTuple):
    place: Place
    hides_terminator: bool


class PrintType(NamedTuple):
    place: Place
    codec: Code | None


class PrintFunctionType(NamedTuple):
    inputs: Place
    outputs: Place


class PrintAttribute(NamedTuple):
    place: Place
    codec: Code | None


class PrintDictionary(NamedTuple):
    directive: str
    elided: Sequence[str]
    # False where a `prop-dict` prints them.
    has_properties: bool


class PrintPropertyList(NamedTuple):
    elided: Sequence[str]


class PrintDirective(NamedTuple):
    hook: Code
    arguments: Sequence[DirectiveArgument]
    # What an `attr-dict` argument holds.
    dictionary: PrintDictionary


class HasValue(NamedTuple):
    """Whether any of the places has something to print."""

    places: Sequence[Place]
    inverted: bool = False


class BothHold(NamedTuple):
    tests: tuple[HasValue, HasValue]


class FormatSyntax(NamedTuple):
    parse: ParseMethod
    print: Sequence[object]


class HookSyntax(NamedTuple):
    parser: Code
    printer: Code


class Settings(NamedTuple):
    traits: Sequence[Code]
    interfaces: Sequence[str]
    sized_segments: Sequence[str]
    default_dialect: str
    default_dialect_hook: Code | None


class Body(NamedTuple):
    """The members of a class. One that a base class has is None or empty."""

    settings: Settings | None
    fields: Sequence[MemberField | AttributeField]
    constructor: Constructor | None
    checks: Sequence[Check]
    syntax: FormatSyntax | HookSyntax | None
    methods: Sequence[HookMethod | InterfaceMethod | OwnMethod]


class Family(NamedTuple):
    """A private base class with all that several ops have in common."""

    class_name: str
    bases: Sequence[Code]
    body: Body
    # The names of its ops.
    ops: Sequence[str]


class _OpView(NamedTuple):
    name: str
    class_name: str
    # Its function in the package's `build` module.
    function_name: str
    summary: str
    description: str
    # Those of its docstring.
    paragraphs: Sequence[str]
    bases: Sequence[Code]
    # All its members, and those that its own class spells.
    body: Body
    own: Body
    gaps: Sequence[Gap]
    assumptions: Sequence[Gap]
    source: Op
    # Set for the first op of a family, before which the base class stands.
    introduces: Family | None = None


class OpView(_OpView, model_views.Described):
    __slots__ = ()

    @property
    def fields(self) -> list[model_views.FieldView]:
        sources = self.source.fields
        return [
            model_views.field_view(sources[field.name], field.python_name)
            for field in self.body.fields
        ]

    @property
    def intrinsic(self) -> model_views.IntrinsicRow | None:
        return model_views.intrinsic_row(self.source)

    @property
    def constructor(self) -> Constructor | None:
        return self.body.constructor
