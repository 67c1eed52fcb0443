module attributes {gpu.container_module} {
  gpu.module @m <#gpu.select_object<1>> [#rocdl.target<chip = "gfx942">] attributes {dlti.dl_spec = #dlti.dl_spec<index = 32 : i32>} {
    gpu.func @k(%a: f32 {a.b}) workgroup(%s : memref<8xf32, 3> {llvm.align = 16 : i32}) private(%t : memref<1xf32, 5>) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
      %0 = gpu.thread_id x upper_bound 64
      %1 = gpu.cluster_block_id z
      %2 = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      gpu.printf "%f\n", %a : f32
      gpu.return
    }
  }
  gpu.binary @b <#gpu.select_object<#rocdl.target>> [#gpu.object<#rocdl.target, properties = {O = 3}, kernels = <[#gpu.kernel_metadata<"z", () -> ()>, #gpu.kernel_metadata<"a", (i32) -> (), arg_attrs = [{}], metadata = {sgprs = 4}>]>, bin = "\00\FF">]
  gpu.binary @c [#gpu.object<#rocdl.target, "">]
  func.func @f(%i: index, %n: i32, %x: f32) {
    %t = gpu.wait async
    gpu.launch_func @m::@k blocks in (%i, %i, %i) threads in (%i, %i, %i) dynamic_shared_memory_size %n args(%x : f32)
    %u = gpu.launch_func async [%t] @b::@k clusters in (%n, %n, %n) blocks in (%n, %n, %n) threads in (%n, %n, %n) : i32
    gpu.wait [%t, %u]
    return
  }
}
// -----
func.func @f(%i: index, %n: i32) {
  %t = gpu.wait async
  %u = gpu.launch async [%t] clusters(%p, %q, %r) in (%s = %i, %w = %i, %y = %i)
      blocks(%a, %b, %c) in (%d = %i, %e = %i, %f = %i) threads(%g, %h, %j) in (%k = %i, %l = %i, %o = %i)
      dynamic_shared_memory_size %n module(@m) function(@k)
      workgroup(%A : memref<2xf32, 3>) private(%B : memref<1xf32, 5>) {
    "a.use"(%p, %s, %a, %d, %g, %k, %B) : (index, index, index, index, index, index, memref<1xf32, 5>) -> ()
    gpu.terminator
  } {a.b}
  return
}
// -----
func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>) {
  %0 = gpu.all_reduce add %x uniform {} : (f32) -> f32
  %1 = gpu.all_reduce %x {
  ^bb0(%a: f32, %b: f32):
    gpu.yield %b : f32
  } : (f32) -> f32
  %2 = gpu.subgroup_reduce maxsi %n cluster(size = 4, stride = 2) : (i32) -> i32
  %3, %4 = gpu.shuffle xor %x, %n, %n : f32
  %5, %6 = gpu.rotate %x, 3, 16 : f32
  %7 = gpu.subgroup_broadcast %x, specific_lane %n : f32
  %8 = gpu.warp_execute_on_lane_0(%i)[4] args(%v : vector<4xf32>) -> (vector<4xf32>) {
  ^bb0(%all: vector<16xf32>):
    gpu.yield %all : vector<16xf32>
  }
  gpu.warp_execute_on_lane_0(%i)[32] {
  }
  "a.b"() {a = #gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0 * 2), bound = (d0) -> (d0)>, b = [#gpu.thread<linear_dim_1>, #gpu.mask<3>, #gpu.memory_space<private>]} : () -> ()
  return
}
// -----
func.func @f(%i: index, %m: memref<?xf16>, %h: f16) {
  %t = gpu.wait async
  %d, %t1 = gpu.alloc async [%t] (%i) : memref<?xf16, 1>
  gpu.memcpy %d, %m : memref<?xf16, 1>, memref<?xf16>
  %a = gpu.subgroup_mma_load_matrix %m[%i] {leadDimension = 16 : index, transpose} : memref<?xf16> -> !gpu.mma_matrix<16x16xf16, "AOp">
  %c = gpu.subgroup_mma_constant_matrix %h : !gpu.mma_matrix<16x16xf16, "COp">
  gpu.subgroup_mma_store_matrix %c, %m[%i] {leadDimension = 16 : index} : !gpu.mma_matrix<16x16xf16, "COp">, memref<?xf16>
  %s, %t2 = gpu.create_2to4_spmat async [%t1] {PRUNE_ONLY} %i, %i, %m : memref<?xf16>
  %v, %t3 = gpu.create_dn_tensor async [%t2] %m, %i : index into memref<?xf16>
  %t4 = gpu.spmv async [%t3] %s{TRANSPOSE}, %v, %v, %m : memref<?xf16> into f32
  return
}
