// The llvm dialect's enums: predicates, orderings, flags, linkage and conventions.

#ifndef LLVMIR_ENUMS
#define LLVMIR_ENUMS

include "mlir/Dialect/LLVMIR/LLVMDialect.td"
include "mlir/IR/EnumAttr.td"

// Cases that are numbered by their place, unless `values` says otherwise.
class _LLVMEnum<string name, string phrase, list<string> symbols,
                list<string> spellings = symbols, list<int> values = !range(symbols)>
    : I64EnumAttr<name, phrase, !foreach(i, !range(symbols),
                                         I64EnumAttrCase<symbols[i], values[i], spellings[i]>)> {
  let cppNamespace = "::mlir::LLVM";
}

// The attribute of the same name that wraps an enum of its own namespace.
class _LLVMWrapped<string name, EnumInfo enum, string phrase>
    : DialectAttr<LLVM_Dialect, CPred<"::llvm::isa<::mlir::LLVM::" # name # "Attr>($_self)">,
                  phrase> {
  let storageType = "::mlir::LLVM::" # name # "Attr";
  let returnType = enum.cppType;
  let constBuilderCall = storageType # "::get($_builder.getContext(), $0)";
}

// ---- Instructions

def ICmpPredicate : _LLVMEnum<"ICmpPredicate", "llvm.icmp comparison predicate",
    ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]>;
def FCmpPredicate : _LLVMEnum<"FCmpPredicate", "llvm.fcmp comparison predicate",
    ["_false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
     "ueq", "ugt", "uge", "ult", "ule", "une", "uno", "_true"]>;
def AtomicBinOp : _LLVMEnum<"AtomicBinOp", "llvm.atomicrmw binary operations",
    ["xchg", "add", "sub", "_and", "nand", "_or", "_xor", "max", "min", "umax", "umin",
     "fadd", "fsub", "fmax", "fmin", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat",
     "fmaximum", "fminimum"]>;
def AtomicOrdering : _LLVMEnum<"AtomicOrdering", "Atomic ordering for LLVM's memory model",
    ["not_atomic", "unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst"],
    values = [0, 1, 2, 4, 5, 6, 7]>;
def AsmATTOrIntel : _LLVMEnum<"AsmDialect", "ATT (0) or Intel (1) asm dialect",
    ["AD_ATT", "AD_Intel"], ["att", "intel"]>;

def RoundingModeAttr : _LLVMEnum<"RoundingMode", "LLVM Rounding Mode",
    ["TowardZero", "NearestTiesToEven", "TowardPositive", "TowardNegative", "NearestTiesToAway",
     "Dynamic", "Invalid"],
    ["towardzero", "tonearest", "upward", "downward", "tonearestaway", "dynamic", "invalid"],
    [0, 1, 2, 3, 4, 7, -1]>;
def ValidRoundingModeAttr : ConfinedAttr<RoundingModeAttr, [IntMinValue<0>]>;
def FPExceptionBehaviorAttr : _LLVMEnum<"FPExceptionBehavior", "LLVM Exception Behavior",
    ["Ignore", "MayTrap", "Strict"], ["ignore", "maytrap", "strict"]>;

// ---- Flags

defvar _fastmath = ["nnan", "ninf", "nsz", "arcp", "contract", "afn", "reassoc"];
defvar _fastmathBits = !foreach(i, !range(_fastmath),
                                I32BitEnumAttrCaseBit<_fastmath[i], i>);
defvar _inbounds = [I32BitEnumCaseBit<"inboundsFlag", 0, "inbounds_flag">,
                    I32BitEnumCaseBit<"nusw", 1>];

let cppNamespace = "::mlir::LLVM", printBitEnumPrimaryGroups = 1 in {
  def FastmathFlags : I32BitEnumAttr<"FastmathFlags", "LLVM fastmath flags",
      !listconcat([I32BitEnumAttrCaseNone<"none">]<BitEnumAttrCaseBase>, _fastmathBits,
                  [I32BitEnumAttrCaseGroup<"fast", _fastmathBits>])> {
    let separator = ", ";
    let genSpecializedAttr = 0;
  }
  def IntegerOverflowFlags : I32BitEnum<"IntegerOverflowFlags", "LLVM integer overflow flags",
      [I32BitEnumCaseNone<"none">, I32BitEnumCaseBit<"nsw", 0>, I32BitEnumCaseBit<"nuw", 1>]> {
    let separator = ", ";
  }
  def GEPNoWrapFlags : I32BitEnum<"GEPNoWrapFlags", "::mlir::LLVM::GEPNoWrapFlags",
      [I32BitEnumCaseNone<"none">, _inbounds[0], _inbounds[1], I32BitEnumCaseBit<"nuw", 2>,
       BitEnumCaseGroup<"inbounds", _inbounds>]>;
}

