module {
  func.func @f(%arg0: i32, %arg1: index, %arg2: vector<2x3xi8>, %arg3: memref<4xf32, 3>, %arg4: tensor<?x3xf32>, %arg5: !llvm.ptr<1>, %arg6: i1) {
    %0 = forge.cast iron : <8 of f32>
    %1 = forge.cast tin <title = "pewter", carbon = 5.000000e-01, hours = 3, note = [1]> at 9 quench with  tongs|hammer : <9 of f16, true>
    %2 = forge.weld %0, %0 : !forge.bar<8 of f32>
    %full, %spare:2 = forge.pack lid %arg0[%0, %arg1 : !forge.bar<8 of f32>, index] (%arg0), (%arg0, %arg0) : (i1) i32, i32
    %3:3 = forge.melt %1 attributes {a = #forge.stamp<1999, 1, 2>, b = #forge.grid<2x?> : i8, c = #forge<tools tongs>} : (!forge.bar<9 of f16, true>) -> (!forge.mould<flat>, !forge.mould<4>, !forge.slag<any text>)
    forge.sort %arg0 : i32 by last 2
    forge.gauge 5 "wide" [1, 2] f32, 3 : i8 <{fine = true, slack = [2 : i32], steps = array<i32: 1, 2>}>
    %4 = forge.cut %arg0 [%arg1, 4] : i32 n2_i32 {z}
    %5 = forge.weigh %arg3  exactly : memref<4xf32, 3>
    %6 = forge.ring %arg0 x 3 "soft" : i32
    %7 = "forge.ring"(%arg0) <{times = 0 : i32}> : (i32) -> i32
    forge.shift {
      %9 = "forge.alike"(%arg4, %arg4) : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
    }
    %8 = "forge.bits"(%arg0) : (i32) -> i1
    forge.bays {
    }, {
    }
    "forge.fence"() <{ticks = 2 : i32}> : () -> ()
    "forge.facts"(%arg2, %arg3, %arg4, %0, %arg5) <{any = @f, list = array<i64: 1, 2, 4>}> : (vector<2x3xi8>, memref<4xf32, 3>, tensor<?x3xf32>, !forge.bar<8 of f32>, !llvm.ptr<1>) -> ()
    forge.hop ^bb1 or ^bb1, ^bb1
  ^bb1:  // 3 preds: ^bb0, ^bb0, ^bb0
    return
  }
  forge.shift @night {
  }
  forge.shop @corner {
    %0 = forge.weld %1, %1 : !forge.bar<8 of f32>
    %1 = forge.cast iron : <8 of f32>
  }
}
