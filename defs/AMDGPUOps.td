// The amdgpu dialect: AMD GPU operations on memrefs and vectors, one level above rocdl.
//
// Op names, class names, arguments and syntax are those of MLIR 22, and so are the summaries
// of types and enums, which diagnostics quote. Ops marked "Not in MLIR 22" are additions.

#ifndef AMDGPU
#define AMDGPU

include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"

def AMDGPU_Dialect : Dialect {
  let name = "amdgpu";
  let cppNamespace = "::mlir::amdgpu";
  let summary = "AMD GPU operations on memrefs and vectors";
  let description = [{
    These ops say what the hardware should do in MLIR's own types. Lowering to `rocdl`
    picks the intrinsic for the chip and packs the values as it requires.
  }];
}

class AMDGPU_Op<string mnemonic, string doc, list<Trait> traits = []>
    : Op<AMDGPU_Dialect, mnemonic, traits> {
  let summary = doc;
}

// ---- Enums. Cases count from 0 in the order listed.

let cppNamespace = "::mlir::amdgpu", genSpecializedAttr = 0 in {
  class AMDGPU_Enum<string name, string phrase, list<string> texts, list<string> symbols = texts>
      : I32EnumAttr<name, phrase,
                    !foreach(i, !range(texts), I32EnumAttrCase<symbols[i], i, texts[i]>)>;
  class AMDGPU_Flags<string name, string phrase, list<string> texts>
      : I32BitEnumAttr<name, phrase, !listconcat(
            !foreach(none, ["none"], I32BitEnumAttrCaseNone<none>),
            !foreach(i, !range(texts), I32BitEnumAttrCaseBit<texts[i], i>))>;
}

def AMDGPU_AddressSpace : AMDGPU_Enum<"AddressSpace", "AMDGPU-specific address spaces",
    ["fat_raw_buffer", "buffer_rsrc", "fat_structured_buffer"],
    ["FatRawBuffer", "BufferRsrc", "FatStructuredBuffer"]>;
def AMDGPU_DPPPerm : AMDGPU_Enum<"DPPPerm", "The possible permutations for a DPP operation",
    ["quad_perm", "row_shl", "row_shr", "row_ror", "wave_shl", "wave_shr", "wave_ror",
     "wave_rol", "row_mirror", "row_half_mirror", "row_bcast_15", "row_bcast_31"]>;
def AMDGPU_MFMAPermB : AMDGPU_Enum<"MFMAPermB",
    "The possible permutations of the lanes storing B available in an MFMA",
    ["none", "bcast_first_32", "bcast_second_32", "rotate_16_right", "bcast_first_16",
     "bcast_second_16", "bcast_third_16", "bcast_fourth_16"]>;
def AMDGPU_PermlanePerm : AMDGPU_Enum<"PermlanePerm", "a swap of rows of 16 or 32 lanes",
    ["swap_16", "swap_32"]>;
def AMDGPU_SchedBarrierOpOpt : AMDGPU_Flags<"sched_barrier_opt_enum",
    "The possible options for scheduling barriers",
    ["non_mem_non_sideffect", "valu", "salu", "mfma_wmma", "all_vmem", "vmem_read",
     "vmem_write", "all_ds", "ds_read", "ds_write", "transcendental"]>;

def AMDGPU_DPPPermAttr : EnumAttr<AMDGPU_Dialect, AMDGPU_DPPPerm, "dpp_perm">;
def AMDGPU_MFMAPermBAttr : EnumAttr<AMDGPU_Dialect, AMDGPU_MFMAPermB, "mfma_perm_b">;
def AMDGPU_PermlanePermAttr : EnumAttr<AMDGPU_Dialect, AMDGPU_PermlanePerm, "permlane_perm">;
let assemblyFormat = "`<` $value `>`" in {
  def AMDGPU_AddressSpaceAttr : EnumAttr<AMDGPU_Dialect, AMDGPU_AddressSpace, "address_space">;
  def AMDGPU_SchedBarrierOpOptAttr
      : EnumAttr<AMDGPU_Dialect, AMDGPU_SchedBarrierOpOpt, "sched_barrier_opt">;
}

// ---- Types

class AMDGPU_Type<string name, string keyword, string doc, list<Trait> traits = []>
    : TypeDef<AMDGPU_Dialect, name, traits> {
  let mnemonic = keyword;
  let description = doc;
}

let summary = "Pair of base addresses that move data between LDS and global storage." in {
  def AMDGPU_TDMBaseType : AMDGPU_Type<"TDMBase", "tdm_base",
      "Where a tensor copy starts, in global memory and in LDS."> {
    let parameters = (ins "Type":$elementType);
    let assemblyFormat = "`<` $elementType `>`";
  }
  def AMDGPU_TDMGatherBaseType : AMDGPU_Type<"TDMGatherBase", "tdm_gather_base",
      "Where a copy of chosen rows starts. The rows' numbers are `i16` or `i32`."> {
    let parameters = (ins "Type":$elementType, "Type":$indexType);
    let assemblyFormat = "`<` $elementType `,` $indexType `>`";
    let genVerifyDecl = 1;
  }
}

def AMDGPU_TDMDescriptorType : AMDGPU_Type<"TDMDescriptor", "tdm_descriptor",
    "Everything that the tensor data mover needs for one copy."> {
  let summary = "Descriptors used in tensor store/load operations.";
}

// Not in MLIR 22.
def AMDGPU_DsBarrierStateType : AMDGPU_Type<"DsBarrierState", "ds_barrier_state", [{
    A barrier's 64-bit word in LDS. Bits 0 to 28 count the arrivals still awaited, bits 29
    to 31 are the phase, and bits 32 to 63 are the count that each phase starts with.
  }], [MemRefElementTypeInterface]> {
  let summary = "barrier state";
}

// ---- Shorthands

class AMDGPU_Vec<list<int> lengths, list<Type> elements>
    : VectorOfLengthAndType<lengths, elements>;
class AMDGPU_Fixed<int length, list<Type> elements>
    : FixedVectorOfLengthAndType<[length], elements>;
class AMDGPU_UpTo<int last> : ConfinedAttr<I32Attr, [IntNonNegative, IntMaxValue<last>]>;
class AMDGPU_OneOf<list<int> values> : ConfinedAttr<I32Attr, [IntIsOneOf<values>]>;
defvar AMDGPU_off = DefaultValuedAttr<BoolAttr, "false">;
defvar AMDGPU_on = DefaultValuedAttr<BoolAttr, "true">;
defvar AMDGPU_zero = DefaultValuedAttr<I32Attr, "0">;

// ---- Small floats

defvar AMDGPU_fp8 = [F8E5M2FNUZ, F8E4M3FNUZ, F8E5M2, F8E4M3FN];
def AMDGPU_ExtPackedFp8Op : AMDGPU_Op<"ext_packed_fp8",
    "Widen the 8-bit float, or the pair of them, that index selects", [Pure]> {
  let arguments = (ins
      AnyTypeOf<!listconcat(AMDGPU_fp8, [AMDGPU_Vec<[1, 2, 3, 4], AMDGPU_fp8>])>:$source,
      AMDGPU_UpTo<3>:$index);
  let results = (outs AnyTypeOf<[F32, AMDGPU_Fixed<2, [F32]>]>:$res);
  let assemblyFormat = "attr-dict $source `[` $index `]` `:` type($source) `to` type($res)";
}

def AMDGPU_ScaledExtPackedOp : AMDGPU_Op<"scaled_ext_packed",
    "Widen the pair of small floats that index selects, times scale", [Pure]> {
  let arguments = (ins AnyTypeOf<[AMDGPU_Vec<[1, 2, 3, 4], [F8E5M2, F8E4M3FN]>,
                                  AMDGPU_Vec<!range(1, 9), [F4E2M1FN]>]>:$source,
                       F32:$scale, AMDGPU_UpTo<7>:$index);
  let results = (outs AnyTypeOf<!foreach(t, [F32, F16, BF16], AMDGPU_Fixed<2, [t]>)>:$res);
  let assemblyFormat =
      "attr-dict $source `[` $index `]` `,` $scale `:` type($source) `to` type($res)";
}

class AMDGPU_EightOrSixteen<list<Type> eight, list<Type> sixteen>
    : AnyTypeOf<!listconcat(!foreach(t, eight, FixedVectorOfShapeAndType<[8], t>),
                            !foreach(t, sixteen, FixedVectorOfShapeAndType<[16], t>))>;
