func.func private @outside(i32 {x.y}, f32) -> (i1 {x.z = 1 : i8})
func.func nested @maker() -> ((i32) -> i32)
func.func @calls(%a: i32, %b: f32 {x.w}) -> i1 attributes {no_inline, note = "n"} {
  %f = constant @outside : (i32, f32) -> i1
  %0 = call @outside(%a, %b) : (i32, f32) -> i1
  %1 = call_indirect %f(%a, %b) : (i32, f32) -> i1
  return %1 : i1
}
// -----
func.func @branches(%c: i1, %n: i8, %w: i64) {
  cf.assert %c, "must hold"
  cf.cond_br %c weights([1, 9]), ^a(%n : i8), ^b
^a(%x: i8):
  cf.switch %x : i8, [default: ^b, -1: ^a(%n : i8), 7: ^c]
^b:
  cf.switch %w : i64, [default: ^c, -3: ^b]
^c:
  cf.switch %n : i8, [default: ^a(%n : i8)]
}
// -----
func.func @names(%v: vector<2xi8>, %m: vector<2xi1>, %c: i1, %x: f32) {
  %0 = arith.constant -3 : i8
  %1 = arith.constant 255 : i8
  %2 = arith.constant 4 : index
  %3 = arith.constant true
  %4 = arith.constant 0.1 : f16
  %5 = arith.constant dense<[1, 2]> : vector<2xi8>
  %6 = index.constant -2
  %7 = index.bool.constant false
  %8:2 = arith.addui_extended %v, %5 : vector<2xi8>, vector<2xi1>
  %9 = arith.select %m, %v, %5 {k} : vector<2xi1>, vector<2xi8>
  %10 = arith.select %c, %v, %5 : vector<2xi8>
  %11 = vector.vscale
  %12 = arith.muli %2, %11 : index
  %13:2 = math.sincos %x fastmath<nnan,afn> : f32
  %14 = index.cmp ult(%2, %6)
  %15 = index.castu %2 : index to i16
  %16 = arith.truncf %x toward_zero fastmath<fast> : f32 to bf16
  %17 = ub.poison : i32
  %18 = ub.poison <#ub.poison> : vector<2xf32>
  ub.unreachable
}
// -----
func.func @complex(%x: f32, %w: i64) attributes {z = #complex.number<:f32 0.1, -2.0>} {
  %0 = complex.constant [1.5 : f32, -2.0 : f32] : complex<f32>
  %1 = complex.create %x, %x : complex<f32>
  %2 = complex.mul %0, %1 fastmath<fast> : complex<f32>
  %3 = complex.bitcast %w : i64 to complex<f32>
  %4 = complex.abs %3 : complex<f32>
  return
}
// -----
func.func @sequential(%c: i1, %i: index, %n: i16, %x: f32) {
  scf.for %j = %i to %i step %i {
    "x.unknown"() : () -> ()
  }
  %0:2 = scf.for unsigned %j = %n to %n step %n iter_args(%a = %x, %b = %c) -> (f32, i1) : i16 {
    scf.yield %a, %b : f32, i1
  } {k}
  scf.if %c {
  } else {
    scf.yield
  }
  %1 = scf.if %c -> f32 {
    scf.yield %x : f32
  } else {
    scf.yield %0#0 : f32
  }
  %2 = scf.while (%a = %x) : (f32) -> index {
    scf.condition(%c) %i : index
  } do {
  ^bb0(%b: index):
    scf.yield %x : f32
  } attributes {k}
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  %3 = scf.execute_region -> f32 no_inline {
    cf.br ^next
  ^next:
    scf.yield %x : f32
  }
  scf.index_switch %i
  case -1 {
    scf.yield
  }
  default {
  }
  return
}
// -----
func.func @parallel(%i: index, %x: f32, %t: tensor<8xf32>, %s: tensor<1xf32>) {
  scf.parallel (%a, %b) = (%i, %i) to (%i, %i) step (%i, %i) {
  }
  %0 = scf.parallel (%a) = (%i) to (%i) step (%i) init (%x) -> f32 {
    scf.reduce(%x : f32) {
    ^bb0(%l: f32, %r: f32):
      scf.reduce.return %l : f32
    }
  }
  scf.forall (%a, %b) in (4, %i) {
  } {mapping = [#gpu.thread<y>, #gpu.thread<x>]}
  %1 = scf.forall (%a) = (1) to (%i) step (2) shared_outs(%o = %t) -> tensor<8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %o[%a] [1] [1] : tensor<1xf32> into tensor<8xf32>
    }
  }
  return
}
// -----
func.func @affine(%n: index, %m: memref<?x8xf32>, %tag: memref<1xi32>, %x: f32) {
  %0 = affine.for %i = max affine_map<()[s0] -> (0, s0 - 8)>()[%n] to %n step 3
      iter_args(%a = %x) -> f32 {
    %j = affine.apply affine_map<(d0)[s0] -> (d0 * 2 + s0)>(%i)[%n]
    %k = affine.min affine_map<(d0) -> (d0, 4)>(%j)
    %v = affine.load %m[%j floordiv 2, symbol(%n) - %i] : memref<?x8xf32>
    affine.store %v, %m[%i, %i] {k} : memref<?x8xf32>
    %w = affine.vector_load %m[%i, 0] : memref<?x8xf32>, vector<4xf32>
    affine.vector_store %w, %m[%i, 4] : memref<?x8xf32>, vector<4xf32>
    affine.prefetch %m[%i + 1, 0], write, locality<2>, data : memref<?x8xf32>
    affine.dma_start %m[%i, 0], %m[0, %j], %tag[0], %n, %n, %n
        : memref<?x8xf32>, memref<?x8xf32>, memref<1xi32>
    affine.dma_wait %tag[0], %n : memref<1xi32>
    affine.if affine_set<(d0)[s0] : (d0 - s0 >= 0)>(%i)[%n] {
    } else {
    }
    affine.yield %v : f32
  }
  %1 = affine.parallel (%i, %j) = (0, max(%n, 1)) to (symbol(%n), min(8, %n * 2)) step (1, 2)
      reduce ("maximumf") -> f32 {
    affine.yield %x : f32
  }
  %2:3 = affine.delinearize_index %n into (%n, 4) : index, index, index
  %3 = affine.linearize_index disjoint [%2#0, %2#1] by (2, %n) : index
  return
}
