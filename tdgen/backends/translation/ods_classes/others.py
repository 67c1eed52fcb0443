"""The classes of interfaces, dialects and enums."""

import re

from tdgen.backends.meanings.package_symbols import getter_name
from tdgen.backends.translation.ods_classes.text import (
    ODS,
    Written,
    arguments_of,
    body_text,
    class_text,
    declared,
    literal,
    qualified,
    substituted,
)
from tdgen.cpp.source.declarations import Member
from tdgen.cpp.source.nodes import Path
from tdgen.ods import fields
from tdgen.ods.interfaces import interface_path
from tdgen.ods.model import Enum
from tdgen.tablegen import Dag, Record

# The generated package has its own account of these, or nothing that we run calls them.
_NEVER_CALLED = re.compile(
    r"MemoryEffect|ConditionallySpeculatable|Infer(Shaped)?TypeOp|OpAsm|Bytecode|SymbolUser"
    r"|Rewriter|Builder|ValueBounds|IntRange|MemorySlot"
)


def interface_class(record: Record) -> Written:
    path = interface_path(record)
    name = path[-1]
    kind = (
        "Op"
        if record.is_a("OpInterface")
        else "Type" if record.is_a("TypeInterface") else "Attr"
    )
    concrete, own, trait = f"Concrete{kind}", [], []
    this = dict.fromkeys(
        ("_op", "_type", "_attr", "_self"), f"static_cast<{concrete}>(*this)"
    )
    for method in fields.children(record, "methods"):
        called, returned = fields.text(method, "name"), fields.code(
            method, "returnType"
        )
        arguments = arguments_of(method.get("arguments"))
        head, given = f"({', '.join(declared(arguments))})", [
            argument[1] for argument in arguments
        ]
        signature = (
            f"{returned}({', '.join([name, *(argument[0] for argument in arguments)])})"
        )
        key = f"{called}_{len(arguments)}"
        call = f"{ODS}method<{signature}>(*this, {literal(key)})({', '.join(['*this', *given])})"
        own.append(Member(called, f"{returned} {called}{head} {{ return {call}; }}"))
        static = "static " * method.is_a("StaticInterfaceMethod")
        if default := fields.code(method, "defaultBody"):
            trait.append(
                f"{static}{returned} {called}{head}{body_text(substituted(default, **this))}"
            )
        if not _NEVER_CALLED.search(name + head):
            body = (
                fields.code(method, "body")
                or f"return $_op.{called}({', '.join(given)});"
            )
            trait.append(
                f"{returned} call_{key}{head}{body_text(substituted(body, **this))}"
            )
    if verify := fields.code(record, "verify"):
        method_name = (
            "verifyRegionTrait"
            if fields.flag(record, "verifyWithRegions")
            else "verifyTrait"
        )
        trait.append(
            f"static ::llvm::LogicalResult {method_name}(::mlir::Operation *op){body_text(substituted(verify, _op='op'))}"
        )
    shared = fields.text(record, "extraSharedClassDeclaration")
    itself = dict.fromkeys(this, "(*this)")
    bases = [
        qualified(interface_path(base))
        for base in fields.children(record, "baseInterfaces")
    ]
    family = {"Op": "OpState", "Type": "Type", "Attr": "Attribute"}[kind]
    test = f"static auto classof() {{ return {ODS}interface({literal(name)}); }}"
    code = [
        f"template <typename {concrete}> struct {name}_Trait : ::mlir::{family if kind == 'Op' else 'Handle'} {{",
        f"using ConcreteType = {concrete};" * (kind != "Type"),
        *trait,
        substituted(shared + fields.text(record, "extraTraitClassDeclaration"), **this),
        "};",
        f"struct {name} : {', '.join([*bases, '::mlir::' + family])} {{ {test}",
        f"template <typename T> using Trait = {name}_Trait<T>;",
        substituted(shared + fields.text(record, "extraClassDeclaration"), **itself),
        "};",
    ]
    return Written(path, (f"{name}_Trait",), "\n".join(code), tuple(own))


def dialect_path(record: Record) -> Path:
    name = fields.text(record, "cppClassName") or record.name.replace("_", "")
    return (*fields.cpp_path(fields.text(record, "cppNamespace")), name)


def dialect_class(record: Record) -> Written:
    path, name = dialect_path(record), literal(fields.text(record, "name"))
    lines = [f"static ::llvm::StringRef getDialectNamespace() {{ return {name}; }}"]
    listed = record.get("discardableAttrs")
    for key, type_ in (
        zip(listed.names, listed.args, strict=True) if isinstance(listed, Dag) else ()
    ):
        helper = getter_name(key or "")[3:] + "AttrHelper"
        whole = literal(f"{fields.text(record, 'name')}.{key}")
        lines += [
            f"struct {helper} : {ODS}AttrHelper<{helper}, {type_}> {{ static ::llvm::StringRef getNameStr() {{ return {whole}; }} }};",
            f"{helper} get{helper}() {{ return {helper}(); }}",
        ]
    return Written(path, (), class_text(record, path[-1], ["::mlir::Dialect"], lines))


def enum_class(record: Record, enum: Enum) -> Written:
    name = enum.path[-1]
    to_text, from_text = (
        fields.text(record, field) or f"{verb}{name}"
        for field, verb in (
            ("symbolToStringFnName", "stringify"),
            ("stringToSymbolFnName", "symbolize"),
        )
    )
    from_number = fields.text(record, "underlyingToSymbolFnName") or from_text
    highest = fields.text(record, "maxEnumValFnName") or f"getMaxEnumValFor{name}"
    base = f"uint{enum.width}_t" if enum.width in (8, 16, 64) else "uint32_t"
    lines = [
        f"enum class {name} : {base} {{ {', '.join(f'{case.symbol} = {case.value}ULL' for case in enum.cases)} }};",
        f"::llvm::StringRef {to_text}({name} value) {{ return ::mlir::stringifyEnum(value); }}",
        f"::std::optional<{name}> {from_text}(::llvm::StringRef text) {{ return ::mlir::symbolizeEnum<{name}>(text); }}",
        f"::std::optional<{name}> {from_number}({base} value) {{ return {ODS}symbolize<{name}>(value); }}",
        f"unsigned {highest}() {{ return {max((case.value for case in enum.cases), default=0)}; }}",
    ]
    lines += ["using ::mlir::stringifyEnum;", "using ::mlir::symbolizeEnum;"]
    names = (to_text, from_text, from_number, highest)
    if not fields.flag(record, "genSpecializedAttr"):
        return Written(enum.path, names, "\n".join(lines))
    lines.append(
        f"struct {name}Attr : {ODS}EnumAttr<{name}, {name}Attr, {enum.width}> {{}};"
    )
    return Written(enum.path, (*names, f"{name}Attr"), "\n".join(lines))
