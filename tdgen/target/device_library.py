"""The little of ROCm's device library that a kernel should not need ROCm for."""

from tdgen.target import trigonometry
from tdgen.target.chips import Chip
from tdgen.target.machine import Machine

_DECLARATIONS = """
declare ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
declare ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()
declare i32 @llvm.amdgcn.workgroup.id.x()
declare i32 @llvm.amdgcn.workgroup.id.y()
declare i32 @llvm.amdgcn.workgroup.id.z()
"""
_GROUP_ID = """
  %x = call i32 @llvm.amdgcn.workgroup.id.x()
  %y = call i32 @llvm.amdgcn.workgroup.id.y()
  %z = call i32 @llvm.amdgcn.workgroup.id.z()
  %is.x = icmp eq i32 %axis, 0
  %is.y = icmp eq i32 %axis, 1
  %y.or.z = select i1 %is.y, i32 %y, i32 %z
  %group = select i1 %is.x, i32 %x, i32 %y.or.z
"""


def _field(name: str, offset: int, width: int) -> str:
    """Read the entry for %axis of three that lie `offset` bytes into %base, as an i32."""
    widen = "bitcast" if width == 32 else "zext"
    return f"""
  %{name}.row = getelementptr inbounds i8, ptr addrspace(4) %base, i32 {offset}
  %{name}.at = getelementptr inbounds i{width}, ptr addrspace(4) %{name}.row, i32 %axis
  %{name}.raw = load i{width}, ptr addrspace(4) %{name}.at, !invariant.load !{{}}
  %{name} = {widen} i{width} %{name}.raw to i32
"""


# From code object 5 on, hidden arguments give the number of whole groups, their size,
# and the size of a last, partial group. Before, the dispatch packet gives the sizes of
# a group and of the grid, both in work items.
_HIDDEN = (
    "%base = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()"
    + _field("whole", 0, 32)
    + _field("size", 12, 16)
    + _field("rest", 18, 16)
)
_PACKET = (
    "%base = call ptr addrspace(4) @llvm.amdgcn.dispatch.ptr()"
    + _field("size", 4, 16)
    + _field("items", 12, 32)
    + "%whole = udiv i32 %items, %size\n%rest = urem i32 %items, %size"
)
_LOCAL_SIZE = f"""{_GROUP_ID}
  %is.whole = icmp ult i32 %group, %whole
  %answer = select i1 %is.whole, i32 %size, i32 %rest
"""
_GROUP_COUNT = """
  %has.rest = icmp ne i32 %rest, 0
  %partial = zext i1 %has.rest to i32
  %answer = add i32 %whole, %partial
"""


def definitions(machine: Machine) -> str:
    """LLVM IR for the sizes of a launch, `sin`, `cos`, and the library's constants."""
    if not machine.is_amd:
        return ""
    launch = _HIDDEN if machine.abi >= 500 else _PACKET
    return "\n".join(
        [
            _DECLARATIONS,
            trigonometry.definitions(),
            _size_function("__ockl_get_local_size", launch + _LOCAL_SIZE),
            _size_function("__ockl_get_num_groups", launch + _GROUP_COUNT),
            *(
                f"@__oclc_{name} = addrspace(4) constant {value}"
                for name, value in _controls(machine).items()
            ),
        ]
    )


def _size_function(name: str, body: str) -> str:
    return f"""
define i64 @{name}(i32 %axis) alwaysinline nounwind {{
  %is.axis = icmp ult i32 %axis, 3
  br i1 %is.axis, label %read, label %none
none:
  ret i64 1
read:
  {body}
  %wide = zext i32 %answer to i64
  ret i64 %wide
}}"""


def _controls(machine: Machine) -> dict[str, str]:
    def is_set(*flags: str) -> bool:
        return not machine.flags.isdisjoint(flags)

    switches = {
        "wavefrontsize64": machine.wave_size == 64,
        "daz_opt": is_set("daz", "fast"),
        "finite_only_opt": is_set("finite_only", "fast"),
        "unsafe_math_opt": is_set("unsafe_math", "fast"),
        "correctly_rounded_sqrt32": not is_set("unsafe_sqrt", "fast"),
    }
    controls = {name: f"i8 {int(is_on)}" for name, is_on in switches.items()}
    controls["ABI_version"] = f"i32 {machine.abi}"
    controls["wavefrontsize_log2"] = f"i32 {machine.wave_size.bit_length() - 1}"
    if chip := Chip.find(machine.chip):
        major, minor, stepping = chip.versions[0]
        controls["ISA_version"] = f"i32 {1000 * major + 100 * minor + stepping}"
    return controls
