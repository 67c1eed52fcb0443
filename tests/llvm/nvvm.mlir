// Each op of nvvm whose llvmBuilder is all in its .td file, with each choice that it makes.
llvm.func @f(%i: i32, %x: f32, %h: vector<2xf16>, %p: !llvm.ptr, %s: !llvm.ptr<3>, %t: !llvm.ptr<6>, %c: !llvm.ptr<7>) {
  nvvm.nanosleep %i
  nvvm.barrier0
  nvvm.cluster.arrive
  nvvm.cluster.arrive {aligned}
  nvvm.cluster.arrive.relaxed
  nvvm.cluster.arrive.relaxed {aligned}
  nvvm.cluster.wait
  nvvm.cluster.wait {aligned}
  nvvm.fence.sc.cluster
  nvvm.fence.mbarrier.init
  nvvm.setmaxregister increase 248
  nvvm.setmaxregister decrease 32
  nvvm.bar.warp.sync %i : i32
  %0 = nvvm.elect.sync -> i1
  %1 = nvvm.elect.sync %i -> i1
  nvvm.cp.async.commit.group
  nvvm.cp.async.wait.group 3
  nvvm.cp.async.bulk.commit.group
  nvvm.cp.async.bulk.wait_group 1
  nvvm.cp.async.bulk.wait_group 2 {read}
  nvvm.cp.async.bulk.shared.cluster.shared.cta %c, %s, %s, %i : !llvm.ptr<7>, !llvm.ptr<3>
  nvvm.wgmma.fence.aligned
  nvvm.wgmma.commit.group.sync.aligned
  nvvm.wgmma.wait.group.sync.aligned 5
  nvvm.griddepcontrol wait
  nvvm.griddepcontrol launch_dependents
  %2 = nvvm.mapa %p, %i : !llvm.ptr -> !llvm.ptr
  %3 = nvvm.mapa %s, %i : !llvm.ptr<3> -> !llvm.ptr<7>
  nvvm.tcgen05.relinquish_alloc_permit
  nvvm.tcgen05.relinquish_alloc_permit {group = #nvvm.cta_group<cta_2>}
  nvvm.tcgen05.fence #nvvm.tcgen05_fence<before>
  nvvm.tcgen05.fence #nvvm.tcgen05_fence<after>
  nvvm.tcgen05.wait #nvvm.tcgen05_wait<load>
  nvvm.tcgen05.wait #nvvm.tcgen05_wait<store>
  nvvm.tcgen05.shift %t : !llvm.ptr<6>
  nvvm.tcgen05.shift %t {group = #nvvm.cta_group<cta_2>} : !llvm.ptr<6>
  %4 = nvvm.wmma.load %s, %i {eltype = #nvvm.mma_type<tf32>, frag = #nvvm.mma_frag<b>, layout = #nvvm.mma_layout<col>, m = 16 : i32, n = 16 : i32, k = 8 : i32} : (!llvm.ptr<3>) -> !llvm.struct<(i32, i32, i32, i32)>
  nvvm.wmma.store %p, %i, %h, %h, %h, %h {eltype = #nvvm.mma_type<f16>, layout = #nvvm.mma_layout<row>, m = 32 : i32, n = 8 : i32, k = 16 : i32} : !llvm.ptr, vector<2xf16>, vector<2xf16>, vector<2xf16>, vector<2xf16>
  %5 = nvvm.wmma.mma %i, %i, %i, %i, %i, %i, %i, %i, %x, %x, %x, %x, %x, %x, %x, %x {eltypeA = #nvvm.mma_type<tf32>, eltypeB = #nvvm.mma_type<f32>, layoutA = #nvvm.mma_layout<col>, layoutB = #nvvm.mma_layout<row>, m = 16 : i32, n = 16 : i32, k = 8 : i32} : (i32, i32, i32, i32, i32, i32, i32, i32, f32, f32, f32, f32, f32, f32, f32, f32) -> !llvm.struct<(f32, f32, f32, f32, f32, f32, f32, f32)>
  nvvm.breakpoint
  nvvm.exit
  llvm.return
}
