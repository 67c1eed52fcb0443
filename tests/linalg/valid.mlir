func.func @generic(%a: tensor<4x8xf32>, %s: f32, %v: tensor<4xf32>, %i: tensor<4xindex>) {
  %r:2 = linalg.generic {doc = "row maxima", library_call = "maxima",
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>,
                       affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (3 - i)>],
      iterator_types = ["parallel", "reduction"]}
      ins(%a, %s : tensor<4x8xf32>, f32) outs(%v, %i : tensor<4xf32>, tensor<4xindex>)
      attrs = {note = 1} {
  ^bb0(%x: f32, %y: f32, %m: f32, %n: index):
    %j = linalg.index 1 : index
    %k = arith.maximumf %x, %m : f32
    linalg.yield %k, %j {last} : f32, index
  } -> (tensor<4xf32>, tensor<4xindex>)
  return
}
// -----
func.func @map(%a: tensor<4xf32>, %b: memref<?xi32>) {
  %0 = linalg.map { arith.addf {fastmath = #arith.fastmath<fast>} }
      ins(%a, %a : tensor<4xf32>, tensor<4xf32>) outs(%a : tensor<4xf32>) {note}
  linalg.map ins(%b : memref<?xi32>) outs(%b : memref<?xi32>) (%x: i32, %y: i32) {
    %z = arith.muli %x, %x : i32
    linalg.yield %z : i32
  }
  return
}
// -----
func.func @reduce(%a: tensor<2x3x4xf32>, %b: tensor<3xf32>) {
  %0 = linalg.reduce { arith.mulf } ins(%a : tensor<2x3x4xf32>) outs(%b : tensor<3xf32>)
      dimensions = [0, 2]
  %1:2 = linalg.reduce ins(%a, %a : tensor<2x3x4xf32>, tensor<2x3x4xf32>)
      outs(%b, %b : tensor<3xf32>, tensor<3xf32>) dimensions = [0, 2] {note}
      (%p: f32, %q: f32, %r: f32, %s: f32) {
    linalg.yield %q, %r : f32, f32
  }
  return
}
// -----
func.func @move(%a: tensor<2x3x4xi8>, %b: tensor<4x2x3xi8>, %c: memref<5xi8>, %d: memref<6x5xi8>) {
  %0 = linalg.transpose ins(%a : tensor<2x3x4xi8>) outs(%b : tensor<4x2x3xi8>) permutation = [2, 0, 1]
  linalg.broadcast ins(%c : memref<5xi8>) outs(%d : memref<6x5xi8>) dimensions = [0]
  return
}
// -----
func.func @matmul(%a: memref<5x3xi8>, %b: memref<5xi16>, %c: memref<3x7xi32>) {
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k)>,
                                 affine_map<(m, n, k) -> (m, n)>]
      {cast = #linalg.type_fn<cast_unsigned>}
      ins(%a, %b : memref<5x3xi8>, memref<5xi16>) outs(%c : memref<3x7xi32>)
  return
}
// -----
func.func @batch(%a: tensor<3x5xf16>, %b: tensor<2x7x5xf16>, %c: tensor<2x3x7xf32>) {
  %0 = linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (m, k)>,
      affine_map<(b, m, n, k) -> (b, n, k)>, affine_map<(b, m, n, k) -> (b, m, n)>]
      ins(%a, %b : tensor<3x5xf16>, tensor<2x7x5xf16>) outs(%c : tensor<2x3x7xf32>) -> tensor<2x3x7xf32>
  return
}
// -----
func.func @contract(%a: memref<3x5xf32>, %b: memref<5xf32>, %c: memref<3xf64>) {
  linalg.contract indexing_maps = [affine_map<(p, q) -> (p, q)>, affine_map<(p, q) -> (q)>,
                                   affine_map<(p, q) -> (p)>]
      ins(%a, %b : memref<3x5xf32>, memref<5xf32>) outs(%c : memref<3xf64>)
  return
}
// -----
func.func @elementwise(%a: tensor<4x8xf32>, %v: tensor<8xf32>, %c: tensor<4x8xi1>, %s: f32) {
  %0 = linalg.elementwise kind=#linalg.elementwise_kind<reciprocal>
      ins(%a : tensor<4x8xf32>) outs(%a : tensor<4x8xf32>) -> tensor<4x8xf32>
  %1 = linalg.elementwise kind=#linalg.elementwise_kind<min_signed>
      indexing_maps = [affine_map<(x, y) -> (y)>, affine_map<(x, y) -> (x, y)>, affine_map<(x, y) -> (x, y)>]
      ins(%v, %a : tensor<8xf32>, tensor<4x8xf32>) outs(%a : tensor<4x8xf32>) -> tensor<4x8xf32>
  %2 = linalg.elementwise kind=#linalg.elementwise_kind<select>
      ins(%c, %a, %0 : tensor<4x8xi1>, tensor<4x8xf32>, tensor<4x8xf32>) outs(%a : tensor<4x8xf32>) -> tensor<4x8xf32>
  %3 = linalg.fill ins(%s : f32) outs(%v : tensor<8xf32>) -> tensor<8xf32>
  return
}
// -----
func.func @convolution(%a: memref<1x9x2xf32>, %b: memref<3x2x4xf32>, %c: memref<1x3x4xf32>) {
  linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>}
      ins(%a, %b : memref<1x9x2xf32>, memref<3x2x4xf32>) outs(%c : memref<1x3x4xf32>)
  return
}
// -----
func.func @tiles(%a: tensor<15x?xf32>, %b: tensor<?x4x4x?xf32>, %n: index, %pad: f32) {
  %0 = linalg.pack %a padding_value(%pad : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1]
      inner_tiles = [4, %n] into %b : tensor<15x?xf32> -> tensor<?x4x4x?xf32>
  return
}
// -----
func.func @untile(%a: tensor<16xi8>, %b: tensor<2x8xi8>) {
  %0 = linalg.unpack %b inner_dims_pos = [0] inner_tiles = [8] into %a : tensor<2x8xi8> -> tensor<16xi8>
  return
}
// -----
func.func @softmax(%a: memref<2x?xf32>, %b: memref<2x6xf32>) {
  linalg.softmax dimension(1) ins(%a : memref<2x?xf32>) outs(%b : memref<2x6xf32>)
  return
}
// -----
func.func @winograd(%f: tensor<7x3x3x5xf32>, %g: tensor<6x6x5x7xf32>, %i: tensor<1x10x10x5xf32>,
                    %j: tensor<6x6x2x2x1x5xf32>, %v: tensor<6x1x2x3x1x7xf32>, %w: tensor<1x8x3x7xf32>) {
  %0 = linalg.winograd_filter_transform fmr(F_4_3)
      ins(%f : tensor<7x3x3x5xf32>) outs(%g : tensor<6x6x5x7xf32>) -> tensor<6x6x5x7xf32>
  %1 = linalg.winograd_input_transform fmr(F_4_3)
      ins(%i : tensor<1x10x10x5xf32>) outs(%j : tensor<6x6x2x2x1x5xf32>) -> tensor<6x6x2x2x1x5xf32>
  %2 = linalg.winograd_output_transform fmr(F_4_3)
      ins(%v : tensor<6x1x2x3x1x7xf32>) outs(%w : tensor<1x8x3x7xf32>) -> tensor<1x8x3x7xf32>
  return
}
