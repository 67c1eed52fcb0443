// Integer arithmetic.
llvm.func @integers(%a: i32, %b: i32, %v: vector<4xi16>, %p: !llvm.ptr<1>) -> i32 {
  %0 = llvm.add %a, %b overflow<nsw, nuw> : i32
  %1 = llvm.sub %0, %b overflow<nuw> : i32
  %2 = llvm.mul %1, %b overflow<nsw> : i32
  %3 = llvm.udiv exact %2, %b : i32
  %4 = llvm.sdiv %3, %b : i32
  %5 = llvm.urem %4, %b : i32
  %6 = llvm.srem %5, %b : i32
  %7 = llvm.and %6, %b : i32
  %8 = llvm.or disjoint %7, %b : i32
  %9 = llvm.xor %8, %b : i32
  %10 = llvm.shl %9, %b overflow<nuw> : i32
  %11 = llvm.lshr exact %10, %b : i32
  %12 = llvm.ashr %11, %b : i32
  %13 = llvm.icmp "ule" %v, %v : vector<4xi16>
  %14 = llvm.select %13, %v, %v : vector<4xi1>, vector<4xi16>
  %15 = llvm.icmp "ne" %p, %p : !llvm.ptr<1>
  %16 = llvm.freeze %12 : i32
  llvm.return %16 : i32
}
// -----
// Floating-point arithmetic.
llvm.func @floats(%a: f32, %h: vector<2xbf16>, %d: f64) -> f32 {
  %0 = llvm.fadd %a, %a {fastmathFlags = #llvm.fastmath<nnan, contract>} : f32
  %1 = llvm.fsub %0, %a {fastmathFlags = #llvm.fastmath<fast>} : f32
  %2 = llvm.fmul %h, %h : vector<2xbf16>
  %3 = llvm.fdiv %d, %d {fastmathFlags = #llvm.fastmath<arcp, afn, reassoc>} : f64
  %4 = llvm.frem %1, %a : f32
  %5 = llvm.fneg %4 {fastmathFlags = #llvm.fastmath<nsz>} : f32
  %6 = llvm.fcmp "_false" %a, %5 : f32
  %7 = llvm.fcmp "uno" %a, %5 {fastmathFlags = #llvm.fastmath<ninf>} : f32
  %8 = llvm.select %7, %a, %5 {fastmathFlags = #llvm.fastmath<nnan>} : i1, f32
  llvm.return %8 : f32
}
// -----
// Casts.
llvm.func @casts(%a: i32, %f: f32, %p: !llvm.ptr<3>, %v: vector<2xi16>) {
  %0 = llvm.trunc %a overflow<nsw> : i32 to i8
  %1 = llvm.zext nneg %a : i32 to i64
  %2 = llvm.sext %v : vector<2xi16> to vector<2xi32>
  %3 = llvm.fptrunc %f : f32 to f16
  %4 = llvm.fpext %f : f32 to f64
  %5 = llvm.uitofp nneg %a : i32 to f32
  %6 = llvm.sitofp %a : i32 to bf16
  %7 = llvm.fptosi %f : f32 to i16
  %8 = llvm.fptoui %f : f32 to i64
  %9 = llvm.ptrtoint %p : !llvm.ptr<3> to i32
  %10 = llvm.inttoptr %1 dereferenceable<bytes = 8> : i64 to !llvm.ptr<1>
  %11 = llvm.addrspacecast %p : !llvm.ptr<3> to !llvm.ptr
  %12 = llvm.bitcast %v : vector<2xi16> to f32
  %13 = llvm.bitcast %a : i32 to i32
  llvm.store %13, %p : i32, !llvm.ptr<3>
  llvm.return
}
// -----
// Constants of every kind.
llvm.func @use(...)
llvm.func @constants() {
  %0 = llvm.mlir.constant(1 : index) : i64
  %1 = llvm.mlir.constant(true) : i1
  %2 = llvm.mlir.constant(255 : i8) : i8
  %3 = llvm.mlir.constant(0.1 : f16) : f16
  %4 = llvm.mlir.constant(-2.5 : bf16) : bf16
  %5 = llvm.mlir.constant(0x7FC00001 : f32) : f32
  %6 = llvm.mlir.constant(0.1 : f64) : f64
  %7 = llvm.mlir.constant(dense<[1, -2]> : vector<2xi32>) : vector<2xi32>
  %8 = llvm.mlir.constant(dense<1.5> : vector<3xf32>) : vector<3xf32>
  %9 = llvm.mlir.constant(dense<[[1, 2], [3, 4]]> : vector<2x2xi16>) : !llvm.array<2 x vector<2xi16>>
  %10 = llvm.mlir.constant([1 : i32, 2.0 : f32]) : !llvm.struct<(i32, f32)>
  %11 = llvm.mlir.constant("a\22\00\FF") : !llvm.array<4 x i8>
  %12 = llvm.mlir.constant(1.5 : f8E4M3FN) : i8
  %13 = llvm.mlir.constant(dense<[true, false]> : vector<2xi1>) : vector<2xi1>
  %14 = llvm.mlir.zero : !llvm.ptr<3>
  %15 = llvm.mlir.zero : f16
  %16 = llvm.mlir.undef : vector<2xf32>
  %17 = llvm.mlir.poison : !llvm.struct<(i32, ptr)>
  %18 = llvm.mlir.constant(-1 : index) : i32
  %19 = llvm.mlir.constant(0xFF800000 : f32) : f32
  %20 = llvm.mlir.constant(dense<[1.0, 2.0]> : vector<2xf8E5M2>) : vector<2xi8>
  %21 = llvm.mlir.constant(1.0e-45 : f32) : f32
  %22 = llvm.mlir.constant(-1 : i8) : i32
  %23 = llvm.mlir.constant(36893488147419103232 : i128) : i128
  llvm.call @use(%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11) vararg(!llvm.func<void (...)>) : (i64, i1, i8, f16, bf16, f32, f64, vector<2xi32>, vector<3xf32>, !llvm.array<2 x vector<2xi16>>, !llvm.struct<(i32, f32)>, !llvm.array<4 x i8>) -> ()
  llvm.call @use(%12, %13, %14, %15, %16, %17, %18, %19, %20, %21, %22, %23) vararg(!llvm.func<void (...)>) : (i8, vector<2xi1>, !llvm.ptr<3>, f16, vector<2xf32>, !llvm.struct<(i32, ptr)>, i32, f32, vector<2xi8>, f32, i32, i128) -> ()
  llvm.return
}
// -----
// Vectors and aggregates.
llvm.func @parts(%v: vector<4xf32>, %i: i64, %s: !llvm.struct<"pair", (i32, array<2 x f32>)>, %k: !llvm.struct<packed (i8, i32)>) -> vector<3xf32> {
  %0 = llvm.extractelement %v[%i : i64] : vector<4xf32>
  %1 = llvm.insertelement %0, %v[%i : i64] : vector<4xf32>
  %2 = llvm.shufflevector %v, %1 [7, -1, 0] : vector<4xf32>
  %3 = llvm.extractvalue %s[1, 1] : !llvm.struct<"pair", (i32, array<2 x f32>)>
  %4 = llvm.insertvalue %3, %s[1, 0] : !llvm.struct<"pair", (i32, array<2 x f32>)>
  %5 = llvm.extractvalue %k[1] : !llvm.struct<packed (i8, i32)>
  llvm.return %2 : vector<3xf32>
}
// -----
// Memory.
llvm.func @memory(%p: !llvm.ptr<1>, %i: i32, %ps: vector<2x!llvm.ptr>, %is: vector<2xi64>) {
  %0 = llvm.alloca %i x f32 {alignment = 16 : i64} : (i32) -> !llvm.ptr<5>
  %1 = llvm.alloca %i x !llvm.array<4 x i64> : (i32) -> !llvm.ptr<5>
  %2 = llvm.getelementptr inbounds %p[%i, 1, 3] : (!llvm.ptr<1>, i32) -> !llvm.ptr<1>, !llvm.struct<(i8, array<4 x i16>)>
  %3 = llvm.getelementptr nusw|nuw %p[-4] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i8
  %4 = llvm.getelementptr %ps[%is] : (vector<2x!llvm.ptr>, vector<2xi64>) -> vector<2x!llvm.ptr>, f32
  %5 = llvm.load volatile %2 {alignment = 2 : i64, nontemporal} : !llvm.ptr<1> -> i16
  %6 = llvm.load %p atomic syncscope("agent") acquire {alignment = 4 : i64} : !llvm.ptr<1> -> f32
  %7 = llvm.load %p invariant invariant_group dereferenceable<bytes = 4, mayBeNull = true> : !llvm.ptr<1> -> !llvm.ptr
  %8 = llvm.load %p : !llvm.ptr<1> -> i64
  llvm.store volatile %5, %0 : i16, !llvm.ptr<5>
  llvm.store %6, %3 atomic release {alignment = 4 : i64} : f32, !llvm.ptr<1>
  llvm.store %8, %3 invariant_group {nontemporal} : i64, !llvm.ptr<1>
  llvm.return
}
// -----
// Atomics.
llvm.func @atomics(%p: !llvm.ptr<1>, %i: i32, %h: vector<2xf16>, %l: i64) -> i1 {
  %0 = llvm.atomicrmw volatile _xor %p, %i syncscope("workgroup") seq_cst {alignment = 8 : i64} : !llvm.ptr<1>, i32
  %1 = llvm.atomicrmw fadd %p, %h monotonic {rocdl.ignore_denormal_mode, rocdl.no_fine_grained_memory, rocdl.no_remote_memory} : !llvm.ptr<1>, vector<2xf16>
  %2 = llvm.atomicrmw uinc_wrap %p, %l acq_rel : !llvm.ptr<1>, i64
  %3 = llvm.cmpxchg weak volatile %p, %i, %0 syncscope("agent") acq_rel monotonic : !llvm.ptr<1>, i32
  %4 = llvm.extractvalue %3[1] : !llvm.struct<(i32, i1)>
  llvm.fence seq_cst
  llvm.fence syncscope("workgroup") release {llvm.mmra = #llvm.mmra_tag<"amdgpu-synchronize-as":"local">}
  llvm.return %4 : i1
}
// -----
// Branches, with blocks out of order and one that nothing reaches.
llvm.func @branches(%c: i1, %i: i8, %f: f32) -> f32 {
  llvm.cond_br %c weights([9, 1]), ^late(%f : f32), ^choose
^exit(%r: f32):
  %sum = llvm.fadd %r, %twice : f32
  llvm.return %sum : f32
^choose:
  llvm.switch %i : i8, ^late(%f : f32) [
    -1: ^late(%f : f32),
    7: ^trap,
    8: ^trap
  ] {branch_weights = array<i32: 1, 2, 3, 4>}
^late(%x: f32):
  %twice = llvm.fadd %x, %x : f32
  llvm.cond_br %c, ^exit(%x : f32), ^exit(%twice : f32)
^trap:
  llvm.switch %i : i8, ^stop []
^stop:
  llvm.intr.trap
  llvm.unreachable
^orphan(%unused: i8):
  llvm.br ^stop
}
// -----
// Loop hints.
#group = #llvm.access_group<id = distinct[0]<>>
#unroll = #llvm.loop_unroll<disable = false, count = 4 : i32, runtimeDisable = true>
#loop = #llvm.loop_annotation<unroll = #unroll, mustProgress = true, parallelAccesses = #group>
llvm.func @loops(%c: i1, %p: !llvm.ptr) {
  llvm.br ^first
^first:
  %0 = llvm.load %p {access_groups = [#group]} : !llvm.ptr -> i32
  llvm.cond_br %c, ^first, ^second {loop_annotation = #loop}
^second:
  llvm.br ^second {loop_annotation = #llvm.loop_annotation<disableNonforced = true, vectorize = <disable = false, predicateEnable = true, width = 2 : i32, followupAll = <unroll = <full = true>>>, interleave = <count = 2 : i32>, unroll = <disable = true>, unrollAndJam = <disable = false, count = 2 : i32>, licm = <disable = true, versioningDisable = true>, distribute = <disable = true>, pipeline = <disable = false, initiationinterval = 3 : i32>, peeled = <count = 1 : i32>, unswitch = <partialDisable = true>, isVectorized = true>}
}
// -----
// Functions and calls.
llvm.func @declared(i32 {llvm.signext}, !llvm.ptr {llvm.byval = i64}) -> (i32 {llvm.noundef})
llvm.func extern_weak @"odd name"()
llvm.func internal fastcc @helper(%a: f32) -> f32 attributes {always_inline, convergent, dso_local, no_unwind, will_return, memory_effects = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = readwrite, errnoMem = none, targetMem0 = none, targetMem1 = none>} {
  llvm.return %a : f32
}
llvm.func linkonce_odr hidden local_unnamed_addr @caller(%p: !llvm.ptr {llvm.align = 16 : i64, llvm.dereferenceable = 64 : i64, llvm.nocapture, llvm.nonnull, llvm.readonly}, %i: i32 {llvm.inreg, llvm.range = #llvm.constant_range<i32, 0, 9>}, %f: f32) attributes {alignment = 256 : i64, denormal_fp_math_f32 = "preserve-sign,preserve-sign", frame_pointer = #llvm.framePointerKind<all>, no_inline, no_nans_fp_math = true, optimize_none, passthrough = ["norecurse", "own", ["amdgpu-waves-per-eu", "1,2"]], section = "hot", sym_visibility = "private", target_cpu = "gfx1250", target_features = #llvm.target_features<["+wavefrontsize32", "-xnack"]>} {
  %0 = llvm.call @declared(%i, %p) : (i32 {llvm.signext}, !llvm.ptr {llvm.byval = i64}) -> (i32 {llvm.noundef})
  %1 = llvm.call fastcc tail @helper(%f) {convergent, fastmathFlags = #llvm.fastmath<nnan>, no_unwind} : (f32) -> f32
  %2 = llvm.mlir.addressof @"odd name" : !llvm.ptr
  llvm.call %2() : !llvm.ptr, () -> ()
  %3 = llvm.call %p(%i) ["tag"(%f : f32), "bare"()] : !llvm.ptr, (i32) -> i32
  llvm.return
}
// -----
// Kernels.
llvm.func amdgpu_kernelcc @plain() {
  llvm.return
}
llvm.func @sized() attributes {gpu.kernel, gpu.known_block_size = array<i32: 64, 2, 1>, rocdl.flat_work_group_size = "128,128", rocdl.kernel, rocdl.reqd_work_group_size = array<i32: 64, 2, 1>} {
  %0 = rocdl.workgroup.dim.x : i64
  %1 = rocdl.grid.dim.z range <i32, 1, 9> : i64
  %narrow = rocdl.workgroup.dim.y range <i32, 1, 1025> : i32
  %wide = llvm.sext %narrow : i32 to i64
  %sum = llvm.add %wide, %1 : i64
  %2 = rocdl.workgroup.id.y range <i32, 0, -1> : i32
  llvm.return
}
llvm.func @tuned(%p: !llvm.ptr<1>) attributes {rocdl.kernel, rocdl.max_flat_work_group_size = 512 : index, rocdl.uniform_work_group_size = false, rocdl.unsafe_fp_atomics = true, rocdl.waves_per_eu = 2 : i32} {
  %0 = llvm.load %p {rocdl.last_use} : !llvm.ptr<1> -> i32
  llvm.return
}
llvm.func @elsewhere() attributes {rocdl.kernel, rocdl.reqd_work_group_size = array<i32: 1, 2, 3>}
llvm.func protected @described() attributes {reqd_work_group_size = array<i32: 8, 8, 1>, rocdl.kernel, work_group_size_hint = array<i32: 4, 4, 4>} {
  llvm.return
}
// -----
// Globals.
llvm.mlir.global internal @tile() {addr_space = 3 : i32, alignment = 16 : i64} : !llvm.array<64 x f32>
llvm.mlir.global internal @gate() {addr_space = 3 : i32} : !llvm.target<"amdgcn.named.barrier", 0>
llvm.mlir.global external @dynamic() {addr_space = 3 : i32} : !llvm.array<0 x i8>
llvm.mlir.global private unnamed_addr constant @text("hi\0A\00") {addr_space = 4 : i32}
llvm.mlir.global weak protected @counter(7 : i32) {addr_space = 1 : i32, externally_initialized, section = "data"} : i32
llvm.mlir.global external thread_local local_unnamed_addr @table(dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>) {dso_local} : !llvm.array<2 x array<2 x f32>>
llvm.mlir.global common @blank(0 : i64) : i64
llvm.mlir.global internal constant @built() : !llvm.struct<(i32, ptr<3>)> {
  %0 = llvm.mlir.undef : !llvm.struct<(i32, ptr<3>)>
  %1 = llvm.mlir.constant(3 : i32) : i32
  %2 = llvm.mlir.addressof @tile : !llvm.ptr<3>
  %3 = llvm.getelementptr inbounds %2[4] : (!llvm.ptr<3>) -> !llvm.ptr<3>, i8
  %4 = llvm.insertvalue %1, %0[0] : !llvm.struct<(i32, ptr<3>)>
  %5 = llvm.insertvalue %3, %4[1] : !llvm.struct<(i32, ptr<3>)>
  llvm.return %5 : !llvm.struct<(i32, ptr<3>)>
}
llvm.func @reader() -> f32 {
  %0 = llvm.mlir.addressof @tile : !llvm.ptr<3>
  %1 = llvm.load %0 : !llvm.ptr<3> -> f32
  llvm.return %1 : f32
}
// -----
// Aliasing metadata.
#domain = #llvm.alias_scope_domain<id = distinct[0]<>, description = "tiles">
#a = #llvm.alias_scope<id = distinct[1]<>, domain = #domain, description = "a">
#b = #llvm.alias_scope<id = "b", domain = <id = "named">>
#root = #llvm.tbaa_root<id = "root">
#int = #llvm.tbaa_type_desc<id = "int", members = {<#root, 0>}>
#pair = #llvm.tbaa_type_desc<id = "pair", members = {<#int, 0>, <#int, 4>}>
#tag = #llvm.tbaa_tag<base_type = #pair, access_type = #int, offset = 4>
#fixed = #llvm.tbaa_tag<base_type = #int, access_type = #int, offset = 0, constant = true>
#g = #llvm.access_group<id = distinct[2]<>>
#h = #llvm.access_group<id = distinct[3]<>>
llvm.func @aliasing(%p: !llvm.ptr<1>, %lds: !llvm.ptr<3>, %n: i32) {
  %0 = llvm.load %p {access_groups = [#g, #h], alias_scopes = [#a], noalias_scopes = [#b], tbaa = [#tag]} : !llvm.ptr<1> -> i32
  llvm.store %0, %p {alias_scopes = [#a, #b], tbaa = [#fixed]} : i32, !llvm.ptr<1>
  rocdl.global.load.async.to.lds.b32 %p, %lds, 0, 0 {alias_scopes = [#a], noalias_scopes = [#b], tbaa = [#tag]} : !llvm.ptr<1>, !llvm.ptr<3>
  "llvm.intr.memcpy"(%lds, %p, %n) <{access_groups = [#g], arg_attrs = [{llvm.align = 4 : i64}, {}, {}], isVolatile = false}> : (!llvm.ptr<3>, !llvm.ptr<1>, i32) -> ()
  llvm.return
}
// -----
// Intrinsics.
llvm.func @intrinsics(%f: f32, %v: vector<4xf16>, %i: i32, %c: i1, %p: !llvm.ptr<1>, %w: vector<4xi32>, %b: i8) {
  %0 = llvm.intr.fma(%v, %v, %v) {fastmathFlags = #llvm.fastmath<contract>} : (vector<4xf16>, vector<4xf16>, vector<4xf16>) -> vector<4xf16>
  %1 = llvm.intr.sqrt(%f) : (f32) -> f32
  %2 = llvm.intr.umax(%i, %i) : (i32, i32) -> i32
  %3 = "llvm.intr.ctlz"(%i) <{is_zero_poison = true}> : (i32) -> i32
  %4 = "llvm.intr.uadd.with.overflow"(%i, %i) : (i32, i32) -> !llvm.struct<(i32, i1)>
  %5 = llvm.intr.frexp(%f) : (f32) -> !llvm.struct<(f32, i32)>
  %6 = llvm.intr.ldexp(%f, %i) : (f32, i32) -> f32
  %7 = "llvm.intr.vector.reduce.add"(%w) : (vector<4xi32>) -> i32
  %8 = llvm.intr.vector.reduce.fmax(%v) : (vector<4xf16>) -> f16
  %9 = llvm.intr.vector.extract %w[2] : vector<2xi32> from vector<4xi32>
  %10 = llvm.intr.vector.insert %9, %w[0] : vector<2xi32> into vector<4xi32>
  %11 = llvm.intr.expect %c, %c : i1
  %12 = llvm.intr.sincos(%f) : (f32) -> !llvm.struct<(f32, f32)>
  %13 = llvm.intr.scmp(%i, %i) : (i32, i32) -> i2
  %14 = llvm.intr.stepvector : vector<4xi8>
  "llvm.intr.memcpy.inline"(%p, %p) <{isVolatile = false, len = 8 : i64}> : (!llvm.ptr<1>, !llvm.ptr<1>) -> ()
  llvm.intr.assume %c : i1
  %true = llvm.mlir.constant(true) : i1
  llvm.intr.assume %true ["align"(%p, %i : !llvm.ptr<1>, i32)] : i1
  "llvm.intr.memset"(%p, %b, %i) <{isVolatile = true}> : (!llvm.ptr<1>, i8, i32) -> ()
  llvm.return
}
// -----
// Masked accesses.
llvm.func @masked(%p: !llvm.ptr<1>, %ps: vector<4x!llvm.ptr<1>>, %m: vector<4xi1>, %v: vector<4xf32>) {
  %0 = llvm.intr.masked.load %p, %m {alignment = 4 : i32, nontemporal} : (!llvm.ptr<1>, vector<4xi1>) -> vector<4xf32>
  %1 = llvm.intr.masked.load %p, %m, %v {alignment = 16 : i32} : (!llvm.ptr<1>, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  llvm.intr.masked.store %0, %p, %m {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr<1>
  %2 = llvm.intr.masked.gather %ps, %m, %1 {alignment = 4 : i32} : (vector<4x!llvm.ptr<1>>, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
  llvm.intr.masked.scatter %2, %ps, %m {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr<1>>
  llvm.return
}
// -----
// Intrinsics called by name, and inline assembly.
llvm.func @named(%f: f32, %h: f16, %i: i32, %p: !llvm.ptr<1>) {
  %0 = llvm.call_intrinsic "llvm.amdgcn.fract"(%f) {fastmathFlags = #llvm.fastmath<afn>} : (f32) -> f32
  %1 = llvm.call_intrinsic "llvm.amdgcn.fract"(%h) : (f16 {llvm.noundef}) -> (f16 {llvm.noundef})
  %2 = llvm.call_intrinsic "llvm.amdgcn.perm"(%i, %i, %i) : (i32, i32, i32) -> i32
  %3 = llvm.call_intrinsic "llvm.amdgcn.class.f32"(%f, %i) : (f32, i32) -> i1
  llvm.call_intrinsic "llvm.amdgcn.wave.barrier"() : () -> ()
  %4 = llvm.inline_asm "v_mov_b32 $0, $1", "=v,v" %i : (i32) -> i32
  llvm.inline_asm has_side_effects is_align_stack tail_call_kind = <tail> asm_dialect = intel ";;;\0As_nop 0", "" : () -> ()
  %5 = llvm.inline_asm asm_dialect = att operand_attrs = [{elementtype = i32}] "", "=v,*m" %p : (!llvm.ptr<1>) -> i32
  llvm.return
}
// -----
// A module that names its target.
module attributes {llvm.data_layout = "e-p:64:64-p3:32:32-p5:32:32-i64:64-n32:64-S32-A5-G1", llvm.target_triple = "amdgcn-amd-amdhsa"} {
  llvm.func @wide(%p: !llvm.ptr) -> i64 {
    %0 = llvm.load %p : !llvm.ptr -> i64
    llvm.return %0 : i64
  }
}
// -----
// Instructions on constants, which LLVM's builder evaluates.
llvm.mlir.global internal @lds() {addr_space = 3 : i32} : !llvm.array<8 x struct<(i8, i64)>>
llvm.mlir.global external @open() {addr_space = 3 : i32} : !llvm.array<0 x f32>
llvm.func @use(...)
llvm.func @addresses(%i: i32) {
  %lds = llvm.mlir.addressof @lds : !llvm.ptr<3>
  %open = llvm.mlir.addressof @open : !llvm.ptr<3>
  %null = llvm.mlir.zero : !llvm.ptr
  %two = llvm.mlir.constant(2 : i64) : i64
  %0 = llvm.getelementptr %lds[0, 0] : (!llvm.ptr<3>) -> !llvm.ptr<3>, !llvm.array<8 x struct<(i8, i64)>>
  %1 = llvm.getelementptr %lds[0, %two, 1] : (!llvm.ptr<3>, i64) -> !llvm.ptr<3>, !llvm.array<8 x struct<(i8, i64)>>
  %2 = llvm.getelementptr %1[1000] : (!llvm.ptr<3>) -> !llvm.ptr<3>, f16
  %3 = llvm.getelementptr %open[3] : (!llvm.ptr<3>) -> !llvm.ptr<3>, vector<3xf32>
  %4 = llvm.getelementptr inbounds %open[-1] : (!llvm.ptr<3>) -> !llvm.ptr<3>, f32
  %5 = llvm.getelementptr %1[%i] : (!llvm.ptr<3>, i32) -> !llvm.ptr<3>, f32
  %6 = llvm.addrspacecast %1 : !llvm.ptr<3> to !llvm.ptr
  %7 = llvm.ptrtoint %lds : !llvm.ptr<3> to i64
  %8 = llvm.add %7, %two : i64
  %9 = llvm.mul %7, %two : i64
  %10 = llvm.getelementptr %null[6] : (!llvm.ptr) -> !llvm.ptr, f32
  %11 = llvm.ptrtoint %10 : !llvm.ptr to i64
  %12 = llvm.inttoptr %two : i64 to !llvm.ptr<1>
  %13 = llvm.trunc %7 : i64 to i32
  %14 = llvm.getelementptr %12[1] : (!llvm.ptr<1>) -> !llvm.ptr<1>, i32
  %15 = llvm.getelementptr %6[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.call @use(%0, %1, %2, %3, %4, %5, %6) vararg(!llvm.func<void (...)>) : (!llvm.ptr<3>, !llvm.ptr<3>, !llvm.ptr<3>, !llvm.ptr<3>, !llvm.ptr<3>, !llvm.ptr<3>, !llvm.ptr) -> ()
  llvm.call @use(%8, %9, %10, %11, %12, %13, %14, %15) vararg(!llvm.func<void (...)>) : (i64, i64, !llvm.ptr, i64, !llvm.ptr<1>, i32, !llvm.ptr<1>, !llvm.ptr) -> ()
  llvm.return
}
llvm.func @vectors() {
  %zero = llvm.mlir.constant(0 : i32) : i32
  %f = llvm.mlir.constant(1.5 : f16) : f16
  %undef = llvm.mlir.undef : vector<4xf16>
  %0 = llvm.insertelement %f, %undef[%zero : i32] : vector<4xf16>
  %1 = llvm.shufflevector %0, %undef [0, 0, 0, 0] : vector<4xf16>
  %2 = llvm.bitcast %1 : vector<4xf16> to vector<2xi32>
  %3 = llvm.extractelement %2[%zero : i32] : vector<2xi32>
  %4 = llvm.bitcast %2 : vector<2xi32> to f64
  %5 = llvm.fneg %1 : vector<4xf16>
  %6 = llvm.fcmp "olt" %5, %1 : vector<4xf16>
  %7 = llvm.select %6, %5, %0 : vector<4xi1>, vector<4xf16>
  %8 = llvm.bitcast %0 : vector<4xf16> to vector<2xi32>
  llvm.call @use(%0, %3, %4, %7, %8) vararg(!llvm.func<void (...)>) : (vector<4xf16>, i32, f64, vector<4xf16>, vector<2xi32>) -> ()
  llvm.return
}

// -----
// Exceptions.
llvm.mlir.global external constant @kind() : !llvm.ptr
llvm.func @personality(...) -> i32
llvm.func @throws(i32) -> i32
llvm.func @guarded(%x: i32, %f: !llvm.ptr) -> i32 attributes {garbageCollector = "shadow-stack", personality = @personality} {
  %kind = llvm.mlir.addressof @kind : !llvm.ptr
  %none = llvm.mlir.zero : !llvm.array<0 x ptr>
  %y = llvm.invoke @throws(%x) to ^next unwind ^caught {branch_weights = array<i32: 9, 1>} : (i32) -> i32
^next:
  llvm.invoke fastcc %f(%y) to ^done(%y : i32) unwind ^caught : !llvm.ptr, (i32) -> ()
^done(%r: i32):
  llvm.return %r : i32
^caught:
  %e = llvm.landingpad cleanup (catch %kind : !llvm.ptr) (filter %none : !llvm.array<0 x ptr>) : !llvm.struct<(ptr, i32)>
  llvm.resume %e : !llvm.struct<(ptr, i32)>
}

// -----
// What the linker and the loader are told.
llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>, #llvm.mlir.module_flag<override, "kiln", "hot">]
llvm.linker_options ["-lkiln", "-lglaze"]
llvm.comdat @rules {
  llvm.comdat_selector @once any
  llvm.comdat_selector @big largest
}
llvm.mlir.global linkonce @big(1 : i32) comdat(@rules::@big) {alignment = 8 : i64} : i32
llvm.mlir.alias internal unnamed_addr @other : i32 {
  %p = llvm.mlir.addressof @big : !llvm.ptr
  llvm.return %p : !llvm.ptr
}
llvm.mlir.global_ctors ctors = [@once], priorities = [7 : i32], data = [#llvm.zero]
llvm.mlir.global_dtors dtors = [@once], priorities = [1 : i32], data = [#llvm.zero]
llvm.mlir.ifunc external @chosen : !llvm.func<void ()>, !llvm.ptr @choose
llvm.func linkonce @once() comdat(@rules::@once) {
  llvm.return
}
llvm.func @choose() -> !llvm.ptr {
  %p = llvm.dso_local_equivalent @once : !llvm.ptr
  llvm.return %p : !llvm.ptr
}

// -----
// Addresses of blocks, and variadic arguments.
llvm.func @jump(%list: !llvm.ptr) -> i32 {
  %x = llvm.va_arg %list : (!llvm.ptr) -> i32
  %to = llvm.blockaddress <function = @jump, tag = <id = 1>> : !llvm.ptr
  llvm.indirectbr %to : !llvm.ptr, [^other, ^tagged(%x : i32)]
^other:
  llvm.unreachable
^tagged(%y: i32):
  llvm.blocktag <id = 1>
  llvm.return %y : i32
}

// -----
// Intrinsics that take metadata or a shape.
#scope = #llvm.alias_scope<id = "a", domain = <id = "d">>
llvm.func @special(%p: !llvm.ptr, %n: i64, %x: f32) {
  llvm.intr.experimental.noalias.scope.decl #scope
  %a = llvm.intr.matrix.column.major.load %p, <stride = %n> {isVolatile = true, rows = 2 : i32, columns = 3 : i32} : vector<6xf32> from !llvm.ptr stride i64
  %b = llvm.intr.matrix.transpose %a {rows = 2 : i32, columns = 3 : i32} : vector<6xf32> into vector<6xf32>
  %c = llvm.intr.matrix.multiply %a, %b {lhs_rows = 2 : i32, lhs_columns = 3 : i32, rhs_columns = 2 : i32} : (vector<6xf32>, vector<6xf32>) -> vector<4xf32>
  llvm.intr.matrix.column.major.store %c, %p, <stride = %n> {isVolatile = false, rows = 2 : i32, columns = 2 : i32} : vector<4xf32> to !llvm.ptr stride i64
  %d = llvm.intr.experimental.constrained.fptrunc %x upward maytrap : f32 to f16
  %e = llvm.intr.experimental.constrained.fpext %x strict : f32 to f64
  %f = llvm.intr.experimental.constrained.uitofp %n tonearestaway ignore : i64 to f32
  %none = llvm.mlir.none : !llvm.token
  %k = llvm.mlir.constant(false) : i1
  %s = llvm.intr.coro.suspend %none, %k : i8
  llvm.return
}
