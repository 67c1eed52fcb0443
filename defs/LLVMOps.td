// The llvm dialect. Names, arguments and syntax are those of MLIR 22. This file has LLVM's
// instructions; the files that it includes have the rest.

#ifndef LLVMIR_OPS
#define LLVMIR_OPS

include "mlir/Dialect/LLVMIR/LLVMEnums.td"
include "mlir/Dialect/LLVMIR/LLVMOpBase.td"
include "mlir/IR/BuiltinTypeInterfaces.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/FunctionInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/MemorySlotInterfaces.td"
include "mlir/Interfaces/ViewLikeInterface.td"

include "LLVMTypes.inc.td"

defvar LLVM_Ints = LLVM_ScalarOrVectorOf<AnySignlessInteger>;
defvar LLVM_Floats = LLVM_ScalarOrVectorOf<LLVM_AnyFloat>;
defvar LLVM_Pointers = LLVM_ScalarOrVectorOf<LLVM_AnyPointer>;
defvar LLVM_Bools = LLVM_ScalarOrVectorOf<I1>;

class LLVM_Instruction<string mnemonic, string doc, dag args, dag res, string format,
                       list<Trait> traits = []> : LLVM_Op<mnemonic, traits> {
  let summary = doc;
  let arguments = args;
  let results = res;
  let assemblyFormat = !if(!empty(format), ?, format);
  let hasCustomAssemblyFormat = !empty(format);
}

// ---- Flags, and where each is written

class LLVM_Flag<dag flag, list<Trait> interfaces, string prefix = "", string suffix = ""> {
  dag args = flag;
  list<Trait> traits = interfaces;
  string before = prefix;
  string after = suffix;
}
class LLVM_Keyword<string name, string word, Trait interface>
    : LLVM_Flag<!dag(ins, [UnitAttr], [name]), [interface], "(`" # word # "` $" # name # "^)? ">;
def LLVM_NoFlag : LLVM_Flag<(ins), []>;
def LLVM_Exact : LLVM_Keyword<"isExact", "exact", ExactFlagInterface>;
def LLVM_Disjoint : LLVM_Keyword<"isDisjoint", "disjoint", DisjointFlagInterface>;
def LLVM_NonNeg : LLVM_Keyword<"nonNeg", "nneg", NonNegFlagInterface>;
def LLVM_Wraps : LLVM_Flag<(ins LLVM_IntegerOverflowFlagsProp:$overflowFlags),
                           [IntegerOverflowFlagsInterface], suffix = " ($overflowFlags^)?">;
def LLVM_Fastmath : LLVM_Flag<(ins DefaultValuedAttr<LLVM_FastmathFlagsAttr, "{}">:$fastmathFlags),
                              [FastmathFlagsInterface]>;
defvar LLVM_dereferenceable = " (`dereferenceable` `` $dereferenceable^)?";
def LLVM_Dereferenceable : LLVM_Flag<(ins OptionalAttr<LLVM_DereferenceableAttr>:$dereferenceable),
                                     [DereferenceableOpInterface], suffix = LLVM_dereferenceable>;

// ---- Arithmetic

class LLVM_Binary<string mnemonic, string doc, Type type, LLVM_Flag flag,
                  list<Trait> traits = [Pure]>
    : LLVM_Instruction<mnemonic, doc, !con((ins type:$lhs, type:$rhs), flag.args),
          (outs type:$res),
          flag.before # "$lhs `,` $rhs" # flag.after # " attr-dict `:` type($res)",
          [SameOperandsAndResultType] # flag.traits # traits>;

def LLVM_AddOp : LLVM_Binary<"add", "Integer sum", LLVM_Ints, LLVM_Wraps, [Pure, Commutative]>;
def LLVM_SubOp : LLVM_Binary<"sub", "Integer difference", LLVM_Ints, LLVM_Wraps>;
def LLVM_MulOp
    : LLVM_Binary<"mul", "Integer product", LLVM_Ints, LLVM_Wraps, [Pure, Commutative]>;
