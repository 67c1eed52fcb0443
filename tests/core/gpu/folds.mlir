func.func @f(%x: f32, %m: memref<4xf32>) -> (f32, f32) {
  gpu.barrier
  gpu.barrier
  gpu.wait
  %0 = gpu.subgroup_reduce add %x cluster(size = 1) : (f32) -> f32
  %1 = gpu.subgroup_broadcast %x, first_active_lane : f32
  %2 = gpu.subgroup_broadcast %1, first_active_lane : f32
  %3 = memref.cast %m : memref<4xf32> to memref<?xf32>
  gpu.memset %3, %x : memref<?xf32>, f32
  return %0, %2 : f32, f32
}
// -----
func.func @f(%i: index, %x: f32) {
  gpu.launch blocks(%a, %b, %c) in (%d = %i, %e = %i, %f = %i)
      threads(%g, %h, %j) in (%k = %i, %l = %i, %o = %i) {
    %0 = gpu.all_reduce add %x {} : (f32) -> f32
    "a.use"(%0) : (f32) -> ()
    gpu.terminator
  }
  return
}
