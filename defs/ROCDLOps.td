// The rocdl dialect: AMD GPU intrinsics as MLIR ops.
//
// Op names, class names, arguments and syntax are those of MLIR 22. One lowering differs:
// rocdl.exp calls llvm.exp, because llvm.amdgcn.exp is the export instruction.
//
// Each op's name stands here in full, less `rocdl.`, so that a search finds it.

#ifndef ROCDLIR_OPS
#define ROCDLIR_OPS

include "mlir/Dialect/LLVMIR/LLVMOpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def ROCDL_Dialect : Dialect {
  let name = "rocdl";
  let cppNamespace = "::mlir::ROCDL";
  let summary = "AMD GPU intrinsics";
  let description = [{
    Nearly every op is one call of an `llvm.amdgcn` intrinsic, and its attributes are the
    call's immediate arguments. LDS is the memory that a workgroup shares, and a wave is
    the group of lanes that execute together.
  }];
  let hasOperationAttrVerify = 1;
}

def ROCDL_TargetAttr : AttrDef<ROCDL_Dialect, "ROCDLTarget"> {
  let mnemonic = "target";
  let description = "The chip and the options that a GPU module is compiled for.";
  let parameters = (ins
      DefaultValuedParameter<"int", "2", "optimization level">:$O,
      StringRefParameter<"target triple", [{"amdgcn-amd-amdhsa"}]>:$triple,
      StringRefParameter<"processor name", [{"gfx900"}]>:$chip,
      StringRefParameter<"LLVM feature string", [{""}]>:$features,
      StringRefParameter<"code object version", [{"600"}]>:$abi,
      OptionalParameter<"DictionaryAttr", "further options">:$flags,
      OptionalParameter<"ArrayAttr", "bitcode files to link">:$link);
  let assemblyFormat = "(`<` struct($O, $triple, $chip, $features, $abi, $flags, $link)^ `>`)?";
  let genVerifyDecl = 1;
}

// ---- Types

def ROCDLGlobalBuffer : LLVM_PointerInAddressSpace<1>;
def ROCDLBufferLDS : LLVM_PointerInAddressSpace<3>;
def ROCDLBufferRsrc : LLVM_PointerInAddressSpace<8>;

// ROCDL_V4I32Type is vector<4xi32>, and so on.
multiclass ROCDL_Vectors<Type element, list<int> lengths> {
  foreach n = lengths in
    def NAME # n # element # "Type" : FixedVectorOfLengthAndType<[n], [element]>,
        BuildableType<"::mlir::VectorType::get({" # n # "}, " # element.builderCall # ")">;
}
defm ROCDL_V : ROCDL_Vectors<I16, [2]>;
defm ROCDL_V : ROCDL_Vectors<I32, [2, 3, 4, 6, 8]>;
foreach float = [F16, BF16, F32] in
  defm ROCDL_V : ROCDL_Vectors<float, [2, 8, 16, 32]>;

