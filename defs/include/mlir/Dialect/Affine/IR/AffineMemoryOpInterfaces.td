// Ops that index a memref through an affine map.

#ifndef AFFINEMEMORYOPINTERFACES
#define AFFINEMEMORYOPINTERFACES

include "mlir/IR/OpBase.td"

foreach name = ["AffineReadOpInterface", "AffineWriteOpInterface",
                "AffineMapAccessInterface"] in
  def "" # name : OpInterface<name> { let cppNamespace = "::mlir::affine"; }

#endif