defvar LLVM_mayTrap = [NoMemoryEffect, ConditionallySpeculatable];
def LLVM_UDivOp : LLVM_Binary<"udiv", "Unsigned quotient", LLVM_Ints, LLVM_Exact, LLVM_mayTrap>;
def LLVM_SDivOp : LLVM_Binary<"sdiv", "Signed quotient", LLVM_Ints, LLVM_Exact, LLVM_mayTrap>;
def LLVM_URemOp : LLVM_Binary<"urem", "Unsigned remainder", LLVM_Ints, LLVM_NoFlag>;
def LLVM_SRemOp : LLVM_Binary<"srem", "Signed remainder", LLVM_Ints, LLVM_NoFlag>;
def LLVM_AndOp : LLVM_Binary<"and", "Bitwise and", LLVM_Ints, LLVM_NoFlag>;
let hasFolder = 1 in
def LLVM_OrOp : LLVM_Binary<"or", "Bitwise or", LLVM_Ints, LLVM_Disjoint>;
def LLVM_XOrOp : LLVM_Binary<"xor", "Bitwise exclusive or", LLVM_Ints, LLVM_NoFlag>;
let hasFolder = 1 in
def LLVM_ShlOp : LLVM_Binary<"shl", "Shift left", LLVM_Ints, LLVM_Wraps>;
def LLVM_LShrOp : LLVM_Binary<"lshr", "Shift right, bringing in zeros", LLVM_Ints, LLVM_Exact>;
def LLVM_AShrOp : LLVM_Binary<"ashr", "Shift right, keeping the sign", LLVM_Ints, LLVM_Exact>;

foreach row = [["FAdd", "fadd", "sum"], ["FSub", "fsub", "difference"], ["FMul", "fmul", "product"],
               ["FDiv", "fdiv", "quotient"], ["FRem", "frem", "remainder"]] in
  def LLVM_ # row[0] # Op
      : LLVM_Binary<row[1], "Floating-point " # row[2], LLVM_Floats, LLVM_Fastmath>;

def LLVM_FNegOp : LLVM_Instruction<"fneg", "Floating-point negation",
    !con((ins LLVM_Floats:$operand), LLVM_Fastmath.args), (outs LLVM_Floats:$res),
    "$operand attr-dict `:` type($res)",
    [Pure, SameOperandsAndResultType, FastmathFlagsInterface]>;

class LLVM_Comparison<string mnemonic, string doc, Attr predicates, Type type, LLVM_Flag flag>
    : LLVM_Instruction<mnemonic, doc,
          !con((ins predicates:$predicate, type:$lhs, type:$rhs), flag.args),
          (outs LLVM_Bools:$res), "",
          [Pure, SameTypeOperands,
           TypesMatchWith<"result type has i1 element type and same shape as operands",
                          "lhs", "res", "::getI1SameShape($_self)">] # flag.traits>;
let hasFolder = 1 in
def LLVM_ICmpOp : LLVM_Comparison<"icmp", "Compare integers or pointers", ICmpPredicate,
                                  AnyTypeOf<[LLVM_Ints, LLVM_Pointers]>, LLVM_NoFlag>;
def LLVM_FCmpOp
    : LLVM_Comparison<"fcmp", "Compare floats", FCmpPredicate, LLVM_Floats, LLVM_Fastmath>;

def LLVM_SelectOp : LLVM_Instruction<"select", "One of two values, by a condition",
    !con((ins LLVM_Bools:$condition, LLVM_Type:$trueValue, LLVM_Type:$falseValue),
         LLVM_Fastmath.args),
    (outs LLVM_Type:$res), "operands attr-dict `:` type($condition) `,` type($res)",
    [Pure, AllTypesMatch<["trueValue", "falseValue", "res"]>, FastmathFlagsInterface,
     SelectLikeOpInterface]>;

def LLVM_FreezeOp : LLVM_Instruction<"freeze", "Some fixed value in place of poison",
    (ins LLVM_Type:$val), (outs LLVM_Type:$res), "$val attr-dict `:` type($val)",
    [Pure, SameOperandsAndResultType]>;

// ---- Casts

class LLVM_Cast<string mnemonic, string doc, Type from, Type to, LLVM_Flag flag = LLVM_NoFlag,
                list<Trait> traits = []>
    : LLVM_Instruction<mnemonic, doc,
          !con((ins from:$arg), flag.args), (outs to:$res),
          flag.before # "$arg" # flag.after # " attr-dict `:` type($arg) `to` type($res)",
          [Pure] # flag.traits # traits>;

