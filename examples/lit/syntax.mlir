// RUN: kiln-opt %s -verify-roundtrip | kiln-opt | FileCheck %s
// RUN: kiln-opt %s -mlir-print-op-generic -mlir-print-local-scope | FileCheck %s --check-prefix=GENERIC

// CHECK: #glaze = #kiln.glaze<coats = 2>
// CHECK-LABEL: func.func @dip
func.func @dip(%pot: f32) -> f32 {
  // CHECK: kiln.dip %arg0 in #glaze
  // GENERIC: "kiln.dip"(%arg0) <{glaze = #kiln.glaze<coats = 2>}> : (f32) -> f32
  %0 = kiln.dip %pot in <coats = 2>
  return %0 : f32
}
