"""The LLVM intrinsic that an op built on `LLVM_IntrOpBase` stands for."""

import re
from functools import cache

from tdgen.ods import fields
from tdgen.ods.model import Intrinsic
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
    if builder.strip():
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


@cache
def _numbers(code: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"-?\d+", code)))
