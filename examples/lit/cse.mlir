// RUN: kiln-opt %s --cse | FileCheck %s

// CHECK: %[[GLAZED:.+]] = kiln.dip
// CHECK-NEXT: return %[[GLAZED]], %[[GLAZED]]
func.func @twice(%pot: f32) -> (f32, f32) {
  %0 = kiln.dip %pot in <coats = 1>
  %1 = kiln.dip %pot in <coats = 1>
  return %0, %1 : f32, f32
}
