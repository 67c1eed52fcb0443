"""The syntax and the checks of the `llvm` attributes that MLIR writes in C++."""

from typing import Any

from xdsl.dialects import builtin
from xdsl.utils.exceptions import VerifyException

from tdgen import runtime as rt
from tdgen.hooks import Hooks
from tdgen.runtime import mlir

hooks = Hooks()

_MEMBERS = rt.codecs.Array(rt.Stripped("#llvm.tbaa_member"))


def keyword(attribute: rt.Attribute | None, default: str = "") -> str:
    """What stands in the brackets of `#llvm.linkage<internal>` and its like."""
    if attribute is None:
        return default
    text = (
        attribute.body_text if isinstance(attribute, rt.Definition) else str(attribute)
    )
    return text.partition("<")[2].removesuffix(">").strip('" ')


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


def range_width(attribute: rt.Definition) -> int:
    """Bounds that were given as plain integers are 32 bits wide."""
    return int(getattr(attribute.values["lower"], "width", 32))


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


@hooks.attribute_verifier("llvm")
def verify_attribute(op: rt.Operation, name: str, value: Any) -> None:
    if name == "llvm.data_layout" and not isinstance(value, builtin.StringAttr):
        raise rt.OpError(op, f"expected '{name}' to be a string attributes")
