"""An op's class."""

from collections.abc import Iterator

from tdgen.backends.meanings.package_symbols import getter_name
from tdgen.backends.translation.ods_classes.text import (
    ODS,
    arguments_of,
    body_text,
    class_text,
    declared,
    literal,
    substituted,
)
from tdgen.cpp.source.nodes import Path
from tdgen.ods import fields
from tdgen.ods.constraints import base_attribute
from tdgen.ods.ops import class_name, op_name
from tdgen.tablegen import Record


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
        yield f"{given} {getter}() {{ return {ODS}property<{given}>(*this, {key}); }}"
        return
    yield f"{stored} {getter}Attr() {{ return {ODS}stored<{stored}>(*this, {key}); }}"
    yield f"void s{getter[1:]}Attr({stored} attr) {{ return {ODS}store(*this, {key}, attr); }}"
    yield f"::mlir::Attribute remove{getter[3:]}Attr() {{ auto old = {getter}Attr(); s{getter[1:]}Attr({{}}); return old; }}"
    for parameters in ("", "::mlir::OperationName"):
        yield f"static ::mlir::StringAttr {getter}AttrName({parameters}) {{ return {ODS}name({key}); }}"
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
    read = f"{ODS}{'field' if has_default else 'stored'}<{stored}>(*this, {key})"
    if fields.text(base_attribute(record), "convertFromStorage") and not is_same:
        yield f"static {returned} {getter}Of({stored} attr) {{ return {value}; }}"
        read = f"{getter}Of({read})"
    yield f"{returned} {getter}() {{ return {read}; }}"
    base = base_attribute(record)
    if builder := fields.code(base, "constBuilderCall"):
        made = substituted(builder, **{"0": "value"})
        yield f"void s{getter[1:]}({fields.code(base, 'returnType')} value) {{ return s{getter[1:]}Attr({made}); }}"


def op_class(record: Record) -> tuple[Path, tuple[str, ...], str]:
    name, lines, properties, attributes = class_name(record), [], [], []
    for field, constraint in members(record, "arguments", "ins"):
        if constraint.is_a("TypeConstraint"):
            lines += [_getter(_value_type(constraint, "Operand"), field)] * bool(field)
            plural = "s" * (constraint.is_a("Variadic") or constraint.is_a("Optional"))
            uses = f"{ODS}use{plural}(*this, {literal(field)})"
            lines += [
                f"auto {getter_name(field)}Mutable() {{ return {uses}; }}"
            ] * bool(field)
            continue
        lines += _attribute(field, constraint)
        stored, key = stored_type(constraint), literal(field)
        read = f"{ODS}{'property' if constraint.is_a('Property') else 'stored'}<{stored}>(*this, {key})"
        for getter in ("field_" + field, getter_name(field)):
            properties.append(f"{stored} {getter}() {{ return {read}; }}")
        for setter in ("set_" + field, "s" + getter_name(field)[1:]):
            properties.append(
                f"void {setter}({stored} value) {{ return {ODS}store(*this, {key}, value); }}"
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
            *declared(arguments_of(builder.get("dagParams"))),
        ]
        body = substituted(
            fields.code(builder, "body"), _builder="odsBuilder", _state="odsState"
        )
        lines.append(f"static void build({', '.join(listed)}){body_text(body)}")
    if not fields.flag(record, "skipDefaultBuilders"):
        lines += _default_builders(record)
    lines.append(
        f"template <typename... As> static {name} create(::mlir::OpBuilder &builder, ::mlir::Location where, As... given) {{ return {ODS}create<{name}>(builder, where, given...); }}"
    )
    for method in ("classof", "getOperationName"):
        lines.append(
            f"static ::llvm::StringRef {method}() {{ return {literal(op_name(record))}; }}"
        )
    lines += [
        f"static ::llvm::ArrayRef<::llvm::StringRef> getAttributeNames() {{ return {{{', '.join(attributes)}}}; }}",
        f"using Adaptor = {ODS}AdaptorOf<{name}>;",
        f"struct Properties : {ODS}Properties {{ {' '.join(properties)} }};",
        f"Properties getProperties() {{ return {ODS}properties<Properties>(*this); }}",
    ]
    first = ["::mlir::OpState"]
    if len(results) == 1 and not (
        results[0][1].is_a("Variadic") or results[0][1].is_a("Optional")
    ):
        first.append(
            f"{ODS}OneResult<{fields.code(results[0][1], 'cppType') or '::mlir::Type'}>"
        )
    code = (
        class_text(record, name, first, lines)
        + f"\nusing {name}Adaptor = {ODS}AdaptorOf<{name}>;"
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
    return f"{type_} {getter_name(field)}() {{ return {ODS}field<{type_}>(*this, {literal(field)}); }}"