def AMDGPU_ScaledExtPackedMatrixOp : AMDGPU_Op<"scaled_ext_packed_matrix",
    "Widen a wave's tile of small floats, each block times its own scale",
    [Pure, AllShapesMatch<["source", "res"]>]> {
  let description = [{
    The scales are spread over the wave. firstScaleLane and firstScaleByte say where they
    start, and blockSize how many elements share one. Needs gfx1250.
  }];
  let arguments = (ins
      AMDGPU_EightOrSixteen<[F4E2M1FN, F8E4M3FN, F8E5M2], [F6E2M3FN, F6E3M2FN]>:$source,
      FixedVectorOfShapeAndType<[4], F8E8M0FNU>:$scale,
      AMDGPU_OneOf<[16, 32]>:$blockSize, AMDGPU_OneOf<[0, 16]>:$firstScaleLane,
      ConfinedAttr<I32Attr, [IntMinValue<0>, IntMaxValue<3>]>:$firstScaleByte);
  let results = (outs AMDGPU_EightOrSixteen<[F32, F16, BF16], [F32, F16, BF16]>:$res);
  let assemblyFormat = "attr-dict $source "
      # !interleave(!foreach(name, ["scale", "blockSize", "firstScaleLane", "firstScaleByte"],
                             "`" # name # "` `(` $" # name # " `)`"), " ")
      # " `:` type($source) `,` type($scale) `->` type($res)";
  let hasVerifier = 1;
}

// The result is `existing`, or undefined, apart from the elements that the op writes.
class AMDGPU_PackOp<string mnemonic, string doc, dag args, Type packed, string sources,
                    string place, string source = "source", list<Trait> traits = []>
    : AMDGPU_Op<mnemonic, doc, !listconcat([Pure], traits)> {
  let arguments = !con(args, (ins Optional<packed>:$existing));
  let results = (outs packed:$res);
  let assemblyFormat = "attr-dict " # sources # " `into` ($existing^):(`undef`)? " # place
      # " `:` type($" # source # ") `to` type($res) (`into` type($existing)^)?";
  let hasVerifier = 1;
}

defvar AMDGPU_fourFp8 = AMDGPU_Fixed<4, [F8E4M3FNUZ, F8E5M2FNUZ, F8E4M3FN, F8E5M2]>;
def AMDGPU_PackedTrunc2xFp8Op : AMDGPU_PackOp<"packed_trunc_2xfp8",
    "Round one or two f32 into one half of a vector of four 8-bit floats",
    (ins F32:$sourceA, Optional<F32>:$sourceB, AMDGPU_UpTo<1>:$wordIndex), AMDGPU_fourFp8,
    "$sourceA `,` ($sourceB^):(`undef`)?", "`[` `word` $wordIndex `]`", "sourceA",
    [AttrSizedOperandSegments]>;
// The operand's misspelt name is MLIR's.
def AMDGPU_PackedStochRoundFp8Op : AMDGPU_PackOp<"packed_stoch_round_fp8",
    "Round an f32 by random bits into one of four 8-bit floats",
    (ins F32:$source, I32:$stochiasticParam, AMDGPU_UpTo<3>:$storeIndex), AMDGPU_fourFp8,
    "$source `+` $stochiasticParam", "`[` $storeIndex `]`">;
def AMDGPU_PackedScaledTruncOp : AMDGPU_PackOp<"packed_scaled_trunc",
    "Round one or two floats, divided by scale, into the pair that index selects",
    (ins AMDGPU_Vec<[1, 2], [F32, F16, BF16]>:$source, F32:$scale, AMDGPU_UpTo<7>:$index),
    AnyTypeOf<[AMDGPU_Fixed<4, [F8E5M2, F8E4M3FN]>, AMDGPU_Fixed<8, [F4E2M1FN]>]>,
    "$source", "`[` $index `]` `,` $scale">;

// ---- Buffers

def AMDGPU_FatRawBufferCastOp : AMDGPU_Op<"fat_raw_buffer_cast",
    "View a memref as a buffer, so that plain loads and stores become buffer instructions",
    [Pure, DeclareOpInterfaceMethods<InferTypeOpInterface>,
     DeclareOpInterfaceMethods<ReifyRankedShapedTypeOpInterface>, ViewLikeOpInterface,
     AttrSizedOperandSegments]> {
  let description = [{
    The result has the source's type in `#amdgpu.address_space<fat_raw_buffer>`.
    validBytes overrides the buffer's size, and resetOffset moves the layout's offset into
    the base address.
  }];
  let arguments = (ins AnyMemRef:$source, Optional<I64>:$validBytes,
                       Optional<I<14>>:$cacheSwizzleStride, AMDGPU_on:$boundsCheck,
                       UnitAttr:$resetOffset);
  let results = (outs AnyMemRef:$result);
  let assemblyFormat = [{
    $source oilist(`validBytes` `(` $validBytes `)`
                   | `cacheSwizzleStride` `(` $cacheSwizzleStride `)`
                   | `boundsCheck` `(` $boundsCheck `)` | `resetOffset` $resetOffset)
    attr-dict `:` type($source) `to` type($result)
  }];
  let hasVerifier = 1;
}

class AMDGPU_BufferOp<string name, string doc, dag values, list<OpVariableDecorator> effects,
                      string before, string types, list<Trait> traits>
    : AMDGPU_Op<name, doc, traits> {
  let description = [{
    The memref is in global memory. indexOffset and sgprOffset count elements and are added
    to the position. With boundsCheck, an access past the end reads zero and writes nothing.
  }];
  let arguments = !con(values, (ins
      Arg<AnyMemRef, "", effects>:$memref, Variadic<I32>:$indices, AMDGPU_on:$boundsCheck,
      OptionalAttr<I32Attr>:$indexOffset, Optional<I32>:$sgprOffset));
  let assemblyFormat = "attr-dict " # before
      # " $memref `[` $indices `]` (`sgprOffset` $sgprOffset^)? `:` " # types;
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}
defvar AMDGPU_sameElement = AllElementTypesMatch<["value", "memref"]>;

def AMDGPU_RawBufferLoadOp : AMDGPU_BufferOp<"raw_buffer_load",
    "Load from a memref as from a buffer",
    (ins), [MemRead], "", "type($memref) (`,` type($indices)^)? `->` type($value)",
    [AMDGPU_sameElement, AttrSizedOperandSegments]>, Results<(outs AnyType:$value)>;
def AMDGPU_RawBufferStoreOp : AMDGPU_BufferOp<"raw_buffer_store",
    "Store to a memref as to a buffer",
    (ins AnyType:$value), [MemWrite], "$value `->`",
    "type($value) `->` type($memref) (`,` type($indices)^)?",
    [AMDGPU_sameElement, AttrSizedOperandSegments]>;

class AMDGPU_AtomicOp<string name, string doc, dag values, string before, list<Trait> traits>
    : AMDGPU_BufferOp<name, doc, values, [MemRead, MemWrite], before # " `->`",
                      "type($value) `->` type($memref) `,` type($indices)", traits>;
class AMDGPU_ReduceOp<string name, string noun, Type value, list<Trait> traits = []>
    : AMDGPU_AtomicOp<name, "Atomically replace an element by its " # noun # " with value",
                      (ins value:$value), "$value",
                      !listconcat(traits, [AttrSizedOperandSegments])>;

def AMDGPU_RawBufferAtomicCmpswapOp : AMDGPU_AtomicOp<"raw_buffer_atomic_cmpswap",
    "Atomically store src if cmp is there; return what was",
    (ins AnyType:$src, AnyType:$cmp), "$src `,` $cmp",
    [AttrSizedOperandSegments, AllTypesMatch<["src", "cmp", "value"]>, AMDGPU_sameElement]>,
    Results<(outs AnyType:$value)>;
def AMDGPU_RawBufferAtomicFaddOp : AMDGPU_ReduceOp<"raw_buffer_atomic_fadd", "float sum",
    AnyTypeOf<[F32, AMDGPU_Vec<[2], [F16, BF16]>]>, [AMDGPU_sameElement]>;
def AMDGPU_RawBufferAtomicFmaxOp
    : AMDGPU_ReduceOp<"raw_buffer_atomic_fmax", "float maximum",
                      AnyTypeOf<[F32, F64]>, [AMDGPU_sameElement]>;
def AMDGPU_RawBufferAtomicSmaxOp
    : AMDGPU_ReduceOp<"raw_buffer_atomic_smax", "signed maximum", I32>;
def AMDGPU_RawBufferAtomicUminOp
    : AMDGPU_ReduceOp<"raw_buffer_atomic_umin", "unsigned minimum", I32>;

// ---- Between lanes

def AMDGPU_DPPOp : AMDGPU_Op<"dpp",
    "Move src between lanes by a fixed pattern; lanes that are masked off keep old",
    [Pure, SameTypeOperands, AllTypesMatch<["result", "old", "src"]>]> {
  let description = [{
    permArgument is four lane numbers for `quad_perm`, a distance for `row_shl`, `row_shr`
    and `row_ror`, and otherwise absent or `unit`.
  }];
  let arguments = (ins AnyType:$old, AnyType:$src, AMDGPU_DPPPermAttr:$kind,
                       OptionalAttr<AnyAttrOf<[I32Attr, ArrayAttr, UnitAttr]>>:$permArgument,
                       DefaultValuedAttr<I32Attr, "0xf">:$row_mask,
                       DefaultValuedAttr<I32Attr, "0xf">:$bank_mask, AMDGPU_off:$bound_ctrl);
  let results = (outs AnyType:$result);
  let assemblyFormat = "$old $src $kind (`(` $permArgument^ `)`)? attr-dict `:` type($result)";
  let hasVerifier = 1;
}

