module @outer attributes {sym_visibility = "private", t.note} {
  func.func private @declared(i32 {t.a = 1 : i64}, f32) -> (i32 {t.b})
  func.func private @curried() -> (() -> ())
  func.func @calls(%arg0: i32 {t.a}, %arg1: f32) -> i32 attributes {no_inline, t.z} {
    %0 = call @declared(%arg0, %arg1) {no_inline} : (i32, f32) -> i32
    return %0 : i32
  }
  module {
  }
}
// -----
module {
  func.func @names(%arg0: index, %arg1: f32) {
    %c1_i32 = arith.constant 1 : i32
    %c1_i32_0 = arith.constant 1 : i32
    %c-1 = arith.constant -1 : index
    %true = arith.constant true
    %cst = arith.constant dense<1.000000e+00> : vector<4xf32>
    %0:2 = scf.for %arg2 = %arg0 to %arg0 step %arg0 iter_args(%arg3 = %arg1, %arg4 = %cst) -> (f32, vector<4xf32>) {
      %cst_1 = arith.constant 2.000000e+00 : f32
      %2 = arith.addf %arg3, %cst_1 fastmath<nnan,ninf> : f32
      scf.yield %2, %arg4 : f32, vector<4xf32>
    }
    scf.if %true {
      %cst_1 = arith.constant 3.000000e+00 : f32
      func.call @names(%arg0, %0#0) : (index, f32) -> ()
    }
    %1 = builtin.unrealized_conversion_cast %0#1 : vector<4xf32> to i128
    return
  }
  func.func @branches(%arg0: i1, %arg1: i32) -> i32 {
    cf.cond_br %arg0, ^bb2(%arg1 : i32), ^bb4
  ^bb1:  // pred: ^bb2
    cf.br ^bb2(%1 : i32)
  ^bb2(%0: i32):  // 2 preds: ^bb0, ^bb1
    %1 = arith.addi %0, %0 overflow<nsw, nuw> : i32
    cf.br ^bb1
  ^bb3:  // no predecessors
    return %1 : i32
  ^bb4:  // pred: ^bb0
    return %arg1 : i32
  }
}
// -----
module {
  func.func @vectors(%arg0: vector<4xi32>, %arg1: vector<[4]xf32>, %arg2: i1) {
    %0 = arith.cmpi slt, %arg0, %arg0 {t.tag} : vector<4xi32>
    %1 = arith.select %0, %arg0, %arg0 : vector<4xi1>, vector<4xi32>
    %2 = arith.select %arg2, %arg0, %arg0 : vector<4xi32>
    %3 = arith.cmpf olt, %arg1, %arg1 fastmath<nnan> : vector<[4]xf32>
    %4 = arith.trunci %arg0 overflow<nsw> : vector<4xi32> to vector<4xi8>
    %5 = arith.extui %4 : vector<4xi8> to vector<4xi64>
    %6 = arith.truncf %arg1 toward_zero fastmath<fast> : vector<[4]xf32> to vector<[4]xf16>
    %7 = arith.shrui %arg0, %arg0 exact : vector<4xi32>
    %8 = arith.index_cast %arg0 : vector<4xi32> to vector<4xindex>
    %9 = arith.sitofp %arg0 : vector<4xi32> to vector<4xf32>
    return
  }
}
// -----
module {
  memref.global "private" @lds : memref<4xi64, 3> = uninitialized {alignment = 16 : i64}
  memref.global constant @table : memref<2xi8> = dense<[1, 2]> {t.tag}
  memref.global "private" @elsewhere : memref<4xi64>
  func.func @memory(%arg0: memref<8xf32, 3>, %arg1: index) {
    %cast = memref.cast %arg0 : memref<8xf32, 3> to memref<?xf32, 3>
    %cast_0 = memref.cast %arg0 : memref<8xf32, 3> to memref<*xf32, 3>
    %0 = memref.rank %cast_0 : memref<*xf32, 3>
    %memspacecast = memref.memory_space_cast %arg0 : memref<8xf32, 3> to memref<8xf32>
    memref.copy %arg0, %memspacecast : memref<8xf32, 3> to memref<8xf32>
    %intptr = memref.extract_aligned_pointer_as_index %arg0 : memref<8xf32, 3> -> index {t.tag}
    %1 = memref.load %arg0[%arg1] {alignment = 4 : i64, nontemporal = true} : memref<8xf32, 3>
    %2 = vector.load %arg0[%arg1] {alignment = 16 : i64} : memref<8xf32, 3>, vector<4xf32>
    %3 = affine.load %arg0[%arg1 + 1] : memref<8xf32, 3>
    return
  }
}
