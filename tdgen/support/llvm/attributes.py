"""The syntax and the checks of the `llvm` attributes that MLIR writes in C++."""

import re
from typing import Any

from xdsl.dialects import builtin
from xdsl.utils.exceptions import VerifyException

from tdgen import runtime as rt
from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.attributes.codecs import starts_number
from tdgen.runtime.llvm import llvm_types
from tdgen.runtime.llvm.llvm_ops import range_width

hooks = Hooks()

# One part of a data layout string, as LLVM's language reference lists them.
_LAYOUT_PART = re.compile(
    r"[eE]|[SPGA]\d+|m:[elmoxwa]|F[in]\d+|ni(:\d+)+|n\d+(:\d+)*|s.*"
    r"|p[ue]*\d*(:\d+){2,4}|[ivf]\d+(:\d+){1,2}|a0?(:\d+){1,2}"
)
_MEMBERS = rt.codecs.Array(rt.Stripped("#llvm.tbaa_member"))


@hooks.parser("#llvm.constant_range")
def parse_range(p: rt.DefinitionParser) -> None:
    """`<i32, 0, 64>`."""
    p.literal("<")
    start, type_ = p.parser.pos, p.parser.parse_type()
    if not isinstance(type_, builtin.IntegerType):
        p.parser.raise_error("invalid kind of type specified", start)
    for name in ("lower", "upper"):
        p.literal(",")
        p.values[name] = _wrapped(p.parser.parse_integer(), type_.width.data)
    p.literal(">")


def _wrapped(value: int, width: int) -> mlir.APInt:
    half = (1 << width) >> 1
    return mlir.APInt((value + half) % (1 << width) - half, width)


@hooks.printer("#llvm.constant_range")
def print_range(p: rt.DefinitionPrinter) -> None:
    width = range_width(p.definition)
    lower, upper = (_wrapped(p.value(name), width) for name in ("lower", "upper"))
    p.text(f"<i{width}, {int(lower)}, {int(upper)}>")


@hooks.verifier("#llvm.constant_range")
def verify_range(attribute: rt.Definition) -> None:
    if getattr(attribute.values["upper"], "width", 32) != range_width(attribute):
        raise VerifyException("expected lower and upper to have matching bitwidths")


@hooks.verifier("#llvm.alias_scope")
def verify_alias_scope(attribute: rt.Definition) -> None:
    if not isinstance(attribute.values["id"], builtin.StringAttr | rt.DistinctAttr):
        raise VerifyException(
            "id of an alias scope must be a StringAttr or a DistrinctAttr"
        )


@hooks.parser("#llvm.tbaa_type_desc")
def parse_type_descriptor(p: rt.DefinitionParser) -> None:
    """`<id = "int", members = {<#root, 0>}>`."""

    def parse_members() -> None:
        p.literal("{")
        p.values["members"] = _MEMBERS.parse(p.parser)
        p.literal("}")

    p.literal("<")
    p.struct("id", "members", special={"members": parse_members})
    p.literal(">")


@hooks.printer("#llvm.tbaa_type_desc")
def print_type_descriptor(p: rt.DefinitionPrinter) -> None:
    p.text("<id = ")
    p.parameter("id")
    p.text(", members = {")
    _MEMBERS.print(p.printer, p.value("members"))
    p.text("}>")


@hooks.verifier("#llvm.target_features")
def verify_target_features(attribute: rt.Definition) -> None:
    for feature in attribute.values["features"] or ():
        text = feature.data if isinstance(feature, builtin.StringAttr) else ""
        if not text:
            raise VerifyException("target features can not be null or empty")
        if text[0] not in "+-":
            raise VerifyException("target features must start with '+' or '-'")
        if "," in text:
            raise VerifyException("target features can not contain ','")


@hooks.verifier("#llvm.mlir.module_flag")
def verify_module_flag(attribute: rt.Definition) -> None:
    key, value = attribute.values["key"], attribute.values["value"]
    if key.data == "CG Profile":
        if not isinstance(value, builtin.ArrayAttr) or not all(
            mlir.is_a(entry, "#llvm.cgprofile_entry") for entry in value.data
        ):
            raise VerifyException(
                "'CG Profile' key expects an array of '#llvm.cgprofile_entry'"
            )
    elif key.data == "ProfileSummary":
        if not mlir.is_a(value, "#llvm.profile_summary"):
            raise VerifyException(
                "'ProfileSummary' key expects a '#llvm.profile_summary' attribute"
            )
    elif not isinstance(value, builtin.IntegerAttr | builtin.StringAttr):
        raise VerifyException(
            "only integer and string values are currently supported for unknown key "
            f"'{key}'"
        )


@hooks.parser("!llvm.target")
def parse_target_type(p: rt.DefinitionParser) -> None:
    """`<"name", i32, 0, 1>`: the types come before the numbers."""
    types, numbers = [], list[int]()
    p.literal("<")
    p.parameter("extTypeName")
    while p.accepts(","):
        if numbers or starts_number(p.parser):
            numbers.append(rt.codecs.Integer(32).parse(p.parser))
        else:
            types.append(p.parser.parse_type())
    p.literal(">")
    p.values |= {"typeParams": types, "intParams": numbers}


@hooks.printer("!llvm.target")
def print_target_type(p: rt.DefinitionPrinter) -> None:
    p.text("<")
    p.parameter("extTypeName")
    for type_ in llvm_types.parts(p.definition):
        p.text(", ")
        p.printer.print_attribute(type_)
    p.text("".join(f", {number}" for number in p.value("intParams")) + ">")


@hooks.attribute_verifier("llvm")
def verify_attribute(op: rt.Operation, name: str, value: Any) -> None:
    if name != "llvm.data_layout":
        return
    if not isinstance(value, builtin.StringAttr):
        raise rt.OpError(op, f"expected '{name}' to be a string attributes")
    for part in value.data.split("-") if value.data else ():
        if not _LAYOUT_PART.fullmatch(part):
            raise rt.OpError(
                op, f"invalid data layout descriptor: cannot read the part '{part}'"
            )