def AnyIntegerOrFloat : AnyTypeOf<[AnySignlessInteger, AnyFloat], "Integer or Float">;
def AnyIntegerOrFloatOr1DVector
    : AnyTypeOf<[AnyIntegerOrFloat, FixedVectorOfRankAndType<[1], [AnyIntegerOrFloat]>]>;

// A value of any width, which the lowering moves 32 bits at a time.
class AMDGPU_ShuffleOp<string mnemonic, string doc, dag options, string format>
    : AMDGPU_Op<mnemonic, doc, [Pure, AllTypesMatch<["result", "src"]>]> {
  let arguments = !con((ins AnyIntegerOrFloatOr1DVector:$src), options);
  let results = (outs AnyIntegerOrFloatOr1DVector:$result);
  let assemblyFormat = "$src " # format # " attr-dict `:` type($result)";
}
class AMDGPU_RowSwapOp<string mnemonic, dag rows>
    : AMDGPU_ShuffleOp<mnemonic, "Exchange src between neighbouring rows of 16 or 32 lanes",
          !con(rows, (ins AMDGPU_off:$fetch_inactive, AMDGPU_off:$bound_ctrl)),
          "$" # !getdagname(rows, 0)> {
  let description = [{
    fetch_inactive reads a disabled lane's value all the same. Without it, bound_ctrl makes
    such a read give zero. Needs gfx950.
  }];
}

def AMDGPU_SwizzleBitModeOp : AMDGPU_ShuffleOp<"swizzle_bitmode",
    "Read src from lane ((own & and_mask) | or_mask) ^ xor_mask, within each 32 lanes",
    (ins I32Attr:$and_mask, I32Attr:$or_mask, I32Attr:$xor_mask),
    "$and_mask $or_mask $xor_mask">;
let hasVerifier = 1 in
  def AMDGPU_PermlaneSwapOp : AMDGPU_RowSwapOp<"permlane_swap", (ins I32Attr:$row_length)>;
// Not in MLIR 22.
def AMDGPU_PermlaneOp : AMDGPU_RowSwapOp<"permlane", (ins AMDGPU_PermlanePermAttr:$kind)>;

// ---- Waiting and scheduling

def AMDGPU_LDSBarrierOp : AMDGPU_Op<"lds_barrier",
    "Wait for the workgroup's other waves and for their LDS accesses"> {
  let assemblyFormat = "attr-dict";
  let hasCanonicalizer = 1;
}

def AMDGPU_SchedBarrierOp : AMDGPU_Op<"sched_barrier",
    "Let the compiler move only the listed kinds of instruction across this point"> {
  let arguments = (ins AMDGPU_SchedBarrierOpOptAttr:$opts);
  let assemblyFormat = "`allow` `=` $opts attr-dict";
}

def AMDGPU_MemoryCounterWaitOp : AMDGPU_Op<"memory_counter_wait",
    "Wait until no more accesses of each named kind are in flight than given"> {
  defvar counters = ["load", "store", "ds", "exp", "tensor"];
  let arguments = !dag(ins, !listsplat(OptionalAttr<I32Attr>, !size(counters)), counters);
  let assemblyFormat = "oilist("
      # !interleave(!foreach(name, counters, "`" # name # "` `(` $" # name # " `)`"), " | ")
      # ") attr-dict";
  let hasCanonicalizer = 1;
}

// ---- Matrix products: destD = sourceA * sourceB + destC, for M x K and K x N tiles

class AMDGPU_MatrixOp<string mnemonic, string doc, list<int> m, list<int> n, list<int> k,
                      Type A, Type B, Type CD, dag options, dag early = (ins)>
    : AMDGPU_Op<mnemonic, doc, [AllTypesMatch<["destC", "destD"]>, Pure]> {
  let arguments = !con((ins AMDGPU_OneOf<m>:$m, AMDGPU_OneOf<n>:$n, AMDGPU_OneOf<k>:$k), early,
                       (ins A:$sourceA, B:$sourceB, CD:$destC), options);
  let results = (outs CD:$destD);
  let hasVerifier = 1;
}
class AMDGPU_ProductFormat<string after> : StrFunc<
    "custom<MNKDimensionList>($m, $n, $k) $sourceA `*` $sourceB `+` $destC " # after
    # " `:` type($sourceA) `,` type($sourceB) `,` type($destC)">;
// A scale's name ends in A or B, and `picks` follow the two scales.
class AMDGPU_ScaledFormat<string scale, list<string> picks = ["", ""]> : StrFunc<
    "custom<MNKDimensionList>($m, $n, $k) ` ` `(` $" # scale # "A " # picks[0]
    # " `*` $sourceA `)` `*` `(` $" # scale # "B " # picks[1] # " `*` $sourceB `)` `+` $destC"
    # " attr-dict `:` type($" # scale # "A) `,` type($sourceA) `,` type($" # scale # "B)"
    # " `,` type($sourceB) `,` type($destC)">;

def MFMAInTypes : AnyTypeOf<[
    F32, F64, I32, I64, AMDGPU_Vec<[2], [F32]>, AMDGPU_Vec<[4, 8], [F16]>,
    AMDGPU_Vec<[2, 4, 8], [BF16]>, AMDGPU_Vec<[4, 8, 16], [I8]>,
    AMDGPU_Vec<[8], [F8E5M2FNUZ, F8E4M3FNUZ]>, AMDGPU_Vec<[8, 32], [F8E5M2, F8E4M3FN]>,
    AMDGPU_Vec<[32], [F6E2M3FN, F6E3M2FN, F4E2M1FN]>]>;
def MFMAOutTypes : AnyTypeOf<[F64, AMDGPU_Vec<[4, 16, 32], [F32]>,
                              AMDGPU_Vec<[4, 16, 32], [I32]>, AMDGPU_Vec<[4], [F64]>]>;
def AMDGPU_MFMAOp : AMDGPU_MatrixOp<"mfma", "A * B + C on CDNA's matrix cores",
    [4, 16, 32], [4, 16, 32], [1, 2, 4, 8, 16, 32, 64, 128],
    MFMAInTypes, MFMAInTypes, MFMAOutTypes,
    (ins AMDGPU_zero:$cbsz, AMDGPU_zero:$abid,
         DefaultValuedAttr<AMDGPU_MFMAPermBAttr, "::mlir::amdgpu::MFMAPermB::none">:$blgp,
         UnitAttr:$reducePrecision, UnitAttr:$negateA, UnitAttr:$negateB, UnitAttr:$negateC),
    (ins DefaultValuedAttr<AMDGPU_OneOf<[1, 2, 4, 16]>, "1">:$blocks)> {
  let description = [{
    blocks independent products run at once. cbsz and abid broadcast one block of A to its
    neighbours, and blgp permutes the lanes of B. Only f64 products can negate.
  }];
  let assemblyFormat = AMDGPU_ProductFormat<"attr-dict `blgp` `=` $blgp">.result;
}

// A sparse tile stores half as many elements as a dense one.
class AMDGPU_SparseFactor<list<int> halves, list<int> bytes> : AnyTypeOf<[
    AMDGPU_Vec<halves, [F16]>, AMDGPU_Vec<halves, [BF16]>, AMDGPU_Vec<bytes, [I8]>,
    AMDGPU_Vec<bytes, [F8E4M3FN, F8E5M2]>, AMDGPU_Vec<bytes, [F8E4M3FNUZ, F8E5M2FNUZ]>]>;
def SMFMACSparseInTypes : AMDGPU_SparseFactor<[4, 8], [8, 16]>;
def SMFMACDenseInTypes : AMDGPU_SparseFactor<[8, 16], [16, 32]>;
def SMFMACOutTypes : AnyTypeOf<[AMDGPU_Vec<[4, 16], [F32]>, AMDGPU_Vec<[4, 16], [I32]>]>;
def SMFMACIdxTypes : AnyTypeOf<[AMDGPU_Fixed<4, [I8]>, AMDGPU_Fixed<2, [I16]>]>;
def AMDGPU_SparseMFMAOp : AMDGPU_MatrixOp<"sparse_mfma",
    "A * B + C where A keeps two of every four elements, at the places in sparseIdx",
    [16, 32], [16, 32], [16, 32, 64, 128],
    SMFMACSparseInTypes, SMFMACDenseInTypes, SMFMACOutTypes,
    (ins SMFMACIdxTypes:$sparseIdx, AMDGPU_zero:$cbsz, AMDGPU_zero:$abid)> {
  let assemblyFormat = AMDGPU_ProductFormat<
      "`sparse` `(` $sparseIdx `:` type($sparseIdx) `)` attr-dict">.result;
}