let assemblyFormat = "`<` $value `>`" in {
  def LLVM_FastmathFlagsAttr : EnumAttr<LLVM_Dialect, FastmathFlags, "fastmath">;
  def LLVM_IntegerOverflowFlagsAttr : EnumAttr<LLVM_Dialect, IntegerOverflowFlags, "overflow">;
}
def LLVM_IntegerOverflowFlagsProp : NamedEnumPropWithAttrForm<
    IntegerOverflowFlags, "overflow", LLVM_IntegerOverflowFlagsAttr> {
  let defaultValue = IntegerOverflowFlags.cppType # "::none";
}
def GEPNoWrapFlagsProp : EnumProp<GEPNoWrapFlags> {
  let defaultValue = GEPNoWrapFlags.cppType # "::none";
}

// ---- Functions and globals

def UnnamedAddr : _LLVMEnum<"UnnamedAddr", "LLVM GlobalValue UnnamedAddr",
    ["None", "Local", "Global"], ["", "local_unnamed_addr", "unnamed_addr"]>;
def Visibility : _LLVMEnum<"Visibility", "LLVM GlobalValue Visibility",
    ["Default", "Hidden", "Protected"], ["", "hidden", "protected"]>;
def ModRefInfoEnum : _LLVMEnum<"ModRefInfo", "LLVM ModRefInfo",
    ["NoModRef", "Ref", "Mod", "ModRef"], ["none", "read", "write", "readwrite"]>;

let cppNamespace = "::mlir::LLVM::linkage" in
def LinkageEnum : _LLVMEnum<"Linkage", "LLVM linkage types",
    ["External", "AvailableExternally", "Linkonce", "LinkonceODR", "Weak", "WeakODR",
     "Appending", "Internal", "Private", "ExternWeak", "Common"],
    ["external", "available_externally", "linkonce", "linkonce_odr", "weak", "weak_odr",
     "appending", "internal", "private", "extern_weak", "common"]>;
def Linkage : _LLVMWrapped<"Linkage", LinkageEnum, "LLVM Linkage specification"> {
  let returnType = "::mlir::LLVM::Linkage";
}

let cppNamespace = "::mlir::LLVM::tailcallkind" in
def TailCallKindEnum : _LLVMEnum<"TailCallKind", "Tail Call Kind",
    ["None", "NoTail", "MustTail", "Tail"], ["none", "notail", "musttail", "tail"],
    [0, 3, 2, 1]>;
def TailCallKind : _LLVMWrapped<"TailCallKind", TailCallKindEnum,
                                "LLVM Calling Convention specification">;

let cppNamespace = "::mlir::LLVM::framePointerKind" in
def FramePointerKindEnum : _LLVMEnum<"FramePointerKind", "LLVM FramePointerKind",
    ["None", "NonLeaf", "All", "Reserved", "NonLeafNoReserve"],
    ["none", "non-leaf", "all", "reserved", "non-leaf-no-reserve"]>;

let cppNamespace = "::mlir::LLVM::comdat" in
def Comdat : _LLVMEnum<"Comdat", "LLVM Comdat Types",
    ["Any", "ExactMatch", "Largest", "NoDeduplicate", "SameSize"],
    ["any", "exactmatch", "largest", "nodeduplicate", "samesize"]>;

let cppNamespace = "::mlir::LLVM::uwtable" in
def UWTableKindEnum : _LLVMEnum<"UWTableKind", "LLVM Unwind Behavior",
    ["None", "Sync", "Async"], ["none", "sync", "async"]>;

