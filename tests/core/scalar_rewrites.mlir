func.func @identities(%x: i8, %y: i8, %v: vector<2xi32>, %f: f32) {
  %zero = arith.constant 0 : i8
  %ones = arith.constant -1 : i8
  %one = arith.constant dense<1> : vector<2xi32>
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %0 = arith.addi %zero, %x : i8
  %1 = arith.subi %x, %y : i8
  %2 = arith.addi %1, %y : i8
  %3 = arith.xori %x, %x : i8
  %4 = arith.andi %x, %ones : i8
  %5 = arith.ori %x, %ones : i8
  %6 = arith.remui %v, %one : vector<2xi32>
  %7 = arith.divsi %v, %one : vector<2xi32>
  %8 = arith.addf %f, %minus : f32
  %9 = arith.addf %f, %plus : f32
  %10 = arith.divui %x, %zero : i8
  %11 = arith.cmpi slt, %ones, %x : i8
  %12 = arith.cmpi ule, %v, %v : vector<2xi32>
  "x.use"(%0, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12)
      : (i8, i8, i8, i8, i8, vector<2xi32>, vector<2xi32>, f32, f32, i8, i1, vector<2xi1>) -> ()
  return
}
// -----
func.func @wraps(%x: i8) -> i8 {
  %k = arith.constant 100 : i8
  %0 = arith.addi %x, %k : i8
  %1 = arith.addi %0, %k : i8
  return %1 : i8
}
// -----
func.func @signed_zeros() -> vector<2xf32> {
  %z = arith.constant dense<[0.0, -0.0]> : vector<2xf32>
  %0 = arith.negf %z : vector<2xf32>
  return %0 : vector<2xf32>
}
// -----
func.func @negated(%x: i8, %y: i8, %c: i1) -> (i1, i8) {
  %true = arith.constant true
  %0 = arith.cmpi ult, %x, %y : i8
  %1 = arith.xori %0, %true : i1
  %2 = arith.xori %c, %true : i1
  %3 = arith.select %2, %x, %y : i8
  return %1, %3 : i1, i8
}
// -----
func.func @widths(%x: i8, %w: i64, %h: f16) -> (i64, i8, i8, f16) {
  %0 = arith.extui %x : i8 to i16
  %1 = arith.extsi %0 : i16 to i64
  %2 = arith.trunci %0 : i16 to i8
  %3 = arith.trunci %w : i64 to i32
  %4 = arith.trunci %3 : i32 to i8
  %5 = arith.extf %h : f16 to f32
  %6 = arith.truncf %5 : f32 to f16
  return %1, %2, %4, %6 : i64, i8, i8, f16
}
// -----
func.func @poison(%x: f32, %y: f32) -> (i32, f32) {
  %p = ub.poison : i32
  %k = arith.constant 3 : i32
  %0 = arith.addi %p, %k : i32
  %z = complex.create %x, %y : complex<f32>
  %1 = complex.neg %z : complex<f32>
  %2 = complex.neg %1 : complex<f32>
  %3 = complex.im %2 : complex<f32>
  return %0, %3 : i32, f32
}
// -----
func.func private @callee(i32) -> i32
func.func @jumps(%x: i32) -> i32 {
  %false = arith.constant false
  %k = arith.constant -1 : i8
  cf.cond_br %false, ^never, ^switch
^never:
  return %x : i32
^switch:
  cf.switch %k : i8, [default: ^never, 255: ^call(%x : i32)]
^call(%y: i32):
  %f = func.constant @callee : (i32) -> i32
  %r = func.call_indirect %f(%y) : (i32) -> i32
  return %r : i32
}
// -----
func.func @forever() {
  cf.br ^spin
^spin:
  cf.br ^spin
}
// -----
func.func @conditions(%c: i1, %x: i32, %y: i32) -> (i32, i32, i32) {
  %true = arith.constant true
  %two = arith.constant 2 : index
  %0 = scf.if %true -> i32 {
    %a = "x.yes"() : () -> i32
    scf.yield %a : i32
  } else {
    scf.yield %y : i32
  }
  %1:2 = scf.if %c -> (i32, i32) {
    scf.yield %x, %x : i32, i32
  } else {
    scf.yield %y, %x : i32, i32
  }
  %2 = scf.index_switch %two -> i32
  case 2 {
    scf.yield %1#1 : i32
  }
  default {
    scf.yield %y : i32
  }
  return %0, %1#0, %2 : i32, i32, i32
}
// -----
func.func @loops(%n: index, %x: i32) -> (i32, i32, i32) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %never = scf.for %i = %c3 to %c1 step %n iter_args(%a = %x) -> i32 {
    %b = "x.step"(%a) : (i32) -> i32
    scf.yield %b : i32
  }
  %once = scf.for %i = %c1 to %c3 step %c3 iter_args(%a = %x) -> i32 {
    %b = "x.step"(%a, %i) : (i32, index) -> i32
    scf.yield %b : i32
  }
  %same = scf.for %i = %c1 to %n step %c1 iter_args(%a = %x) -> i32 {
    "x.use"(%a) : (i32) -> ()
    scf.yield %a : i32
  }
  return %never, %once, %same : i32, i32, i32
}
// -----
func.func @unsigned(%x: i32) {
  %one = arith.constant 1 : i8
  %end = arith.constant 200 : i8
  scf.for unsigned %i = %one to %end step %one : i8 {
    "x.runs"() : () -> ()
  }
  scf.for %i = %one to %end step %one : i8 {
    "x.never"() : () -> ()
  }
  return
}
// -----
func.func @affine(%m: memref<?xf32>, %n: index, %x: f32) -> index {
  %c4 = arith.constant 4 : index
  %low = arith.constant -1 : index
  affine.for %i = %c4 to %n {
    %j = affine.apply affine_map<(d0)[s0] -> (d0 * s0)>(%i)[%c4]
    affine.store %x, %m[%j + %n] : memref<?xf32>
  }
  %0 = affine.apply affine_map<(d0) -> (d0 mod 64 + d0 floordiv 2)>(%low)
  return %0 : index
}
