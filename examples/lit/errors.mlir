// RUN: kiln-opt %s -split-input-file -verify-diagnostics

func.func @weight(%pot: i8) {
  // expected-error-re @+1 {{operand #0 must be 32-bit float, but got 'i{{[[:digit:]]+}}'}}
  %0 = "kiln.dip"(%pot) <{glaze = #kiln.glaze<coats = 1>}> : (i8) -> f32
  return
}

// -----

// expected-error @+1 {{duplicate or unknown struct parameter name: colour}}
#blue = #kiln.glaze<colour = 1>