// Most conventions are spelled as their name in lower case, and then `cc`.
class _Convention<string symbol, int number, string stem = !tolower(symbol)>
    : I64EnumAttrCase<symbol, number, !if(!eq(stem, ""), "cc_" # number, stem # "cc")>;

let cppNamespace = "::mlir::LLVM::cconv" in
def CConvEnum : I64EnumAttr<"CConv", "Calling Conventions", [
    _Convention<"C", 0>, _Convention<"Fast", 8>, _Convention<"Cold", 9>,
    _Convention<"GHC", 10, "">, _Convention<"HiPE", 11, "">, _Convention<"AnyReg", 13>,
    _Convention<"PreserveMost", 14, "preserve_most">,
    _Convention<"PreserveAll", 15, "preserve_all">, _Convention<"Swift", 16>,
    _Convention<"CXX_FAST_TLS", 17>, _Convention<"Tail", 18>,
    _Convention<"CFGuard_Check", 19>, _Convention<"SwiftTail", 20>,
    _Convention<"X86_StdCall", 64>, _Convention<"X86_FastCall", 65>,
    _Convention<"ARM_APCS", 66>, _Convention<"ARM_AAPCS", 67>,
    _Convention<"ARM_AAPCS_VFP", 68>, _Convention<"MSP430_INTR", 69>,
    _Convention<"X86_ThisCall", 70>, _Convention<"PTX_Kernel", 71>,
    _Convention<"PTX_Device", 72>, _Convention<"SPIR_FUNC", 75>,
    _Convention<"SPIR_KERNEL", 76>, _Convention<"Intel_OCL_BI", 77>,
    _Convention<"X86_64_SysV", 78>, _Convention<"Win64", 79>,
    _Convention<"X86_VectorCall", 80>, _Convention<"DUMMY_HHVM", 81, "hhvm">,
    _Convention<"DUMMY_HHVM_C", 82, "hhvm_c">, _Convention<"X86_INTR", 83>,
    _Convention<"AVR_INTR", 84>, _Convention<"AVR_BUILTIN", 86>,
    _Convention<"AMDGPU_VS", 87>, _Convention<"AMDGPU_GS", 88>, _Convention<"AMDGPU_CS", 90>,
    _Convention<"AMDGPU_KERNEL", 91>, _Convention<"X86_RegCall", 92>,
    _Convention<"AMDGPU_HS", 93>, _Convention<"MSP430_BUILTIN", 94>,
    _Convention<"AMDGPU_LS", 95>, _Convention<"AMDGPU_ES", 96>,
    _Convention<"AArch64_VectorCall", 97>, _Convention<"AArch64_SVE_VectorCall", 98>,
    _Convention<"WASM_EmscriptenInvoke", 99, "wasm_emscripten_invoke">,
    _Convention<"AMDGPU_Gfx", 100>, _Convention<"M68k_INTR", 101>]>;
def CConv : _LLVMWrapped<"CConv", CConvEnum, "LLVM Calling Convention specification">;

// ---- Modules

def ModFlagBehaviorAttr : _LLVMEnum<"ModFlagBehavior", "LLVM Module Flag Behavior",
    ["Error", "Warning", "Require", "Override", "Append", "AppendUnique", "Max", "Min"],
    ["error", "warning", "require", "override", "append", "append_unique", "max", "min"],
    !range(1, 9)>;
def LLVM_ProfileSummaryFormatKind : _LLVMEnum<"ProfileSummaryFormatKind",
    "LLVM ProfileSummary format kinds", ["SampleProfile", "InstrProf", "CSInstrProf"]>;

// ---- Debug information

def LLVM_DIEmissionKind : _LLVMEnum<"DIEmissionKind", "LLVM debug emission kind",
    ["None", "Full", "LineTablesOnly", "DebugDirectivesOnly"]>;
def LLVM_DINameTableKind : _LLVMEnum<"DINameTableKind", "LLVM debug name table kind",
    ["Default", "GNU", "None", "Apple"]>;

// A case for each name, at consecutive bits from `first`.
class _Bits<int first, list<string> names> {
  list<BitEnumAttrCaseBase> cases
      = !foreach(i, !range(names), I32BitEnumAttrCaseBit<names[i], !add(first, i)>);
}
defvar _access = _Bits<0, ["Bit0", "Bit1"]>.cases;

let cppNamespace = "::mlir::LLVM", printBitEnumPrimaryGroups = 1 in {
  def DIFlags : I32BitEnumAttr<"DIFlags", "LLVM DI flags", !listconcat(
      [I32BitEnumAttrCaseNone<"Zero">]<BitEnumAttrCaseBase>, _access,
      [I32BitEnumAttrCaseGroup<"Private", [_access[0]]>,
       I32BitEnumAttrCaseGroup<"Protected", [_access[1]]>,
       I32BitEnumAttrCaseGroup<"Public", _access>]<BitEnumAttrCaseBase>,
      _Bits<2, ["FwdDecl", "AppleBlock", "ReservedBit4", "Virtual", "Artificial", "Explicit",
                "Prototyped", "ObjcClassComplete", "ObjectPointer", "Vector", "StaticMember",
                "LValueReference", "RValueReference", "ExportSymbols",
                "SingleInheritance"]>.cases,
      _Bits<16, ["MultipleInheritance"]>.cases, _Bits<16, ["VirtualInheritance"]>.cases,
      _Bits<18, ["IntroducedVirtual", "BitField", "NoReturn"]>.cases,
      _Bits<22, ["TypePassByValue", "TypePassByReference", "EnumClass", "Thunk", "NonTrivial",
                 "BigEndian", "LittleEndian", "AllCallsDescribed"]>.cases)>;
  def DISubprogramFlags : I32BitEnumAttr<"DISubprogramFlags", "LLVM DISubprogram flags",
      _Bits<0, ["Virtual", "PureVirtual", "LocalToUnit", "Definition", "Optimized", "Pure",
                "Elemental", "Recursive", "MainSubprogram", "Deleted"]>.cases
          # _Bits<11, ["ObjCDirect"]>.cases>;
}

#endif
