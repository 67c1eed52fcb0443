"""Making and taking apart the LLVM types that xDSL's classes stand for."""

from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute, ParametrizedAttribute, TypeAttribute
from xdsl.irdl import irdl_attr_definition
from xdsl.printer import Printer

from tdgen.hosted_types import HOSTED_TYPES


@irdl_attr_definition
class OtherStruct(ParametrizedAttribute, TypeAttribute):
    """A struct that xDSL's class cannot hold: a packed one, or one without a body."""

    name = "llvm.struct"

    struct_name: builtin.StringAttr | builtin.NoneAttr
    types: builtin.ArrayAttr[Attribute]
    # "packed", "opaque", "" for a plain one, or "self" for a name inside its own body.
    form: builtin.StringAttr

    def print_parameters(self, printer: Printer) -> None:
        printer.print_string(struct_text(self, lambda t: str(t).removeprefix("!llvm.")))


def struct_head(struct: Any) -> tuple[str | None, str]:
    """A struct's name, None for a literal one, and its `OtherStruct.form`."""
    if isinstance(struct, OtherStruct):
        return getattr(struct.struct_name, "data", None), struct.form.data
    return struct.struct_name.data or None, ""


def struct_text(struct: Any, text: Callable[[Attribute], str]) -> str:
    """What follows `!llvm.struct`. `text` spells its name and its members."""
    name, form = struct_head(struct)
    parts = [] if name is None else [text(builtin.StringAttr(name))]
    if form == "opaque":
        parts.append(form)
    elif form != "self":
        members = map(text, struct.types)
        parts.append(f"{form} ({', '.join(members)})".lstrip())
    return f"<{', '.join(parts)}>"


@cache
def _xdsl() -> Any:
    """xDSL's `llvm` dialect is slow to import, and most runs do not need it."""
    return import_module("xdsl.dialects.llvm")


def _array(element: Attribute, size: int) -> Any:
    return _xdsl().LLVMArrayType(size, element)


def _function(result: Any, inputs: Sequence[Any], varies: bool = False) -> Any:
    """xDSL's constructor would refuse packed structs, scalable vectors and others."""
    made = object.__new__(_xdsl().LLVMFunctionType)
    marker = builtin.UnitAttr() if varies else builtin.NoneAttr()
    vars(made).update(inputs=builtin.ArrayAttr(inputs), output=result, variadic=marker)
    return made


@cache
def _pointer(space: int = 0) -> Any:
    """xDSL tells `<0>` from no address space, and MLIR does not."""
    stated = builtin.IntAttr(space) if space else builtin.NoneAttr()
    return _xdsl().LLVMPointerType(stated)


def _struct(body: Sequence[Attribute], name: str | None = None, form: str = "") -> Any:
    members = builtin.ArrayAttr(body)
    if not form and name != "":
        return _xdsl().LLVMStructType(builtin.StringAttr(name or ""), members)
    label = builtin.NoneAttr() if name is None else builtin.StringAttr(name)
    return OtherStruct(label, members, builtin.StringAttr(form))


@cache
def _void() -> Any:
    return _xdsl().LLVMVoidType()


CONSTRUCTORS: dict[str, Callable[..., Any]] = dict(
    zip(HOSTED_TYPES, (_array, _function, _pointer, _struct, _void), strict=True)
)

# Where the classes keep what MLIR calls these parameters.
PARAMETERS: dict[tuple[str, str], Callable[[Any], Any]] = {
    ("!llvm.array", "elementType"): lambda array: array.type,
    ("!llvm.array", "numElements"): lambda array: array.size.data,
    ("!llvm.func", "inputs"): lambda function: function.inputs.data,
    ("!llvm.func", "params"): lambda function: function.inputs.data,
    ("!llvm.func", "returnType"): lambda function: function.output,
    ("!llvm.func", "varArg"): lambda function: function.is_variadic,
    ("!llvm.ptr", "addressSpace"): lambda ptr: getattr(ptr.addr_space, "data", 0),
    ("!llvm.struct", "body"): lambda struct: struct.types.data,
}
