"""Types and names as LLVM IR spells them."""

import re
from collections.abc import Iterator
from typing import Any

from xdsl.dialects import builtin
from xdsl.ir import Attribute

from tdgen.asm.attribute_printer import attribute_text, quoted
from tdgen.runtime import mlir
from tdgen.runtime.attributes.by_name import symbol_of
from tdgen.runtime.llvm import llvm_classes
from tdgen.runtime.llvm import llvm_types as types

# Each type's spelling, and its suffix in the name of an overloaded intrinsic.
_PLAIN = {
    "!bf16": ("bfloat", "bf16"),
    "!f16": ("half", "f16"),
    "!f32": ("float", "f32"),
    "!f64": ("double", "f64"),
    "!f80": ("x86_fp80", "f80"),
    "!f128": ("fp128", "f128"),
    "!llvm.ppc_fp128": ("ppc_fp128", "ppcf128"),
    "!llvm.x86_amx": ("x86_amx", "x86amx"),
    "!llvm.void": ("void", "isVoid"),
    "!llvm.metadata": ("metadata", "Metadata"),
    "!llvm.token": ("token", "token"),
}
# Hashing a type takes longer than spelling it. Each is kept, so that its id stays its own.
_SPELLED: dict[int, tuple[str, Attribute]] = {}
_MOST_REMEMBERED = 4096
_BARE_NAME = re.compile(r"[-A-Za-z$._][-\w$.]*", re.ASCII)


def string_text(text: str) -> str:
    return quoted(text.encode(errors="surrogateescape"))


def name_text(sigil: str, name: str) -> str:
    return sigil + (name if _BARE_NAME.fullmatch(name) else string_text(name))


def struct_head(type_: Any) -> tuple[str, bool]:
    """A struct's name, empty for a literal one, and whether it is packed."""
    name, form = llvm_classes.struct_head(type_)
    return name or "", form == "packed"


def struct_body(type_: Attribute, items: list[str]) -> str:
    """The members of a struct type or constant, in their brackets."""
    body = f"{{ {', '.join(items)} }}" if items else "{}"
    return f"<{body}>" if struct_head(type_)[1] else body


def type_text(type_: Any) -> str:
    """Raises ValueError for a type that LLVM does not have."""
    if (known := _SPELLED.get(id(type_))) is None:
        if len(_SPELLED) > _MOST_REMEMBERED:
            _SPELLED.clear()
        known = _SPELLED[id(type_)] = _spelled(type_), type_
    return known[0]


def _spelled(type_: Any) -> str:
    if mlir.is_signless_integer(type_):
        return f"i{type_.bitwidth}"
    if isinstance(type_, builtin.VectorType) and mlir.rank(type_) == 1:
        scale = "vscale x " * mlir.is_scalable_vector(type_)
        return f"<{scale}{mlir.element_count(type_)} x {type_text(type_.element_type)}>"
    match symbol := symbol_of(type_):
        case "!llvm.ptr":
            space = types.address_space(type_)
            return f"ptr addrspace({space})" if space else "ptr"
        case "!llvm.array":
            return f"[{type_.size.data} x {type_text(type_.type)}]"
        case "!llvm.struct" if name := struct_head(type_)[0]:
            return name_text("%", name)
        case "!llvm.struct" if (members := types.members(type_)) is not None:
            return struct_body(type_, list(map(type_text, members)))
        case "!llvm.func":
            inputs = [*map(type_text, type_.inputs), *["..."] * type_.is_variadic]
            return f"{type_text(type_.output)} ({', '.join(inputs)})"
        case "!llvm.target":
            name, inner, numbers = type_.values.values()
            listed = [string_text(name), *map(type_text, inner), *map(str, numbers)]
            return f"target({', '.join(listed)})"
        case _ if symbol in _PLAIN:
            return _PLAIN[symbol][0]
    raise ValueError(f"uses the type '{attribute_text(type_)}', which LLVM IR lacks")


def mangled(type_: Any) -> str:
    """What an overload on this type adds to an intrinsic's name."""
    if lanes := types.lanes(type_):
        return f"{'nx' * lanes[1]}v{lanes[0]}{mangled(type_.element_type)}"
    match symbol := symbol_of(type_):
        case "!llvm.ptr":
            return f"p{types.address_space(type_)}"
        case "!llvm.array":
            return f"a{type_.size.data}{mangled(type_.type)}"
        case "!llvm.struct" if name := struct_head(type_)[0]:
            return f"s_{name}s"
        case "!llvm.struct":
            return f"sl_{''.join(map(mangled, types.members(type_) or ()))}s"
        case "!llvm.target":
            name, inner, numbers = type_.values.values()
            return f"t{'_'.join([name, *map(mangled, inner), *map(str, numbers)])}t"
    return _PLAIN[symbol][1] if symbol in _PLAIN else type_text(type_)


def named_structs(subject: Any) -> Iterator[tuple[str, str]]:
    """The name and the definition of each named struct in a type or attribute."""
    inner: Any = ()
    match symbol_of(subject):
        case "!llvm.struct":
            inner = types.members(subject)
            if name := struct_head(subject)[0]:
                if inner is not None:
                    yield name, struct_body(subject, list(map(type_text, inner)))
                elif mlir.is_opaque_struct(subject):
                    yield name, "opaque"
        case "!llvm.array":
            inner = [subject.type]
        case "!llvm.func":
            inner = [subject.output, *subject.inputs]
        case _ if isinstance(subject, builtin.ArrayAttr):
            inner = subject.data
        case _ if isinstance(subject, builtin.DictionaryAttr):
            inner = subject.data.values()
    for part in inner or ():
        yield from named_structs(part)


def takes_fastmath(type_: Any) -> bool:
    """Whether a call or select with this result may carry fast-math flags."""
    if members := types.members(type_):
        is_uniform = len(set(members)) == 1 and not struct_head(type_)[0]
        return is_uniform and mlir.is_float(types.scalar(members[0]))
    while mlir.is_a(type_, "!llvm.array"):
        type_ = type_.type
    return mlir.is_float(types.scalar(type_))