def ScaledMFMAInTypes : AnyTypeOf<[AMDGPU_Vec<[32], [F8E5M2, F8E4M3FN]>,
                                   AMDGPU_Vec<[32], [F6E2M3FN, F6E3M2FN, F4E2M1FN]>]>;
def ScaledMFMAOutTypes : AnyTypeOf<[AMDGPU_Vec<[4, 16], [F32]>]>;
defvar AMDGPU_mfmaScales = AnyTypeOf<[F8E8M0FNU, AMDGPU_Fixed<4, [F8E8M0FNU]>]>;
def AMDGPU_ScaledMFMAOp : AMDGPU_MatrixOp<"scaled_mfma",
    "A * B + C on gfx950, with each factor times the scale that its index selects",
    [16, 32], [16, 32], [64, 128], ScaledMFMAInTypes, ScaledMFMAInTypes, ScaledMFMAOutTypes,
    (ins AMDGPU_mfmaScales:$scalesA, AMDGPU_mfmaScales:$scalesB,
         AMDGPU_UpTo<3>:$scalesIdxA, AMDGPU_UpTo<3>:$scalesIdxB)> {
  let assemblyFormat =
      AMDGPU_ScaledFormat<"scales", ["`[` $scalesIdxA `]`", "`[` $scalesIdxB `]`"]>.result;
  let hasVerifier = 0;
  let hasCanonicalizer = 1;
}

def WMMAInTypes : AnyTypeOf<[
    AMDGPU_Vec<[2], [F32]>, AMDGPU_Vec<[4, 8, 16], [F16, BF16]>,
    AMDGPU_Vec<[4, 8, 16, 32], [I8, SI8, UI8]>, AMDGPU_Vec<[4, 8, 32, 64], [F8E4M3FN, F8E5M2]>,
    AMDGPU_Vec<[4, 8, 16], [I<4>, SI<4>, UI<4>]>]>;
def WMMAOutTypes
    : AnyTypeOf<[AMDGPU_Vec<[4, 8], [F32, I32]>, AMDGPU_Vec<[4, 8, 16], [F16, BF16]>]>;
def AMDGPU_WMMAOp : AMDGPU_MatrixOp<"wmma", "A * B + C across a wave, on gfx11 and later",
    [16], [16], [4, 16, 32, 64, 128], WMMAInTypes, WMMAInTypes, WMMAOutTypes,
    (ins DefaultValuedAttr<AMDGPU_OneOf<[0, 1]>, "0">:$subwordOffset, UnitAttr:$unsignedA,
         UnitAttr:$unsignedB, UnitAttr:$clamp)> {
  let description = [{
    On gfx11, 16-bit results take every other element, from subwordOffset on. The unsigned
    flags and clamp, which saturates, are for integers.
  }];
  let assemblyFormat = AMDGPU_ProductFormat<"attr-dict">.result;
}

def ScaledWMMAInTypes : AnyTypeOf<[
    AMDGPU_Vec<[64], [F8E5M2, F8E4M3FN]>, AMDGPU_Vec<[64], [F6E2M3FN, F6E3M2FN]>,
    AMDGPU_Vec<[64, 128], [F4E2M1FN]>]>;
def ScaledWMMAOutTypes : AnyTypeOf<[AMDGPU_Vec<[8, 16], [F32]>]>;
defvar AMDGPU_wmmaScales = AMDGPU_Vec<[4, 8], [F8E8M0FNU, F8E4M3FN]>;
def AMDGPU_ScaledWMMAOp : AMDGPU_MatrixOp<"scaled_wmma",
    "A * B + C on gfx1250, with each block of a factor times its own scale",
    [16, 32], [16], [128], ScaledWMMAInTypes, ScaledWMMAInTypes, ScaledWMMAOutTypes,
    (ins AMDGPU_wmmaScales:$scaleA, AMDGPU_OneOf<[0, 16]>:$a_first_scale_lane,
         AMDGPU_wmmaScales:$scaleB, AMDGPU_OneOf<[0, 16]>:$b_first_scale_lane)> {
  let description = "Four scales make blocks of 32 elements, and eight make blocks of 16.";
  let assemblyFormat = AMDGPU_ScaledFormat<"scale">.result;
}

// ---- Copies to and from LDS

defvar AMDGPU_source = (ins Arg<AnyMemRef, "", [MemRead]>:$src, Variadic<Index>:$srcIndices);

class AMDGPU_CopyToLDSOp<string mnemonic, string doc, dag rest = (ins), string format = "">
    : AMDGPU_Op<mnemonic, doc, [AttrSizedOperandSegments]> {
  let arguments = !con(AMDGPU_source,
                       (ins Arg<AnyMemRef, "", [MemWrite]>:$dst, Variadic<Index>:$dstIndices,
                            TypeAttr:$transferType), rest);
  let assemblyFormat = "$src `[` $srcIndices `]` `,` $dst `[` $dstIndices `]` " # format
      # " attr-dict `:` $transferType `,` type($src) `,` type($dst)";
  let hasVerifier = 1;
  let hasCanonicalizer = 1;
}
def AMDGPU_GatherToLDSOp : AMDGPU_CopyToLDSOp<"gather_to_lds",
    "Copy a transferType from each lane's own address to consecutive places in LDS">;
// Not in MLIR 22.
def AMDGPU_GlobalLoadAsyncToLDSOp : AMDGPU_CopyToLDSOp<"global_load_async_to_lds",
    "Start copying a transferType per lane from global memory to LDS",
    (ins Optional<I1>:$mask), "(`,` $mask^)?"> {
  let description = [{
    The type has 8, 32, 64 or 128 bits. A lane whose mask is false writes nothing.
    Needs gfx1250.
  }];
}

def AMDGPU_TransposeLoadOp : AMDGPU_Op<"transpose_load",
    "Load a matrix tile from LDS and transpose it across the wave's lanes",
    [SameVariadicOperandSize]> {
  let arguments = AMDGPU_source;
  let results = (outs AnyTypeOf<[AnyVectorOfNonZeroRank]>:$result);
  let assemblyFormat = "$src `[` $srcIndices `]` attr-dict `:` type($src) `->` type($result)";
  let hasVerifier = 1;
}

// ---- The tensor data mover of gfx1250: a base, then a descriptor, then a copy

class AMDGPU_BaseOp<string mnemonic, string copy, Type base>
    : AMDGPU_Op<mnemonic, "Pair the global and the LDS address at which " # copy # " starts",
                [Pure, AttrSizedOperandSegments, AllElementTypesMatch<["global", "lds"]>]> {
  let arguments = (ins AnyMemRef:$global, Variadic<Index>:$global_indices,
                       AnyMemRef:$lds, Variadic<Index>:$lds_indices);
  let results = (outs base:$base);
  let assemblyFormat = [{
    $global `[` $global_indices `]` `,` $lds `[` $lds_indices `]` attr-dict
    `:` type($global) `,` type($lds) `->` type(results)
  }];
  let hasVerifier = 1;
}
def AMDGPU_MakeDmaBaseOp : AMDGPU_BaseOp<"make_dma_base", "a tile's copy", AMDGPU_TDMBaseType>;
def AMDGPU_MakeGatherDmaBaseOp
    : AMDGPU_BaseOp<"make_gather_dma_base", "a copy of rows", AMDGPU_TDMGatherBaseType>;

// A list whose entries are each a constant or an operand.
class AMDGPU_MixedList<string keyword, string space, string noun> {
  list<string> names = [space # "_dynamic_" # noun, space # "_static_" # noun];
  dag args = !dag(ins, [Variadic<Index>, DenseI64ArrayAttr], names);
  string format = " `" # keyword # "` custom<DynamicIndexList>($"
                  # !interleave(names, ", $") # ")";
}
defvar AMDGPU_extents = [AMDGPU_MixedList<"globalSize", "global", "sizes">,
                         AMDGPU_MixedList<"globalStride", "global", "strides">,
                         AMDGPU_MixedList<"sharedSize", "shared", "sizes">];

def AMDGPU_WorkgroupMask : AMDGPU_Fixed<16, [I1]>,
    BuildableType<!strconcat("::mlir::VectorType::get({16}, ", I1.builderCall, ")")>;

class AMDGPU_DescriptorOp<string mnemonic, string doc, dag first, string operands, string types>
    : AMDGPU_Op<mnemonic, doc, [Pure, AttrSizedOperandSegments]> {
  let description = [{
    globalSize and globalStride describe the whole tensor and sharedSize the tile, in
    elements and outermost dimension first.

    - padShared leaves gaps in LDS.
    - workgroupMask sends a load to several workgroups of the cluster.
    - atomicBarrier is arrived at when the copy is complete.
    - iterate repeats the copy, advancing both addresses each time.
  }];
  let arguments = !con(
      !foldl(first, AMDGPU_extents, earlier, extent, !con(earlier, extent.args)),
      (ins Optional<AMDGPU_WorkgroupMask>:$workgroup_mask, Optional<I1>:$early_timeout,
           Optional<I32>:$pad_amount, Optional<I32>:$pad_interval,
           Optional<AnyMemRef>:$atomic_barrier_address,
           Variadic<Index>:$atomic_barrier_indices, Optional<Index>:$global_increment,
           Optional<I32>:$lds_increment, Optional<Index>:$iteration_count));
  let results = (outs AMDGPU_TDMDescriptorType:$desc);
  let assemblyFormat = !foldl(operands, AMDGPU_extents, text, extent, text # extent.format) # [{
    (`padShared` `(` $pad_amount^ `every` $pad_interval `)`)?
    (`workgroupMask` $workgroup_mask^ (`earlyTimeout` $early_timeout^)?)?
    (`atomicBarrier` `(` $atomic_barrier_address^ `[` $atomic_barrier_indices `]`
                         `:` type($atomic_barrier_address) `)`)?
    (`iterate` $global_increment^ `,` $lds_increment `,` $iteration_count)?
    attr-dict `:` qualified(type($base)) }] # types # " `->` type(results)";
  let hasVerifier = 1;
  let hasFolder = 1;
}
def AMDGPU_MakeDmaDescriptorOp : AMDGPU_DescriptorOp<"make_dma_descriptor",
    "Describe the copy of a tile of up to five dimensions",
    (ins AMDGPU_TDMBaseType:$base), "$base", "">;
