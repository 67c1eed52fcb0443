"""What a dialect's records mean. C++ is kept as text; places do not affect equality."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from tdgen.cpp.methods import declares_method
from tdgen.cpp.predicates import AllOf, Predicate
from tdgen.cpp.syntax import Path
from tdgen.diagnostics import Diagnostic, Span
from tdgen.ods.bit_layouts import BitLayout
from tdgen.ods.format_tree import Format
from tdgen.ods.tables import Table
from tdgen.tablegen import Record

Arity = Literal["single", "optional", "variadic", "nested"]
Role = Literal["operand", "result", "region", "successor"]


@dataclass(frozen=True)
class EnumCase:
    symbol: str
    text: str
    value: int


@dataclass(frozen=True)
class Enum:
    path: Path
    summary: str
    cases: tuple[EnumCase, ...]
    width: int
    # The rest belongs to bit enums, which are those with a separator.
    separator: str = ""
    prefers_groups: bool = False
    quotes_combinations: bool = False
    record: Record | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Storage:
    """The shape of a C++ value: a property, or a parameter of a type or attribute."""

    kind: Literal[
        "int", "float", "bool", "unit", "string", "enum", "array", "optional", "class"
    ]
    element: "Storage | None" = None
    enum: Enum | None = None
    # Of an integer or a float; 0 for `APInt` and `APFloat`.
    width: int = 0
    unsigned: bool = False
    # For "class", the C++ name, which may or may not be a type or attribute.
    path: Path = ()
    # The keyword before a named enum property, as in `overflow<nsw>`.
    keyword: str = ""
    # A dense integer array; an optional spelled without `some<>`; an unquoted enum.
    bare: bool = False
    # The C++ attribute class that stores an enum property, if no integer does.
    attribute_form: Path = ()


@dataclass(frozen=True)
class Constraint:
    """A constraint on a type, region or successor."""

    summary: str = ""
    predicate: Predicate = AllOf()
    cpp_type: str = ""
    builder: str = ""
    record_name: str = field(default="", compare=False)


@dataclass(frozen=True)
class AttrConstraint(Constraint):
    """`cpp_type` is the storage type, and `builder` makes it from a plain `$0`."""

    return_type: str = ""
    # How to build the attribute's own type, which the op's syntax then leaves out.
    type_builder: str = ""
    # Set for properties, and for enums that are stored as integers.
    storage: Storage | None = None
    is_property: bool = False
    is_symbol_name: bool = False
    has_custom_syntax: bool = False
    # For an array, the constraint on its items. The predicate covers them too.
    element: "AttrConstraint | None" = field(default=None, compare=False)
    # If it holds a case, whether as an integer, an `EnumAttr` or a property.
    enum: Enum | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Effect:
    kind: Literal["read", "write", "alloc", "free"]
    # The operand, result or symbol attribute affected, if the op says.
    target: str = ""


@dataclass(frozen=True)
class Member:
    """An operand, result, region or successor."""

    role: Role
    name: str
    constraint: Constraint
    arity: Arity = "single"
    # For "nested", the attribute that holds the inner sizes.
    sizes: str = ""
    summary: str = field(default="", compare=False)
    # False if the record gives no name, so that `name` is made up.
    is_named: bool = field(default=True, compare=False)


@dataclass(frozen=True)
class Attribute:
    """An inherent attribute or a property."""

    name: str
    constraint: AttrConstraint
    optional: bool = False
    default: str = ""
    summary: str = field(default="", compare=False)

    @property
    def is_unit(self) -> bool:
        storage = self.constraint.storage
        if storage:
            return storage.kind == "unit"
        return self.constraint.cpp_type.rpartition("::")[2] == "UnitAttr"

    @property
    def may_be_omitted(self) -> bool:
        return self.optional or bool(self.default)


@dataclass(frozen=True)
class NativeTrait:
    """A trait or interface that C++ implements."""

    name: str
    arguments: tuple[str, ...] = ()
    is_interface: bool = False
    # Whether an interface comes with a verifier. For a trait, records do not tell.
    verifies: bool = field(default=False, compare=False)
    # With its C++ namespace. An interface's is its key in `Surroundings.interfaces`.
    path: Path = field(default=(), compare=False)
    # The methods that `Declare...InterfaceMethods` lists, whose defaults do not apply.
    overridden: tuple[str, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class Method:
    """A method of an interface."""

    name: str
    return_type: str
    # The name and C++ type of each.
    arguments: tuple[tuple[str, str], ...]
    # `body` holds for every implementer, and `default` for those without their own.
    body: str
    default: str
    is_static: bool
    description: str = field(compare=False)


@dataclass(frozen=True)
class Interface:
    path: Path
    kind: Literal["op", "type", "attribute"]
    bases: tuple[Path, ...]
    methods: tuple[Method, ...]
    description: str = field(compare=False)
    # The C++ of its `extra...Declaration` fields.
    declarations: str = field(compare=False)
    span: Span = field(compare=False)


@dataclass(frozen=True)
class PredicateTrait:
    summary: str
    predicate: Predicate


@dataclass(frozen=True)
class TypeRule:
    """`target`'s type is `code` applied to `source`'s, or with no source just `code`."""

    target: str
    source: str = ""
    code: str = "$_self"


@dataclass(frozen=True)
class Intrinsic:
    """Positions count the arguments of the LLVM call, immediates included."""

    name: str
    overloaded_results: tuple[int, ...]
    overloaded_operands: tuple[int, ...]
    immediates: tuple[tuple[int, str], ...]


class _Implementer:
    """What ops, types and attributes have in common."""

    traits: tuple[NativeTrait | PredicateTrait, ...]
    declarations: str
    definitions: str

    def trait(self, name: str) -> NativeTrait | None:
        return self._natives.get(name)

    @cached_property
    def _natives(self) -> dict[str, NativeTrait]:
        return {t.name: t for t in reversed(self.traits) if isinstance(t, NativeTrait)}

    def declares(self, method: str) -> bool:
        """Whether it has a C++ method of its own, in place of an interface's default."""
        return any(
            isinstance(trait, NativeTrait) and method in trait.overridden
            for trait in self.traits
        ) or declares_method(self.declarations + self.definitions, method)


