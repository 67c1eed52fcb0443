// The llvm.intr ops for coroutines, variadic functions, debuggers and annotations.
// LLVMOps.td includes this file.

// The operands by name, with commas between them, and then `types`.
class LLVM_Spelled<dag args, string types = "functional-type(operands, results)"> {
  string text = !interleave(!foreach(i, !range(!size(args)), "$" # !getdagname(args, i)), " `,` ")
      # " attr-dict `:` " # types;
}
class LLVM_PointerType<string name> : StrFunc<"qualified(type($" # name # "))">;
defvar LLVM_ptr = (ins LLVM_AnyPointer:$ptr);
defvar LLVM_ptrType = LLVM_PointerType<"ptr">.result;

// ---- Coroutines

class LLVM_Coro<string mnemonic, dag args, string types = "functional-type(operands, results)",
                int numResults = 1>
    : LLVM_Intrinsic<mnemonic, args, numResults, !if(!empty(args), [0], []<int>), [],
                     LLVM_Spelled<args, types>.text>;
defvar LLVM_handle = (ins LLVM_AnyPointer:$handle);

def LLVM_CoroIdOp : LLVM_Coro<"coro.id", !con((ins I32:$align),
    LLVM_Each<LLVM_AnyPointer, ["promise", "coroaddr", "fnaddrs"]>.args)>;
def LLVM_CoroBeginOp
    : LLVM_Coro<"coro.begin", (ins LLVM_TokenType:$token, LLVM_AnyPointer:$mem)>;
def LLVM_CoroSizeOp : LLVM_Coro<"coro.size", (ins), "type($res)">;
def LLVM_CoroAlignOp : LLVM_Coro<"coro.align", (ins), "type($res)">;
def LLVM_CoroSaveOp : LLVM_Coro<"coro.save", LLVM_handle>;
def LLVM_CoroSuspendOp
    : LLVM_Coro<"coro.suspend", (ins LLVM_TokenType:$save, I1:$final), "type($res)">;
def LLVM_CoroEndOp
    : LLVM_Coro<"coro.end", !con(LLVM_handle, (ins I1:$unwind, LLVM_TokenType:$retvals))>;
def LLVM_CoroFreeOp : LLVM_Coro<"coro.free", !con((ins LLVM_TokenType:$id), LLVM_handle)>;
def LLVM_CoroResumeOp
    : LLVM_Coro<"coro.resume", LLVM_handle, LLVM_PointerType<"handle">.result, 0>;
let results = (outs LLVM_AnyPointer:$res) in
def LLVM_CoroPromiseOp : LLVM_Coro<"coro.promise", !con(LLVM_handle, (ins I32:$align, I1:$from))>;

// ---- Variadic functions, exceptions and threads

foreach op = [["Start", "vastart"], ["End", "vaend"]] in
  def LLVM_Va # op[0] # Op : LLVM_Intrinsic<op[1], (ins LLVM_AnyPointer:$arg_list),
      0, [], [0], "$arg_list attr-dict `:` qualified(type($arg_list))">;
def LLVM_VaCopyOp : LLVM_Intrinsic<"vacopy",
    (ins LLVM_AnyPointer:$dest_list, LLVM_AnyPointer:$src_list), 0, [], [0],
    "$src_list `to` $dest_list attr-dict `:` type(operands)">;
def LLVM_EhTypeidForOp : LLVM_Intrinsic<"eh.typeid.for", (ins LLVM_AnyPointer:$type_info),
    1, [], [0], "$type_info attr-dict `:` functional-type(operands, results)">;
def LLVM_ThreadlocalAddressOp
    : LLVM_Intrinsic<"threadlocal.address", (ins LLVM_AnyPointer:$global), 1, [], [0], "", [Pure]>;

// ---- Promises about memory

class LLVM_Invariant<string mnemonic, dag args, int numResults, list<Trait> traits = []>
    : LLVM_Intrinsic<mnemonic, !con(args, LLVM_ptr), numResults, [], [!size(args)],
                     LLVM_Spelled<!con(args, LLVM_ptr), LLVM_ptrType>.text,
                     [PromotableOpInterface] # traits>;
let results = (outs LLVM_DefaultPointer:$res) in
def LLVM_InvariantStartOp : LLVM_Invariant<"invariant.start", (ins I64Attr:$size), 1>;
def LLVM_InvariantEndOp
    : LLVM_Invariant<"invariant.end", (ins LLVM_DefaultPointer:$start, I64Attr:$size), 0>;
let results = (outs LLVM_AnyPointer:$res) in
foreach op = [["Launder", "launder.invariant.group"], ["Strip", "strip.invariant.group"]] in
  def LLVM_ # op[0] # InvariantGroupOp : LLVM_Invariant<op[1],
                                                       (ins), 1, [SameOperandsAndResultType]>;

def LLVM_NoAliasScopeDeclOp : LLVM_Instruction<"intr.experimental.noalias.scope.decl",
    "Where an alias scope begins", (ins LLVM_AliasScopeAttr:$scope), (outs), "$scope attr-dict">;

// ---- Debuggers

// No plain call serves these, and no hook does yet, so they are reported as gaps.
let llvmBuilder = "writeDebugRecord(op, builder);" in {
foreach row = [["Declare", "addr", "Where a variable is", "intr.dbg.declare"],
               ["Value", "value", "A variable's value", "intr.dbg.value"]] in
  def LLVM_Dbg # row[0] # Op : LLVM_Instruction<row[3], row[2],
      !con(!dag(ins, [!if(!eq(row[1], "addr"), LLVM_AnyPointer, LLVM_Type)], [row[1]]),
           (ins LLVM_DILocalVariableAttr:$varInfo,
                DefaultValuedAttr<LLVM_DIExpressionAttr, "{}">:$locationExpr)),
      (outs),
      "qualified($varInfo) (qualified($locationExpr)^)? `=` $" # row[1] # " `:` "
          # LLVM_PointerType<row[1]>.result # " attr-dict",
      [PromotableOpInterface]>;
def LLVM_DbgLabelOp : LLVM_Instruction<"intr.dbg.label", "Where a label of the source is",
    (ins LLVM_DILabelAttr:$label), (outs), "$label attr-dict">;
}

// ---- Annotations

defvar LLVM_note = (ins LLVM_AnyPointer:$annotation, LLVM_AnyPointer:$fileName, I32:$line);
defvar LLVM_longNote = !con(LLVM_note, (ins LLVM_AnyPointer:$attr));
defvar LLVM_oneSpace = AllTypesMatch<["annotation", "fileName", "attr"]>;

def LLVM_VarAnnotation : LLVM_Intrinsic<"var.annotation",
    !con((ins LLVM_AnyPointer:$val), LLVM_longNote), 0, [], [0, 1], "", [LLVM_oneSpace]>;
let results = (outs LLVM_AnyPointer:$res) in
def LLVM_PtrAnnotation : LLVM_Intrinsic<"ptr.annotation", !con(LLVM_ptr, LLVM_longNote),
    1, [0], [2], "", [AllTypesMatch<["res", "ptr"]>, LLVM_oneSpace]>;
let results = (outs AnySignlessInteger:$res) in
def LLVM_Annotation : LLVM_Intrinsic<"annotation",
    !con((ins AnySignlessInteger:$integer), LLVM_note), 1, [0], [2], "",
    [AllTypesMatch<["res", "integer"]>, AllTypesMatch<["annotation", "fileName"]>]>;