def AMDGPU_MakeGatherDmaDescriptorOp : AMDGPU_DescriptorOp<"make_gather_dma_descriptor",
    "Describe the copy of the rows that indices lists",
    (ins AMDGPU_TDMGatherBaseType:$base,
         AnyTypeOf<[VectorOfMinMaxLengthAndType<1, 8, [I32]>,
                    VectorOfMinMaxLengthAndType<1, 16, [I16]>]>:$indices),
    "$base `[` $indices `]`", "`,` type($indices)">;

class AMDGPU_TensorCopyOp<string mnemonic, string way>
    : AMDGPU_Op<mnemonic, "Start the described copy " # way,
                [MemoryEffects<[MemWrite, MemRead]>]> {
  let arguments = (ins AMDGPU_TDMDescriptorType:$desc);
  let assemblyFormat = "$desc attr-dict `:` qualified(type($desc))";
}
def AMDGPU_TensorLoadToLDSOp
    : AMDGPU_TensorCopyOp<"tensor_load_to_lds", "from global memory to LDS">;
def AMDGPU_TensorStoreFromLDSOp
    : AMDGPU_TensorCopyOp<"tensor_store_from_lds", "from LDS to global memory">;

// ---- Barriers in LDS. Not in MLIR 22.

// An op may take one more operand, `count`, of type `countType`.
class AMDGPU_BarrierOp<string mnemonic, string doc, bit returnsState = 0, string count = "",
                       Type countType = I32> : AMDGPU_Op<mnemonic, doc> {
  let description = "The barrier is the indexed element of a memref in LDS. Needs gfx1250.";
  let arguments = !con(
      (ins Arg<MemRefOf<[AMDGPU_DsBarrierStateType]>, "", [MemRead, MemWrite]>:$base,
           Variadic<Index>:$indices),
      !if(!empty(count), (ins), !dag(ins, [countType], [count])));
  let results = !if(returnsState, (outs AMDGPU_DsBarrierStateType:$out), (outs));
  let assemblyFormat = "$base `[` $indices `]`" # !if(!empty(count), "", " `,` $" # count)
      # " attr-dict `:` type($base)" # !if(!empty(count), "", " `,` type($" # count # ")")
      # !if(returnsState, " `->` qualified(type($out))", "");
  let hasVerifier = 1;
}
def AMDGPU_DsBarrierInitOp : AMDGPU_BarrierOp<"ds_barrier_init",
    "Set up a barrier that awaits this many arrivals in each phase", count = "participants">;
def AMDGPU_DsBarrierPollStateOp : AMDGPU_BarrierOp<"ds_barrier_poll_state",
    "Read a barrier's state", returnsState = 1>;
def AMDGPU_DsAsyncBarrierArriveOp : AMDGPU_BarrierOp<"ds_async_barrier_arrive",
    "Arrive at a barrier once earlier asynchronous loads are done">;
def AMDGPU_DsBarrierArriveOp : AMDGPU_BarrierOp<"ds_barrier_arrive",
    "Count arrivals at a barrier, and return its earlier state",
    returnsState = 1, count = "count", countType = I64>;

class AMDGPU_StateFieldOp<string name, string doc, Type type = I32>
    : AMDGPU_Op<name, doc, [Pure]> {
  let arguments = (ins AMDGPU_DsBarrierStateType:$state);
  let results = (outs type:$res);
  let assemblyFormat = "$state attr-dict `:` qualified(type($state)) `->` type($res)";
}
def AMDGPU_DsBarrierStatePhaseOp
    : AMDGPU_StateFieldOp<"ds_barrier_state_phase", "A barrier state's phase">;
def AMDGPU_DsBarrierStatePendingCountOp : AMDGPU_StateFieldOp<"ds_barrier_state_pending_count",
    "A barrier state's count of awaited arrivals">;
def AMDGPU_DsBarrierStateInitCountOp : AMDGPU_StateFieldOp<"ds_barrier_state_init_count",
    "The count that each phase of a barrier starts with">;
def AMDGPU_DsBarrierStatePhaseParityOp : AMDGPU_StateFieldOp<"ds_barrier_state_phase_parity",
    "The lowest bit of a barrier state's phase", I1>;

// ---- Bit layouts. tdgen makes a table of each; MLIR's own tools pass them by.

// A value is stored as (its logarithm, or itself divided by 2^shift) minus bias.
class BitEncoding<bit log2_ = 0, int shift_ = 0, int bias_ = 0> {
  bit log2 = log2_;
  int shift = shift_;
  int bias = bias_;
}

// A field exists while the flags in `when` are set and those in `unless` are clear. Two
// fields may share bits, or a name, only if they never exist together.
class BitField<string name_, int group_, int offset_, int width_,
               BitEncoding encoding_ = BitEncoding<>, list<string> when_ = [],
               list<string> unless_ = []> {
  string name = name_;
  int group = group_;
  int offset = offset_;
  int width = width_;
  BitEncoding encoding = encoding_;
  list<string> when = when_;
  list<string> unless = unless_;
  int default = ?;
}

class PresetBitField<string name_, int group_, int offset_, int width_, int value>
    : BitField<name_, group_, offset_, width_> {
  let default = value;
}

// `groups` gives the number of words in each group. Bit 0 is the lowest of the first word.
class BitLayout<Dialect dialect_, string name_, list<int> groups_, list<BitField> fields_> {
  Dialect dialect = dialect_;
  string name = name_;
  int wordWidth = 32;
  list<int> groups = groups_;
  list<BitField> fields = fields_;
}

defvar AMDGPU_plain = BitEncoding<>;
defvar AMDGPU_lessOne = BitEncoding<bias_ = 1>;
defvar AMDGPU_log2 = BitEncoding<log2_ = 1>;
defvar AMDGPU_log2LessOne = BitEncoding<log2_ = 1, bias_ = 1>;
defvar AMDGPU_eighth = BitEncoding<shift_ = 3>;

// Sizes, strides and tiles are numbered from the innermost dimension, whose stride is 1.
def AMDGPU_TDMDescriptorLayout : BitLayout<AMDGPU_Dialect, "tdm_descriptor", [4, 8, 4, 4],
    !listconcat([
  //       name               group offset width
  PresetBitField<"count",      0,    0,  2, value = 1>,
  BitField<"wide_rows",        0,   30,  1>,
  BitField<"gather",           0,   31,  1>,
  BitField<"lds_address",      0,   32, 32>,
  BitField<"global_address",   0,   64, 57>,
  PresetBitField<"type",       0,  126,  2, value = 2>,

  BitField<"workgroup_mask",   1,    0, 16>,
  BitField<"element_bytes",    1,   16,  2, AMDGPU_log2>,
  BitField<"barrier",          1,   18,  1>,
  BitField<"iterate",          1,   19,  1>,
  BitField<"pad",              1,   20,  1>,
  BitField<"early_timeout",    1,   21,  1>,
  BitField<"pad_interval",     1,   22,  3, AMDGPU_log2LessOne, ["pad"]>,
  BitField<"pad_amount",       1,   25,  7, AMDGPU_lessOne, ["pad"]>,
  BitField<"barrier_address",  1,   32, 16, AMDGPU_eighth, ["barrier"]>,
  BitField<"size0",            1,   48, 32>,
  BitField<"size1",            1,   80, 32>,
  BitField<"tile0",            1,  112, 16>,
  BitField<"tile1",            1,  128, 16, unless_ = ["gather"]>,
  BitField<"row_count",        1,  128, 16, when_ = ["gather"]>,
  BitField<"tile2",            1,  144, 16>,
  BitField<"stride1",          1,  160, 48>,
  BitField<"stride2",          1,  208, 48>,

  BitField<"size2",            2,    0, 32, unless_ = ["gather"]>,
  BitField<"size3",            2,   32, 32, unless_ = ["gather", "iterate"]>,
  BitField<"stride3",          2,   64, 48, unless_ = ["gather", "iterate"]>,
  BitField<"tile3",            2,  112, 16, unless_ = ["gather", "iterate"]>,
  BitField<"lds_increment",    2,   32, 32, AMDGPU_plain, ["iterate"], ["gather"]>,
  BitField<"global_increment", 2,   64, 48, AMDGPU_plain, ["iterate"], ["gather"]>,
  BitField<"iteration_count",  2,  112, 16, AMDGPU_lessOne, ["iterate"], ["gather"]>,

  BitField<"stride4",          3,    0, 48, unless_ = ["gather"]>,
  BitField<"size4",            3,   48, 32, unless_ = ["gather"]>,
  BitField<"tile4",            3,   80, 16, unless_ = ["gather"]>],

  // A gather fills groups 2 and 3 with the numbers of its rows: 8 wide ones or 16 narrow.
  !foreach(i, !range(8),
           BitField<"row" # i, !add(2, !div(i, 4)), !mul(!and(i, 3), 32), 32, AMDGPU_plain,
                    ["gather", "wide_rows"]>),
  !foreach(i, !range(16),
           BitField<"row" # i, !add(2, !div(i, 8)), !mul(!and(i, 7), 16), 16, AMDGPU_plain,
                    ["gather"], ["wide_rows"]>))>;

