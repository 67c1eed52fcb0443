// The llvm.intr ops: LLVM's target-independent intrinsics. LLVMOps.td includes this file.

defvar LLVM_called = "`(` operands `)` attr-dict `:` functional-type(operands, results)";

// A call of llvm.<mnemonic>. Its attributes, fast-math flags aside, are the immediates.
// An empty format leaves the op with the generic form only, as in MLIR.
class LLVM_Intrinsic<string mnemonic, dag args, int numResults, list<int> overloadedResults,
                     list<int> overloadedOperands, string format, list<Trait> traits = [],
                     bit fastmath = 0, bit accessesMemory = 0,
                     bit hasParameterAttrs = accessesMemory,
                     list<int> immediates = !filter(i, !range(!size(args)),
                                                    !initialized(!getdagarg<Attr>(args, i)))>
    : LLVM_IntrOp<mnemonic, overloadedResults, overloadedOperands, traits, numResults,
                  accessesMemory, accessesMemory, fastmath, hasParameterAttrs, 0,
                  immediates, !foreach(i, immediates, !getdagname(args, i))> {
  let summary = "Call `llvm." # mnemonic # "`";
  let arguments = !con(args, !if(fastmath, LLVM_Fastmath.args, (ins)), baseArgs);
  let assemblyFormat = !if(!empty(format), ?, format);
}

// ---- Operands and result of one type

class LLVM_Uniform<string mnemonic, Type type, int count, bit fastmath>
    : LLVM_Intrinsic<mnemonic,
          !dag(ins, !listsplat(type, count),
               !if(!eq(count, 1), ["in"], !foreach(i, !range(count), !substr("abc", i, 1)))),
          1, [], [0], LLVM_called, [Pure, SameOperandsAndResultType], fastmath>;

foreach op = [["ACos", "acos"], ["ASin", "asin"], ["ATan", "atan"], ["Cos", "cos"],
              ["Cosh", "cosh"], ["Exp", "exp"], ["Exp10", "exp10"], ["Exp2", "exp2"],
              ["FAbs", "fabs"], ["Log", "log"], ["Log10", "log10"], ["Log2", "log2"],
              ["Nearbyint", "nearbyint"], ["Rint", "rint"], ["Round", "round"],
              ["RoundEven", "roundeven"], ["Sin", "sin"], ["Sinh", "sinh"], ["Sqrt", "sqrt"],
              ["Tan", "tan"], ["Tanh", "tanh"]] in
  def LLVM_ # op[0] # Op : LLVM_Uniform<op[1], LLVM_Floats, 1, true>;
foreach op = [["Ceil", "ceil"], ["Floor", "floor"], ["Trunc", "trunc"]] in
  def LLVM_F # op[0] # Op : LLVM_Uniform<op[1], LLVM_Floats, 1, true>;
foreach op = [["ATan2", "atan2"], ["CopySign", "copysign"], ["MaxNum", "maxnum"],
              ["Maximum", "maximum"], ["MinNum", "minnum"], ["Minimum", "minimum"],
              ["Pow", "pow"]] in
  def LLVM_ # op[0] # Op : LLVM_Uniform<op[1], LLVM_Floats, 2, true>;
foreach op = [["FMA", "fma"], ["FMulAdd", "fmuladd"]] in
  def LLVM_ # op[0] # Op : LLVM_Uniform<op[1], LLVM_Floats, 3, true>;

def LLVM_ByteSwapOp : LLVM_Uniform<"bswap", LLVM_Ints, 1, false>;
foreach op = [["BitReverse", "bitreverse"], ["CtPop", "ctpop"]] in
  def LLVM_ # op[0] # Op : LLVM_Uniform<op[1], LLVM_Ints, 1, false>;
foreach op = [["Fshl", "fshl"], ["Fshr", "fshr"]] in
  def LLVM_ # op[0] # Op : LLVM_Uniform<op[1], LLVM_Ints, 3, false>;

foreach op = [["SMax", "smax"], ["SMin", "smin"], ["UMax", "umax"], ["UMin", "umin"]] in
  def LLVM_ # op[0] # Op : LLVM_Uniform<op[1], LLVM_Ints, 2, false>;
foreach op = [["SAdd", "sadd.sat"], ["SSub", "ssub.sat"], ["SSHL", "sshl.sat"],
              ["UAdd", "uadd.sat"], ["USub", "usub.sat"], ["USHL", "ushl.sat"]] in
  def LLVM_ # op[0] # Sat : LLVM_Uniform<op[1], LLVM_Ints, 2, false>;
foreach op = [["SAdd", "sadd.with.overflow"], ["SSub", "ssub.with.overflow"],
              ["SMul", "smul.with.overflow"], ["UAdd", "uadd.with.overflow"],
              ["USub", "usub.with.overflow"], ["UMul", "umul.with.overflow"]] in
  def LLVM_ # op[0] # WithOverflowOp : LLVM_Intrinsic<op[1], (ins LLVM_Ints:$a, LLVM_Ints:$b), 1,
      [0], [], "", [Pure, SameOperandsElementType]>;
