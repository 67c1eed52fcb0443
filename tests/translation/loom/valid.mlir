%wool = loom.spin 3 : !loom.yarn<wool>
%weft = loom.spin "weft" 2 hanks {loom.tension = 4 : i64} : !loom.yarn<silk * 2>
// -----
%flax = loom.spin 7 : !loom.yarn<flax * 3>
%flax_0 = loom.spin 1 : !loom.yarn<flax>
%0 = loom.twist %flax, %flax_0 : !loom.yarn<flax * 3>, !loom.yarn<flax>
// -----
%wool = loom.spin 5 : !loom.yarn<wool>
%0 = loom.weave %wool <1 | 3 mirrored> {rows = 2 : i64} : <wool> -> <2x8x!loom.yarn<wool>>
%1 = loom.weave %wool <4> : <wool> -> <?x4xf32>
%2 = loom.flip %1 : <?x4xf32>
// -----
func.func @f(%arg0: !loom.cloth<4x?xi8> {loom.selvedge}, %arg1: index) {
  %0 = loom.cut %arg0 [2, %arg1] : <4x?xi8>
  %1 = loom.cut %arg0 [%arg1, 9] : <4x?xi8> to !loom.cloth<3x9xf16>
  return
}
// -----
loom.pattern @twill(%in0: !loom.cloth<2x3xi32>, %in1: !loom.spool12) attributes {stripes = #loom.stripes<2 | 1>} {
  %0 = flip %in0 : <2x3xi32>
  knot %0 : !loom.cloth<3x2xi32>
}
func.func @f(%arg0: !loom.cloth<2x3xi32>, %arg1: !loom.spool12) {
  loom.repeat @twill(%arg0, %arg1) over <1, 5> : (!loom.cloth<2x3xi32>, !loom.spool12)
  return
}
