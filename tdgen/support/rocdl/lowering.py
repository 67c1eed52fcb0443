"""The parts of `rocdl` that become something other than one intrinsic call."""

from typing import TYPE_CHECKING, Any

from xdsl.dialects import builtin

from tdgen import runtime as rt
from tdgen.hooks import Hooks
from tdgen.runtime import mlir
from tdgen.runtime.llvm.llvm_ops import immediate

if TYPE_CHECKING:
    from tdgen.target.llvm_ir import Lowering, Value

hooks = Hooks()

_SIZE_FUNCTIONS = {
    "workgroup": "__ockl_get_local_size",
    "grid": "__ockl_get_num_groups",
}
_GROUP_SIZE = "amdgpu-flat-work-group-size"
_UNIFORM = "uniform-work-group-size"
_MARKS = (
    "last_use",
    "no_remote_memory",
    "no_fine_grained_memory",
    "ignore_denormal_mode",
)
# For each attribute of a function: what it must be, and the LLVM attribute that it sets.
_SETTINGS = {
    "flat_work_group_size": ("a string", _GROUP_SIZE, "{}"),
    "max_flat_work_group_size": ("an integer", _GROUP_SIZE, "1,{}"),
    "waves_per_eu": ("an integer", "amdgpu-waves-per-eu", "{}"),
    "uniform_work_group_size": ("a boolean", _UNIFORM, "{}"),
    "unsafe_fp_atomics": ("a boolean", "amdgpu-unsafe-fp-atomics", "{}"),
}
_KINDS = {str: "a string", bool: "a boolean", mlir.APInt: "an integer"}


@hooks.lowering("rocdl.barrier")
def lower_barrier(_op: rt.Op, out: "Lowering") -> None:
    out.emit('fence syncscope("workgroup") release')
    out.call("llvm.amdgcn.s.barrier")
    out.emit('fence syncscope("workgroup") acquire')


@hooks.lowering(*(f"rocdl.{of}.dim.{axis}" for of in _SIZE_FUNCTIONS for axis in "xyz"))
def lower_size(op: rt.Op, out: "Lowering") -> "Value | None":
    """The device library gives the size as an i64."""
    _, of, _, axis = op.name.split(".")
    size = out.call(_SIZE_FUNCTIONS[of], [out.constant("xyz".index(axis))], builtin.i64)
    type_, users = op.results[0].type, [use.operation for use in op.results[0].uses]
    if not mlir.is_integer(type_) or mlir.bit_width(type_) > 64:
        raise op.op_error(f"gives an integer of at most 64 bits, not '{type_}'")
    # MLIR's GPU lowering asks for an i32 and widens it at once, which then is no work.
    if type_ == builtin.i64 or all(map(_widens_to_i64, users)):
        return size
    return out.compute(type_, "trunc", size, "to", out.type(type_))


def _widens_to_i64(op: rt.Operation) -> bool:
    return op.name in ("llvm.sext", "llvm.zext") and op.results[0].type == builtin.i64


@hooks.lowering(
    *(
        f"rocdl.{buffer}.atomic.{update}"
        for buffer in ("raw.buffer", "raw.ptr.buffer")
        for update in ("fadd", "fmax", "smax", "umin")
    )
)
def lower_buffer_update(op: rt.Op, out: "Lowering") -> "Value | None":
    """The intrinsic returns the old value, which only newer ops have a result for."""
    type_, arguments = op.field("vdata").type, [*out.operands]
    if "aux" in op.layout.inherent:
        arguments.append(out.constant(immediate(out.take("aux"))))
    old = out.call(op.name.replace("rocdl", "llvm.amdgcn"), arguments, type_, [type_])
    return old if op.results else None


@hooks.lowering("rocdl")
def lower_attribute(op: rt.Operation, name: str, value: Any, out: "Lowering") -> bool:
    key = name.removeprefix("rocdl.")
    if key in _MARKS and op.name != "llvm.func":
        out.attach("amdgpu." + key.replace("_", "."))
        return True
    if key not in ("kernel", "reqd_work_group_size", *_SETTINGS):
        return False
    if op.name != "llvm.func":
        raise rt.OpError(op, f"{name} is only supported on `llvm.func` operations")
    if key == "kernel":
        out.convention = "amdgpu_kernel"
        out.function_attributes.setdefault(_GROUP_SIZE, "1,256")
        out.function_attributes.setdefault(_UNIFORM, "true")
    elif key == "reqd_work_group_size":
        if not mlir.is_dense_array(value, builtin.i32):
            raise rt.OpError(op, f"{name} must be a dense i32 array attribute")
        out.attach(key, *map(out.constant, mlir.elements(value)))
    else:
        kind, target, template = _SETTINGS[key]
        plain = None if isinstance(value, builtin.UnitAttr) else mlir.value_of(value)
        if _KINDS.get(type(plain)) != kind:
            raise rt.OpError(op, f"{name} must be {kind}")
        text = str(plain).lower() if isinstance(plain, bool) else plain
        out.function_attributes[target] = template.format(text)
    return True
