llvm.func @f(!llvm.nothing)
// -----
llvm.func @f(!llvm.array<2 x token>)
// -----
llvm.func @f(!llvm.struct<opaque>)
// -----
llvm.func @f(!llvm.struct<"a", (struct<"a", (i32)>)>)
// -----
llvm.func @f(i32 {llvm.noalias})
// -----
llvm.func @f(!llvm.ptr {llvm.align})
// -----
llvm.func @f() -> (!llvm.ptr {llvm.byval = i32})
// -----
llvm.func @f() comdat(@missing)
// -----
llvm.func @f() attributes {no_inline, always_inline} { llvm.return }
// -----
llvm.comdat @c { llvm.func @f() }
// -----
llvm.mlir.global internal @g() {alignment = 3 : i64} : i32
// -----
llvm.mlir.global internal @g() : !llvm.target<"x">
// -----
llvm.mlir.global internal @g(0 : i32) : !llvm.target<"spirv.X">
// -----
llvm.mlir.global internal @g() : i32 {
%0 = llvm.mlir.zero : !llvm.ptr
%1 = llvm.load %0 : !llvm.ptr -> i32
llvm.return %1 : i32
}
// -----
llvm.mlir.alias common @a : i32 {
%0 = llvm.mlir.zero : !llvm.ptr
llvm.return %0 : !llvm.ptr
}
// -----
llvm.mlir.alias private @a : !llvm.void {
%0 = llvm.mlir.zero : !llvm.ptr
llvm.return %0 : !llvm.ptr
}
// -----
llvm.mlir.alias private @a : i32 {
%0 = llvm.mlir.zero : !llvm.ptr
llvm.return 
}
// -----
llvm.mlir.ifunc common @i : !llvm.func<void ()>, !llvm.ptr @r
// -----
llvm.mlir.global external @r() : i32
llvm.mlir.ifunc external @i : !llvm.func<void ()>, !llvm.ptr @r
// -----
llvm.func @r() -> !llvm.ptr
llvm.mlir.ifunc external @i : !llvm.func<void ()>, !llvm.ptr @r
// -----
llvm.func @r() { llvm.return }
llvm.mlir.ifunc external @i : !llvm.func<void ()>, !llvm.ptr @r
// -----
llvm.func @r(%p: !llvm.ptr) -> !llvm.ptr { llvm.return %p : !llvm.ptr }
llvm.mlir.ifunc external @i : !llvm.func<void ()>, i32 @r
// -----
llvm.mlir.global_ctors ctors = [@f], priorities = [], data = []
// -----
llvm.mlir.global_ctors ctors = [@f], priorities = [0 : i32], data = [0]
// -----
llvm.mlir.global_dtors dtors = [@f], priorities = [0 : i32], data = [#llvm.zero]
// -----
llvm.func @f()
llvm.mlir.global_dtors dtors = [@f], priorities = [0 : i32], data = [#llvm.zero]
// -----
llvm.module_flags [1]
// -----
llvm.module_flags [#llvm.mlir.module_flag<max, "k", []>]
// -----
llvm.module_flags [#llvm.mlir.module_flag<max, "CG Profile", 1>]
// -----
llvm.mlir.alias private @a : i32 {
%0 = llvm.mlir.zero : !llvm.ptr
llvm.return %0 : !llvm.ptr
}
llvm.func @f(%p: !llvm.ptr, %n: i32) {
%0 = llvm.mlir.addressof @a : !llvm.ptr<1>
llvm.return
}
// -----
llvm.func extern_weak @g()
llvm.func @f(%p: !llvm.ptr, %n: i32) {
%0 = llvm.dso_local_equivalent @g : !llvm.ptr
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) { llvm.return %n : i32 }
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
llvm.mlir.global internal @g(0 : i32) : i32
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
llvm.linker_options ["a"]
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
%0 = llvm.mlir.addressof @g : !llvm.ptr
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
%0 = llvm.dso_local_equivalent @g : !llvm.ptr
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
%0 = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
llvm.blocktag <id = 1>
llvm.blocktag <id = 1>
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
%0 = llvm.alloca %n x !llvm.target<"x"> : (i32) -> !llvm.ptr
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
%0 = llvm.mlir.zero : !llvm.target<"x">
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
%0 = llvm.mlir.constant(0 : i32) : !llvm.target<"spirv.X">
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
%0 = llvm.load %p : !llvm.ptr -> !llvm.target<"x">
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
llvm.call @g() : () -> ()
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
llvm.call @f(%n, %n) : (i32, i32) -> ()
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
llvm.call %p(%n) vararg(!llvm.func<void (i32)>) : !llvm.ptr, (i32) -> ()
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
llvm.call %p(%n) vararg(!llvm.func<void (i32, i32, ...)>) : !llvm.ptr, (i32) -> ()
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
llvm.call %p(%n) vararg(!llvm.func<void (i8, ...)>) : !llvm.ptr, (i32) -> ()
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
llvm.call %p(%n) vararg(!llvm.func<i8 (...)>) : !llvm.ptr, (i32) -> ()
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
llvm.call %p(%n) vararg(!llvm.func<i8 (...)>) : !llvm.ptr, (i32) -> i16
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
%0 = llvm.landingpad cleanup : i32
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
llvm.br ^a(%n : i32)
^a:
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
%0 = llvm.mlir.constant(1.0 : f32) : f64
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
%0 = llvm.mlir.constant(dense<1> : vector<2xi32>) : vector<3xi32>
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
%0 = llvm.mlir.constant(dense<1> : vector<2xi32>) : vector<2xf32>
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
%0 = llvm.mlir.constant([1 : i32]) : !llvm.array<2 x i32>
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
%0 = llvm.mlir.constant([1 : i32]) : !llvm.array<1 x i32>
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
%0 = llvm.mlir.constant([1 : i32]) : !llvm.array<1 x struct<(i32)>>
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
%0 = llvm.mlir.constant([[1 : i32]]) : !llvm.array<1 x struct<(i32, i32)>>
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
%0 = llvm.mlir.constant([1 : i32]) : !llvm.array<1 x array<1 x struct<(i32)>>>
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
%0 = llvm.mlir.constant([[], []]) : !llvm.array<1 x struct<()>>
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
%0 = llvm.mlir.constant([1 : i32]) : vector<1xi32>
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
%0 = llvm.mlir.constant([1 : i32]) : !llvm.struct<(i64)>
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
%0 = llvm.mlir.constant([1 : i32]) : !llvm.struct<(ptr)>
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
%0 = llvm.mlir.constant(["a"]) : !llvm.struct<(i32)>
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
%0 = llvm.mlir.constant([]) : !llvm.struct<(i32)>
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
%0 = llvm.mlir.constant(1 : i32) : !llvm.struct<(i32)>
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
%0 = llvm.mlir.constant(unit) : i32
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
%0 = llvm.getelementptr %p[0, 0] : (!llvm.ptr) -> !llvm.ptr, i32
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
%0 = llvm.atomicrmw fadd %p, %n monotonic : !llvm.ptr, i32
llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32) {
%0 = llvm.sext %n : i32 to i32
llvm.return
}
// -----
llvm.func @k()
llvm.func @f(%p: !llvm.ptr, %n: i32) attributes {personality = @k} {
llvm.invoke @k() to ^a unwind ^a : () -> ()
^a:
llvm.return
}
// -----
llvm.func @k()
llvm.func @f(%p: !llvm.ptr, %n: i32) attributes {personality = @k} {
%0 = llvm.landingpad : i32
llvm.return
}
// -----
llvm.func @k()
llvm.func @f(%p: !llvm.ptr, %n: i32) attributes {personality = @k} {
%0 = llvm.landingpad (catch %p : !llvm.ptr) : i32
llvm.return
}
// -----
llvm.func @k()
llvm.func @f(%p: !llvm.ptr, %n: i32) attributes {personality = @k} {
%0 = llvm.landingpad cleanup : i8
llvm.resume %n : i32
^a:
llvm.return
}
// -----
"a.b"() {a = #dlti.dl_spec<"k" = 1, "k" = 2>} : () -> ()
// -----
"a.b"() {a = #dlti.map<"" = 1>} : () -> ()
// -----
"a.b"() {a = #dlti.target_system_spec<"CPU" = 1>} : () -> ()
// -----
"a.b"() {dlti.other} : () -> ()
// -----
"a.b"() {dlti.dl_spec = 1} : () -> ()
// -----
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "middle">} {}
// -----
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.other" = 1>} {}
// -----
module attributes {dlti.dl_spec = #dlti.dl_spec<index = "a">} {}
// -----
module attributes {dlti.dl_spec = #dlti.dl_spec<i32 = 1>} {}
// -----
module attributes {dlti.dl_spec = #dlti.dl_spec<i32 = dense<[64, 32]> : vector<2xi64>>} {}
// -----
module attributes {dlti.dl_spec = #dlti.dl_spec<vector<2xi32> = 1>} {}
// -----
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = 1>} {}
// -----
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<8> : vector<3xi32>>} {}
// -----
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr<1> = dense<[64, 64, 32]> : vector<3xi64>>} {}
