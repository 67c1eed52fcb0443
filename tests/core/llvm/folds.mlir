llvm.func @f(%p: !llvm.ptr, %x: i32, %v: vector<1xi32>) {
  %three = llvm.mlir.constant(3 : i8) : i8
  %minus = llvm.mlir.constant(-2 : i8) : i8
  %0 = llvm.or %three, %minus : i8
  %1 = llvm.shl %minus, %three : i8
  %2 = llvm.shl %three, %minus : i8
  %3 = llvm.zext %minus : i8 to i32
  %4 = llvm.icmp "ne" %x, %x : i32
  %5 = llvm.bitcast %x : i32 to f32
  %6 = llvm.bitcast %5 : f32 to i32
  %7 = llvm.getelementptr %p[%minus, %x] : (!llvm.ptr, i8, i32) -> !llvm.ptr, !llvm.array<4 x i8>
  %8 = llvm.getelementptr %p[0] : (!llvm.ptr) -> !llvm.ptr, i8
  %9 = llvm.shufflevector %v, %v [0] : vector<1xi32>
  %unused = llvm.load %p : !llvm.ptr -> i32
  %kept = llvm.load volatile %p : !llvm.ptr -> i32
  "a.use"(%0, %1, %2, %3, %4, %6, %7, %8, %9) : (i8, i8, i8, i32, i1, i32, !llvm.ptr, !llvm.ptr, vector<1xi32>) -> ()
  llvm.return
}
// -----
llvm.func @f(%x: i32, %y: i32) {
  %0 = llvm.mlir.poison : !llvm.array<2 x array<2 x i32>>
  %1 = llvm.insertvalue %x, %0[0, 1] : !llvm.array<2 x array<2 x i32>>
  %2 = llvm.insertvalue %y, %1[1, 0] : !llvm.array<2 x array<2 x i32>>
  %3 = llvm.extractvalue %2[0] : !llvm.array<2 x array<2 x i32>>
  %4 = llvm.extractvalue %3[1] : !llvm.array<2 x i32>
  %5 = llvm.extractvalue %2[1, 1] : !llvm.array<2 x array<2 x i32>>
  "a.use"(%4, %5) : (i32, i32) -> ()
  llvm.return
}
