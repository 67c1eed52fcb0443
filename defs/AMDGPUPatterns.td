// The amdgpu ops that become one rocdl op, on every chip.

include "AMDGPUOps.td"
include "ROCDLOps.td"
include "mlir/IR/PatternBase.td"

def AsInteger : NativeCodeCall<"$_builder.getI32IntegerAttr(static_cast<uint32_t>($0.getValue()))">;

def SchedBarrier : Pat<(AMDGPU_SchedBarrierOp $opts), (ROCDL_SchedBarrier (AsInteger $opts))>;