let hasVerifier = 1 in {
  let hasFolder = 1 in
  def LLVM_BitcastOp : LLVM_Cast<"bitcast", "The same bits as another type",
      LLVM_AnyNonAggregate, LLVM_AnyNonAggregate, traits = [PromotableOpInterface]>;
  def LLVM_SExtOp : LLVM_Cast<"sext", "Widen with copies of the sign", LLVM_Ints, LLVM_Ints>;
  let hasFolder = 1 in
  def LLVM_ZExtOp : LLVM_Cast<"zext", "Widen with zeros", LLVM_Ints, LLVM_Ints, LLVM_NonNeg>;
}
def LLVM_TruncOp : LLVM_Cast<"trunc", "Keep the low bits", LLVM_Ints, LLVM_Ints, LLVM_Wraps>;
def LLVM_FPExtOp : LLVM_Cast<"fpext", "To a wider float", LLVM_Floats, LLVM_Floats>;
def LLVM_FPTruncOp : LLVM_Cast<"fptrunc", "To a narrower float", LLVM_Floats, LLVM_Floats>;
def LLVM_SIToFPOp : LLVM_Cast<"sitofp", "Signed integer to float", LLVM_Ints, LLVM_Floats>;
def LLVM_UIToFPOp : LLVM_Cast<"uitofp", "Unsigned integer to float",
    LLVM_Ints, LLVM_Floats, LLVM_NonNeg>;
def LLVM_FPToSIOp : LLVM_Cast<"fptosi", "Float to signed integer", LLVM_Floats, LLVM_Ints>;
def LLVM_FPToUIOp : LLVM_Cast<"fptoui", "Float to unsigned integer", LLVM_Floats, LLVM_Ints>;
def LLVM_PtrToIntOp : LLVM_Cast<"ptrtoint", "Pointer to integer", LLVM_Pointers, LLVM_Ints>;
def LLVM_IntToPtrOp : LLVM_Cast<"inttoptr", "Integer to pointer",
    LLVM_Ints, LLVM_Pointers, LLVM_Dereferenceable>;
let hasFolder = 1 in
def LLVM_AddrSpaceCastOp : LLVM_Cast<"addrspacecast", "To another address space",
    LLVM_Pointers, LLVM_Pointers, traits = [PromotableOpInterface, ViewLikeOpInterface]>;

// ---- Constants

let hasFolder = 1 in {
  foreach row = [["Poison", "The poison value", "mlir.poison"],
                 ["Undef", "An undefined value", "mlir.undef"],
                 ["Zero", "The value whose bits are all zero", "mlir.zero"]] in
    let hasVerifier = !eq(row[0], "Zero") in
    def LLVM_ # row[0] # Op : LLVM_Instruction<row[2], row[1], (ins),
        (outs LLVM_Type:$res), "attr-dict `:` type($res)", [Pure, ConstantLike]>;
  let hasVerifier = 1 in
  def LLVM_ConstantOp : LLVM_Instruction<"mlir.constant", "A number, string or aggregate",
      (ins AnyAttr:$value), (outs LLVM_Type:$res), "`(` $value `)` attr-dict `:` type($res)",
      [Pure, ConstantLike]>;
}
def LLVM_NoneTokenOp : LLVM_Instruction<"mlir.none", "The empty token", (ins),
    (outs LLVM_TokenType:$res), "attr-dict `:` type($res)", [Pure]>;

// ---- Vectors and aggregates

class LLVM_IsElement<string noun, string name>
    : TypesMatchWith<noun # " type matches vector element type", "vector", name,
                     "::llvm::cast<::mlir::VectorType>($_self).getElementType()">;
defvar LLVM_lane = "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)";

def LLVM_ExtractElementOp : LLVM_Instruction<"extractelement", "One element of a vector",
    (ins LLVM_AnyVector:$vector, AnySignlessInteger:$position), (outs LLVM_Type:$res),
    LLVM_lane, [Pure, LLVM_IsElement<"result", "res">]>;
def LLVM_InsertElementOp : LLVM_Instruction<"insertelement", "A vector with one element changed",
    (ins LLVM_AnyVector:$vector, LLVM_PrimitiveType:$value, AnySignlessInteger:$position),
    (outs LLVM_AnyVector:$res), !strconcat("$value `,` ", LLVM_lane),
    [Pure, LLVM_IsElement<"argument", "value">, AllTypesMatch<["res", "vector"]>]>;