@dataclass(frozen=True)
class Op(_Implementer):
    name: str
    class_name: str
    arguments: tuple[Member | Attribute, ...]
    results: tuple[Member, ...]
    regions: tuple[Member, ...]
    successors: tuple[Member, ...]
    traits: tuple[NativeTrait | PredicateTrait, ...]
    type_rules: tuple[TypeRule, ...]
    # None when they are unknown.
    effects: tuple[Effect, ...] | None
    format: Format | None
    intrinsic: Intrinsic | None
    has_custom_syntax: bool
    has_verifier: bool
    has_region_verifier: bool
    has_folder: bool
    has_canonicalizer: bool
    has_custom_lowering: bool
    default_dialect: str
    # Only C++ names the default dialect, so it is taken to be the op's own.
    assumes_default_dialect: bool = field(compare=False)
    # Results that must have exactly a rule's type, though their other checks allow more.
    # mlir-tblgen demands it by giving the op `InferTypeOpInterface` unasked.
    exact_results: tuple[TypeRule, ...] = field(compare=False)
    # The TableGen classes that its record derives from, the most general first.
    classes: tuple[str, ...] = field(compare=False)
    summary: str = field(compare=False)
    description: str = field(compare=False)
    # `extraClassDeclaration` and `extraClassDefinition`, with those of its traits.
    declarations: str = field(compare=False)
    definitions: str = field(compare=False)
    span: Span = field(compare=False)
    record: Record = field(compare=False, repr=False)
    # A directive of a newer MLIR, because of which `format` is None.
    unknown_directive: str = ""
    # As in MLIR 24, where `prop-dict` prints `<key = value>`, and where a dialect may
    # keep inherent attributes out of `attr-dict`.
    lists_properties: bool = field(default=False, compare=False)
    has_strict_properties: bool = field(default=False, compare=False)

    @cached_property
    def operands(self) -> tuple[Member, ...]:
        return tuple(a for a in self.arguments if isinstance(a, Member))

    @cached_property
    def attributes(self) -> tuple[Attribute, ...]:
        return tuple(a for a in self.arguments if isinstance(a, Attribute))

    @cached_property
    def fields(self) -> dict[str, Member | Attribute]:
        every = (*self.arguments, *self.results, *self.regions, *self.successors)
        return {item.name: item for item in every}

    @cached_property
    def shape(self) -> tuple[object, ...]:
        """The same for ops of one reader that differ in no field, trait or format.

        A reader makes each of these once, so identity serves, and is quick to hash.
        """
        every = (*self.arguments, *self.results, *self.regions, *self.successors)
        return id(self.format), *map(id, every), *map(id, self.traits)


@dataclass(frozen=True)
class Parameter:
    name: str
    storage: Storage
    constraint: Constraint | None = None
    # C++ for the default. "{}" is the C++ type's empty value.
    default: str = ""
    has_custom_syntax: bool = False
    is_self_type: bool = False
    summary: str = field(default="", compare=False)
    cpp_type: str = field(default="", compare=False)
    # An `EnumAttrParameter`, of which a `struct` spells only the case.
    wraps_enum: bool = False
    # The directive hooks that spell it, if its syntax is translated from C++.
    hook: str = field(default="", compare=False)


@dataclass(frozen=True)
class Definition(_Implementer):
    """A `TypeDef` or an `AttrDef`."""

    # With its sigil: `!kiln.pot`, `#kiln.glaze`.
    name: str
    path: Path
    parameters: tuple[Parameter, ...]
    traits: tuple[NativeTrait | PredicateTrait, ...]
    format: Format
    has_custom_syntax: bool
    has_verifier: bool
    summary: str = field(compare=False)
    description: str = field(compare=False)
    # As for an op.
    classes: tuple[str, ...] = field(compare=False)
    declarations: str = field(compare=False)
    definitions: str = field(compare=False)
    span: Span = field(compare=False)
    record: Record = field(compare=False, repr=False)
    unknown_directive: str = ""

    @property
    def is_type(self) -> bool:
        return self.name.startswith("!")


@dataclass(frozen=True)
class Surroundings:
    """The C++ names that the inputs define, in any dialect."""

    namespace: Path
    definitions: dict[Path, Definition]
    enums: dict[Path, Enum]
    # The attribute classes of enums that are stored as integers.
    enum_attributes: dict[Path, Enum]
    ops: dict[Path, str]
    interfaces: dict[Path, Interface]


@dataclass(frozen=True)
class Dialect:
    name: str
    summary: str
    description: str
    ops: tuple[Op, ...]
    definitions: tuple[Definition, ...]
    enums: tuple[Enum, ...]
    bit_layouts: tuple[BitLayout, ...]
    tables: tuple[Table, ...]
    # Those of its own namespace or files.
    interfaces: tuple[Interface, ...]
    verifies_attributes: bool
    # `hasRegionArgAttrVerify` or `hasRegionResultAttrVerify`.
    verifies_argument_attributes: bool
    materializes_constants: bool
    surroundings: Surroundings
    warnings: tuple[Diagnostic, ...]
    span: Span
    record: Record = field(compare=False, repr=False)
