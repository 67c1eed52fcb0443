"""An op's class."""

from collections.abc import Iterator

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
from tdgen.ods.constraints import base_attribute
from tdgen.ods.ops import class_name, op_name
from tdgen.tablegen import Record

_STORED, _PROPERTY = "cpp.stored($this, {})", "cpp.property_of($this, {})"
_STORE = "cpp.store($this, {}, $value)"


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


def _getter(type_: str, field: str) -> Member:
    return accessor(type_, getter_name(field), "", "$this.field({})", field)


def _attribute(name: str, record: Record) -> Iterator[Member]:
    getter, key, stored = getter_name(name), literal(name), stored_type(record)
    setter = "s" + getter[1:]
    if record.is_a("Property"):
        given = fields.code(record, "interfaceType")
        yield accessor(given, getter, "", _PROPERTY, name)
        return
    yield accessor(stored, f"{getter}Attr", "", _STORED, name)
    yield accessor("void", f"{setter}Attr", f"{stored} value", _STORE, name)
    remover = f"remove{getter[3:]}Attr"
    steps = f"auto old = {getter}Attr(); {setter}Attr({{}}); return old;"
    yield Member(remover, f"::mlir::Attribute {remover}() {{ {steps} }}")
    for taken in ("", "::mlir::OperationName"):
        named = f"{ODS}name({key})"
        yield method("static ::mlir::StringAttr", f"{getter}AttrName", taken, named)
    returned, base = fields.code(record, "returnType"), base_attribute(record)
    has_default = fields.code(record, "defaultValue") and stored != "::mlir::UnitAttr"
    read = f"{ODS}field<{stored}>(*this, {key})" if has_default else f"{getter}Attr()"
    value = substituted(fields.code(record, "convertFromStorage"), _self="attr")
    value = value.rstrip(";")
    is_same = (
        value == "attr"
        or returned.startswith("::std::optional")
        and stored in returned
        and "attr)" in value
        and "attr." not in value
        and "attr)." not in value
        and "cast" not in value
    )
    if fields.text(base, "convertFromStorage") and not is_same:
        yield method(f"static {returned}", f"{getter}Of", f"{stored} attr", value)
        read = f"{getter}Of({read})"
    elif "optional<" in returned:
        # Python has the same for a null attribute as for none.
        read = f"{ODS}same<{returned}>({read})"
    yield method(returned, getter, "", read)
    if builder := fields.code(base, "constBuilderCall"):
        made = substituted(builder, **{"0": "value"})
        taken = f"{fields.code(base, 'returnType')} value"
        yield method("void", setter, taken, f"{setter}Attr({made})")


def _arguments(record: Record) -> Iterator[Member]:
    """The members for operands, attributes and properties."""
    properties, attributes = list[Member](), list[str]()
    for field, constraint in members(record, "arguments", "ins"):
        getter, key = getter_name(field), literal(field)
        if constraint.is_a("TypeConstraint"):
            plural = "s" * (constraint.is_a("Variadic") or constraint.is_a("Optional"))
            if field:
                yield _getter(_value_type(constraint, "Operand"), field)
                uses = f"{ODS}use{plural}(*this, {key})"
                yield method("auto", f"{getter}Mutable", "", uses)
            continue
        yield from _attribute(field, constraint)
        stored = stored_type(constraint)
        reader = "property" if constraint.is_a("Property") else "stored"
        read, store = f"{reader}<{stored}>(*this, {key})", f"store(*this, {key}, value)"
        for name in ("field_" + field, getter):
            properties.append(method(stored, name, "", ODS + read))
        for name in ("set_" + field, "s" + getter[1:]):
            properties.append(method("void", name, f"{stored} value", ODS + store))
        attributes += [key] * constraint.is_a("Attr")
    names = "static ::llvm::ArrayRef<::llvm::StringRef>"
    yield method(names, "getAttributeNames", "", f"{{{', '.join(attributes)}}}")
    inside = " ".join(member.code for member in properties)
    yield Member("Properties", f"struct Properties : {ODS}Properties {{ {inside} }};")
    whole = f"{ODS}properties<Properties>(*this)"
    yield method("Properties", "getProperties", "", whole)


def _members(record: Record, name: str) -> Iterator[Member]:
    yield from _arguments(record)
    for field, constraint in members(record, "results", "outs"):
        yield from [_getter(_value_type(constraint, "Result"), field)] * bool(field)
    for field, constraint in members(record, "regions", "region"):
        is_many = constraint.is_a("VariadicRegion")
        type_ = "::llvm::ArrayRef<::mlir::Region>" if is_many else "::mlir::Region &"
        yield from [_getter(type_, field)] * bool(field)
    for field, constraint in members(record, "successors", "successor"):
        is_many = constraint.is_a("VariadicSuccessor")
        yield _getter("::mlir::BlockRange" if is_many else "::mlir::Block *", field)
    yield from (Member("build", code) for code in _builders(record))
    yield method(
        f"template <typename... As> static {name}",
        "create",
        "::mlir::OpBuilder &builder, ::mlir::Location where, As... given",
        f"{ODS}create<{name}>(builder, where, given...)",
    )
    for called in ("classof", "getOperationName"):
        yield method("static ::llvm::StringRef", called, "", literal(op_name(record)))
    yield Member("Adaptor", f"using Adaptor = {ODS}AdaptorOf<{name}>;")


def op_class(record: Record) -> Written:
    name, first = class_name(record), ["::mlir::OpState"]
    match [*members(record, "results", "outs")]:
        case [(_, only)] if not (only.is_a("Variadic") or only.is_a("Optional")):
            type_ = fields.code(only, "cppType") or "::mlir::Type"
            first.append(f"{ODS}OneResult<{type_}>")
    adaptor = f"using {name}Adaptor = {ODS}AdaptorOf<{name}>;"
    return Written(
        (*fields.cpp_path(fields.text(record, "cppNamespace")), name),
        (f"{name}Adaptor",),
        f"{class_text(record, name, first, [])}\n{adaptor}",
        tuple(_members(record, name)),
    )


def _builders(record: Record) -> Iterator[str]:
    for builder in fields.children(record, "builders"):
        listed = [
            "::mlir::OpBuilder &odsBuilder",
            "::mlir::OperationState &odsState",
            *declared(arguments_of(builder.get("dagParams"))),
        ]
        body = substituted(
            fields.code(builder, "body"), _builder="odsBuilder", _state="odsState"
        )
        yield f"static void build({', '.join(listed)}){body_text(body)}"
    if not fields.flag(record, "skipDefaultBuilders"):
        yield from _default_builders(record)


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