let wordWidth = 64 in
  def AMDGPU_DsBarrierStateLayout : BitLayout<AMDGPU_Dialect, "ds_barrier_state", [1], [
    BitField<"pending_count", 0,  0, 29>,
    BitField<"phase",         0, 29,  3>,
    BitField<"init_count",    0, 32, 32>]>;

// ---- Tables for the lowering to rocdl. tdgen puts them in the package's TABLES.

#ifndef DIALECT_TABLE_ROW
#define DIALECT_TABLE_ROW
// Every other field of a record that derives from this class is a column of its table.
class DialectTableRow<Dialect dialect_, string table_> {
  Dialect dialect = dialect_;
  string table = table_;
}
#endif

// Other names for chips. A generic one can do only what all of its chips can, and ROCm's
// device library takes it for the first of them.
class AMDGPU_ChipName<list<string> names_, list<string> versions>
    : DialectTableRow<AMDGPU_Dialect, "chip_name"> {
  list<string> names = names_;
  list<string> chips = !foreach(version, versions, "gfx" # version);
}
def : AMDGPU_ChipName<["gfx9-generic"],    ["900", "902", "904", "906", "909", "90c"]>;
def : AMDGPU_ChipName<["gfx9-4-generic"],  ["942", "950"]>;
def : AMDGPU_ChipName<["gfx10-1-generic"], !foreach(i, !range(4), "101" # i)>;
def : AMDGPU_ChipName<["gfx10-3-generic"], !foreach(i, !range(7), "103" # i)>;
def : AMDGPU_ChipName<["gfx11-generic"],
                      ["1103", "1100", "1101", "1102", "1150", "1151", "1152", "1153"]>;
def : AMDGPU_ChipName<["gfx12-generic"],   ["1200", "1201"]>;
foreach row = [["600", "tahiti"], ["601", "pitcairn", "verde"], ["602", "hainan", "oland"],
               ["700", "kaveri"], ["701", "hawaii"], ["703", "kabini", "mullins"],
               ["704", "bonaire"], ["801", "carrizo"], ["802", "iceland", "tonga"],
               ["803", "fiji", "polaris10", "polaris11"], ["805", "tongapro"],
               ["810", "stoney"]] in
  def : AMDGPU_ChipName<!tail(row), [row[0]]>;

// What some chips can do. Chips are ordered by version, and `+` takes in all later ones.
class AMDGPU_Feature<list<string> chips_> : DialectTableRow<AMDGPU_Dialect, "chip_feature"> {
  string feature = !subst("AMDGPU_has_", "", NAME);
  list<string> chips = chips_;
}
def AMDGPU_has_wave32            : AMDGPU_Feature<["gfx1010+"]>;
def AMDGPU_has_wave64            : AMDGPU_Feature<["gfx600 to gfx1201"]>;

def AMDGPU_has_mfma              : AMDGPU_Feature<["gfx908", "gfx90a", "gfx942 to gfx950"]>;
def AMDGPU_has_early_mfma        : AMDGPU_Feature<["gfx908", "gfx90a"]>;
def AMDGPU_has_cdna2_mfma        : AMDGPU_Feature<["gfx90a", "gfx942 to gfx950"]>;
def AMDGPU_has_cdna3_mfma        : AMDGPU_Feature<["gfx942 to gfx950"]>;
def AMDGPU_has_xf32_mfma         : AMDGPU_Feature<["gfx942"]>;
def AMDGPU_has_cdna4_mfma        : AMDGPU_Feature<["gfx950"]>;
def AMDGPU_has_wmma              : AMDGPU_Feature<["gfx1100 to gfx1201"]>;
def AMDGPU_has_wmma_subwords     : AMDGPU_Feature<["gfx1100 to gfx1153"]>;
def AMDGPU_has_rdna4_wmma        : AMDGPU_Feature<["gfx1200 to gfx1201"]>;
def AMDGPU_has_deep_wmma         : AMDGPU_Feature<["gfx1250+"]>;

def AMDGPU_has_fp8               : AMDGPU_Feature<["gfx942 to gfx950", "gfx1200+"]>;
def AMDGPU_has_fnuz_floats       : AMDGPU_Feature<["gfx942"]>;
def AMDGPU_has_ocp_floats        : AMDGPU_Feature<["gfx950", "gfx1200+"]>;
def AMDGPU_has_scaled_pairs      : AMDGPU_Feature<["gfx950"]>;
def AMDGPU_has_scaled_tiles      : AMDGPU_Feature<["gfx1250+"]>;

def AMDGPU_has_buffers           : AMDGPU_Feature<["gfx900+"]>;
def AMDGPU_has_gcn_buffers       : AMDGPU_Feature<["gfx600 to gfx950"]>;
def AMDGPU_has_rdna_buffers      : AMDGPU_Feature<["gfx1010 to gfx1201"]>;
def AMDGPU_has_large_buffers     : AMDGPU_Feature<["gfx1250+"]>;
def AMDGPU_has_cache_swizzle     : AMDGPU_Feature<["gfx942 to gfx950"]>;
// A chip without one of these gets a loop around a compare-and-swap.
def AMDGPU_has_atomic_fadd_f32   : AMDGPU_Feature<["gfx908", "gfx90a", "gfx942 to gfx950",
                                                   "gfx1100+"]>;
def AMDGPU_has_atomic_fadd_f16   : AMDGPU_Feature<["gfx908", "gfx90a", "gfx942 to gfx950",
                                                   "gfx1200+"]>;
def AMDGPU_has_atomic_fadd_bf16  : AMDGPU_Feature<["gfx950", "gfx1200+"]>;
def AMDGPU_has_returning_fadd    : AMDGPU_Feature<["gfx90a", "gfx942 to gfx950", "gfx1100+"]>;
def AMDGPU_has_atomic_fmax_f32   : AMDGPU_Feature<["gfx600 to gfx705", "gfx1010+"]>;
def AMDGPU_has_atomic_fmax_f64   : AMDGPU_Feature<["gfx600 to gfx705", "gfx90a",
                                                   "gfx942 to gfx1036", "gfx1250+"]>;

def AMDGPU_has_load_to_lds       : AMDGPU_Feature<["gfx900 to gfx1036"]>;
def AMDGPU_has_wide_load_to_lds  : AMDGPU_Feature<["gfx950"]>;
def AMDGPU_has_transpose_load    : AMDGPU_Feature<["gfx950"]>;
def AMDGPU_has_rdna_transposes   : AMDGPU_Feature<["gfx1250+"]>;
def AMDGPU_has_async_copies      : AMDGPU_Feature<["gfx1250+"]>;

def AMDGPU_has_dpp               : AMDGPU_Feature<["gfx801+"]>;
def AMDGPU_has_wave_dpp          : AMDGPU_Feature<["gfx801 to gfx950"]>;
def AMDGPU_has_bpermute          : AMDGPU_Feature<["gfx801+"]>;
// In a wave of 64 lanes, ds_bpermute keeps to each half, and v_permlane64 swaps the halves.
def AMDGPU_has_half_bpermute     : AMDGPU_Feature<["gfx1010 to gfx1153"]>;
def AMDGPU_has_half_swap         : AMDGPU_Feature<["gfx1100+"]>;
def AMDGPU_has_row_swaps         : AMDGPU_Feature<["gfx950+"]>;
def AMDGPU_has_row_swap_16       : AMDGPU_Feature<["gfx950", "gfx1250+"]>;
def AMDGPU_has_row_swap_32       : AMDGPU_Feature<["gfx950"]>;

// Without it, LLVM waits for all of memory before each barrier that it can see.
def AMDGPU_has_back_off_barrier  : AMDGPU_Feature<["gfx90a", "gfx942+"]>;
def AMDGPU_has_split_barrier     : AMDGPU_Feature<["gfx1200+"]>;
def AMDGPU_has_lds_barriers      : AMDGPU_Feature<["gfx1250+"]>;
def AMDGPU_has_gfx6_waitcnt      : AMDGPU_Feature<["gfx600 to gfx810"]>;
def AMDGPU_has_gfx9_waitcnt      : AMDGPU_Feature<["gfx900 to gfx950"]>;
def AMDGPU_has_gfx10_waitcnt     : AMDGPU_Feature<["gfx1010 to gfx1036"]>;
def AMDGPU_has_gfx11_waitcnt     : AMDGPU_Feature<["gfx1100 to gfx1153"]>;
def AMDGPU_has_store_waitcnt     : AMDGPU_Feature<["gfx1010 to gfx1153"]>;
def AMDGPU_has_split_waits       : AMDGPU_Feature<["gfx1200+"]>;
def AMDGPU_has_export_wait       : AMDGPU_Feature<["gfx1200 to gfx1201"]>;

// A row that holds on the chips that have a feature.
class AMDGPU_Row<string name, AMDGPU_Feature needs> : DialectTableRow<AMDGPU_Dialect, name> {
  string feature = needs.feature;
}

// What the instructions call a small float, and its number where an operand selects it.
class AMDGPU_Format<string type_, string format_, AMDGPU_Feature needs, int selector_ = -1>
    : AMDGPU_Row<"float_format", needs> {
  string type = type_;
  string format = format_;
  int selector = selector_;
}
def : AMDGPU_Format<"f8E4M3FNUZ", "fp8", AMDGPU_has_fnuz_floats>;
def : AMDGPU_Format<"f8E5M2FNUZ", "bf8", AMDGPU_has_fnuz_floats>;
def : AMDGPU_Format<"f8E4M3FN",   "fp8", AMDGPU_has_ocp_floats, 0>;
def : AMDGPU_Format<"f8E5M2",     "bf8", AMDGPU_has_ocp_floats, 1>;
def : AMDGPU_Format<"f6E2M3FN",   "fp6", AMDGPU_has_ocp_floats, 2>;
def : AMDGPU_Format<"f6E3M2FN",   "bf6", AMDGPU_has_ocp_floats, 3>;
def : AMDGPU_Format<"f4E2M1FN",   "fp4", AMDGPU_has_ocp_floats, 4>;
defvar AMDGPU_bytes = ["fp8", "bf8"];
defvar AMDGPU_smallFloats = ["fp8", "bf8", "fp6", "bf6", "fp4"];

// The rocdl op for a matrix product; the first row that fits wins. `a` and `b` list the
// formats that a factor may have, and the op takes a factor as elements of `carrier`.
class AMDGPU_Product<string family_, string shape_, int blocks_, list<string> a_,
                     list<string> b_, string c_, string carrier_, string name,
                     AMDGPU_Feature needs> : AMDGPU_Row<"matrix_product", needs> {
  string family = family_;
  string shape = shape_;
  int blocks = blocks_;
  list<string> a = a_;
  list<string> b = b_;
  string c = c_;
  string carrier = carrier_;
  string op = "rocdl." # name;
}

// Products whose factors have one format, in ops named FAMILY.C.SHAPE and then `suffix`.
multiclass AMDGPU_Products<string family, AMDGPU_Feature needs, string ab, string c,
                           string carrier, string suffix, list<string> shapes,
                           list<int> blocks = !listsplat(1, !size(shapes))> {
  foreach i = !range(shapes) in
    def : AMDGPU_Product<family, shapes[i], blocks[i], [ab], [ab], c, carrier,
                         family # "." # c # "." # shapes[i] # suffix, needs>;
}
// The same for each way to pair fp8 and bf8.
multiclass AMDGPU_ByteProducts<string family, AMDGPU_Feature needs, string c, string carrier,
                               string between, list<string> shapes> {
  foreach a = AMDGPU_bytes in
    foreach b = AMDGPU_bytes in
      foreach shape = shapes in
        def : AMDGPU_Product<family, shape, 1, [a], [b], c, carrier,
                             family # "." # c # "." # shape # "." # a # between # b, needs>;
}

defm : AMDGPU_Products<"mfma", AMDGPU_has_mfma, "f32", "f32", "f32", "f32",
    ["32x32x1", "16x16x1", "4x4x1", "32x32x2", "16x16x4"], [2, 4, 16, 1, 1]>;
defm : AMDGPU_Products<"mfma", AMDGPU_has_mfma, "f16", "f32", "f16", "f16",
    ["32x32x4", "16x16x4", "4x4x4", "32x32x8", "16x16x16"], [2, 4, 16, 1, 1]>;
defm : AMDGPU_Products<"mfma", AMDGPU_has_early_mfma, "bf16", "f32", "i16", "bf16",
    ["32x32x2", "16x16x2", "4x4x2", "32x32x4", "16x16x8"], [2, 4, 16, 1, 1]>;
defm : AMDGPU_Products<"mfma", AMDGPU_has_mfma, "i8", "i32", "i32", "i8",
    ["32x32x4", "16x16x4", "4x4x4"], [2, 4, 16]>;
defm : AMDGPU_Products<"mfma", AMDGPU_has_early_mfma, "i8", "i32", "i32", "i8",
    ["32x32x8", "16x16x16"]>;
defm : AMDGPU_Products<"mfma", AMDGPU_has_cdna2_mfma, "bf16", "f32", "i16", "bf16.1k",
    ["32x32x4", "16x16x4", "4x4x4", "32x32x8", "16x16x16"], [2, 4, 16, 1, 1]>;
defm : AMDGPU_Products<"mfma", AMDGPU_has_cdna2_mfma, "f64", "f64", "f64", "f64",
    ["16x16x4", "4x4x4"], [1, 4]>;
// xf32 is f32 under reducePrecision.
defm : AMDGPU_Products<"mfma", AMDGPU_has_xf32_mfma, "xf32", "f32", "f32", ".xf32",
    ["32x32x4", "16x16x8"]>;
defm : AMDGPU_Products<"mfma", AMDGPU_has_cdna3_mfma, "i8", "i32", "i64", ".i8",
    ["32x32x16", "16x16x32"]>;
defm : AMDGPU_ByteProducts<"mfma", AMDGPU_has_cdna3_mfma, "f32", "i64", ".",
    ["32x32x16", "16x16x32"]>;
foreach half = ["f16", "bf16"] in
  defm : AMDGPU_Products<"mfma", AMDGPU_has_cdna4_mfma, half, "f32", half, "." # half,
      ["32x32x16", "16x16x32"]>;
defm : AMDGPU_Products<"mfma", AMDGPU_has_cdna4_mfma, "i8", "i32", "i32", ".i8",
    ["32x32x32", "16x16x64"]>;
foreach shape = ["32x32x64", "16x16x128"] in
  def : AMDGPU_Product<"mfma.scale", shape, 1, AMDGPU_smallFloats, AMDGPU_smallFloats, "f32",
      "i32", "mfma.scale.f32." # shape # ".f8f6f4", AMDGPU_has_cdna4_mfma>;

foreach half = ["f16", "bf16"] in {
  defm : AMDGPU_Products<"smfmac", AMDGPU_has_cdna3_mfma, half, "f32",
      !subst("bf16", "i16", half), "." # half, ["32x32x16", "16x16x32"]>;
  defm : AMDGPU_Products<"smfmac", AMDGPU_has_cdna4_mfma, half, "f32", half, "." # half,
      ["32x32x32", "16x16x64"]>;
}
defm : AMDGPU_Products<"smfmac", AMDGPU_has_cdna3_mfma, "i8", "i32", "i32", ".i8",
    ["32x32x32", "16x16x64"]>;
defm : AMDGPU_ByteProducts<"smfmac", AMDGPU_has_cdna3_mfma, "f32", "i32", ".",
    ["32x32x32", "16x16x64"]>;
defm : AMDGPU_Products<"smfmac", AMDGPU_has_cdna4_mfma, "i8", "i32", "i32", ".i8",
    ["32x32x64", "16x16x128"]>;
defm : AMDGPU_ByteProducts<"smfmac", AMDGPU_has_cdna4_mfma, "f32", "i32", ".",
    ["32x32x64", "16x16x128"]>;

foreach half = ["f16", "bf16"] in
  foreach c = ["f32", half] in {
    defm : AMDGPU_Products<"wmma", AMDGPU_has_wmma, half, c, !subst("bf16", "i16", half),
        "." # half, ["16x16x16"]>;
    defm : AMDGPU_Products<"wmma", AMDGPU_has_deep_wmma, half, c, half, "." # half,
        ["16x16x32"]>;
  }
defm : AMDGPU_Products<"wmma", AMDGPU_has_wmma, "i8", "i32", "i32", ".iu8", ["16x16x16"]>;
defm : AMDGPU_Products<"wmma", AMDGPU_has_wmma, "i4", "i32", "i32", ".iu4", ["16x16x16"]>;
defm : AMDGPU_Products<"wmma", AMDGPU_has_rdna4_wmma, "i4", "i32", "i32", ".iu4", ["16x16x32"]>;
defm : AMDGPU_ByteProducts<"wmma", AMDGPU_has_rdna4_wmma, "f32", "i32", "_", ["16x16x16"]>;
defm : AMDGPU_Products<"wmma", AMDGPU_has_deep_wmma, "f32", "f32", "f32", ".f32", ["16x16x4"]>;
defm : AMDGPU_Products<"wmma", AMDGPU_has_deep_wmma, "i8", "i32", "i32", ".iu8", ["16x16x64"]>;
foreach c = ["f32", "f16"] in
  defm : AMDGPU_ByteProducts<"wmma", AMDGPU_has_deep_wmma, c, "i32", "_",
      ["16x16x64", "16x16x128"]>;
// One scale serves 32 elements, or 16.
foreach family = ["wmma.scale", "wmma.scale16"] in {
  def : AMDGPU_Product<family, "16x16x128", 1, AMDGPU_smallFloats, AMDGPU_smallFloats, "f32",
      "i32", family # ".f32.16x16x128.f8f6f4", AMDGPU_has_deep_wmma>;
  defm : AMDGPU_Products<family, AMDGPU_has_deep_wmma, "fp4", "f32", "i32", ".f4",
      ["32x16x128"]>;
}

// The rocdl op that converts `length` floats at once, for the amdgpu op `source`.
class AMDGPU_Conversion<string source_, string small_, string wide_, int length_, string name,
                        AMDGPU_Feature needs> : AMDGPU_Row<"float_conversion", needs> {
  string source = "amdgpu." # source_;
  string small = small_;
  string wide = wide_;
  int length = length_;
  string op = "rocdl.cvt." # name;
}
foreach small = AMDGPU_bytes in {
  def : AMDGPU_Conversion<"ext_packed_fp8", small, "f32", 1, "f32." # small, AMDGPU_has_fp8>;
  def : AMDGPU_Conversion<"ext_packed_fp8", small, "f32", 2, "pk.f32." # small, AMDGPU_has_fp8>;
  def : AMDGPU_Conversion<"packed_trunc_2xfp8", small, "f32", 2, "pk." # small # ".f32",
                          AMDGPU_has_fp8>;
  def : AMDGPU_Conversion<"packed_stoch_round_fp8", small, "f32", 1, "sr." # small # ".f32",
                          AMDGPU_has_fp8>;
}
foreach wide = ["f32", "f16", "bf16"] in {
  foreach small = ["fp8", "bf8", "fp4"] in {
    def : AMDGPU_Conversion<"scaled_ext_packed", small, wide, 2,
                            "scalef32.pk." # wide # "." # small, AMDGPU_has_scaled_pairs>;
    def : AMDGPU_Conversion<"packed_scaled_trunc", small, wide, 2,
                            "scalef32.pk." # small # "." # wide, AMDGPU_has_scaled_pairs>;
    def : AMDGPU_Conversion<"scaled_ext_packed_matrix", small, wide, 8,
                            "scale.pk8." # wide # "." # small, AMDGPU_has_scaled_tiles>;
  }
  foreach small = ["fp6", "bf6"] in
    def : AMDGPU_Conversion<"scaled_ext_packed_matrix", small, wide, 16,
                            "scale.pk16." # wide # "." # small, AMDGPU_has_scaled_tiles>;
}

// The rocdl op that loads and transposes elements of `width` bits.
class AMDGPU_Transposer<int width_, string name, AMDGPU_Feature needs>
    : AMDGPU_Row<"transpose_load", needs> {
  int width = width_;
  string op = "rocdl." # name;
}
foreach size = [[4, 64], [6, 96], [8, 64], [16, 64]] in
  def : AMDGPU_Transposer<size[0], "ds.read.tr" # size[0] # ".b" # size[1],
                          AMDGPU_has_transpose_load>;
foreach size = [[4, 64], [6, 96], [8, 64], [16, 128]] in
  def : AMDGPU_Transposer<size[0], "ds.load.tr" # size[0] # ".b" # size[1],
                          AMDGPU_has_rdna_transposes>;

// The last word of a buffer's resource, with bounds checks and without. Where no flag turns
// them off, the buffer gets `unchecked_size` instead.
class AMDGPU_BufferFlags<AMDGPU_Feature needs, int on, int off, int size = 0>
    : AMDGPU_Row<"buffer_flags", needs> {
  int checked = on;
  int unchecked = off;
  int unchecked_size = size;
}
def : AMDGPU_BufferFlags<AMDGPU_has_gcn_buffers,   0x00027000, 0x00027000>;
def : AMDGPU_BufferFlags<AMDGPU_has_rdna_buffers,  0x31027000, 0x21027000>;
def : AMDGPU_BufferFlags<AMDGPU_has_large_buffers, 0, 0, size = !sub(!shl(1, 45), 1)>;

// A field of s_waitcnt: the counters that share it, and its bits from the lowest on.
class AMDGPU_WaitField<AMDGPU_Feature needs, list<string> counters_, list<int> places_>
    : AMDGPU_Row<"wait_field", needs> {
  list<string> counters = counters_;
  list<int> places = places_;
}
multiclass AMDGPU_Waitcnt<AMDGPU_Feature needs, list<int> memory, list<int> exp, list<int> ds,
                          list<string> accesses = ["load", "store"]> {
  def : AMDGPU_WaitField<needs, accesses, memory>;
  def : AMDGPU_WaitField<needs, ["exp"], exp>;
  def : AMDGPU_WaitField<needs, ["ds"], ds>;
}
defm : AMDGPU_Waitcnt<AMDGPU_has_gfx6_waitcnt,  [0, 1, 2, 3],         [4, 5, 6], !range(8, 12)>;
defm : AMDGPU_Waitcnt<AMDGPU_has_gfx9_waitcnt,  [0, 1, 2, 3, 14, 15], [4, 5, 6], !range(8, 12)>;
// These chips count stores apart, for s_waitcnt_vscnt.
defm : AMDGPU_Waitcnt<AMDGPU_has_gfx10_waitcnt, [0, 1, 2, 3, 14, 15], [4, 5, 6], !range(8, 14),
                      ["load"]>;
defm : AMDGPU_Waitcnt<AMDGPU_has_gfx11_waitcnt, !range(10, 16),       [0, 1, 2], !range(4, 10),
                      ["load"]>;

// Later chips have an instruction for each counter. One that a chip lacks is always zero.
class AMDGPU_WaitOp<string counter_, AMDGPU_Feature needs> : AMDGPU_Row<"wait_op", needs> {
  string counter = counter_;
  string op = "rocdl.s.wait." # counter_ # "cnt";
}
foreach counter = ["ds", "load", "store"] in
  def : AMDGPU_WaitOp<counter, AMDGPU_has_split_waits>;
def : AMDGPU_WaitOp<"exp", AMDGPU_has_export_wait>;
def : AMDGPU_WaitOp<"tensor", AMDGPU_has_async_copies>;

// The control word of each DPP pattern. The op's argument, if it has one, is added.
class AMDGPU_DPPControl<string kind_, int control_, AMDGPU_Feature needs = AMDGPU_has_dpp>
    : AMDGPU_Row<"dpp_control", needs> {
  string kind = kind_;
  int control = control_;
}
def : AMDGPU_DPPControl<"quad_perm",       0x000>;
def : AMDGPU_DPPControl<"row_shl",         0x100>;
def : AMDGPU_DPPControl<"row_shr",         0x110>;
def : AMDGPU_DPPControl<"row_ror",         0x120>;
def : AMDGPU_DPPControl<"wave_shl",        0x130, AMDGPU_has_wave_dpp>;
def : AMDGPU_DPPControl<"wave_rol",        0x134, AMDGPU_has_wave_dpp>;
def : AMDGPU_DPPControl<"wave_shr",        0x138, AMDGPU_has_wave_dpp>;
def : AMDGPU_DPPControl<"wave_ror",        0x13c, AMDGPU_has_wave_dpp>;
def : AMDGPU_DPPControl<"row_mirror",      0x140>;
def : AMDGPU_DPPControl<"row_half_mirror", 0x141>;
def : AMDGPU_DPPControl<"row_bcast_15",    0x142, AMDGPU_has_wave_dpp>;
def : AMDGPU_DPPControl<"row_bcast_31",    0x143, AMDGPU_has_wave_dpp>;

#endif
