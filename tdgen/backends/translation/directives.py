"""The C++ by which mlir-tblgen would call a custom directive, or read a parameter."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tdgen.backends.translation.ods_classes.definitions import CppParameter
from tdgen.backends.translation.ods_classes.text import substituted
from tdgen.ods.format_tree import (
    Cpp,
    Custom,
    Directive,
    Element,
    Variable,
    is_directive,
)
from tdgen.ods.model import Attribute, Member

_USE = "OpAsmParser::UnresolvedOperand"


class _Types(NamedTuple):
    parsed: str
    printed: str


_BY_ARITY = {
    "operand": {
        "single": _Types(_USE, "Value"),
        "optional": _Types(f"std::optional<{_USE}>", "Value"),
        "variadic": _Types(f"SmallVector<{_USE}>", "OperandRange"),
        "nested": _Types(f"SmallVector<SmallVector<{_USE}>>", "OperandRangeRange"),
    },
    "type": {
        "single": _Types("Type", "Type"),
        "optional": _Types("Type", "Type"),
        "variadic": _Types("SmallVector<Type>", "TypeRange"),
        "nested": _Types("SmallVector<SmallVector<Type>>", "TypeRangeRange"),
    },
    "region": {
        "single": _Types("Region", "Region &"),
        "variadic": _Types("SmallVector<std::unique_ptr<Region>>", "ArrayRef<Region>"),
    },
    "successor": {
        "single": _Types("Block *", "Block *"),
        "variadic": _Types("SmallVector<Block *>", "BlockRange"),
    },
}


class Owner(NamedTuple):
    """An op, type or attribute. `stored` has the C++ types of its attributes or parameters."""

    class_name: str
    fields: Mapping[str, Member | Attribute]
    stored: Mapping[str, tuple[str, str]]
    is_op: bool


def _types(element: Element, owner: Owner) -> _Types:
    match element:
        case Directive("ref" | "qualified", (inner,)):
            return _types(inner, owner)
        case Directive("type", (Variable(name),)):
            found = _BY_ARITY["type"][getattr(owner.fields[name], "arity", "single")]
            cpp_type = owner.fields[name].constraint.cpp_type
            return (
                found._replace(printed=cpp_type)
                if found.printed == "Type" and cpp_type
                else found
            )
        case Directive("type"):
            return _BY_ARITY["type"]["variadic"]
        case Variable(name) if name in owner.stored:
            return _Types(*owner.stored[name])
        case Variable(name) if isinstance(field := owner.fields[name], Member):
            found = _BY_ARITY[field.role][field.arity]
            is_typed = found.printed == "Value" and field.constraint.cpp_type
            return (
                found._replace(printed=f"TypedValue<{field.constraint.cpp_type}>")
                if is_typed
                else found
            )
        case Directive("prop-dict"):
            return _Types(f"ods::StateOf<{owner.class_name}>", "DictionaryAttr")
    return _Types("NamedAttrList", "DictionaryAttr")


def _name(element: Element, index: int) -> str:
    match element:
        case Variable(name):
            return f"{name}_"
        case Directive("ref", (inner,)):
            return _name(inner, index)
        case Directive("type", (Variable(name),)):
            return f"{name}Type_"
    return f"argument{index}"


class _Argument(NamedTuple):
    # Its C++ in the call, and for a variable its name and types.
    given: str
    name: str = ""
    types: _Types = _Types("", "")
    is_ref: bool = False
    is_property: bool = False

    def declared(self, type_: str) -> str:
        """As a parameter. A property comes as the attribute that holds it."""
        return f", {'Attribute' if self.is_property else type_} {self.name}"

    def passed(self, type_: str) -> str:
        return f"ods::plain<{type_}>({self.name})" if self.is_property else self.given


def _arguments(custom: Custom, owner: Owner) -> Iterator[_Argument]:
    for index, element in enumerate(custom.arguments):
        if isinstance(element, Cpp):
            yield _Argument(substituted(element.code))
            continue
        name, is_ref = _name(element, index), is_directive(element, "ref")
        field = owner.fields.get(name.removesuffix("_"))
        is_property = isinstance(field, Attribute) and field.constraint.is_property
        yield _Argument(name, name, _types(element, owner), is_ref, is_property)


def _stem(custom: Custom) -> str:
    return custom.name.partition("<")[0]


def parser_of(custom: Custom, owner: Owner, is_guard: bool) -> str:
    """It leaves `found` empty if the directive is absent."""
    arguments = [*_arguments(custom, owner)]
    taken = "".join(a.declared(a.types.parsed) for a in arguments if a.is_ref)
    read = [a for a in arguments if a.name and not a.is_ref]
    given = (a.passed(a.types.parsed) if a.is_ref else a.given for a in arguments)
    call = f"parse{custom.name}({', '.join(['parser', *given])})"
    step = f"if (ods::verdict({call})) return failure();"
    if is_guard:
        step = f"OptionalParseResult read = {call};"
        step += "if (!read.has_value()) return success();"
        step += "if (failed(*read)) return failure();"
    return (
        f"static ParseResult read{_stem(custom)}({'Op' * owner.is_op}AsmParser &parser"
        f"{taken}, ods::Anything &found) {{"
        + "".join(f"{a.types.parsed} {a.name};" for a in read)
        + f"{step} found = ods::row({', '.join(a.name for a in read)});"
        + "return success(); }"
    )


def printer_of(custom: Custom, owner: Owner) -> str:
    arguments = [*_arguments(custom, owner)]
    taken = "".join(a.declared(a.types.printed) for a in arguments if a.name)
    given = ["printer", *["op"] * owner.is_op]
    given += (
        (
            "op.getProperties()"
            if is_directive(e, "prop-dict")
            else a.passed(a.types.printed)
        )
        for e, a in zip(custom.arguments, arguments, strict=True)
    )
    return (
        f"static void write{_stem(custom)}({'Op' * owner.is_op}AsmPrinter &printer, "
        f"{owner.class_name} op{taken}) {{ print{custom.name}({', '.join(given)}); }}"
    )


def parameter_parser(parameter: CppParameter) -> str:
    usual = f"::mlir::FieldParser<{parameter.stored}>::parse($_parser)"
    code = substituted(
        parameter.parser or usual, _parser="parser", _type="Type()"
    ).rstrip(";")
    return (
        f"static ParseResult readParameter(AsmParser &parser, ods::Anything &found) {{"
        f"FailureOr<{parameter.stored}> read = {code}; if (failed(read)) return failure();"
        "found = ods::row(*read); return success(); }"
    )


def parameter_printer(parameter: CppParameter) -> str:
    code = parameter.printer or "$_printer.printStrippedAttrOrType($_self)"
    body = substituted(code, _printer="printer", _self="value")
    return f"static void writeParameter(AsmPrinter &printer, Handle owner, {parameter.accessed} value) {{ {body}; }}"
