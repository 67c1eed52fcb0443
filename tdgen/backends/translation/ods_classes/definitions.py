"""The class of a type or attribute."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tdgen.backends.meanings.package_symbols import getter_name
from tdgen.backends.translation.ods_classes.text import (
    ODS,
    Written,
    accessor,
    arguments_of,
    body_text,
    class_text,
    declared,
    literal,
    method,
    substituted,
)
from tdgen.cpp.source.declarations import Member
from tdgen.ods import fields
from tdgen.ods.definitions import definition_name, definition_path
from tdgen.tablegen import Record

_MAP = re.compile(
    r"[\w: ]*\b(DenseMap|StringMap|MapVector|map|DenseSet|SetVector|set)<"
)
_CONTEXT = "::mlir::MLIRContext *context"
_EMITTER = "::llvm::function_ref<::mlir::InFlightDiagnostic()> emitError"


class CppParameter(NamedTuple):
    name: str
    type: str
    stored: str
    accessed: str
    parser: str
    printer: str


def cpp_parameters(record: Record) -> list[CppParameter]:
    found = []
    for name, value in fields.entries(record, "parameters", "ins"):
        if not isinstance(value, Record):
            found.append(CppParameter(name, str(value), str(value), str(value), "", ""))
            continue
        type_ = fields.code(value, "cppType")
        more = [
            fields.code(value, field)
            for field in ("cppStorageType", "cppAccessorType", "parser", "printer")
        ]
        # An empty printer is not the same as none.
        more[3] = more[3] or ";" * (value.get("printer") == "")
        found.append(
            CppParameter(name, type_, more[0] or type_, more[1] or type_, *more[2:])
        )
    return found


def reading(parameter: CppParameter, type_: str, subject: str) -> str:
    """C++ for the value of a parameter, as a `type_`."""
    reader = "table" if _MAP.match(type_) else "parameter"
    return f"{ODS}{reader}<{type_}>({subject}, {literal(parameter.name)})"


def _getter(parameter: CppParameter) -> Member:
    name, type_, read = parameter.name, parameter.accessed, "mlir.parameter($this, {})"
    read = f"dict({read})" if _MAP.match(type_) else read
    return accessor(type_, getter_name(name), "", read, name)


def definition_class(record: Record) -> Written:
    path, is_type = definition_path(record), record.is_a("TypeDef")
    name, parameters = path[-1], cpp_parameters(record)
    symbol, mnemonic = definition_name(record), fields.text(record, "mnemonic")
    listed = "".join(f", {p.type} {p.name}" for p in parameters)
    given = "".join(f", {p.name}" for p in parameters)
    makers = [
        f"static {name} get({_CONTEXT}{listed}) {{ return {ODS}make<{name}>(context{given}); }}",
        f"static {name} getChecked({_EMITTER}, {_CONTEXT}{listed}) {{ return {ODS}checked(emitError, {ODS}make<{name}>(context{given})); }}",
    ]
    lines = [
        f"static ::llvm::StringRef classof() {{ return {literal(symbol)}; }}",
        f"static ::llvm::StringRef getMnemonic() {{ return {literal(mnemonic)}; }}",
        f"static constexpr ::llvm::StringRef name = {literal(symbol[1:])};",
        f"using Base = {name}_Base;",
        *_builders(record, name),
        *(
            []
            if fields.flag(record, "skipDefaultBuilders") or not parameters
            else makers
        ),
    ]
    members: list[Member] = []
    if parameters and not fields.flag(record, "genStorageClass"):
        storage = f"{fields.text(record, 'storageNamespace')}::{fields.text(record, 'storageClass')}"
        lines += [
            f"using ImplType = {storage};",
            f"ImplType *getImpl() {{ return {ODS}storage<ImplType>(*this); }}",
            f"ImplType *call_storage() {{ return {ODS}construct<ImplType>(*this); }}",
            *(
                f"{p.accessed} {getter_name(p.name)}();"
                for p in parameters
                if fields.flag(record, "genAccessors")
            ),
        ]
    else:
        reads = [
            (p, f"() {{ return {reading(p, p.accessed, '*this')}; }}")
            for p in parameters
        ]
        members += map(_getter, parameters * fields.flag(record, "genAccessors"))
        inside = " ".join(f"{p.accessed} field_{p.name}{read}" for p, read in reads)
        members += [
            Member("ImplType", f"struct ImplType : ::mlir::Handle {{ {inside} }};"),
            method("ImplType", "getImpl", "", f"{ODS}properties<ImplType>(*this)"),
        ]
    if mnemonic and fields.text(record, "assemblyFormat"):
        family = "::mlir::Type" if is_type else "::mlir::Attribute"
        lines += [
            f"static {family} parse(::mlir::AsmParser &parser, ::mlir::Type type = {{}}) {{ return {ODS}parse<{name}>(parser, type); }}",
            f"void print(::mlir::AsmPrinter &printer) {{ return {ODS}print(*this, printer); }}",
        ]
    first = [f"{name}_Base", fields.code(record, "cppBaseClassName")]
    base = f"struct {name}_Base : {ODS}Definition<{name}>, {ODS}Maker<{name}> {{ {' '.join(makers)} }};"
    code = f"{base}\n{class_text(record, name, first, lines)}"
    if not (parameters and fields.flag(record, "genStorageClass")):
        return Written(path, (f"{name}_Base",), code, tuple(members))
    inner, storage = (
        fields.text(record, f"storage{x}") for x in ("Namespace", "Class")
    )
    code += f"\nnamespace {inner} {{ using {storage} = {name}::ImplType; }}"
    return Written(path, (f"{name}_Base", storage), code, tuple(members))


def replaces_default_builder(record: Record) -> bool:
    """Whether the parser's call of `get` goes to a builder of the record's own."""
    count = len(cpp_parameters(record))
    return fields.flag(record, "skipDefaultBuilders") and any(
        len(arguments_of(builder.get("dagParams"))) == count
        and not fields.flag(builder, "hasInferredContextParam")
        for builder in fields.children(record, "builders")
    )


def _builders(record: Record, name: str) -> Iterator[str]:
    for builder in fields.children(record, "builders"):
        listed = declared(arguments_of(builder.get("dagParams")))
        listed = (
            listed
            if fields.flag(builder, "hasInferredContextParam")
            else [_CONTEXT, *listed]
        )
        returned, body = fields.code(builder, "returnType") or name, fields.code(
            builder, "body"
        )
        yield f"static {returned} get({', '.join(listed)}){body_text(substituted(body, _get='Base::get'))}"
        if not (body or fields.flag(record, "genVerifyDecl")):
            continue
        checked = substituted(body.replace("$_get(", "Base::getChecked(emitError, "))
        yield f"static {returned} getChecked({', '.join([_EMITTER, *listed])}){body_text(checked)}"
