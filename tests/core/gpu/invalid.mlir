module attributes {gpu.container_module} {
module @n {}
func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>, %m: memref<?xf32>) {
gpu.launch_func @m::@k blocks in (%i, %i, %i) threads in (%i, %i, %i)
return
}
}
// -----
module attributes {gpu.container_module} {
module @m {}
func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>, %m: memref<?xf32>) {
gpu.launch_func @m::@k blocks in (%i, %i, %i) threads in (%i, %i, %i)
return
}
}
// -----
module attributes {gpu.container_module} {
gpu.module @m {
gpu.func @k(%a: f32) kernel { gpu.return }
gpu.func @plain() { gpu.return }
}
func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>, %m: memref<?xf32>) {
gpu.launch_func @m::@other blocks in (%i, %i, %i) threads in (%i, %i, %i)
return
}
}
// -----
module attributes {gpu.container_module} {
gpu.module @m {
gpu.func @k(%a: f32) kernel { gpu.return }
gpu.func @plain() { gpu.return }
}
func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>, %m: memref<?xf32>) {
gpu.launch_func @m::@plain blocks in (%i, %i, %i) threads in (%i, %i, %i)
return
}
}
// -----
module attributes {gpu.container_module} {
gpu.module @m {
gpu.func @k(%a: f32) kernel { gpu.return }
gpu.func @plain() { gpu.return }
}
func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>, %m: memref<?xf32>) {
gpu.launch_func @m::@k blocks in (%i, %i, %i) threads in (%i, %i, %i)
return
}
}
// -----
module attributes {gpu.container_module} {
gpu.module @m {
gpu.func @k(%a: f32) kernel { gpu.return }
gpu.func @plain() { gpu.return }
}
func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>, %m: memref<?xf32>) {
gpu.launch_func @m::@k blocks in (%i, %i, %i) threads in (%i, %i, %i) args(%n : i32)
return
}
}
// -----
func.func @f() attributes {gpu.container_module} { return }
// -----
func.func @f() attributes {gpu.known_block_size = array<i32: 1>} { return }
// -----
func.func @f() attributes {gpu.known_grid_size = 1} { return }
// -----
gpu.module @m { gpu.func @k() -> i32 kernel { gpu.return } }
// -----
gpu.module @m { gpu.func @k() -> i32 { gpu.return } }
// -----
gpu.module @m { gpu.func @k(%a: f32) -> i32 { gpu.return %a : f32 } }
// -----
gpu.module @m { gpu.func @k() workgroup(%a : memref<1xf32, #gpu.address_space<private>>) { gpu.return } }
// -----
gpu.module @m { "gpu.func"() <{function_type = (f32) -> ()}> ({ ^a(%a: i32): gpu.return }) {sym_name = "k"} : () -> () }
// -----
gpu.module @m { "gpu.func"() <{function_type = (f32) -> ()}> ({ gpu.return }) {sym_name = "k"} : () -> () }
// -----
gpu.module @m [1] {}
// -----
gpu.binary @b [#gpu.object<1, "">]
// -----
gpu.binary @b <#gpu.select_object<-1>> [#gpu.object<#rocdl.target, "">]
// -----
"a.b"() {a = #gpu.kernel_table<[#gpu.kernel_metadata<"k", () -> ()>, #gpu.kernel_metadata<"k", () -> ()>]>} : () -> ()
// -----
"a.b"() {a = #gpu.kernel_metadata<"", () -> ()>} : () -> ()
// -----
func.func private @f(!gpu.mma_matrix<16x16xf16, "DOp">)
// -----
func.func private @f(!gpu.mma_matrix<16xf16, "AOp">)
// -----
func.func @f(%a: !gpu.mma_matrix<16x8xf16, "AOp">, %b: !gpu.mma_matrix<16x8xf16, "BOp">, %c: !gpu.mma_matrix<16x8xf16, "COp">) {
%0 = gpu.subgroup_mma_compute %a, %b, %c : !gpu.mma_matrix<16x8xf16, "AOp">, !gpu.mma_matrix<16x8xf16, "BOp"> -> !gpu.mma_matrix<16x8xf16, "COp">
return }
// -----
func.func @f(%a: !gpu.mma_matrix<16x8xf16, "AOp">, %m: memref<8xf16>, %i: index) {
gpu.subgroup_mma_store_matrix %a, %m[%i] {leadDimension = 8 : index} : !gpu.mma_matrix<16x8xf16, "AOp">, memref<8xf16>
return }
// -----
func.func @f(%m: memref<8xf16, strided<[2]>>, %i: index) {
%0 = gpu.subgroup_mma_load_matrix %m[%i] {leadDimension = 8 : index} : memref<8xf16, strided<[2]>> -> !gpu.mma_matrix<16x8xf16, "AOp">
return }
// -----
func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>, %m: memref<?xf32>) {
gpu.launch_func @m::@k blocks in (%i, %i, %i) threads in (%i, %i, %i)
return
}
// -----
func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>, %m: memref<?xf32>) {
gpu.launch blocks(%a, %b, %c) in (%d = %i, %e = %i, %f = %i) threads(%g, %h, %j) in (%k = %i, %l = %i, %o = %i) { gpu.yield }
return
}
// -----
func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>, %m: memref<?xf32>) {
gpu.launch blocks(%a, %b, %c) in (%d = %i, %e = %i, %f = %i) threads(%g, %h, %j) in (%k = %i, %l = %i, %o = %i) private(%q : i32) { gpu.terminator }
return
}
// -----
func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>, %m: memref<?xf32>) {
%0 = gpu.all_reduce %x {} : (f32) -> f32
return
}
// -----
func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>, %m: memref<?xf32>) {
%0 = gpu.all_reduce xor %x {} : (f32) -> f32
return
}
// -----
func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>, %m: memref<?xf32>) {
%0 = gpu.all_reduce %x { ^a(%a: f32): gpu.yield %a : f32 } : (f32) -> f32
return
}
// -----
func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>, %m: memref<?xf32>) {
%0 = gpu.all_reduce %x { ^a(%a: f32, %b: f32): gpu.yield } : (f32) -> f32
return
}
// -----
func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>, %m: memref<?xf32>) {
%0 = gpu.subgroup_reduce maxnumf %n : (i32) -> i32
return
}
// -----
func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>, %m: memref<?xf32>) {
%0 = gpu.subgroup_reduce add %n cluster(size = 3) : (i32) -> i32
return
}
// -----
func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>, %m: memref<?xf32>) {
%0 = gpu.subgroup_reduce add %n cluster(size = 4, stride = 3) : (i32) -> i32
return
}
// -----
func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>, %m: memref<?xf32>) {
%0, %1 = gpu.rotate %x, 16, 16 : f32
return
}
// -----
func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>, %m: memref<?xf32>) {
%0 = gpu.subgroup_broadcast %x, specific_lane : f32
return
}
// -----
func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>, %m: memref<?xf32>) {
%0 = gpu.subgroup_broadcast %x, first_active_lane %n : f32
return
}
// -----
func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>, %m: memref<?xf32>) {
%0 = gpu.alloc() : memref<?xf32>
return
}
// -----
func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>, %m: memref<?xf32>) {
%0 = gpu.alloc()[%i] : memref<2xf32>
return
}
// -----
func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>, %m: memref<?xf32>) {
%0 = gpu.alloc() : memref<2xi8>
gpu.memcpy %0, %m : memref<2xi8>, memref<?xf32>
return
}
// -----
func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>, %m: memref<?xf32>) {
%0 = gpu.dynamic_shared_memory : memref<?xi8>
return
}
// -----
func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>, %m: memref<?xf32>) {
%0 = gpu.dynamic_shared_memory : memref<1xi8, #gpu.address_space<workgroup>>
return
}
// -----
func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>, %m: memref<?xf32>) {
gpu.warp_execute_on_lane_0(%i)[32] args(%x : f32) {}
return
}
// -----
func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>, %m: memref<?xf32>) {
%0 = gpu.warp_execute_on_lane_0(%i)[32] -> (i32) { gpu.yield %x : f32 }
return
}
// -----
func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>, %m: memref<?xf32>) {
%0 = gpu.warp_execute_on_lane_0(%i)[32] -> (vector<3xf32>) { gpu.yield %v : vector<4xf32> }
return
}
// -----
func.func @f(%i: index, %n: i32, %x: f32, %v: vector<4xf32>, %m: memref<?xf32>) {
%0 = gpu.warp_execute_on_lane_0(%i)[32] -> (vector<2xf32>) { gpu.yield %v : vector<4xf32> }
return
}
