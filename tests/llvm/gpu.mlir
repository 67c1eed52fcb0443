gpu.module @kernels [#rocdl.target<chip = "gfx1250">] attributes {note} {
  gpu.func @kernel(%m: memref<4xf32, #gpu.address_space<global>> {llvm.noalias}) workgroup(%s: memref<8xf32, #gpu.address_space<workgroup>> {llvm.align = 16 : i32}) private(%t: memref<1xf32, 5>) kernel attributes {known_block_size = array<i32: 32, 1, 1>} {
    %0 = gpu.thread_id x upper_bound 32
    %1 = gpu.block_id y
    %2 = gpu.grid_dim z
    %3 = gpu.lane_id
    %4 = gpu.subgroup_size upper_bound 64 : index
    gpu.barrier
    gpu.return
  }
  gpu.func @device(%i: i32) -> i32 {
    gpu.return %i : i32
  }
}
// -----
gpu.module @empty {
}
