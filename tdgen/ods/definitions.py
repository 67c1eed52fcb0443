"""`TypeDef` and `AttrDef` records."""

import re
from dataclasses import replace

from tdgen.cpp.syntax import Path
from tdgen.diagnostics import TdgenError, error
from tdgen.ods import fields, traits
from tdgen.ods.constraints import ConstraintReader, storage_of
from tdgen.ods.definition_checks import check_definition_format
from tdgen.ods.format_tree import FormatError, Variable, walk
from tdgen.ods.formats import format_diagnostic, read_format
from tdgen.ods.model import Definition, NativeTrait, Parameter, Storage
from tdgen.tablegen import Record, Value


def definition_path(record: Record) -> Path:
    dialect = fields.child(record, "dialect")
    namespace = fields.text(dialect, "cppNamespace") if dialect else ""
    return (*fields.cpp_path(namespace), fields.text(record, "cppClassName"))


def definition_name(record: Record) -> str:
    """With its sigil. The IR spells the mnemonic, whatever C++ registers the class under."""
    sigil, field = ("!", "typeName") if record.is_a("TypeDef") else ("#", "attrName")
    dialect, mnemonic = fields.child(record, "dialect"), fields.text(record, "mnemonic")
    name = dialect and mnemonic or fields.text(record, field)
    if dialect and name and (mnemonic or "." not in name):
        name = f"{fields.text(dialect, 'name')}.{name}"
    return sigil + name


def read_definition(
    record: Record, constraints: ConstraintReader, trait_reader: traits.TraitReader
) -> Definition:
    if not (name := definition_name(record))[1:]:
        raise error(f"'{record.name}' needs a mnemonic", record.span)
    parameters = tuple(
        _parameter(record, parameter_name, value, constraints)
        for parameter_name, value in fields.entries(record, "parameters", "ins")
    )
    if len({parameter.name for parameter in parameters}) < len(parameters):
        raise fields.mistake(record, "parameters", "two parameters have the same name")
    declared, unknown_directive = read_format(record)
    format = declared or ()
    # A self type that has a default may stand in the format, like any other parameter.
    parameters = tuple(
        (
            replace(p, is_self_type=False)
            if p.is_self_type and p.default and Variable(p.name) in walk(format)
            else p
        )
        for p in parameters
    )
    spelled = [parameter for parameter in parameters if not parameter.is_self_type]
    _check_syntax_fields(record, bool(parameters))
    trait_records = list(traits.flatten(fields.children(record, "traits")))
    try:
        definition = Definition(
            name=name,
            path=definition_path(record),
            parameters=parameters,
            traits=trait_reader.read(trait_records) + _implied_traits(record),
            format=format,
            has_custom_syntax=fields.flag(record, "hasCustomAssemblyFormat")
            or bool(unknown_directive or spelled and not format),
            has_verifier=fields.flag(record, "genVerifyDecl"),
            summary=fields.text(record, "summary"),
            description=fields.text(record, "description"),
            classes=tuple(record.classes),
            declarations=traits.pasted_code(record, trait_records, "Declaration"),
            definitions=traits.pasted_code(record, trait_records, "Definition"),
            span=record.span,
            record=record,
            unknown_directive=unknown_directive,
        )
        if format:
            check_definition_format(definition)
    except FormatError as mistake:
        raise TdgenError(format_diagnostic("error", mistake, record)) from None
    return definition


def _check_syntax_fields(record: Record, has_parameters: bool) -> None:
    has_format = isinstance(record.get("assemblyFormat"), str)
    is_custom = fields.flag(record, "hasCustomAssemblyFormat")
    ways = "'assemblyFormat' or 'hasCustomAssemblyFormat'"
    if not isinstance(record.get("mnemonic"), str):
        problem = f"{ways} can only be used when 'mnemonic' is set" * (
            has_format or is_custom
        )
    elif has_format and is_custom:
        problem = "cannot specify both 'assemblyFormat' and 'hasCustomAssemblyFormat'"
    elif has_parameters and not (has_format or is_custom):
        problem = f"must specify either {ways} when 'mnemonic' is set"
    elif has_format and record.get("genAccessors") == 0:
        problem = "'assemblyFormat' requires 'genAccessors' to be true"
    else:
        return
    if problem:
        raise error(f"'{record.name}': {problem}", record.span)


def _implied_traits(record: Record) -> tuple[NativeTrait, ...]:
    """To `isa`, a C++ base class is no different from an interface."""
    base = "".join(fields.cpp_path(fields.text(record, "cppBaseClassName"))[-1:])
    names = [base] * (base not in ("", "Type", "Attribute"))
    names += ["MnemonicAlias"] * fields.flag(record, "genMnemonicAlias")
    return tuple(map(NativeTrait, names))


def _parameter(
    owner: Record, name: str, value: Value, constraints: ConstraintReader
) -> Parameter:
    if not name:
        raise fields.mistake(owner, "parameters", "parameters must be named")
    if isinstance(value, str):
        return Parameter(name, storage_of(value), cpp_type=value)
    if not isinstance(value, Record):
        message = f"parameter '{name}' must be a C++ type or a record"
        raise fields.mistake(owner, "parameters", message)
    if not (cpp_type := fields.code(value, "cppType")):
        message = (
            f"parameter '{name}' has no `cppType` field: give it a C++ type such as "
            '"::mlir::IntegerAttr", or an AttrOrTypeParameter, TypeDef or AttrDef'
        )
        raise fields.mistake(owner, "parameters", message)
    storage = storage_of(cpp_type)
    is_enum = any(map(value.is_a, ("EnumParameter", "EnumInfo", "EnumAttrInfo")))
    if is_enum:
        storage = Storage("class", path=storage.path, bare=bool(value.get("printer")))
    default = fields.code(value, "defaultValue")
    if re.fullmatch(r"[\w:<>, ]+\(\)", default) and (
        value.is_a("OptionalParameter") or default == f"{cpp_type}()"
    ):
        default = "{}"
    parameter = Parameter(
        name,
        storage,
        default=default,
        has_custom_syntax=not is_enum and bool(fields.code(value, "parser")),
        is_self_type=value.is_a("AttributeSelfTypeParameter"),
        summary=fields.text(value, "summary"),
        cpp_type=cpp_type,
        wraps_enum=any("EnumAttrParameter" in name for name in value.classes),
    )
    if value.is_a("Constraint") and not is_enum:
        return replace(parameter, constraint=constraints.constraint(value))
    return parameter
