// C = A * B^T for f16 matrices, on the matrix cores of gfx942:
//
//     tdgen-opt examples/gemm.mlir -t hsaco --mcpu gfx942 -o gemm.hsaco
//
// Each workgroup is one wave, and makes one 16x16 tile of C. Launch a grid of 4 by 4.

gpu.module @kernels {
  gpu.func @gemm(%a: memref<64x128xf16>, %b: memref<64x128xf16>, %c: memref<64x64xf32>)
      kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %lane = gpu.thread_id x
    %tile_row = gpu.block_id y
    %tile_column = gpu.block_id x
    // A lane holds four elements of one row of each factor.
    %a_row = affine.apply affine_map<(tile, lane) -> (tile * 16 + lane mod 16)>(%tile_row, %lane)
    %b_row = affine.apply affine_map<(tile, lane) -> (tile * 16 + lane mod 16)>(%tile_column, %lane)
    %zeros = arith.constant dense<0.0> : vector<4xf32>

    %sums = affine.for %k = 0 to 128 step 16 iter_args(%sum = %zeros) -> vector<4xf32> {
      %at = affine.apply affine_map<(k, lane) -> (k + lane floordiv 16 * 4)>(%k, %lane)
      %x = vector.load %a[%a_row, %at] : memref<64x128xf16>, vector<4xf16>
      %y = vector.load %b[%b_row, %at] : memref<64x128xf16>, vector<4xf16>
      %next = amdgpu.mfma 16x16x16 %x * %y + %sum blgp = none
          : vector<4xf16>, vector<4xf16>, vector<4xf32>
      affine.yield %next : vector<4xf32>
    }

    // It ends with four elements of one column of C.
    affine.for %i = 0 to 4 {
      %element = vector.extract %sums[%i] : f32 from vector<4xf32>
      affine.store %element, %c[%tile_row * 16 + %lane floordiv 16 * 4 + %i, %b_row] : memref<64x64xf32>
    }
    gpu.return
  }
}