class ROCDL_Vector<int length, string element> {
  Type type = !cast<Type>(!if(!eq(length, 1), !toupper(element),
                              "ROCDL_V" # length # !toupper(element) # "Type"));
}

// The summary's missing spaces are MLIR's, and show in its diagnostics.
def ROCDL_I32Pair : Type<
    And<!listconcat([LLVM_AnyStruct.predicate], !foreach(i, [0, 1], SubstLeaves<
        "$_self", "::llvm::cast<::mlir::LLVM::LLVMStructType>($_self).getBody()[" # i # "]",
        I32.predicate>))>,
    !strconcat("LLVM dialect-compatible struct of ", I32.summary, "and", I32.summary),
    "::mlir::LLVM::LLVMStructType"> {
  let builderCall = !strconcat(cppType, "::getLiteral($_builder.getContext(), {",
                               I32.builderCall, ", ", I32.builderCall, "})");
}

// ---- The shape of every row

// A call of llvm.amdgcn.<mnemonic>. `args` are the call's arguments in order, and the
// attributes among them are its immediates. `overloads` names the arguments, or "res",
// whose types go into the intrinsic's name.
class ROCDL_IntrOp<string mnemonic, string doc, dag args, list<Type> res, string format,
                   list<string> overloads = [], list<Trait> traits = [],
                   bit aliasing = 0, bit callAttrs = 0,
                   list<int> immediates = !filter(i, !range(!size(args)),
                                                  !initialized(!getdagarg<Attr>(args, i)))>
    : LLVM_IntrOpBase<ROCDL_Dialect, mnemonic, "amdgcn_" # !subst(".", "_", mnemonic),
          !foreach(name, !filter(name, overloads, !eq(name, "res")), 0),
          !listflatten(!foreach(name, overloads, !filter(
              i, !range(!size(args)), !eq(!getdagname(args, i), name)))),
          traits, !size(res), 0, aliasing, 0, callAttrs, 0,
          immediates, !foreach(i, immediates, !getdagname(args, i))> {
  let summary = doc;
  let arguments = !con(args, baseArgs);
  let results = !dag(outs, res, !listsplat("res", !size(res)));
  let assemblyFormat = format;
}

// A memory access, which may carry alias scopes and TBAA tags.
class ROCDL_MemoryOp<string mnemonic, string doc, dag args, list<Type> res, string format,
                     list<string> overloads = [], list<Trait> traits = []>
    : ROCDL_IntrOp<mnemonic, doc, args, res, format, overloads, traits, aliasing = 1>;

class ROCDL_Reads<Type pointer> : Arg<pointer, "", [MemRead]>;
class ROCDL_Writes<Type pointer> : Arg<pointer, "", [MemWrite]>;
class ROCDL_Updates<Type pointer> : Arg<pointer, "", [MemRead, MemWrite]>;

// ---- Where a lane is

defvar ROCDL_range = (ins OptionalAttr<LLVM_ConstantRangeAttr>:$range);
defvar ROCDL_rangeFormat = "(`range` $range^)? attr-dict `:` type($res)";

class ROCDL_RegisterOp<string mnemonic, string doc>
    : ROCDL_IntrOp<mnemonic, doc, (ins), [LLVM_Type], ROCDL_rangeFormat, [], [Pure]> {
  let arguments = ROCDL_range;
  let llvmBuilder = baseLlvmBuilder # setRangeRetAttrCode # baseLlvmBuilderCoda;
}

// Sizes come from the device library, not from an intrinsic.
class ROCDL_SizeOp<string mnemonic, string doc, string function, int axis>
    : LLVM_OpBase<ROCDL_Dialect, mnemonic, [Pure]> {
  let summary = doc;
  let arguments = ROCDL_range;
  let results = (outs LLVM_Type:$res);
  let assemblyFormat = ROCDL_rangeFormat;
  let llvmBuilder = "$res = createDimGetterFunctionCall(builder, op, \"" # function # "\", "
                    # axis # ");";
}

foreach row = [
    ["X", "workitem.id.x", "workgroup.id.x", "cluster.id.x", "workgroup.dim.x", "grid.dim.x"],
    ["Y", "workitem.id.y", "workgroup.id.y", "cluster.id.y", "workgroup.dim.y", "grid.dim.y"],
    ["Z", "workitem.id.z", "workgroup.id.z", "cluster.id.z", "workgroup.dim.z", "grid.dim.z"]] in {
  defvar X = row[0];
  defvar x = !tolower(X);
  def ROCDL_ThreadId # X # Op
      : ROCDL_RegisterOp<row[1], "The work item's " # x # " index in its workgroup">;
  def ROCDL_BlockId # X # Op
      : ROCDL_RegisterOp<row[2], "The workgroup's " # x # " index in the grid">;
  def ROCDL_ClusterId # X # Op
      : ROCDL_RegisterOp<row[3], "The cluster's " # x # " index in the grid">;
  def ROCDL_BlockDim # X # Op : ROCDL_SizeOp<row[4],
      "The number of work items along a workgroup's " # x # " axis",
      "__ockl_get_local_size", !find("xyz", x)>;
  def ROCDL_GridDim # X # Op : ROCDL_SizeOp<row[5],
      "The number of workgroups along the grid's " # x # " axis",
      "__ockl_get_num_groups", !find("xyz", x)>;
}
def ROCDL_WavefrontSizeOp : ROCDL_RegisterOp<"wavefrontsize", "The number of lanes in a wave">;

// ---- Between lanes

class ROCDL_BinaryFormat<string a, string b> : StrFunc<
    "$" # a # " `,` $" # b # " attr-dict `:` `(` type($" # a # ") `,` type($" # b
    # ") `)` `->` type($res)">;

foreach half = [["Lo", "0 to 31", "mbcnt.lo"], ["Hi", "32 to 63", "mbcnt.hi"]] in
  def ROCDL_Mbcnt # half[0] # Op : ROCDL_IntrOp<half[2],
      "Add to in1 how many earlier lanes among " # half[1] # " have their bit set in in0",
      (ins I32:$in0, I32:$in1), [I32], ROCDL_BinaryFormat<"in0", "in1">.result, [], [Pure],
      callAttrs = 1>;

def ROCDL_DsSwizzleOp : ROCDL_IntrOp<"ds_swizzle",
    "Shuffle lanes by the fixed pattern that offset encodes",
    (ins I32:$src, I32:$offset), [I32], ROCDL_BinaryFormat<"src", "offset">.result>;
def ROCDL_DsBpermuteOp : ROCDL_IntrOp<"ds_bpermute", "Read src from lane index / 4",
    (ins I32:$index, I32:$src), [I32], ROCDL_BinaryFormat<"index", "src">.result>;
def ROCDL_BallotOp : ROCDL_IntrOp<"ballot", "Gather each active lane's predicate into a mask",
    (ins I1:$pred), [LLVM_Type], "$pred attr-dict `:` type($res)", ["res"]>;
def ROCDL_ReadfirstlaneOp : ROCDL_IntrOp<"readfirstlane", "Read src from the first active lane",
    (ins LLVM_Type:$src), [LLVM_Type], "$src attr-dict `:` type($res)",
    ["src"], [AllTypesMatch<["res", "src"]>]>;
def ROCDL_ReadlaneOp : ROCDL_IntrOp<"readlane", "Read src0 from lane src1",
    (ins LLVM_Type:$src0, I32:$src1), [LLVM_Type], ROCDL_BinaryFormat<"src0", "src1">.result,
    ["src0"], [AllTypesMatch<["res", "src0"]>]>;

def ROCDL_DPPUpdateOp : ROCDL_IntrOp<"update.dpp",
    "Move src between lanes by a DPP pattern; lanes that are masked off keep old",
    (ins LLVM_Type:$old, LLVM_Type:$src, I32Attr:$dppCtrl, I32Attr:$rowMask,
         I32Attr:$bankMask, I1Attr:$boundCtrl), [LLVM_Type],
    [{attr-dict $old `,` $src `with` $dppCtrl `,` $rowMask `,` $bankMask `,` $boundCtrl
      `:` type($src)}],
    ["old"], [AllTypesMatch<["res", "src", "old"]>]>;

def ROCDL_PermlaneX16Op : ROCDL_IntrOp<"permlanex16",
    "Read src0 from the other row of 16 lanes, at the lanes that src1 and src2 select",
    (ins LLVM_Type:$old, LLVM_Type:$src0, LLVM_Type:$src1, LLVM_Type:$src2, I1Attr:$fi,
         I1Attr:$boundControl), [LLVM_Type],
    [{attr-dict $old `,` $src0 `,` $src1 `,` $src2 `,` $fi `,` $boundControl
      `:` type($src0) `,` type($src1)}],
    ["old"], [AllTypesMatch<["res", "old", "src0"]>, AllTypesMatch<["src1", "src2"]>]>;

foreach row = [["16", "permlane16.swap"], ["32", "permlane32.swap"]] in
  def ROCDL_Permlane # row[0] # SwapOp : ROCDL_IntrOp<row[1],
      "Swap the odd " # row[0] # "-lane rows of old with the even rows of src, and return both",
      (ins I32:$old, I32:$src, I1Attr:$fi, I1Attr:$boundControl), [ROCDL_I32Pair],
      [{attr-dict $old `,` $src `,` $fi `,` $boundControl
        `:` `(` type($old) `,` type($src) `)` `->` type($res)}]>;

// ---- Waiting and scheduling

class ROCDL_ControlOp<string mnemonic, string doc, dag immediates, string format>
    : ROCDL_IntrOp<mnemonic, doc, immediates, [], format>;

def ROCDL_SWaitcntOp : ROCDL_ControlOp<"s.waitcnt",
    "Wait until the counters packed in bitfield have fallen that far",
    (ins I32Attr:$bitfield), "attr-dict $bitfield">;
foreach counter = [["Ds", "LDS accesses", "s.wait.dscnt"], ["Load", "loads", "s.wait.loadcnt"],
                   ["Store", "stores", "s.wait.storecnt"], ["Exp", "exports", "s.wait.expcnt"],
                   ["Async", "asynchronous copies", "s.wait.asynccnt"],
                   ["Tensor", "tensor copies", "s.wait.tensorcnt"]] in
  def ROCDL_Wait # counter[0] # cntOp : ROCDL_ControlOp<counter[2],
      "Wait until at most count " # counter[1] # " are in flight",
      (ins I16Attr:$count), "$count attr-dict">;

def ROCDL_SSleepOp : ROCDL_ControlOp<"s.sleep", "Sleep for about 64 * count cycles",
    (ins I32Attr:$count), "attr-dict $count">;
def ROCDL_SNopOp : ROCDL_ControlOp<"s.nop", "Idle for count + 1 wait states",
    (ins I16Attr:$count), "attr-dict $count">;
def ROCDL_SetPrioOp : ROCDL_ControlOp<"s.setprio", "Set the wave's priority",
    (ins I16Attr:$priority), "$priority attr-dict">;
def ROCDL_SchedBarrier : ROCDL_ControlOp<"sched.barrier",
    "Let the compiler move only the kinds of instruction in mask across this point",
    (ins I32Attr:$mask), "$mask attr-dict">;
def ROCDL_SchedGroupBarrier : ROCDL_ControlOp<"sched.group.barrier",
    "Have the compiler schedule size instructions of the kinds in mask as one group",
    (ins I32Attr:$mask, I32Attr:$size, I32Attr:$groupId),
    "$mask `,` $size `,` $groupId attr-dict">;
def ROCDL_IglpOpt : ROCDL_ControlOp<"iglp.opt",
    "Choose one of the compiler's strategies for interleaving instructions",
    (ins I32Attr:$variant), "$variant attr-dict">;

// ---- Barriers

def ROCDL_SBarrierOp : ROCDL_ControlOp<"s.barrier",
    "Wait for the workgroup's other waves, without ordering memory", (ins), "attr-dict">;

def ROCDL_BarrierOp : LLVM_OpBase<ROCDL_Dialect, "barrier"> {
  let summary = "Wait for the workgroup's other waves, between a release and an acquire fence";
  let assemblyFormat = "attr-dict";
  defvar scope = [{builder.getContext().getOrInsertSyncScopeID("workgroup")}];
  let llvmBuilder = "builder.CreateFence(llvm::AtomicOrdering::Release, " # scope # ");"
                    # "createIntrinsicCall(builder, llvm::Intrinsic::amdgcn_s_barrier);"
                    # "builder.CreateFence(llvm::AtomicOrdering::Acquire, " # scope # ");";
}

// A barrier is known by a number or, if it is a named one, by its address in LDS.
class ROCDL_BarrierByIdOp<string mnemonic, string doc, Attr id, list<Type> res = []>
    : ROCDL_IntrOp<mnemonic, doc, (ins id:$id), res,
                   "`id` `=` $id attr-dict" # !if(!empty(res), "", " `->` type($res)")>;
class ROCDL_NamedBarrierOp<string mnemonic, string doc, bit counted = 0, list<Type> res = []>
    : ROCDL_IntrOp<mnemonic, doc,
          !con((ins ROCDLBufferLDS:$ptr), !if(counted, (ins I32Attr:$memberCnt), (ins))), res,
          "$ptr " # !if(counted, "`member_cnt` `=` $memberCnt ", "")
          # "attr-dict `:` qualified(type($ptr))" # !if(!empty(res), "", " `->` type($res)")>;

def ROCDL_BarrierSignalOp : ROCDL_BarrierByIdOp<"s.barrier.signal",
    "Arrive at a barrier without waiting", I32Attr>;
def ROCDL_BarrierSignalIsfirstOp : ROCDL_BarrierByIdOp<"s.barrier.signal.isfirst",
    "Arrive at a barrier, and tell whether no other wave had", I32Attr, [I1]>;
def ROCDL_BarrierWaitOp : ROCDL_BarrierByIdOp<"s.barrier.wait",
    "Wait until every member has arrived at a barrier", I16Attr>;
def ROCDL_BarrierLeaveOp : ROCDL_BarrierByIdOp<"s.barrier.leave",
    "Stop being a member of a named barrier", I16Attr>;
def ROCDL_GetBarrierStateOp : ROCDL_BarrierByIdOp<"s.get.barrier.state",
    "Read a barrier's state word", I32Attr, [I32]>;
def ROCDL_BarrierInitOp : ROCDL_NamedBarrierOp<"s.barrier.init",
    "Set up a named barrier for memberCnt waves", counted = 1>;
def ROCDL_BarrierSignalVarOp : ROCDL_NamedBarrierOp<"s.barrier.signal.var",
    "Arrive at a named barrier without waiting", counted = 1>;
def ROCDL_BarrierJoinOp : ROCDL_NamedBarrierOp<"s.barrier.join",
    "Become a member of a named barrier">;
def ROCDL_WakeupBarrierOp : ROCDL_NamedBarrierOp<"s.wakeup.barrier",
    "Wake the sleeping members of a named barrier">;
def ROCDL_GetNamedBarrierStateOp : ROCDL_NamedBarrierOp<"s.get.named.barrier.state",
    "Read a named barrier's state word", res = [I32]>;

def ROCDL_DsAtomicBarrierArriveRtnOp : ROCDL_MemoryOp<"ds.atomic.barrier.arrive.rtn.b64",
    "Count val arrivals at a barrier word in LDS, and return its earlier state",
    (ins ROCDL_Updates<ROCDLBufferLDS>:$barrierPtr, I64:$val), [I64],
    [{$barrierPtr `,` $val attr-dict
      `:` qualified(type($barrierPtr)) `,` type($val) `->` type($res)}]>;
def ROCDL_DsAtomicAsyncBarrierArriveOp : ROCDL_MemoryOp<"ds.atomic.async.barrier.arrive.b64",
    "Arrive at a barrier word in LDS once earlier asynchronous loads are done",
    (ins ROCDL_Writes<ROCDLBufferLDS>:$barrierPtr), [],
    "$barrierPtr attr-dict `:` qualified(type($barrierPtr))">;

// ---- Matrix products. A mnemonic gives the result's element type, MxNxK, and the inputs'.

// All arguments are operands here, even those that LLVM wants constant.
class ROCDL_MfmaOp<string mnemonic, string doc>
    : ROCDL_IntrOp<mnemonic, doc, (ins Variadic<LLVM_Type>:$args), [LLVM_Type],
                   "$args attr-dict `:` functional-type($args, $res)">;

foreach name = [
    "mfma.f32.4x4x1f32", "mfma.f32.16x16x1f32", "mfma.f32.16x16x4f32", "mfma.f32.32x32x1f32",
    "mfma.f32.32x32x2f32", "mfma.f32.16x16x8.xf32", "mfma.f32.32x32x4.xf32", "mfma.f64.4x4x4f64",
    "mfma.f64.16x16x4f64", "mfma.f32.4x4x4f16", "mfma.f32.16x16x4f16", "mfma.f32.16x16x16f16",
    "mfma.f32.32x32x4f16", "mfma.f32.32x32x8f16", "mfma.f32.4x4x2bf16", "mfma.f32.16x16x2bf16",
    "mfma.f32.16x16x8bf16", "mfma.f32.32x32x2bf16", "mfma.f32.32x32x4bf16",
    "mfma.f32.4x4x4bf16.1k", "mfma.f32.16x16x4bf16.1k", "mfma.f32.16x16x16bf16.1k",
    "mfma.f32.32x32x4bf16.1k", "mfma.f32.32x32x8bf16.1k", "mfma.f32.16x16x32.f16",
    "mfma.f32.32x32x16.f16", "mfma.f32.16x16x32.bf16", "mfma.f32.32x32x16.bf16",
    "mfma.i32.4x4x4i8", "mfma.i32.16x16x4i8", "mfma.i32.16x16x16i8", "mfma.i32.32x32x4i8",
    "mfma.i32.32x32x8i8", "mfma.i32.16x16x32.i8", "mfma.i32.16x16x64.i8", "mfma.i32.32x32x16.i8",
    "mfma.i32.32x32x32.i8", "mfma.f32.16x16x32.fp8.fp8", "mfma.f32.16x16x32.fp8.bf8",
    "mfma.f32.16x16x32.bf8.fp8", "mfma.f32.16x16x32.bf8.bf8", "mfma.f32.32x32x16.fp8.fp8",
    "mfma.f32.32x32x16.fp8.bf8", "mfma.f32.32x32x16.bf8.fp8", "mfma.f32.32x32x16.bf8.bf8"] in
  def ROCDL_ # !subst(".", "_", name)
      : ROCDL_MfmaOp<name, "A * B + C on the matrix cores, as " # !subst("mfma.", "", name)>;

foreach name = [
    "smfmac.f32.16x16x32.f16", "smfmac.f32.16x16x64.f16", "smfmac.f32.32x32x16.f16",
    "smfmac.f32.32x32x32.f16", "smfmac.f32.16x16x32.bf16", "smfmac.f32.16x16x64.bf16",
    "smfmac.f32.32x32x16.bf16", "smfmac.f32.32x32x32.bf16", "smfmac.i32.16x16x64.i8",
    "smfmac.i32.16x16x128.i8", "smfmac.i32.32x32x32.i8", "smfmac.i32.32x32x64.i8",
    "smfmac.f32.16x16x64.fp8.fp8", "smfmac.f32.16x16x64.fp8.bf8", "smfmac.f32.16x16x64.bf8.fp8",
    "smfmac.f32.16x16x64.bf8.bf8", "smfmac.f32.16x16x128.fp8.fp8", "smfmac.f32.16x16x128.fp8.bf8",
    "smfmac.f32.16x16x128.bf8.fp8", "smfmac.f32.16x16x128.bf8.bf8", "smfmac.f32.32x32x32.fp8.fp8",
    "smfmac.f32.32x32x32.fp8.bf8", "smfmac.f32.32x32x32.bf8.fp8", "smfmac.f32.32x32x32.bf8.bf8",
    "smfmac.f32.32x32x64.fp8.fp8", "smfmac.f32.32x32x64.fp8.bf8", "smfmac.f32.32x32x64.bf8.fp8",
    "smfmac.f32.32x32x64.bf8.bf8"] in
  def ROCDL_ # !subst(".", "_", name)
      : ROCDL_MfmaOp<name, "A * B + C for a sparse A, as " # !subst("smfmac.", "", name)>;

// A and B are overloaded, and have no names to be listed by.
let overloadedOperandsCpp = "{0, 1}" in
  foreach name = ["mfma.scale.f32.16x16x128.f8f6f4", "mfma.scale.f32.32x32x64.f8f6f4"] in
    def ROCDL_ # !subst(".", "_", name) : ROCDL_MfmaOp<name,
        "A * B + C for " # !subst("mfma.scale.f32.", "", !subst(".f8f6f4", "", name))
        # " tiles of block-scaled 8-, 6- or 4-bit floats">;

// WMMA arguments are composed from these pieces.
class ROCDL_Tile<string name, Type element> {
  dag arg = !dag(ins, [LLVM_ScalarOrVectorOf<element>], [name]);
}
class ROCDL_Options<Attr kind, list<string> names> {
  dag args = !dag(ins, !listsplat(DefaultValuedAttr<kind, "0">, !size(names)), names);
}
// A and B, each after its own option if there is one: signA and signB, say.
class ROCDL_Factors<Type element, string option = "", Attr kind = I1Attr> {
  dag args = !foldl((ins), ["A", "B"], earlier, side, !con(earlier,
      !if(!empty(option), (ins), ROCDL_Options<kind, [option # side]>.args),
      ROCDL_Tile<!tolower(side), element>.arg));
}
class ROCDL_Addend<Type element> {
  dag args = !con(ROCDL_Options<I16Attr, ["modC"]>.args, ROCDL_Tile<"c", element>.arg);
}
class ROCDL_Scales<Type scale> {
  dag args = !con(
      ROCDL_Options<I32Attr, ["scaleAType", "fmtScaleA"]>.args, (ins scale:$scaleA),
      ROCDL_Options<I32Attr, ["scaleBType", "fmtScaleB"]>.args, (ins scale:$scaleB));
}
defvar ROCDL_reuse = ROCDL_Options<I1Attr, ["reuseA", "reuseB"]>.args;
defvar ROCDL_clamp = ROCDL_Options<I1Attr, ["clamp"]>.args;

class ROCDL_WMMA_IntrOp<string mnemonic, Type D, list<string> overloads, list<dag> pieces,
                        string scales = "">
    : ROCDL_IntrOp<mnemonic, "A * B + C across a wave, as " # !substr(mnemonic, 5),
          !foldl((ins), pieces, earlier, piece, !con(earlier, piece)),
          [LLVM_ScalarOrVectorOf<D>],
          "$a `,` $b `,` $c " # scales # "attr-dict `:` functional-type(operands, $res)",
          !listconcat(["res"], overloads)>;

// gfx11 and gfx12 pass bf16 and the 8-bit floats as integers.
foreach name = [
    "wmma.f32.16x16x16.f16", "wmma.f32.16x16x16.bf16", "wmma.f32.16x16x16.fp8_fp8",
    "wmma.f32.16x16x16.fp8_bf8", "wmma.f32.16x16x16.bf8_fp8", "wmma.f32.16x16x16.bf8_bf8"] in
  def ROCDL_ # !subst(".", "_", name) : ROCDL_WMMA_IntrOp<name, F32, ["a"], [
      ROCDL_Factors<!if(!eq(name, "wmma.f32.16x16x16.f16"), F16, AnyInteger)>.args,
      ROCDL_Tile<"c", F32>.arg]>;

foreach name = ["wmma.f16.16x16x16.f16", "wmma.bf16.16x16x16.bf16"] in {
  defvar element = !if(!eq(name, "wmma.f16.16x16x16.f16"), F16, AnyInteger);
  def ROCDL_ # !subst(".", "_", name) : ROCDL_WMMA_IntrOp<name, element, ["b"],
      [ROCDL_Factors<element>.args, ROCDL_Tile<"c", element>.arg,
       ROCDL_Options<I1Attr, ["opsel"]>.args]>;
}

foreach name = [
    "wmma.i32.16x16x16.iu8", "wmma.i32.16x16x16.iu4", "wmma.i32.16x16x32.iu4",
    "wmma.i32.16x16x64.iu8"] in
  def ROCDL_ # !subst(".", "_", name) : ROCDL_WMMA_IntrOp<name, AnyInteger, ["a"],
      [ROCDL_Factors<AnyInteger, "sign">.args, ROCDL_Tile<"c", AnyInteger>.arg,
       !if(!eq(name, "wmma.i32.16x16x64.iu8"), ROCDL_reuse, (ins)), ROCDL_clamp]>;

// gfx1250. After the name come the elements of A and B, of C and of the result.
foreach row = [["wmma.f32.16x16x4.f32", "F32", "F32", "F32"],
               ["wmma.f32.16x16x32.f16", "F16", "F32", "F32"],
               ["wmma.f32.16x16x32.bf16", "BF16", "F32", "F32"],
               ["wmma.f16.16x16x32.f16", "F16", "F16", "F16"],
               ["wmma.bf16.16x16x32.bf16", "BF16", "BF16", "BF16"],
               ["wmma.bf16f32.16x16x32.bf16", "BF16", "F32", "BF16"]] in
  def ROCDL_ # !subst(".", "_", row[0]) : ROCDL_WMMA_IntrOp<
      row[0], !cast<Type>(row[3]), !if(!eq(row[2], row[3]), ["a"], ["a", "c"]),
      [ROCDL_Factors<!cast<Type>(row[1]), "sign">.args,
       ROCDL_Addend<!cast<Type>(row[2])>.args, ROCDL_reuse]>;

foreach name = [
    "wmma.f32.16x16x64.fp8_fp8", "wmma.f32.16x16x64.fp8_bf8", "wmma.f32.16x16x64.bf8_fp8",
    "wmma.f32.16x16x64.bf8_bf8", "wmma.f32.16x16x128.fp8_fp8", "wmma.f32.16x16x128.fp8_bf8",
    "wmma.f32.16x16x128.bf8_fp8", "wmma.f32.16x16x128.bf8_bf8", "wmma.f16.16x16x64.fp8_fp8",
    "wmma.f16.16x16x64.fp8_bf8", "wmma.f16.16x16x64.bf8_fp8", "wmma.f16.16x16x64.bf8_bf8",
    "wmma.f16.16x16x128.fp8_fp8", "wmma.f16.16x16x128.fp8_bf8", "wmma.f16.16x16x128.bf8_fp8",
    "wmma.f16.16x16x128.bf8_bf8"] in {
  defvar CD = !if(!eq(!find(name, "wmma.f32"), 0), F32, F16);
  def ROCDL_ # !subst(".", "_", name) : ROCDL_WMMA_IntrOp<name, CD, ["a"],
      [ROCDL_Factors<AnyInteger>.args, ROCDL_Addend<CD>.args, ROCDL_reuse]>;
}

class ROCDL_ScaledWMMAOp<string mnemonic, dag factors, Type CD, Type scale>
    : ROCDL_WMMA_IntrOp<mnemonic, CD, ["a", "b"],
          [factors, ROCDL_Addend<CD>.args, ROCDL_Scales<scale>.args, ROCDL_reuse],
          "`,` $scaleA `,` $scaleB "> {
  let description = [{
    A and B hold packed small floats. Each run along K, of 32 elements for `scale` and 16
    for `scale16`, is first multiplied by one byte of scaleA or scaleB. Needs gfx1250.
  }];
}
// fmtA and fmtB choose each factor's float format.
class ROCDL_WMMA_Scale_IntrOp<string mnemonic, Type AB, Type CD, Type scale>
    : ROCDL_ScaledWMMAOp<mnemonic, ROCDL_Factors<AB, "fmt", I32Attr>.args, CD, scale>;
// Both factors are fp4.
class ROCDL_WMMA_Scale_F4_IntrOp<string mnemonic, Type AB, Type CD, Type scale>
    : ROCDL_ScaledWMMAOp<mnemonic, ROCDL_Factors<AB>.args, CD, scale>;

foreach row = [["I32", "wmma.scale.f32.16x16x128.f8f6f4", "wmma.scale.f32.32x16x128.f4"],
               ["I64", "wmma.scale16.f32.16x16x128.f8f6f4", "wmma.scale16.f32.32x16x128.f4"]] in {
  defvar scale = !cast<Type>(row[0]);
  def ROCDL_ # !subst(".", "_", row[1]) : ROCDL_WMMA_Scale_IntrOp<row[1], AnyInteger, F32, scale>;
  def ROCDL_ # !subst(".", "_", row[2])
      : ROCDL_WMMA_Scale_F4_IntrOp<row[2], AnyInteger, F32, scale>;
}

// ---- Transposing loads

class ROCDL_TransposeLoadOp<string mnemonic, Type pointer, string type = "qualified(type($ptr))">
    : ROCDL_MemoryOp<mnemonic, "Load a matrix tile and transpose it across the wave's lanes",
          (ins ROCDL_Reads<pointer>:$ptr), [LLVM_Type],
          "$ptr attr-dict `:` " # type # " `->` type($res)"> {
  // MLIR numbers the only result 1 in these rows.
  let overloadedResultsCpp = "{1}";
}

// A name gives the bits of an element, and the bits that each lane loads.
foreach name = ["ds.read.tr4.b64", "ds.read.tr6.b96", "ds.read.tr8.b64", "ds.read.tr16.b64"] in
  def ROCDL_ # !subst(".", "_", name) : ROCDL_TransposeLoadOp<name, ROCDLBufferLDS, "type($ptr)">;
foreach name = ["ds.load.tr4.b64", "ds.load.tr6.b96", "ds.load.tr8.b64", "ds.load.tr16.b128"] in
  def ROCDL_DsLoadTr # !subst(".b", "_B", !subst("ds.load.tr", "", name))
      : ROCDL_TransposeLoadOp<name, ROCDLBufferLDS>;
foreach row = [["4_B64", "global.load.tr4.b64"], ["6_B96", "global.load.tr6.b96"],
               ["8_B64", "global.load.tr.b64"], ["8_B128", "global.load.tr.b128"]] in
  def ROCDL_GlobalLoadTr # row[0] : ROCDL_TransposeLoadOp<row[1], ROCDLGlobalBuffer>;

// ---- Copies to and from LDS

class ROCDL_CopyToLDSOp<string mnemonic, string doc, Type source, dag rest, string format,
                        list<string> overloads = []>
    : ROCDL_MemoryOp<mnemonic, doc,
          !con((ins ROCDL_Reads<source>:$globalPtr, ROCDL_Writes<ROCDLBufferLDS>:$ldsPtr), rest),
          [], "$globalPtr `,` $ldsPtr `,` " # format, overloads>;

def ROCDL_LoadToLDSOp : ROCDL_CopyToLDSOp<"load.to.lds",
    "Copy size bytes per lane from global or buffer memory to LDS", LLVM_AnyPointer,
    (ins I32Attr:$size, I32Attr:$offset, I32Attr:$aux),
    "$size `,` $offset `,` $aux attr-dict `:` type($globalPtr)", ["globalPtr"]>;
def ROCDL_GlobalLoadLDSOp : ROCDL_CopyToLDSOp<"global.load.lds",
    "Copy size bytes per lane from global memory to LDS", ROCDLGlobalBuffer,
    (ins I32Attr:$size, I32Attr:$offset, I32Attr:$aux), "$size `,` $offset `,` $aux attr-dict">;

let description = "The copy is complete after `rocdl.s.wait.asynccnt`. Needs gfx1250." in
  foreach row = [["8", "global.load.async.to.lds.b8", "cluster.load.async.to.lds.b8"],
                 ["32", "global.load.async.to.lds.b32", "cluster.load.async.to.lds.b32"],
                 ["64", "global.load.async.to.lds.b64", "cluster.load.async.to.lds.b64"],
                 ["128", "global.load.async.to.lds.b128", "cluster.load.async.to.lds.b128"]] in {
    defvar doc = "Start copying " # row[0] # " bits per lane from global memory to ";
    defvar types = "attr-dict `:` qualified(type($globalPtr)) `,` qualified(type($ldsPtr))";
    def ROCDL_GlobalLoadAsyncToLDSB # row[0] # Op : ROCDL_CopyToLDSOp<row[1], doc # "LDS",
        ROCDLGlobalBuffer, (ins I32Attr:$offset, I32Attr:$aux), "$offset `,` $aux " # types>;
    def ROCDL_ClusterLoadAsyncToLDSB # row[0] # Op : ROCDL_CopyToLDSOp<row[2],
        doc # "the LDS of each workgroup in mask",
        ROCDLGlobalBuffer, (ins I32Attr:$offset, I32Attr:$cpol, I32:$mask),
        "$offset `,` $cpol `,` $mask " # types>;
  }

class ROCDL_TensorCopyOp<string mnemonic, string doc, dag moreGroups>
    : ROCDL_MemoryOp<mnemonic, doc,
          !con((ins ROCDL_V4I32Type:$dgroup0, ROCDL_V8I32Type:$dgroup1), moreGroups,
               (ins I32Attr:$cachePolicy)), [],
          "attr-dict operands `cachepolicy` $cachePolicy `:` type($dgroup0) `,` type($dgroup1)"> {
  let description = [{
    The operands are the groups of a tensor descriptor. The copy is complete after
    `rocdl.s.wait.tensorcnt`. Needs gfx1250.
  }];
}
foreach way = [
    ["LoadTo", "from global memory to LDS", "tensor.load.to.lds", "tensor.load.to.lds.d2"],
    ["StoreFrom", "from LDS to global memory", "tensor.store.from.lds",
     "tensor.store.from.lds.d2"]] in {
  def ROCDL_Tensor # way[0] # LDSOp : ROCDL_TensorCopyOp<way[2], "Start copying a tile " # way[1],
      (ins ROCDL_V4I32Type:$dgroup2, ROCDL_V4I32Type:$dgroup3)>;
  def ROCDL_Tensor # way[0] # LDSD2Op : ROCDL_TensorCopyOp<way[3],
      "Start copying a tile of at most two dimensions " # way[1], (ins)>;
}

foreach row = [["Global", "global.prefetch"], ["Flat", "flat.prefetch"]] in
  def ROCDL_ # row[0] # PrefetchOp : ROCDL_MemoryOp<row[1],
      "Bring the memory at a " # !tolower(row[0]) # " address into the cache",
      (ins ROCDL_Reads<!if(!eq(row[0], "Flat"), LLVM_DefaultPointer, ROCDLGlobalBuffer)>:$ptr,
           I32Attr:$scope), [], "$ptr `,` `scope` $scope attr-dict `:` qualified(type($ptr))">;

// ---- Buffers. The raw.ptr ops take the resource as a pointer, the older ones as four words.

def ROCDL_MakeBufferRsrcOp : ROCDL_IntrOp<"make.buffer.rsrc",
    "Describe the memory at base as a bounds-checked buffer",
    (ins LLVM_AnyPointer:$base, I16:$stride, I64:$numRecords, I32:$flags), [LLVM_AnyPointer],
    "operands attr-dict `:` type($base) `to` type($res)", ["res", "base"], [Pure]>;

defvar ROCDL_place = (ins I32:$offset, I32:$soffset, I32:$aux);
defvar ROCDL_oldPlace = (ins LLVM_Type:$rsrc, LLVM_Type:$offset, LLVM_Type:$soffset,
                             LLVM_Type:$aux);
defvar ROCDL_cmpswapDoc = "Atomically store src in a buffer if cmp is there; return what was";

// `value` names what the op loads or stores.
class ROCDL_PtrBufferOp<string name, string doc, dag args, string value, list<Trait> traits = []>
    : ROCDL_MemoryOp<name, doc, !con(args, ROCDL_place),
          !if(!eq(value, "res"), [LLVM_Type], []<Type>),
          "operands attr-dict `:` type($" # value # ")", [value], traits>;
class ROCDL_OldBufferOp<string name, string doc, bit loads = 0>
    : ROCDL_IntrOp<name, doc,
          !if(loads, ROCDL_oldPlace, !con((ins LLVM_Type:$vdata), ROCDL_oldPlace)),
          !if(loads, [LLVM_Type], []<Type>), ?, [!if(loads, "res", "vdata")]> {
  let hasCustomAssemblyFormat = 1;
}

def ROCDL_RawPtrBufferLoadOp : ROCDL_PtrBufferOp<"raw.ptr.buffer.load", "Load from a buffer",
    (ins ROCDL_Reads<ROCDLBufferRsrc>:$rsrc), "res">;
def ROCDL_RawBufferLoadOp : ROCDL_OldBufferOp<"raw.buffer.load", "Load from a buffer", loads = 1>;
def ROCDL_RawPtrBufferStoreOp : ROCDL_PtrBufferOp<"raw.ptr.buffer.store", "Store to a buffer",
    (ins LLVM_Type:$vdata, ROCDL_Writes<ROCDLBufferRsrc>:$rsrc), "vdata">;
def ROCDL_RawBufferStoreOp : ROCDL_OldBufferOp<"raw.buffer.store", "Store to a buffer">;

foreach row = [
    ["F", "Add", "float sum", "raw.ptr.buffer.atomic.fadd", "raw.buffer.atomic.fadd"],
    ["F", "Max", "float maximum", "raw.ptr.buffer.atomic.fmax", "raw.buffer.atomic.fmax"],
    ["S", "Max", "signed maximum", "raw.ptr.buffer.atomic.smax", "raw.buffer.atomic.smax"],
    ["U", "Min", "unsigned minimum", "raw.ptr.buffer.atomic.umin", "raw.buffer.atomic.umin"]] in {
  defvar doc = "Atomically replace a buffer's element by its " # row[2] # " with vdata";
  def ROCDL_RawPtrBufferAtomic # row[0] # !tolower(row[1]) # Op : ROCDL_PtrBufferOp<row[3], doc,
      (ins LLVM_Type:$vdata, ROCDL_Updates<ROCDLBufferRsrc>:$rsrc), "vdata">;
  def ROCDL_RawBufferAtomic # row[0] # row[1] # Op : ROCDL_OldBufferOp<row[4], doc>;
}

def ROCDL_RawPtrBufferAtomicCmpSwap : ROCDL_PtrBufferOp<"raw.ptr.buffer.atomic.cmpswap",
    ROCDL_cmpswapDoc, (ins LLVM_Type:$src, LLVM_Type:$cmp, ROCDL_Updates<ROCDLBufferRsrc>:$rsrc),
    "res", [AllTypesMatch<["res", "src", "cmp"]>]>;
def ROCDL_RawBufferAtomicCmpSwap : ROCDL_IntrOp<"raw.buffer.atomic.cmpswap", ROCDL_cmpswapDoc,
    !con((ins LLVM_Type:$src, LLVM_Type:$cmp, LLVM_Type:$rsrc), ROCDL_place), [LLVM_Type],
    "attr-dict `(` operands `)` `:` type($res) `,` type($rsrc)", ["src"],
    [AllTypesMatch<["res", "src", "cmp"]>]>;

def ROCDL_RawPtrBufferLoadLdsOp : ROCDL_MemoryOp<"raw.ptr.buffer.load.lds",
    "Copy size bytes per lane from a buffer to LDS",
    (ins ROCDL_Reads<ROCDLBufferRsrc>:$rsrc, ROCDL_Writes<ROCDLBufferLDS>:$ldsPtr, I32:$size,
         I32:$voffset, I32:$soffset, I32:$offset, I32:$aux), [], "operands attr-dict">;

// ---- Conversions. A mnemonic ends with the target format and then the source's.
// Formats of 8 bits or fewer travel packed in integers.

class ROCDL_CvtOp<string name, string doc, dag args, Type res, string operands>
    : ROCDL_IntrOp<name, doc, args, [res],
                   "attr-dict " # operands # " `:` type($res)", [], [Pure]>;

def ROCDL_CvtPkRtz : ROCDL_CvtOp<"cvt.pkrtz", "Round two f32 toward zero into a pair of f16",
    (ins F32:$srcA, F32:$srcB), LLVM_Type, "$srcA `,` $srcB">;

class ROCDL_Word<string text> {
  string Title = !toupper(!substr(text, 0, 1)) # !substr(text, 1);
}
// What a name says. A format has at most four letters, and `sr` rounds by a random seed.
class ROCDL_Conversion<string name> {
  defvar dot = !find(name, ".", !sub(!size(name), 5));
  defvar start = !add(!find(name, ".", !sub(dot, 5)), 1);
  string to = !substr(name, start, !sub(dot, start));
  string from = !substr(name, !add(dot, 1));
  string Formats = ROCDL_Word<to>.Title # ROCDL_Word<from>.Title;
  int count = !cond(!ge(!find(name, "pk32"), 0): 32, !ge(!find(name, "pk16"), 0): 16,
                    !ge(!find(name, "pk8"), 0): 8, !ge(!find(name, "pk"), 0): 2, true: 1);
  bit seeded = !ge(!find(name, ".sr."), 0);
  string Sr = !if(seeded, "Sr", "");
  dag seed = !if(seeded, (ins I32:$seed), (ins));
  string format = !if(seeded, "`,` $seed ", "") # "`,` $scale";
  string verb = !if(seeded, "Stochastically round ", "Round ");
}

// Scaled: many values at once, which fill whole words.
class ROCDL_Words<int count, string format> {
  Type type = ROCDL_Vector<!div(!mul(count, !cond(!eq(format, "fp4"): 4,
                                                  !eq(!substr(format, 2), "6"): 6,
                                                  true: 8)), 32), "i32">.type;
}

foreach name = [
    "cvt.scalef32.pk8.fp8.f16", "cvt.scalef32.pk8.bf8.f16", "cvt.scalef32.pk8.fp4.f16",
    "cvt.scalef32.pk8.fp8.bf16", "cvt.scalef32.pk8.bf8.bf16", "cvt.scalef32.pk8.fp4.bf16",
    "cvt.scalef32.pk8.fp8.f32", "cvt.scalef32.pk8.bf8.f32", "cvt.scalef32.pk8.fp4.f32",
    "cvt.scalef32.pk16.fp6.f16", "cvt.scalef32.pk16.bf6.f16", "cvt.scalef32.pk16.fp6.bf16",
    "cvt.scalef32.pk16.bf6.bf16", "cvt.scalef32.pk16.fp6.f32", "cvt.scalef32.pk16.bf6.f32",
    "cvt.scalef32.pk32.fp6.f16", "cvt.scalef32.pk32.bf6.f16", "cvt.scalef32.pk32.fp6.bf16",
    "cvt.scalef32.pk32.bf6.bf16", "cvt.scalef32.sr.pk8.fp8.f16", "cvt.scalef32.sr.pk8.bf8.f16",
    "cvt.scalef32.sr.pk8.fp4.f16", "cvt.scalef32.sr.pk8.fp8.bf16", "cvt.scalef32.sr.pk8.bf8.bf16",
    "cvt.scalef32.sr.pk8.fp4.bf16", "cvt.scalef32.sr.pk8.fp8.f32", "cvt.scalef32.sr.pk8.bf8.f32",
    "cvt.scalef32.sr.pk8.fp4.f32", "cvt.scalef32.sr.pk16.fp6.f16", "cvt.scalef32.sr.pk16.bf6.f16",
    "cvt.scalef32.sr.pk16.fp6.bf16", "cvt.scalef32.sr.pk16.bf6.bf16",
    "cvt.scalef32.sr.pk16.fp6.f32", "cvt.scalef32.sr.pk16.bf6.f32",
    "cvt.scalef32.sr.pk32.fp6.f16", "cvt.scalef32.sr.pk32.bf6.f16",
    "cvt.scalef32.sr.pk32.fp6.bf16", "cvt.scalef32.sr.pk32.bf6.bf16",
    "cvt.scalef32.sr.pk32.fp6.f32", "cvt.scalef32.sr.pk32.bf6.f32"] in {
  defvar c = ROCDL_Conversion<name>;
  def ROCDL_CvtScaleF32 # c.Sr # Pk # c.count # c.Formats # Op : ROCDL_CvtOp<name,
      c.verb # c.count # " " # c.from # ", divided by scale, to " # c.to,
      !con((ins ROCDL_Vector<c.count, c.from>.type:$src), c.seed, (ins F32:$scale)),
      ROCDL_Words<c.count, c.to>.type, "$src " # c.format>;
}
foreach name = ["cvt.scalef32.2xpk16.fp6.f32", "cvt.scalef32.2xpk16.bf6.f32"] in {
  defvar c = ROCDL_Conversion<name>;
  def ROCDL_CvtScaleF322xPk16 # c.Formats # Op : ROCDL_CvtOp<name,
      "Round two vectors of 16 f32, divided by scale, to " # c.to,
      (ins ROCDL_V16F32Type:$src0, ROCDL_V16F32Type:$src1, F32:$scale), ROCDL_V6I32Type,
      "$src0 `,` $src1 `,` $scale">;
}
foreach name = [
    "cvt.scale.pk8.f16.fp8", "cvt.scale.pk8.f16.bf8", "cvt.scale.pk8.f16.fp4",
    "cvt.scale.pk8.bf16.fp8", "cvt.scale.pk8.bf16.bf8", "cvt.scale.pk8.bf16.fp4",
    "cvt.scale.pk8.f32.fp8", "cvt.scale.pk8.f32.bf8", "cvt.scale.pk8.f32.fp4",
    "cvt.scale.pk16.f16.fp6", "cvt.scale.pk16.f16.bf6", "cvt.scale.pk16.bf16.fp6",
    "cvt.scale.pk16.bf16.bf6", "cvt.scale.pk16.f32.fp6", "cvt.scale.pk16.f32.bf6"] in {
  defvar c = ROCDL_Conversion<name>;
  def ROCDL_CvtPkScalePk # c.count # c.Formats # Op : ROCDL_CvtOp<name,
      "Widen " # c.count # " " # c.from # " to " # c.to # ", times the scale that scaleSel picks",
      (ins ROCDL_Words<c.count, c.from>.type:$src, I32:$scale, I32Attr:$scaleSel),
      ROCDL_Vector<c.count, c.to>.type, "$src `,` $scale `[` $scaleSel `]`">;
}
foreach name = [
    "cvt.scalef32.pk32.f16.fp6", "cvt.scalef32.pk32.f16.bf6", "cvt.scalef32.pk32.bf16.fp6",
    "cvt.scalef32.pk32.bf16.bf6", "cvt.scalef32.pk32.f32.fp6", "cvt.scalef32.pk32.f32.bf6"] in {
  defvar c = ROCDL_Conversion<name>;
  def ROCDL_CvtScaleF32Pk32 # c.Formats # Op : ROCDL_CvtOp<name,
      "Widen 32 " # c.from # " to " # c.to # ", times scale",
      (ins ROCDL_V6I32Type:$src, F32:$scale), ROCDL_Vector<32, c.to>.type, "$src `,` $scale">;
}

// Scaled: one or two values, in the part of a word that an immediate selects.
foreach name = [
    "cvt.scalef32.pk.f16.fp8", "cvt.scalef32.pk.f16.bf8", "cvt.scalef32.pk.f16.fp4",
    "cvt.scalef32.pk.bf16.fp8", "cvt.scalef32.pk.bf16.bf8", "cvt.scalef32.pk.bf16.fp4",
    "cvt.scalef32.pk.f32.fp8", "cvt.scalef32.pk.f32.bf8", "cvt.scalef32.pk.f32.fp4",
    "cvt.scalef32.f32.fp8", "cvt.scalef32.f32.bf8"] in {
  defvar c = ROCDL_Conversion<name>;
  defvar isPair = !eq(c.count, 2);
  defvar selector = !if(!and(isPair, !ne(c.from, "fp4")), (ins I1Attr:$srcLoHiSel),
                        (ins I32Attr:$srcSelIndex));
  def ROCDL_CvtScaleF32 # !if(isPair, "Pk", "") # c.Formats # Op : ROCDL_CvtOp<name,
      "Widen " # !if(isPair, "two ", "one ") # c.from # " of src, times scale",
      !con((ins I32:$src, F32:$scale), selector), ROCDL_Vector<c.count, c.to>.type,
      "$src `[` $" # !getdagname(selector, 0) # " `]` `,` $scale">;
}
foreach name = ["cvt.scalef32.f16.fp8", "cvt.scalef32.f16.bf8"] in {
  defvar c = ROCDL_Conversion<name>;
  def ROCDL_CvtScaleF32 # c.Formats # Op : ROCDL_CvtOp<name,
      "Widen one " # c.from # " of src, times scale, into one half of oldVdst",
      (ins ROCDL_V2F16Type:$oldVdst, I32:$src, F32:$scale, I32Attr:$srcSelIndex,
           I1Attr:$dstLoHiSel), ROCDL_V2F16Type,
      "$src `[` $srcSelIndex `]` `,` $scale `->` $oldVdst `[` $dstLoHiSel `]`">;
}

// Without a seed, two f32 are two operands.
class ROCDL_InsertOp<string name, string source, Type word = I32,
                     dag selector = (ins I32Attr:$dstSelIndex),
                     ROCDL_Conversion c = ROCDL_Conversion<name>,
                     dag sources = !if(!and(!eq(c.from, "f32"), !not(c.seeded)),
                                       (ins F32:$src0, F32:$src1),
                                       !dag(ins, [ROCDL_Vector<c.count, c.from>.type], [source]))>
    : ROCDL_CvtOp<name,
          c.verb # !if(!eq(c.count, 2), "two ", "one ") # c.from
          # ", divided by scale, into a part of oldVdst",
          !con((ins word:$oldVdst), sources, c.seed, (ins F32:$scale), selector), word,
          !interleave(!foreach(i, !range(!size(sources)), "$" # !getdagname(sources, i)), " `,` ")
          # " " # c.format # " `->` $oldVdst `[` $" # !getdagname(selector, 0) # " `]`">;

foreach name = [
    "cvt.scalef32.pk.fp8.f16", "cvt.scalef32.pk.bf8.f16", "cvt.scalef32.pk.fp8.bf16",
    "cvt.scalef32.pk.bf8.bf16", "cvt.scalef32.pk.fp8.f32", "cvt.scalef32.pk.bf8.f32"] in
  def ROCDL_CvtScaleF32Pk # ROCDL_Conversion<name>.Formats # Op
      : ROCDL_InsertOp<name, "src0", ROCDL_V2I16Type, (ins I1Attr:$dstLoHiSel)>;
foreach name = [
    "cvt.scalef32.sr.fp8.f16", "cvt.scalef32.sr.bf8.f16", "cvt.scalef32.sr.fp8.bf16",
    "cvt.scalef32.sr.bf8.bf16", "cvt.scalef32.sr.fp8.f32", "cvt.scalef32.sr.bf8.f32"] in
  def ROCDL_CvtScaleF32Sr # !subst("Bf16", "BF16", ROCDL_Conversion<name>.Formats) # Op
      : ROCDL_InsertOp<name, "src0">;
foreach name = [
    "cvt.scalef32.pk.fp4.f16", "cvt.scalef32.pk.fp4.bf16", "cvt.scalef32.pk.fp4.f32",
    "cvt.scalef32.sr.pk.fp4.f16", "cvt.scalef32.sr.pk.fp4.bf16", "cvt.scalef32.sr.pk.fp4.f32"] in {
  defvar c = ROCDL_Conversion<name>;
  def ROCDL_CvtScaleF32 # c.Sr # Pk # c.Formats # Op : ROCDL_InsertOp<name, "src">;
}

// Without a scale.
foreach row = [["Fp8", "cvt.f32.fp8", "cvt.pk.f32.fp8", "cvt.pk.fp8.f32", "cvt.sr.fp8.f32"],
               ["Bf8", "cvt.f32.bf8", "cvt.pk.f32.bf8", "cvt.pk.bf8.f32", "cvt.sr.bf8.f32"]] in {
  defvar Small = row[0];
  defvar small = !tolower(Small);
  def ROCDL_CvtF32 # Small # Op : ROCDL_CvtOp<row[1], "Widen one " # small # " of srcA to f32",
      (ins I32:$srcA, I32Attr:$byteSel), LLVM_Type, "$srcA `[` $byteSel `]`">;
  def ROCDL_CvtPkF32 # Small # Op : ROCDL_CvtOp<row[2], "Widen two " # small # " of src to f32",
      (ins I32:$src, I1Attr:$wordSel), LLVM_Type, "$src `[` $wordSel `]`">;
  def ROCDL_CvtPk # Small # F32Op : ROCDL_CvtOp<row[3],
      "Round two f32 to " # small # ", into one half of old",
      (ins F32:$srcA, F32:$srcB, I32:$old, I1Attr:$wordSel), LLVM_Type,
      "$srcA `,` $srcB `->` $old `[` $wordSel `]`">;
  def ROCDL_CvtSr # Small # F32Op : ROCDL_CvtOp<row[4],
      "Round srcA to " # small # " by the random bits in srcB, into one byte of old",
      (ins F32:$srcA, I32:$srcB, I32:$old, I32Attr:$byteSel), LLVM_Type,
      "$srcA `,` $srcB `->` $old `[` $byteSel `]`">;
}

// ---- Arithmetic

defvar ROCDL_floats = LLVM_ScalarOrVectorOf<LLVM_AnyFloat>;
def ROCDL_FMed3Op : ROCDL_IntrOp<"fmed3", "The median of three floats",
    (ins ROCDL_floats:$src0, ROCDL_floats:$src1, ROCDL_floats:$src2), [ROCDL_floats],
    "$src0 `,` $src1 `,` $src2 attr-dict `:` type($res)", ["res"],
    [Pure, AllTypesMatch<["res", "src0", "src1", "src2"]>]>;

class ROCDL_MathOp<string mnemonic, string doc>
    : ROCDL_IntrOp<mnemonic, doc, (ins LLVM_AnyFloat:$arg), [LLVM_AnyFloat],
          "$arg qualified(type($arg)) attr-dict `->` qualified(type($res))", ["res"], [Pure]>;

foreach row = [["sin", "sine of an angle in turns"], ["cos", "cosine of an angle in turns"],
               ["tanh", "hyperbolic tangent"], ["rcp", "reciprocal"], ["sqrt", "square root"],
               ["exp2", "power of two"], ["log", "base-2 logarithm"]] in
  def ROCDL # ROCDL_Word<row[0]>.Title : ROCDL_MathOp<row[0], "The hardware's " # row[1]>;
let llvmEnumName = "exp" in
  def ROCDLExp : ROCDL_MathOp<"exp", "The natural exponential">;

#endif