foreach op = [["SCmp", "scmp"], ["UCmp", "ucmp"]] in
  def LLVM_ # op[0] # Op : LLVM_Intrinsic<op[1], (ins LLVM_Ints:$a, LLVM_Ints:$b), 1, [0], [0],
      LLVM_called, [Pure, SameTypeOperands]> {
    let results = (outs LLVM_Ints:$res);
  }

// ---- Other arithmetic

def LLVM_AbsOp : LLVM_Intrinsic<"abs", (ins LLVM_Ints:$in, I1Attr:$is_int_min_poison), 1,
                                [], [0], "", [Pure]>;
foreach row = [["Leading", "ctlz"], ["Trailing", "cttz"]] in
  def LLVM_Count # row[0] # ZerosOp : LLVM_Intrinsic<row[1],
      (ins LLVM_Ints:$in, I1Attr:$is_zero_poison), 1, [], [0], "",
      [Pure, SameOperandsAndResultType]>;
foreach row = [["LoadExp", "ldexp"], ["PowI", "powi"]] in
  def LLVM_ # row[0] # Op : LLVM_Intrinsic<row[1],
      (ins LLVM_Floats:$val, AnySignlessInteger:$power), 1, [], [0, 1], LLVM_called, [Pure], true>;
foreach op = [["Lrint", "lrint"], ["Llrint", "llrint"], ["Lround", "lround"]] in
  def LLVM_ # op[0] # Op : LLVM_Intrinsic<op[1], (ins LLVM_Floats:$val), 1, [0], [0],
                                         LLVM_called, [Pure]>;
def LLVM_LlroundOp
    : LLVM_Intrinsic<"llround", (ins LLVM_AnyFloat:$val), 1, [0], [0], LLVM_called, [Pure]>;
let hasVerifier = 1 in
def LLVM_SincosOp
    : LLVM_Intrinsic<"sincos", (ins LLVM_Floats:$val), 1, [], [0], LLVM_called, [Pure], true>;
def LLVM_FractionExpOp
    : LLVM_Intrinsic<"frexp", (ins LLVM_Floats:$val), 1, [0, 1], [], LLVM_called, [Pure], true>;
def LLVM_IsFPClass
    : LLVM_Intrinsic<"is.fpclass", (ins LLVM_Floats:$in, I32Attr:$bit), 1, [], [0], "", [Pure]>;

// The caller states the rounding and whether exceptions matter.
class LLVM_Constrained<string name, bit rounds = true>
    : LLVM_Instruction<"intr." # name, "Call `llvm." # name # "`",
          !con((ins LLVM_Type:$arg_0), !if(rounds, (ins ValidRoundingModeAttr:$roundingmode), (ins)),
               (ins FPExceptionBehaviorAttr:$fpExceptionBehavior)),
          (outs LLVM_Type:$res),
          "$arg_0 " # !if(rounds, "$roundingmode ", "")
              # "$fpExceptionBehavior attr-dict `:` type($arg_0) `to` type(results)",
          [Pure, FPExceptionBehaviorOpInterface] # !if(rounds, [RoundingModeOpInterface], []<Trait>)>;
def LLVM_ConstrainedUIToFP : LLVM_Constrained<"experimental.constrained.uitofp">;
def LLVM_ConstrainedSIToFP : LLVM_Constrained<"experimental.constrained.sitofp">;
def LLVM_ConstrainedFPTruncIntr : LLVM_Constrained<"experimental.constrained.fptrunc">;
def LLVM_ConstrainedFPExtIntr : LLVM_Constrained<"experimental.constrained.fpext", rounds = false>;

// ---- Vectors

defvar LLVM_reduces = [Pure, SameOperandsAndResultElementType];
foreach name = ["vector.reduce.add", "vector.reduce.mul", "vector.reduce.and",
                "vector.reduce.or", "vector.reduce.xor", "vector.reduce.smax",
                "vector.reduce.smin", "vector.reduce.umax", "vector.reduce.umin"] in
  def LLVM_ # !subst(".", "_", name) : LLVM_Intrinsic<name,
      (ins LLVM_VectorOf<AnySignlessInteger>:$in), 1, [], [0], "", LLVM_reduces>;
foreach name = ["vector.reduce.fmax", "vector.reduce.fmin", "vector.reduce.fmaximum",
                "vector.reduce.fminimum"] in
  def LLVM_ # !subst(".", "_", name) : LLVM_Intrinsic<name,
      (ins LLVM_VectorOf<AnyFloat>:$in), 1, [], [0], LLVM_called, LLVM_reduces, true>;