class LLVM_MemberFormat<string member> {
  string text = "$container `` $position attr-dict `:` type($container) "
      # "custom<InsertExtractValueElementType>(type($" # member
      # "), ref(type($container)), ref($position))";
}

let hasVerifier = 1 in {
  let hasFolder = 1 in
  def LLVM_ShuffleVectorOp : LLVM_Instruction<"shufflevector",
      "Elements picked from two vectors; -1 picks poison",
      (ins LLVM_AnyVector:$v1, LLVM_AnyVector:$v2, DenseI32ArrayAttr:$mask),
      (outs LLVM_AnyVector:$res),
      "$v1 `,` $v2 $mask attr-dict `:` type($v1) "
          # "custom<ShuffleType>(ref(type($v1)), type($res), ref($mask))",
      [Pure, AllTypesMatch<["v1", "v2"]>]>;
  let hasFolder = 1 in
  def LLVM_ExtractValueOp : LLVM_Instruction<"extractvalue", "One member of an aggregate",
      (ins LLVM_AnyAggregate:$container, DenseI64ArrayAttr:$position), (outs LLVM_Type:$res),
      LLVM_MemberFormat<"res">.text, [Pure]>;
  def LLVM_InsertValueOp : LLVM_Instruction<"insertvalue", "An aggregate with one member changed",
      (ins LLVM_AnyAggregate:$container, LLVM_PrimitiveType:$value,
           DenseI64ArrayAttr:$position),
      (outs LLVM_AnyAggregate:$res),
      "$value `,` " # LLVM_MemberFormat<"value">.text,
      [Pure, AllTypesMatch<["container", "res"]>]>;
}

// ---- Memory

class LLVM_Access<string mnemonic, string doc, dag args, dag res, string format,
                  list<Trait> traits = []> : LLVM_MemAccessOpBase<mnemonic, traits> {
  let summary = doc;
  let arguments = !con(args, aliasAttrs);
  let results = res;
  let assemblyFormat = !if(!empty(format), ?, format);
  let hasCustomAssemblyFormat = !empty(format);
}

def LLVM_AtomicCmpXchgType : AnyTypeOf<[AnySignlessInteger, LLVM_AnyPointer]>;
def LLVM_AtomicRMWType : AnyTypeOf<[
    LLVM_AnyFloat, LLVM_AnyPointer, AnySignlessInteger,
    Type<CPred<"!::mlir::LLVM::isScalableVectorType($_self)">,
         "LLVM dialect-compatible fixed-length vector type">]>;

defvar LLVM_aligned = (ins OptionalAttr<I64Attr>:$alignment);
defvar LLVM_scoped = (ins OptionalAttr<StrAttr>:$syncscope);
defvar LLVM_mayBeAtomic = !con(
    (ins UnitAttr:$invariantGroup,
         DefaultValuedAttr<AtomicOrdering, "AtomicOrdering::not_atomic">:$ordering),
    LLVM_scoped);
defvar LLVM_volatile = "(`volatile` $volatile_^)? ";
defvar LLVM_scope = " (`syncscope` `(` $syncscope^ `)`)? ";
defvar LLVM_atomic = !strconcat(" (`atomic`", LLVM_scope, "$ordering^)? ");
defvar LLVM_invariantGroup = "(`invariant_group` $invariantGroup^)?";
defvar LLVM_atomicTypes = " attr-dict `:` qualified(type($ptr)) `,` type($val)";

defvar LLVM_slotUser = [DestructurableAccessorOpInterface, SafeMemorySlotAccessOpInterface];
defvar LLVM_slotAccess = LLVM_slotUser # [PromotableMemOpInterface];
// The effects of a volatile or atomic access are wider than those of a plain one.
defvar LLVM_access = LLVM_slotAccess # [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>];

let hasVerifier = 1 in
def LLVM_AllocaOp : LLVM_Instruction<"alloca", "Room on the stack",
    !con((ins AnySignlessInteger:$arraySize), LLVM_aligned,
         (ins TypeAttr:$elem_type, UnitAttr:$inalloca)),
    (outs Res<LLVM_AnyPointer, "", [MemAlloc<AutomaticAllocationScopeResource>]>:$res), "",
    [PromotableAllocationOpInterface, DestructurableAllocationOpInterface]>;

