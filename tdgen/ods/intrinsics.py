"""The LLVM intrinsic that an op built on `LLVM_IntrOpBase` stands for."""

import re
from functools import cache

from tdgen.ods import fields
from tdgen.ods.model import Intrinsic, Op
from tdgen.tablegen import Record

# The pieces of a standard `llvmBuilder`. The op's attributes imply all but the first.
_STANDARD_CODE = (
    "baseLlvmBuilder",
    "baseLlvmBuilderArgAndResultAttrs",
    "baseLlvmBuilderCoda",
    "setRangeRetAttrCode",
    "setAccessGroupsMetadataCode",
    "setAliasAnalysisMetadataCode",
)
_CONDITIONAL = re.compile(
    r"if\s*\(\s*\$(\w+)\s*(?:!=\s*([\w:]+)\s*)?\)\s*(?:\{[^{}]*\}|[^;]*;)"
)
_QUOTED = re.compile(r'"([^"]*)"')
# The intrinsics whose names do not follow from those of their C++ constants.
_RENAMED = {"vastart": "va_start", "vaend": "va_end", "vacopy": "va_copy"}


def read_intrinsic(record: Record) -> Intrinsic | None:
    """None unless the op's lowering is one plain call."""
    name = fields.text(record, "llvmEnumName")
    builder = fields.text(record, "llvmBuilder")
    if not name or fields.text(record, _STANDARD_CODE[0]) not in builder:
        return None
    for field in _STANDARD_CODE:
        builder = builder.replace(fields.text(record, field), "", 1)
    if not _only_if_set(record, builder.strip()):
        return None
    positions = _numbers(fields.text(record, "immArgPositionsCpp"))
    names = _QUOTED.findall(fields.text(record, "immArgAttrNamesCpp"))
    if len(positions) != len(names):
        raise fields.mistake(
            record,
            "immArgPositionsCpp",
            f"{len(positions)} immediate positions do not match "
            f"{len(names)} attribute names",
        )
    return Intrinsic(
        "llvm." + _RENAMED.get(name, name.replace("_", ".")),
        _numbers(fields.text(record, "overloadedResultsCpp")),
        _numbers(fields.text(record, "overloadedOperandsCpp")),
        tuple(zip(positions, names, strict=True)),
    )


def calls_intrinsics(op: Op) -> bool:
    """Whether the op has no row, but C++ that chooses an intrinsic or its arguments."""
    builder = fields.text(op.record, "llvmBuilder") if op.has_custom_lowering else ""
    # The one in `detail` is not translated, so reading LLVM's list would be in vain.
    return "createIntrinsicCall" in builder.replace("detail::createIntrinsicCall", "")


def _only_if_set(record: Record, code: str) -> bool:
    """Whether `code` does nothing while an attribute is unset or at its default.

    The row then serves, and an op that sets the attribute is refused.
    """
    if not (found := _CONDITIONAL.fullmatch(code)):
        return not code
    kind = dict(fields.entries(record, "arguments", "ins")).get(found[1])
    if not isinstance(kind, Record):
        return False
    default = fields.cpp_path(fields.text(kind, "defaultValue"))[-1:]
    if found[2] is None:
        return fields.flag(kind, "isOptional") and not default
    return default == fields.cpp_path(found[2])[-1:]


@cache
def _numbers(code: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"-?\d+", code)))
