"""The C++ that mlir-tblgen would write for each record, as far as other C++ leans on it.

It calls the functions of `model/Records.h`, and is read like any other header.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from tdgen.backends.meanings.package_symbols import getter_name
from tdgen.cpp.source.nodes import Path
from tdgen.diagnostics import TdgenError
from tdgen.ods import fields, traits
from tdgen.ods.constraints import ConstraintReader, base_attribute, enum_records
from tdgen.ods.definitions import definition_path
from tdgen.ods.interfaces import interface_path
from tdgen.ods.model import Enum
from tdgen.ods.ops import class_name, op_name
from tdgen.tablegen import Dag, Record, Records

_ODS = "::mlir::ods::"
_CONTEXT = "::mlir::MLIRContext *context"
_EMITTER = "::llvm::function_ref<::mlir::InFlightDiagnostic()> emitError"
# The generated package has its own account of these, or nothing that we run calls them.
_NEVER_CALLED = re.compile(
    r"MemoryEffect|ConditionallySpeculatable|Infer(Shaped)?TypeOp|OpAsm|Bytecode|SymbolUser"
    r"|Rewriter|Builder|ValueBounds|IntRange|MemorySlot"
)


class OdsClass(NamedTuple):
    path: Path
    # The other names that its code declares.
    names: tuple[str, ...]
    code: str
    file: str
    line: int
    enum: Enum | None = None


def classes_of(records: Records) -> tuple[OdsClass, ...]:
    found, reader = [], ConstraintReader()
    makers = (
        *((record, _op) for record in records.derived_from("Op")),
        *((record, _definition) for record in records.derived_from("AttrOrTypeDef")),
        *((record, _interface) for record in records.derived_from("Interface")),
        *((record, _dialect) for record in records.derived_from("Dialect")),
    )
    for record, make in makers:
        # A record's mistakes are for its own dialect's generation to report.
        with suppress(TdgenError):
            if not record.is_a("DeclareInterfaceMethods"):
                found.append(_placed(record, *make(record)))
    for record in enum_records(records):
        with suppress(TdgenError):
            enum = reader.enum(record)
            found.append(
                _placed(record, *_enum(record, enum))._replace(
                    enum=replace(enum, record=None)
                )
            )
    return tuple(found)


def _placed(record: Record, path: Path, names: tuple[str, ...], code: str) -> OdsClass:
    return OdsClass(path, names, code, record.span.source.path, record.span.line)


def literal(text: str) -> str:
    return '"' + re.sub(r'["\\]', r"\\\g<0>", text).replace("\n", "\\n") + '"'


def qualified(path: Path) -> str:
    return "::" + "::".join(path)


def substituted(code: str, **meanings: str) -> str:
    """`$_builder` and `$_ctxt` mean the same everywhere."""
    meanings = {
        "_builder": "::mlir::Builder()",
        "_ctxt": f"{_ODS}context()",
        **meanings,
    }
    return re.sub(r"\$(\w+)", lambda match: meanings.get(match[1], match[0]), code)


def _bases(record: Record, name: str) -> tuple[list[str], list[Record]]:
    listed = list(traits.flatten(fields.children(record, "traits")))
    bases = []
    for trait in listed:
        namespace = qualified(
            fields.cpp_path(fields.text(trait, "cppNamespace")) + ("",)
        )
        if trait.is_a("InterfaceTrait") and (
            interface := fields.text(trait, "cppInterfaceName")
        ):
            bases += [
                f"{namespace}{interface}_Trait<{name}>",
                f"{_ODS}Implements<{namespace}{interface}>",
            ]
        elif trait.is_a("NativeTrait"):
            bases.append(
                f"{namespace}{fields.code(trait, 'trait').removeprefix('::')}<{name}>"
            )
    return bases, listed


def _class(record: Record, name: str, first: list[str], members: list[str]) -> str:
    bases, listed = _bases(record, name)
    own = [
        traits.pasted_code(record, listed, kind).replace("$cppClass", name)
        for kind in ("Declaration", "Definition")
    ]
    return "\n".join(
        [
            f"struct {name} : {', '.join([*first, *bases])} {{",
            *members,
            *(line for trait in listed for line in _overridden(trait)),
            own[0],
            "};",
            own[1],
        ]
    )


def _overridden(trait: Record) -> Iterator[str]:
    """Where the project's own is not found, the interface's default must not serve."""
    names = fields.strings(trait, "alwaysOverriddenMethods")
    for method in fields.children(trait, "methods") if names else ():
        if (name := fields.text(method, "name")) in names:
            static = "static " * method.is_a("StaticInterfaceMethod")
            listed = ", ".join(_declared(_arguments(method.get("arguments"))))
            yield f"{static}{fields.code(method, 'returnType')} {name}({listed});"


def _arguments(dag: object) -> list[tuple[str, str, str]]:
    """The type, name and default of each argument of a builder or a method."""
    pairs = zip(dag.names, dag.args, strict=True) if isinstance(dag, Dag) else ()
    return [
        (
            (
                fields.code(arg, "type"),
                name or f"argument{index}",
                fields.code(arg, "defaultValue"),
            )
            if isinstance(arg, Record)
            else (str(arg), name or f"argument{index}", "")
        )
        for index, (name, arg) in enumerate(pairs)
    ]


def _declared(arguments: list[tuple[str, str, str]]) -> list[str]:
    return [
        f"{type_} {name}" + f" = {default}" * bool(default)
        for type_, name, default in arguments
    ]


def _body(code: str) -> str:
    return f" {{ {code}\n}}" if code else ";"


# Ops


def members(record: Record, field: str, operator: str) -> Iterator[tuple[str, Record]]:
    for name, value in fields.entries(record, field, operator):
        if isinstance(value, Record):
            yield name, (
                fields.child(value, "constraint") or value
                if value.is_a("OpVariable")
                else value
            )


def stored_type(constraint: Record) -> str:
    return fields.code(constraint, "storageType") or "::mlir::Attribute"


def _value_type(constraint: Record, role: str) -> str:
    if constraint.is_a("VariadicOfVariadic"):
        return "::mlir::OperandRangeRange"
    if constraint.is_a("Variadic"):
        return f"::mlir::{role}Range"
    return f"::mlir::TypedValue<{fields.code(constraint, 'cppType') or '::mlir::Type'}>"


def _attribute(name: str, record: Record) -> Iterator[str]:
    getter, key, stored = getter_name(name), literal(name), stored_type(record)
    if record.is_a("Property"):
        given = fields.code(record, "interfaceType")
        yield f"{given} {getter}() {{ return {_ODS}property<{given}>(*this, {key}); }}"
        return
    yield f"{stored} {getter}Attr() {{ return {_ODS}stored<{stored}>(*this, {key}); }}"
    yield f"void s{getter[1:]}Attr({stored} attr) {{ return {_ODS}store(*this, {key}, attr); }}"
    for parameters in ("", "::mlir::OperationName"):
        yield f"static ::mlir::StringAttr {getter}AttrName({parameters}) {{ return {_ODS}name({key}); }}"
    returned = fields.code(record, "returnType")
    has_default = (
        bool(fields.code(record, "defaultValue")) and stored != "::mlir::UnitAttr"
    )
    value = substituted(fields.code(record, "convertFromStorage"), _self="attr").rstrip(
        ";"
    )
    is_same = (
        value == "attr"
        or returned.startswith("::std::optional")
        and stored in returned
        and "attr)" in value
        and "attr." not in value
        and "attr)." not in value
        and "cast" not in value
    )
    read = f"{_ODS}{'field' if has_default else 'stored'}<{stored}>(*this, {key})"
    if fields.text(base_attribute(record), "convertFromStorage") and not is_same:
        yield f"static {returned} {getter}Of({stored} attr) {{ return {value}; }}"
        read = f"{getter}Of({read})"
    yield f"{returned} {getter}() {{ return {read}; }}"


def _op(record: Record) -> tuple[Path, tuple[str, ...], str]:
    name, lines, properties, attributes = class_name(record), [], [], []
    for field, constraint in members(record, "arguments", "ins"):
        if constraint.is_a("TypeConstraint"):
            lines += [_getter(_value_type(constraint, "Operand"), field)] * bool(field)
            plural = "s" * (constraint.is_a("Variadic") or constraint.is_a("Optional"))
            uses = f"{_ODS}use{plural}(*this, {literal(field)})"
            lines += [
                f"auto {getter_name(field)}Mutable() {{ return {uses}; }}"
            ] * bool(field)
            continue
        lines += _attribute(field, constraint)
        stored, key = stored_type(constraint), literal(field)
        read = f"{_ODS}{'property' if constraint.is_a('Property') else 'stored'}<{stored}>(*this, {key})"
        for getter in ("field_" + field, getter_name(field)):
            properties.append(f"{stored} {getter}() {{ return {read}; }}")
        for setter in ("set_" + field, "s" + getter_name(field)[1:]):
            properties.append(
                f"void {setter}({stored} value) {{ return {_ODS}store(*this, {key}, value); }}"
            )
        attributes += [key] * constraint.is_a("Attr")
    results = list(members(record, "results", "outs"))
    lines += (
        _getter(_value_type(constraint, "Result"), field)
        for field, constraint in results
        if field
    )
    regions = list(members(record, "regions", "region"))
    for field, constraint in regions:
        many = constraint.is_a("VariadicRegion")
        lines += [
            _getter(
                "::llvm::ArrayRef<::mlir::Region>" if many else "::mlir::Region &",
                field,
            )
        ] * bool(field)
    for field, constraint in members(record, "successors", "successor"):
        lines.append(
            _getter(
                (
                    "::mlir::BlockRange"
                    if constraint.is_a("VariadicSuccessor")
                    else "::mlir::Block *"
                ),
                field,
            )
        )
    for builder in fields.children(record, "builders"):
        listed = [
            "::mlir::OpBuilder &odsBuilder",
            "::mlir::OperationState &odsState",
            *_declared(_arguments(builder.get("dagParams"))),
        ]
        body = substituted(
            fields.code(builder, "body"), _builder="odsBuilder", _state="odsState"
        )
        lines.append(f"static void build({', '.join(listed)}){_body(body)}")
    if not fields.flag(record, "skipDefaultBuilders"):
        lines += _default_builders(record)
    lines.append(
        f"template <typename... As> static {name} create(::mlir::OpBuilder &builder, ::mlir::Location where, As... given) {{ return {_ODS}create<{name}>(builder, where, given...); }}"
    )
    for method in ("classof", "getOperationName"):
        lines.append(
            f"static ::llvm::StringRef {method}() {{ return {literal(op_name(record))}; }}"
        )
    lines += [
        f"static ::llvm::ArrayRef<::llvm::StringRef> getAttributeNames() {{ return {{{', '.join(attributes)}}}; }}",
        f"using Adaptor = {_ODS}AdaptorOf<{name}>;",
        f"struct Properties : {_ODS}Properties {{ {' '.join(properties)} }};",
        f"Properties getProperties() {{ return {_ODS}properties<Properties>(*this); }}",
    ]
    first = ["::mlir::OpState"]
    if len(results) == 1 and not (
        results[0][1].is_a("Variadic") or results[0][1].is_a("Optional")
    ):
        first.append(
            f"{_ODS}OneResult<{fields.code(results[0][1], 'cppType') or '::mlir::Type'}>"
        )
    code = (
        _class(record, name, first, lines)
        + f"\nusing {name}Adaptor = {_ODS}AdaptorOf<{name}>;"
    )
    return (
        (*fields.cpp_path(fields.text(record, "cppNamespace")), name),
        (f"{name}Adaptor",),
        code,
    )


def _default_builders(record: Record) -> Iterator[str]:
    """Those that take all results, operands and attributes, as lists or one by one."""
    head = "static void build(::mlir::OpBuilder &builder, ::mlir::OperationState &state"
    regions = "state.addRegion();" * sum(
        not constraint.is_a("VariadicRegion")
        for _, constraint in members(record, "regions", "region")
    )
    yield (
        f"{head}, ::mlir::TypeRange types, ::mlir::ValueRange operands, ::llvm::ArrayRef<::mlir::NamedAttribute> entries = {{}})"
        f"{{ state.addTypes(types); state.addOperands(operands); state.addAttributes(entries); {regions} }}"
    )
    results = [*members(record, "results", "outs")]
    listed = [*results, *members(record, "arguments", "ins")]
    taken, steps, lists = "", "", 0
    for index, (name, constraint) in enumerate(listed):
        is_list = constraint.is_a("Variadic")
        lists += is_list + 2 * (
            constraint.is_a("Optional") or constraint.is_a("Property")
        )
        if not constraint.is_a("TypeConstraint"):
            type_, step = stored_type(constraint), f"addAttribute({literal(name)}, "
        elif index < len(results):
            type_, step = "::mlir::Type" + "Range" * is_list, "addTypes("
        else:
            type_, step = "::mlir::Value" + "Range" * is_list, "addOperands("
        taken += f", {type_} given{index}"
        steps += f"state.{step}given{index});"
    # With more, the op would need the sizes of its segments.
    if lists < 2:
        yield f"{head}{taken}) {{ {steps}{regions} }}"


def _getter(type_: str, field: str) -> str:
    return f"{type_} {getter_name(field)}() {{ return {_ODS}field<{type_}>(*this, {literal(field)}); }}"


# Types and attributes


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


def _definition(record: Record) -> tuple[Path, tuple[str, ...], str]:
    path, is_type = definition_path(record), record.is_a("TypeDef")
    name, parameters = path[-1], cpp_parameters(record)
    dialect, mnemonic = fields.child(record, "dialect"), fields.text(record, "mnemonic")
    whole = (
        f"{fields.text(dialect, 'name')}.{mnemonic}"
        if dialect and mnemonic
        else fields.text(record, "typeName" if is_type else "attrName")
    )
    listed = "".join(f", {p.type} {p.name}" for p in parameters)
    given = "".join(f", {p.name}" for p in parameters)
    makers = [
        f"static {name} get({_CONTEXT}{listed}) {{ return {_ODS}make<{name}>(context{given}); }}",
        f"static {name} getChecked({_EMITTER}, {_CONTEXT}{listed}) {{ return {_ODS}checked(emitError, {_ODS}make<{name}>(context{given})); }}",
    ]
    lines = [
        f"static ::llvm::StringRef classof() {{ return {literal('#!'[is_type] + whole)}; }}",
        f"static ::llvm::StringRef getMnemonic() {{ return {literal(mnemonic)}; }}",
        f"static constexpr ::llvm::StringRef name = {literal(whole)};",
        f"using Base = {name}_Base;",
        *_builders(record, name),
        *(
            []
            if fields.flag(record, "skipDefaultBuilders") or not parameters
            else makers
        ),
    ]
    if parameters and not fields.flag(record, "genStorageClass"):
        storage = f"{fields.text(record, 'storageNamespace')}::{fields.text(record, 'storageClass')}"
        lines += [
            f"using ImplType = {storage};",
            f"ImplType *getImpl() {{ return {_ODS}storage<ImplType>(*this); }}",
            f"ImplType *call_storage() {{ return {_ODS}construct<ImplType>(*this); }}",
            *(
                f"{p.accessed} {getter_name(p.name)}();"
                for p in parameters
                if fields.flag(record, "genAccessors")
            ),
        ]
    else:
        reads = [
            (
                p,
                f"() {{ return {_ODS}parameter<{p.accessed}>(*this, {literal(p.name)}); }}",
            )
            for p in parameters
        ]
        lines += [
            f"{p.accessed} {getter_name(p.name)}{read}"
            for p, read in reads
            if fields.flag(record, "genAccessors")
        ]
        lines += [
            f"struct ImplType : ::mlir::Handle {{ {' '.join(f'{p.accessed} field_{p.name}{read}' for p, read in reads)} }};",
            f"ImplType getImpl() {{ return {_ODS}properties<ImplType>(*this); }}",
        ]
    if mnemonic and not fields.flag(record, "hasCustomAssemblyFormat"):
        family = "::mlir::Type" if is_type else "::mlir::Attribute"
        lines += [
            f"static {family} parse(::mlir::AsmParser &parser, ::mlir::Type type = {{}}) {{ return {_ODS}parse<{name}>(parser, type); }}",
            f"void print(::mlir::AsmPrinter &printer) {{ return {_ODS}print(*this, printer); }}",
        ]
    first = [f"{name}_Base", fields.code(record, "cppBaseClassName")]
    base = f"struct {name}_Base : {_ODS}Definition<{name}>, {_ODS}Maker<{name}> {{ {' '.join(makers)} }};"
    code = f"{base}\n{_class(record, name, first, lines)}"
    if not (parameters and fields.flag(record, "genStorageClass")):
        return path, (f"{name}_Base",), code
    inner, storage = (
        fields.text(record, f"storage{x}") for x in ("Namespace", "Class")
    )
    code += f"\nnamespace {inner} {{ using {storage} = {name}::ImplType; }}"
    return path, (f"{name}_Base", storage), code


def replaces_default_builder(record: Record) -> bool:
    """Whether the parser's call of `get` goes to a builder of the record's own."""
    count = len(cpp_parameters(record))
    return fields.flag(record, "skipDefaultBuilders") and any(
        len(_arguments(builder.get("dagParams"))) == count
        and not fields.flag(builder, "hasInferredContextParam")
        for builder in fields.children(record, "builders")
    )


def _builders(record: Record, name: str) -> Iterator[str]:
    for builder in fields.children(record, "builders"):
        listed = _declared(_arguments(builder.get("dagParams")))
        listed = (
            listed
            if fields.flag(builder, "hasInferredContextParam")
            else [_CONTEXT, *listed]
        )
        returned, body = fields.code(builder, "returnType") or name, fields.code(
            builder, "body"
        )
        yield f"static {returned} get({', '.join(listed)}){_body(substituted(body, _get='Base::get'))}"
        if not (body or fields.flag(record, "genVerifyDecl")):
            continue
        checked = substituted(body.replace("$_get(", "Base::getChecked(emitError, "))
        yield f"static {returned} getChecked({', '.join([_EMITTER, *listed])}){_body(checked)}"


# The rest


def _interface(record: Record) -> tuple[Path, tuple[str, ...], str]:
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
        arguments = _arguments(method.get("arguments"))
        head, given = f"({', '.join(_declared(arguments))})", [
            argument[1] for argument in arguments
        ]
        signature = (
            f"{returned}({', '.join([name, *(argument[0] for argument in arguments)])})"
        )
        key = f"{called}_{len(arguments)}"
        own.append(
            f"{returned} {called}{head} {{ return {_ODS}method<{signature}>(*this, {literal(key)})({', '.join(['*this', *given])}); }}"
        )
        static = "static " * method.is_a("StaticInterfaceMethod")
        if default := fields.code(method, "defaultBody"):
            trait.append(
                f"{static}{returned} {called}{head}{_body(substituted(default, **this))}"
            )
        if not _NEVER_CALLED.search(name + head):
            body = (
                fields.code(method, "body")
                or f"return $_op.{called}({', '.join(given)});"
            )
            trait.append(
                f"{returned} call_{key}{head}{_body(substituted(body, **this))}"
            )
    if verify := fields.code(record, "verify"):
        method_name = (
            "verifyRegionTrait"
            if fields.flag(record, "verifyWithRegions")
            else "verifyTrait"
        )
        trait.append(
            f"static ::llvm::LogicalResult {method_name}(::mlir::Operation *op){_body(substituted(verify, _op='op'))}"
        )
    shared = fields.text(record, "extraSharedClassDeclaration")
    itself = dict.fromkeys(this, "(*this)")
    bases = [
        qualified(interface_path(base))
        for base in fields.children(record, "baseInterfaces")
    ]
    family = {"Op": "OpState", "Type": "Type", "Attr": "Attribute"}[kind]
    test = f"static auto classof() {{ return {_ODS}interface({literal(name)}); }}"
    code = [
        f"template <typename {concrete}> struct {name}_Trait : ::mlir::{family if kind == 'Op' else 'Handle'} {{",
        f"using ConcreteType = {concrete};" * (kind != "Type"),
        *trait,
        substituted(shared + fields.text(record, "extraTraitClassDeclaration"), **this),
        "};",
        f"struct {name} : {', '.join([*bases, '::mlir::' + family])} {{ {test}",
        f"template <typename T> using Trait = {name}_Trait<T>;",
        *own,
        substituted(shared + fields.text(record, "extraClassDeclaration"), **itself),
        "};",
    ]
    return path, (f"{name}_Trait",), "\n".join(code)


def dialect_path(record: Record) -> Path:
    name = fields.text(record, "cppClassName") or record.name.replace("_", "")
    return (*fields.cpp_path(fields.text(record, "cppNamespace")), name)


def _dialect(record: Record) -> tuple[Path, tuple[str, ...], str]:
    path, name = dialect_path(record), literal(fields.text(record, "name"))
    lines = [f"static ::llvm::StringRef getDialectNamespace() {{ return {name}; }}"]
    return path, (), _class(record, path[-1], ["::mlir::Dialect"], lines)


def _enum(record: Record, enum: Enum) -> tuple[Path, tuple[str, ...], str]:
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
        f"::std::optional<{name}> {from_number}({base} value) {{ return {_ODS}symbolize<{name}>(value); }}",
        f"unsigned {highest}() {{ return {max((case.value for case in enum.cases), default=0)}; }}",
    ]
    lines += ["using ::mlir::stringifyEnum;", "using ::mlir::symbolizeEnum;"]
    names = (to_text, from_text, from_number, highest)
    if not fields.flag(record, "genSpecializedAttr"):
        return enum.path, names, "\n".join(lines)
    lines.append(
        f"struct {name}Attr : {_ODS}EnumAttr<{name}, {name}Attr, {enum.width}> {{}};"
    )
    return enum.path, (*names, f"{name}Attr"), "\n".join(lines)