foreach name = ["vector.reduce.fadd", "vector.reduce.fmul"] in
  def LLVM_ # !subst(".", "_", name) : LLVM_Intrinsic<name,
      (ins AnyFloat:$start_value, LLVM_VectorOf<AnyFloat>:$input), 1, [], [1], "",
      LLVM_reduces, true>;

class LLVM_AsVector<string name>
    : StrFunc<"::llvm::cast<::mlir::VectorType>($" # name # ".getType())">;
class LLVM_Bounded<string other> : PredOpTrait<"vectors are not bigger than 2^17 bits.",
    And<!foreach(name, ["Src", other], CPred<"get" # name # "VectorBitWidth() <= 131072">)>>;
class LLVM_WidthGetters<string other, string getter> : StrFunc<
    "uint64_t getSrcVectorBitWidth() { return getVectorBitWidth(getSrcvec().getType()); } "
    # "uint64_t get" # other # "VectorBitWidth() { return getVectorBitWidth(" # getter
    # "().getType()); }">;
class LLVM_Fits<string words, string part, string whole>
    : PredOpTrait<"it is not " # words # " fixed-length vectors.",
                  CPred<"!isScalableVectorType($" # part # ".getType()) || "
                        # "isScalableVectorType($" # whole # ".getType())">>;

def LLVM_StepVectorOp
    : LLVM_Intrinsic<"stepvector", (ins), 1, [0], [], "attr-dict `:` type($res)", [Pure]> {
  let results = (outs LLVM_VectorOf<AnySignlessInteger>:$res);
}
def LLVM_vector_extract : LLVM_Intrinsic<"vector.extract",
    (ins LLVM_AnyVector:$srcvec, I64Attr:$pos), 1, [0], [0],
    "$srcvec `[` $pos `]` attr-dict `:` type($res) `from` type($srcvec)",
    [Pure, LLVM_Bounded<"Res">, LLVM_Fits<"extracting scalable from", "res", "srcvec">]> {
  let extraClassDeclaration = LLVM_WidthGetters<"Res", "getRes">.result;
  let results = (outs LLVM_AnyVector:$res);
}
def LLVM_vector_insert : LLVM_Intrinsic<"vector.insert",
    (ins LLVM_AnyVector:$dstvec, LLVM_AnyVector:$srcvec, I64Attr:$pos), 1, [0], [1],
    "$srcvec `,` $dstvec `[` $pos `]` attr-dict `:` type($srcvec) `into` type($res)",
    [Pure, AllTypesMatch<["dstvec", "res"]>, LLVM_Bounded<"Dst">,
     LLVM_Fits<"inserting scalable into", "srcvec", "dstvec">]> {
  let extraClassDeclaration = LLVM_WidthGetters<"Dst", "getDstvec">.result;
  let results = (outs LLVM_AnyVector:$res);
}

// ---- Memory

defvar LLVM_Written = Arg<LLVM_AnyPointer, "", [MemWrite]>;
defvar LLVM_Read = Arg<LLVM_AnyPointer, "", [MemRead]>;

foreach op = [["Memcpy", "memcpy"], ["Memmove", "memmove"]] in
  def LLVM_ # op[0] # Op : LLVM_Intrinsic<op[1],
      (ins LLVM_Written:$dst, LLVM_Read:$src, AnySignlessInteger:$len,
           I1Attr:$isVolatile), 0, [], [0, 1, 2], "", LLVM_slotAccess, accessesMemory = true>;
def LLVM_MemsetOp : LLVM_Intrinsic<"memset",
    (ins LLVM_Written:$dst, I8:$val, AnySignlessInteger:$len, I1Attr:$isVolatile),
    0, [], [0, 2], "", LLVM_slotAccess, accessesMemory = true>;
def LLVM_MemcpyInlineOp : LLVM_Intrinsic<"memcpy.inline",
    (ins LLVM_Written:$dst, LLVM_Read:$src, APIntAttr:$len, I1Attr:$isVolatile),
    0, [], [0, 1, 2], "", LLVM_slotAccess, accessesMemory = true>;
def LLVM_MemsetInlineOp : LLVM_Intrinsic<"memset.inline",
    (ins LLVM_Written:$dst, I8:$val, APIntAttr:$len, I1Attr:$isVolatile),
    0, [], [0, 2], "", LLVM_slotAccess, accessesMemory = true>;
def LLVM_Prefetch : LLVM_Intrinsic<"prefetch",
    (ins LLVM_AnyPointer:$addr, I32Attr:$rw, I32Attr:$hint, I32Attr:$cache), 0, [], [0], "">;
def LLVM_PtrMaskOp : LLVM_Intrinsic<"ptrmask",
    (ins LLVM_Pointers:$ptr, LLVM_ScalarOrVectorOf<AnyInteger>:$mask), 1, [], [0, 1],
    "$ptr `,` $mask attr-dict `:` functional-type(operands, results)",
    [Pure, AllTypesMatch<["ptr", "res"]>]> {
  let results = (outs LLVM_Pointers:$res);
}

class LLVM_OnPointer<string mnemonic, list<Trait> traits = []>
    : LLVM_Intrinsic<mnemonic, (ins LLVM_AnyPointer:$ptr), 0, [], [0],
                     "$ptr attr-dict `:` qualified(type($ptr))", traits>;
foreach op = [["Start", "lifetime.start"], ["End", "lifetime.end"]] in
  def LLVM_Lifetime # op[0] # Op
      : LLVM_OnPointer<op[1], [PromotableOpInterface]>;
def LLVM_StackRestoreOp : LLVM_OnPointer<"stackrestore">;
def LLVM_StackSaveOp
    : LLVM_Intrinsic<"stacksave", (ins), 1, [0], [], "attr-dict `:` qualified(type($res))">;

// Their alignment is an attribute of the pointer argument, so they have no row.
defvar LLVM_Mask = LLVM_VectorOf<I1>;
defvar LLVM_Addresses = LLVM_VectorOf<LLVM_AnyPointer>;
defvar LLVM_listed = "operands attr-dict `:` functional-type(operands, results)";

def LLVM_MaskedLoadOp : LLVM_Instruction<"intr.masked.load", "Read the chosen elements",
    (ins LLVM_AnyPointer:$data, LLVM_Mask:$mask, Optional<LLVM_AnyVector>:$pass_thru,
         I32Attr:$alignment, UnitAttr:$nontemporal),
    (outs LLVM_AnyVector:$res), LLVM_listed>;
def LLVM_MaskedStoreOp : LLVM_Instruction<"intr.masked.store", "Write the chosen elements",
    (ins LLVM_AnyVector:$value, LLVM_AnyPointer:$data, LLVM_Mask:$mask, I32Attr:$alignment),
    (outs), "$value `,` $data `,` $mask attr-dict `:` type($value) `,` type($mask) "
                # "`into` qualified(type($data))">;
let hasVerifier = 1 in {
  def LLVM_masked_gather : LLVM_Instruction<"intr.masked.gather", "Read the chosen addresses",
      (ins LLVM_Addresses:$ptrs, LLVM_Mask:$mask, Variadic<LLVM_AnyVector>:$pass_thru,
           I32Attr:$alignment),
      (outs LLVM_AnyVector:$res), LLVM_listed>;
  def LLVM_masked_scatter : LLVM_Instruction<"intr.masked.scatter", "Write the chosen addresses",
      (ins LLVM_AnyVector:$value, LLVM_Addresses:$ptrs, LLVM_Mask:$mask, I32Attr:$alignment),
      (outs), "$value `,` $ptrs `,` $mask attr-dict `:` type($value) `,` type($mask) "
                  # "`into` type($ptrs)">;
}

// ---- Hints and traps

def LLVM_AssumeOp : LLVM_Intrinsic<"assume", (ins I1:$cond), 0, [], [],
    "$cond (custom<OpBundles>($op_bundle_operands, type($op_bundle_operands), "
        # "$op_bundle_tags)^)? `:` type($cond) attr-dict"> {
  let arguments = !con((ins I1:$cond), LLVM_bundles);
  let hasVerifier = 1;
}
def LLVM_ExpectOp : LLVM_Intrinsic<"expect",
    (ins AnySignlessInteger:$val, AnySignlessInteger:$expected), 1, [], [0],
    "$val `,` $expected attr-dict `:` type($val)", [Pure, SameOperandsAndResultType]>;
def LLVM_ExpectWithProbabilityOp : LLVM_Intrinsic<"expect.with.probability",
    (ins AnySignlessInteger:$val, AnySignlessInteger:$expected, F64Attr:$prob), 1, [], [0],
    "$val `,` $expected `,` $prob attr-dict `:` type($val)",
    [Pure, AllTypesMatch<["val", "expected", "res"]>]>;
def LLVM_SSACopyOp : LLVM_Intrinsic<"ssa.copy", (ins AnyType:$operand), 1, [], [0],
    "$operand attr-dict `:` type($operand)", [Pure, SameOperandsAndResultType]>;
def LLVM_UBSanTrap
    : LLVM_Intrinsic<"ubsantrap", (ins I8Attr:$failureKind), 0, [], [], "prop-dict attr-dict">;
def LLVM_IsConstantOp
    : LLVM_Intrinsic<"is.constant", (ins LLVM_Type:$val), 1, [], [0], "", [Pure]> {
  let results = (outs I1:$res);
}
foreach op = [["Trap", "trap"], ["DebugTrap", "debugtrap"]] in
  def LLVM_ # op[0] : LLVM_Intrinsic<op[1], (ins), 0, [], [], "attr-dict">;
