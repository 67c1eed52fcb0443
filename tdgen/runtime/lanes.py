"""Ops whose meaning rests on where they stand: under a mask, or among active lanes."""

import re
import sys
from functools import cache

from xdsl.ir import Operation, SSAValue

# Any op of these dialects may involve other lanes, unless `_OWN_LANE` names it.
_GPU_DIALECTS = ("amdgpu", "gpu", "nvgpu", "nvvm", "rocdl", "xegpu", "xevm")
_OWN_LANE = re.compile(
    r"""
    gpu\.( \w+_id | \w+_dim(_blocks)? | subgroup_size | num_subgroups
         | dynamic_shared_memory | yield | terminator )
    | amdgpu\.( (scaled_)?ext_packed(_fp8)? | packed_\w+ | fat_raw_buffer_cast
              | raw_buffer_load | make_\w+ | ds_barrier_state_\w+ )
    | rocdl\.( \w+\.(id|dim)\.[xyz] | wavefrontsize | mbcnt\.\w+ | make\.buffer\.rsrc
             | raw\.ptr\.buffer\.load | cvt\.(?!scale\.).+
             | fmed3 | sin | cos | tanh | rcp | sqrt | exp2? | log )
    | nvvm\.read\.ptx\.sreg\..+
    """,
    re.VERBOSE,
)
# What these run is text, or lies elsewhere.
_CALLS = ("llvm.call", "llvm.call_intrinsic", "llvm.inline_asm", "llvm.invoke")


def mask_of(op: Operation) -> SSAValue | None:
    """The mask of the `vector.mask` that holds `op`, if one does."""
    # This is asked of every op, and a masked one is alone in its block but for a yield.
    owner = op.parent_op() if op.prev_op is None or op.next_op is None else None
    if owner is None or not is_masking(owner):
        return None
    return owner.operands[0]


def is_masking(op: Operation) -> bool:
    return "MaskingOpInterface" in getattr(op, "interfaces", ())


def depends_on_active_lanes(op: Operation) -> bool:
    """Whether `op`, or an op in it, may differ by which other lanes run it too.

    Such an op must not be merged with one in another block, nor moved to one.
    """
    if not op.regions:
        return _involves_lanes(type(op))
    return any(_involves_lanes(type(inner)) for inner in op.walk())


@cache
def _involves_lanes(cls: type[Operation]) -> bool:
    dialect = cls.name.partition(".")[0]
    if dialect in _GPU_DIALECTS:
        return not _OWN_LANE.fullmatch(cls.name)
    if dialect == "llvm":
        return cls.name in _CALLS
    package = sys.modules.get(cls.__module__.rpartition(".")[0])
    # No `.td` file of MLIR's says whether a target's intrinsic is convergent.
    return cls.name in getattr(package, "INTRINSICS", ()) or any(
        "Convergent" in name for name in getattr(cls, "interfaces", ())
    )