let hasVerifier = 1 in {
  let hasFolder = 1 in
  def LLVM_GEPOp : LLVM_Instruction<"getelementptr", "The address of an element",
      (ins LLVM_Pointers:$base, Variadic<LLVM_Ints>:$dynamicIndices,
           Arg<DenseI32ArrayAttr,
               "every index, with -2147483648 in the place of each dynamic one">
               :$rawConstantIndices,
           TypeAttr:$elem_type, GEPNoWrapFlagsProp:$noWrapFlags),
      (outs LLVM_Pointers:$res),
      "($noWrapFlags^)? $base `[` custom<GEPIndices>($dynamicIndices, $rawConstantIndices) `]` "
          # "attr-dict `:` functional-type(operands, results) `,` $elem_type",
      LLVM_slotUser # [Pure, PromotableOpInterface, ViewLikeOpInterface]>;

  def LLVM_LoadOp : LLVM_Access<"load", "Read memory",
      !con((ins LLVM_AnyPointer:$addr), LLVM_aligned,
           (ins UnitAttr:$volatile_, UnitAttr:$nontemporal, UnitAttr:$invariant),
           LLVM_mayBeAtomic, LLVM_Dereferenceable.args),
      (outs LLVM_LoadableType:$res),
      !strconcat(LLVM_volatile, "$addr", LLVM_atomic, "(`invariant` $invariant^)? ",
                 LLVM_invariantGroup, LLVM_dereferenceable,
                 " attr-dict `:` qualified(type($addr)) `->` type($res)"),
      LLVM_access # [DereferenceableOpInterface]>;
  def LLVM_StoreOp : LLVM_Access<"store", "Write memory",
      !con((ins LLVM_LoadableType:$value, LLVM_AnyPointer:$addr), LLVM_aligned,
           (ins UnitAttr:$volatile_, UnitAttr:$nontemporal), LLVM_mayBeAtomic),
      (outs),
      !strconcat(LLVM_volatile, "$value `,` $addr", LLVM_atomic, LLVM_invariantGroup,
                 " attr-dict `:` type($value) `,` qualified(type($addr))"),
      LLVM_access>;

  def LLVM_AtomicRMWOp : LLVM_Access<"atomicrmw",
      "Update memory atomically, and give the old value",
      !con((ins AtomicBinOp:$bin_op, LLVM_AnyPointer:$ptr, LLVM_AtomicRMWType:$val,
                AtomicOrdering:$ordering),
           LLVM_scoped, LLVM_aligned, (ins UnitAttr:$volatile_)),
      (outs LLVM_AtomicRMWType:$res),
      !strconcat(LLVM_volatile, "$bin_op $ptr `,` $val", LLVM_scope, "$ordering",
                 LLVM_atomicTypes),
      [TypesMatchWith<"result #0 and operand #1 have the same type", "val", "res", "$_self">]>;
  def LLVM_AtomicCmpXchgOp : LLVM_Access<"cmpxchg",
      "Store `val` if memory holds `cmp`; give the old value and whether it did",
      !con((ins LLVM_AnyPointer:$ptr, LLVM_AtomicCmpXchgType:$cmp, LLVM_AtomicCmpXchgType:$val,
                AtomicOrdering:$success_ordering, AtomicOrdering:$failure_ordering),
           LLVM_scoped, LLVM_aligned, (ins UnitAttr:$weak, UnitAttr:$volatile_)),
      (outs LLVM_AnyStruct:$res),
      !strconcat("(`weak` $weak^)? ", LLVM_volatile, "$ptr `,` $cmp `,` $val", LLVM_scope,
                 "$success_ordering $failure_ordering", LLVM_atomicTypes),
      [TypesMatchWith<"operand #1 and operand #2 have the same type", "val", "cmp", "$_self">,
       TypesMatchWith<"result #0 has an LLVM struct type consisting of the type of operand #2 "
                          # "and a bool", "val", "res", "getValAndBoolStructType($_self)">]>;

  def LLVM_FenceOp : LLVM_Instruction<"fence", "Order the memory accesses around it",
      !con((ins AtomicOrdering:$ordering), LLVM_scoped), (outs),
      LLVM_scope # "$ordering attr-dict">;
}

// ---- Control flow

class LLVM_Jump<string block, string values> {
  string text = "$" # block # " (`(` $" # values # "^ `:` type($" # values # ") `)`)?";
}
defvar LLVM_weights = (ins OptionalAttr<DenseI32ArrayAttr>:$branch_weights);
defvar LLVM_loopHints = (ins OptionalAttr<LoopAnnotationAttr>:$loop_annotation);
defvar LLVM_fork = [AttrSizedOperandSegments, BranchOpInterface, WeightedBranchOpInterface,
                    Pure, Terminator];

def LLVM_BrOp : LLVM_Instruction<"br", "Go to a block",
    !con((ins Variadic<LLVM_Type>:$destOperands), LLVM_loopHints), (outs),
    LLVM_Jump<"dest", "destOperands">.text # " attr-dict",
    [BranchOpInterface, Pure, Terminator]> {
  let successors = (successor AnySuccessor:$dest);
}

def LLVM_CondBrOp : LLVM_Instruction<"cond_br", "Go to one of two blocks",
    !con((ins I1:$condition, Variadic<LLVM_Type>:$trueDestOperands,
              Variadic<LLVM_Type>:$falseDestOperands), LLVM_weights, LLVM_loopHints),
    (outs),
    "$condition (`weights` `(` $branch_weights^ `)`)? `,` "
        # LLVM_Jump<"trueDest", "trueDestOperands">.text # " `,` "
        # LLVM_Jump<"falseDest", "falseDestOperands">.text # " attr-dict",
    LLVM_fork> {
  let successors = (successor AnySuccessor:$trueDest, AnySuccessor:$falseDest);
}

def LLVM_SwitchOp : LLVM_Instruction<"switch", "Go to the block for an integer's value",
    !con((ins AnySignlessInteger:$value, Variadic<AnyType>:$defaultOperands,
              VariadicOfVariadic<AnyType, "case_operand_segments">:$caseOperands,
              OptionalAttr<AnyIntElementsAttr>:$case_values,
              DenseI32ArrayAttr:$case_operand_segments), LLVM_weights),
    (outs),
    "$value `:` type($value) `,` " # LLVM_Jump<"defaultDestination", "defaultOperands">.text
        # " custom<SwitchOpCases>(ref(type($value)), $case_values, $caseDestinations, "
        # "$caseOperands, type($caseOperands)) attr-dict",
    LLVM_fork> {
  let successors = (successor AnySuccessor:$defaultDestination,
                              VariadicSuccessor<AnySuccessor>:$caseDestinations);
  let hasVerifier = 1;
}

def LLVM_IndirectBrOp : LLVM_Instruction<"indirectbr", "Go to the block at an address",
    (ins LLVM_AnyPointer:$addr,
         VariadicOfVariadic<AnyType, "indbr_operand_segments">:$succOperands,
         DenseI32ArrayAttr:$indbr_operand_segments),
    (outs),
    "$addr `:` type($addr) `,` custom<IndirectBrOpSucessors>(ref(type($addr)), $successors, "
        # "$succOperands, type($succOperands)) attr-dict",
    [SameVariadicOperandSize, BranchOpInterface, Pure, Terminator]> {
  let successors = (successor VariadicSuccessor<AnySuccessor>:$successors);
}

let hasVerifier = 1 in
def LLVM_ReturnOp : LLVM_Instruction<"return", "Leave a function or a global's initializer",
    (ins Optional<LLVM_Type>:$arg), (outs), "attr-dict ($arg^ `:` type($arg))?",
    [Pure, ReturnLike, Terminator]>;
def LLVM_UnreachableOp : LLVM_Instruction<"unreachable", "A place that control never reaches",
    (ins), (outs), "attr-dict", [Terminator]>;

// ---- Calls

class LLVM_Each<Constraint kind, list<string> names> {
  dag args = !dag(ins, !listsplat(kind, !size(names)), names);
}
defvar LLVM_bundles = (ins VariadicOfVariadic<LLVM_Type, "op_bundle_sizes">:$op_bundle_operands,
                           DenseI32ArrayAttr:$op_bundle_sizes,
                           OptionalAttr<ArrayAttr>:$op_bundle_tags);
defvar LLVM_parameterAttrs
    = LLVM_Each<OptionalAttr<DictArrayAttr>, ["arg_attrs", "res_attrs"]>.args;
defvar LLVM_convention = (ins DefaultValuedAttr<CConv, "CConv::C">:$CConv);
defvar LLVM_tailCall = DefaultValuedAttr<TailCallKind, "TailCallKind::None">;
defvar LLVM_callee = (ins OptionalAttr<TypeAttrOf<LLVM_FunctionType>>:$var_callee_type,
                          OptionalAttr<FlatSymbolRefAttr>:$callee,
                          Variadic<LLVM_Type>:$callee_operands);

let hasVerifier = 1 in {
  def LLVM_CallOp : LLVM_Access<"call", "Call a function, by name or else through a pointer",
      !con(LLVM_callee, LLVM_Fastmath.args, LLVM_convention,
           (ins LLVM_tailCall:$TailCallKind, OptionalAttr<LLVM_MemoryEffectsAttr>:$memory_effects),
           LLVM_Each<UnitAttr, ["convergent", "no_unwind", "will_return"]>.args,
           LLVM_bundles, LLVM_parameterAttrs,
           LLVM_Each<UnitAttr, ["no_inline", "always_inline", "inline_hint"]>.args),
      (outs Optional<LLVM_Type>:$result), "",
      [AttrSizedOperandSegments, FastmathFlagsInterface, CallOpInterface, SymbolUserOpInterface]>;

  def LLVM_CallIntrinsicOp : LLVM_Instruction<"call_intrinsic", "Call an intrinsic by name",
      !con((ins StrAttr:$intrin, Variadic<LLVM_Type>:$args), LLVM_Fastmath.args,
           LLVM_bundles, LLVM_parameterAttrs),
      (outs Optional<LLVM_Type>:$results), "",
      [AttrSizedOperandSegments, ArgAndResultAttrsOpInterface, FastmathFlagsInterface]>;

  def LLVM_InlineAsmOp : LLVM_Instruction<"inline_asm", "Run a piece of assembly",
      (ins Variadic<LLVM_Type>:$operands, StrAttr:$asm_string, StrAttr:$constraints,
           UnitAttr:$has_side_effects, UnitAttr:$is_align_stack, LLVM_tailCall:$tail_call_kind,
           OptionalAttr<AsmATTOrIntel>:$asm_dialect, OptionalAttr<ArrayAttr>:$operand_attrs),
      (outs Optional<LLVM_Type>:$res),
      "(`has_side_effects` $has_side_effects^)? (`is_align_stack` $is_align_stack^)? "
          # !interleave(!foreach(name, ["tail_call_kind", "asm_dialect", "operand_attrs"],
                                 "(`" # name # "` `=` $" # name # "^)? "), "")
          # "attr-dict $asm_string `,` $constraints operands `:` "
          # "functional-type(operands, results)",
      [DeclareOpInterfaceMethods<MemoryEffectsOpInterface>]>;
}

// ---- Exceptions and variadic functions

let hasVerifier = 1 in {
  def LLVM_InvokeOp : LLVM_Instruction<"invoke", "Call a function that may throw",
      !con(LLVM_callee, LLVM_parameterAttrs,
           LLVM_Each<Variadic<LLVM_Type>, ["normalDestOperands", "unwindDestOperands"]>.args,
           LLVM_weights, LLVM_convention, LLVM_bundles),
      (outs Optional<LLVM_Type>:$result), "",
      [AttrSizedOperandSegments, BranchOpInterface, CallOpInterface, WeightedBranchOpInterface,
       Terminator]> {
    let successors = (successor AnySuccessor:$normalDest, AnySuccessor:$unwindDest);
  }
  def LLVM_LandingpadOp : LLVM_Instruction<"landingpad", "Receive an exception",
      (ins UnitAttr:$cleanup, Variadic<LLVM_Type>), (outs LLVM_Type:$res), "">;
}
def LLVM_ResumeOp : LLVM_Instruction<"resume", "Pass an exception on to the caller",
    (ins LLVM_Type:$value), (outs), "$value attr-dict `:` type($value)", [Terminator]>;
def LLVM_VaArgOp : LLVM_Instruction<"va_arg", "The next of a function's variadic arguments",
    (ins LLVM_AnyPointer:$arg), (outs LLVM_Type:$res),
    "$arg attr-dict `:` functional-type($arg, $res)">;

include "LLVMModuleOps.inc.td"
include "LLVMIntrinsicOps.inc.td"
include "LLVMRuntimeIntrinsics.inc.td"
include "LLVMVectorIntrinsics.inc.td"

#endif
