llvm.func @types(!llvm.token, !llvm.metadata, !llvm.label, !llvm.ppc_fp128, !llvm.x86_amx,
    !llvm.target<"spirv.Image", !llvm.void, i32, 0, 1>, !llvm.target<"plain">,
    !llvm.struct<packed (i8, array<2 x ptr<3>>)>, !llvm.struct<"hidden", opaque>,
    !llvm.struct<"list", (i32, array<0 x struct<"list">>)>, !llvm.struct<"", packed ()>)
// -----
llvm.comdat @rules {
  llvm.comdat_selector @any any
  llvm.comdat_selector @big largest
}
llvm.mlir.global weak_odr hidden thread_local local_unnamed_addr constant @g(1 : i32) comdat(@rules::@any) {alignment = 4 : i64} : i32
llvm.func internal fastcc @f(%a: i32 {llvm.noundef}, ...) vscale_range(1, 16) comdat(@rules::@big) attributes {uwtable_kind = #llvm.uwtableKind<async>, vec_type_hint = #llvm.vec_type_hint<hint = i32, is_signed = true>} {
  llvm.return
}
llvm.mlir.alias private unnamed_addr @other {dso_local} : i32 {
  %0 = llvm.mlir.addressof @g : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.func @pick() -> !llvm.ptr {
  %0 = llvm.dso_local_equivalent @f : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.mlir.ifunc internal @late : !llvm.func<void (i32)>, !llvm.ptr @pick {dso_local}
llvm.mlir.global_ctors ctors = [@f], priorities = [7 : i32], data = [#llvm.zero]
llvm.mlir.global_dtors dtors = [], priorities = [], data = []
llvm.linker_options ["-lm"]
llvm.module_flags [#llvm.mlir.module_flag<max, "level", 2 : i32>,
  #llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @f, to = @pick, count = 3>]>,
  #llvm.mlir.module_flag<error, "ProfileSummary", #llvm.profile_summary<format = InstrProf, total_count = 1, max_count = 2, max_internal_count = 3, max_function_count = 4, num_counts = 5, num_functions = 6, is_partial_profile = 0, partial_profile_ratio = 0.5 : f64, detailed_summary = <cut_off = 1, min_count = 2, num_counts = 3>, <cut_off = 4, min_count = 5, num_counts = 6>>>]
// -----
llvm.func @personality(...) -> i32
llvm.func @may_throw(i32, ...) -> i32
llvm.func @f(%n: i32, %p: !llvm.ptr) attributes {personality = @personality} {
  %null = llvm.mlir.zero : !llvm.ptr
  %none = llvm.mlir.zero : !llvm.array<1 x ptr>
  %0 = llvm.invoke @may_throw(%n, %n) to ^next(%n : i32) unwind ^pad vararg(!llvm.func<i32 (i32, ...)>) ["tag"(%n : i32)] : (i32 {llvm.noundef}, i32) -> i32
^next(%m: i32):
  llvm.invoke fastcc %p() to ^done unwind ^pad {branch_weights = array<i32: 9, 1>} : !llvm.ptr, () -> ()
^pad:
  %1 = llvm.landingpad cleanup (catch %null : !llvm.ptr) (filter %none : !llvm.array<1 x ptr>) : !llvm.struct<(ptr, i32)>
  llvm.resume %1 : !llvm.struct<(ptr, i32)>
^done:
  llvm.call @may_throw(%n) vararg(!llvm.func<i32 (i32, ...)>) : (i32) -> i32
  llvm.call %p() : !llvm.ptr, () -> ()
  llvm.return
}
// -----
llvm.func @f(%n: i32) {
  %0 = llvm.blockaddress <function = @f, tag = <id = 4>> : !llvm.ptr
  llvm.indirectbr %0 : !llvm.ptr, [^a(%n : i32), ^b]
^a(%m: i32):
  llvm.blocktag <id = 4>
  llvm.indirectbr %0 : !llvm.ptr, []
^b:
  llvm.return
}
// -----
#file = #llvm.di_file<"a.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C11, file = #file, producer = "cc", isOptimized = true, emissionKind = Full, nameTableKind = None>
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#member = #llvm.di_derived_type<tag = DW_TAG_member, name = "x", baseType = #int, offsetInBits = 8, dwarfAddressSpace = 0>
#self = #llvm.di_composite_type<recId = distinct[1]<>, isRecSelf = true>
#pair = #llvm.di_composite_type<recId = distinct[1]<>, tag = DW_TAG_structure_type, name = "pair", file = #file, flags = "Public|TypePassByValue", dataLocation = <[DW_OP_deref]>, elements = #member, #self, #llvm.di_subrange<count = 4 : i64>>
#signature = #llvm.di_subroutine_type<callingConvention = DW_CC_normal, types = #llvm.di_null_type, #pair>
#space = #llvm.di_namespace<name = "n", exportSymbols = false>
#f = #llvm.di_subprogram<id = distinct[2]<>, compileUnit = #unit, scope = #space, name = "f", file = #file, line = 3, subprogramFlags = "Definition|Optimized", type = #signature, retainedNodes = #llvm.di_imported_entity<tag = DW_TAG_imported_module, scope = #file, entity = #llvm.di_module<name = "m", isDecl = true>>, #llvm.di_annotation<name = "a", value = "b">>
#x = #llvm.di_local_variable<scope = #llvm.di_lexical_block<scope = #f, line = 4>, name = "x", type = #int, flags = Artificial>
#text = #llvm.di_string_type<tag = DW_TAG_string_type, name = "s", stringLength = #x, encoding = DW_ATE_UTF>
llvm.mlir.global external @g() {dbg_exprs = [#llvm.di_global_variable_expression<var = <name = "g", file = #file, line = 1, type = #text>, expr = <>>]} : i32
llvm.func @f(%p: !llvm.ptr, %n: i32) {
  llvm.intr.dbg.declare #x = %p : !llvm.ptr
  llvm.intr.dbg.value #x #llvm.di_expression<[DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_breg3(2), DW_OP_LLVM_fragment(0, 8)]> = %n : i32
  llvm.intr.dbg.label #llvm.di_label<scope = #f, name = "out">
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr, %n: i32, %v: vector<4xf32>, %m: vector<4xi1>, %x: f64, %b: i1) {
  %none = llvm.mlir.none : !llvm.token
  %0 = llvm.intr.coro.id %n, %p, %p, %p : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
  %1 = llvm.intr.coro.suspend %none, %b : i8
  %2 = llvm.intr.experimental.constrained.fptrunc %x tonearest strict : f64 to f32
  %3 = "llvm.intr.vp.fadd"(%v, %v, %m, %n) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
  %4 = llvm.intr.matrix.transpose %v {rows = 2 : i32, columns = 2 : i32} : vector<4xf32> into vector<4xf32>
  %5 = llvm.intr.invariant.start 8, %p : !llvm.ptr
  %6 = llvm.intr.expect.with.probability %n, %n, 0.25 : i32
  %7 = llvm.va_arg %p : (!llvm.ptr) -> i32
  %8 = "llvm.intr.vector.interleave2"(%v, %v) : (vector<4xf32>, vector<4xf32>) -> vector<8xf32>
  llvm.intr.vacopy %p to %p : !llvm.ptr, !llvm.ptr
  llvm.intr.ubsantrap <{failureKind = 1 : i8}>
  llvm.intr.experimental.noalias.scope.decl #llvm.alias_scope<id = "s", domain = <id = "d">>
  llvm.return
}
// -----
module attributes {
  dlti.dl_spec = #dlti.dl_spec<i64 = dense<64> : vector<2xi64>, #dlti.dl_entry<index, 32>, "dlti.endianness" = "little", "dlti.function_pointer_alignment" = #dlti.function_pointer_alignment<32, function_dependent = true>>,
  dlti.target_system_spec = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cache" = 4096 : i32>>,
  dlti.map = #dlti.map<"a" = #dlti.map<i1 = true>>,
  llvm.data_layout = "e-m:e-p270:32:32-i64:64-n8:16:32:64-S128-ni:7:8",
  llvm.target = #llvm.target<triple = "x86_64", chip = "znver4", features = <["+avx"]>>,
  llvm.dependent_libraries = ["m"], a.space = #llvm.address_space<3>, a.empty = [#dlti.dl_spec<>]} {}
// -----
"a.b"() {a = !llvm.array<2 x struct<(si32)>>} : () -> ()
