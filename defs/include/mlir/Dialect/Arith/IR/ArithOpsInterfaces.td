// Ops that carry arith's flags.

#ifndef ARITH_OPS_INTERFACES
#define ARITH_OPS_INTERFACES

include "mlir/IR/OpBase.td"

foreach kind = ["FastMath", "IntegerOverflowFlags", "RoundingMode"] in {
  defvar name = "Arith" # kind # "Interface";
  def "" # name : OpInterface<name> { let cppNamespace = "::mlir::arith"; }
}

#endif
